"""One seat, from the rail inwards: its number, its stakes, its cards, and what to do about them."""

import cmath
from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from dealer_assist.game.money import Money
from dealer_assist.game.wagers import Origin, Wager
from dealer_assist.table.api.view import Standing
from ui.felt.hand import PRINT, Fan
from ui.felt.plates import Plates
from ui.widgets import theme
from ui.widgets.chips import paint_chip, top_chip
from ui.widgets.drawing import Button, Drawing
from ui.widgets.painting import inset, pen, plate, polygon, square, text_width, write
from ui.wording import balance, ordinal

RAIL_LINE, WAGER_LINE = 15, 64
"""How far down a seat the middle of the rail runs, and the middle of its chips."""

SEAT_WIDTH, SEAT_HEIGHT = 112, 304
"""The least room that a seat is drawn in."""

_CARDS_TOP, _LINES_TOP, _TOUCH = 98, 187, 63
_CARD_INDEX = 53
"""How much of a card's height has its rank and suit."""
_CHIP, _TIE_CHIP, _WIDEST_TAB = 54, 42, 108
_ORIGINS: dict[Origin, str] = {"keyed": "", "carried": " carried", "late": " changed late"}


@dataclass(frozen=True, slots=True)
class Stakes:
    number: int
    wager: Wager | None
    seats_only: bool
    beside_tie_spot: bool
    out_of_limits: bool
    standing: Standing | None
    rated: bool
    kept_minimum: Money | None
    """The old minimum, which this player may still wager."""
    name: str | None = None
    """In a home game."""

    @property
    def words(self) -> str:
        wager, standing = self.wager, self.standing
        if wager is None or wager.initial:
            parts = [f"wager {wager.initial.spoken}{_ORIGINS[wager.initial_origin]}" if wager else "empty"]
        else:
            parts = ["Tie Wager alone" if wager.tie else "in play" if self.seats_only else "no amount yet"]
        if wager and wager.for_dealer:
            parts.append(f"{wager.for_dealer.spoken} for the dealer")
        if self.out_of_limits:
            parts.append("outside the limits")
        if self.rated:
            parts.append("rated")
        if self.kept_minimum:
            parts.append(f"keeps a minimum of {self.kept_minimum.spoken}")
        if self.name:
            parts.append(self.name)
        if standing:
            parts.append(f"{ordinal(standing.rank)} with {balance(standing.stack)} points")
        return "; ".join(parts)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        middle = box.center().x()
        self._paint_number(painter, middle)
        self._paint_wager(painter, middle - 25 if self.beside_tie_spot else middle)

    @property
    def _points(self) -> str:
        return f"{balance(self.standing.stack)} pts" if self.standing else ""

    def _paint_number(self, painter: QPainter, x: float) -> None:
        label = self.name or self._points
        if self.name and 36 + text_width(label, 16) > _WIDEST_TAB:
            label = self.name.split()[0]
        width = min(_WIDEST_TAB, 36 + text_width(label, 16)) if label else 26
        tab = QRectF(x - width / 2, RAIL_LINE - 13, width, 26)
        disc = square(tab.left() + 13, RAIL_LINE, 26)
        plate(painter, tab, 13, theme.NIGHT, pen(theme.faded(theme.GOLD, 0.6)))
        if self.wager:
            plate(painter, disc, 13, theme.GOLD)
        write(painter, disc, str(self.number), 19, theme.INK if self.wager else theme.GOLD, weight=theme.BOLD)
        write(painter, tab.adjusted(28, 0, -6, 0), label, 16)
        if self.rated:
            _paint_star(painter, tab.left() - 13, RAIL_LINE)
        if self.kept_minimum and not label:
            kept = QRectF(tab.right() + 3, RAIL_LINE - 8, 40, 16)
            plate(painter, kept, 4, theme.NIGHT, pen(theme.FAINT))
            write(painter, inset(kept, 2, 0), f"min {self.kept_minimum.spoken}", 12, theme.SILVER)

    def _paint_wager(self, painter: QPainter, x: float) -> None:
        spot, wager = square(x, WAGER_LINE, _CHIP), self.wager
        if wager and wager.initial:
            _paint_stake(painter, spot, wager.initial, wager.initial_origin)
        elif wager and not wager.tie and not self.seats_only:
            plate(painter, inset(spot, 2), _CHIP, theme.PANEL, pen(theme.AMBER, 2, dashed=True))
            write(painter, spot, "?", 30, theme.AMBER, weight=theme.BOLD)
        elif wager and not wager.tie:
            plate(painter, inset(spot, 2), _CHIP, theme.faded(theme.GOLD, 0.2), pen(theme.GOLD, 2))
            write(painter, spot, "IN", 22, theme.GOLD, weight=theme.BOLD)
        else:
            plate(painter, inset(spot, 2), _CHIP, None, pen(PRINT, 1.5))
        if self.out_of_limits:
            _paint_tag(painter, x, spot.top() + 3, "! LIMIT", theme.AMBER)
        if wager and wager.for_dealer:
            _paint_tag(painter, x, spot.bottom() - 2, f"dealer {wager.for_dealer.spoken}", theme.BLUE)
        elif self.name and self._points:
            _paint_tag(painter, x, spot.bottom() - 2, self._points, theme.SILVER)


@dataclass(frozen=True, slots=True)
class TieSpot:
    stake: Money
    origin: Origin

    @property
    def words(self) -> str:
        return f"{self.stake.spoken}{_ORIGINS[self.origin]}" if self.stake else "none"

    def paint(self, painter: QPainter, box: QRectF) -> None:
        spot = square(box.center().x(), box.center().y(), _TIE_CHIP)
        if self.stake:
            _paint_stake(painter, spot, self.stake, self.origin)
            _paint_tag(painter, spot.center().x(), spot.bottom() + 1, "TIE", theme.GOLD)
        else:
            plate(painter, inset(spot, 2), _TIE_CHIP, None, pen(PRINT, 1.2))
            write(painter, spot, "TIE", 13, theme.faded(theme.GOLD, 0.55))


def _paint_stake(painter: QPainter, spot: QRectF, stake: Money, origin: Origin) -> None:
    """A keyed amount is a bright chip. A carried one is a guess, so it is faint, in a dashed ring."""
    size, text = spot.width() * 0.42, stake.spoken
    if origin == "carried":
        painter.setOpacity(0.45)
        paint_chip(painter, spot, top_chip(stake), label="")
        painter.setOpacity(1)
        plate(painter, inset(spot, size * 0.3), spot.width(), theme.PANEL)
        plate(painter, inset(spot, 0.5), spot.width(), None, pen(theme.TEXT, 1.4, dashed=True))
        write(painter, inset(spot, 4), text, size, weight=theme.BOLD)
        return
    paint_chip(painter, spot, top_chip(stake), label="")
    inlay, wanted = spot.width() * 0.64, text_width(text, size, theme.BOLD)
    width = inlay if wanted * 0.8 <= inlay else min(spot.width() + 2, wanted + 6)
    label = QRectF(spot.center().x() - width / 2, spot.center().y() - size * 0.45, width, size * 0.9)
    if width > inlay:
        plate(painter, label, 4, theme.TEXT)
    write(painter, inset(label, 2, 0), text, size, theme.INK, weight=theme.BOLD)
    if origin == "late":
        _paint_tag(painter, spot.center().x(), spot.top() + 3, "LATE", theme.SILVER)


def _paint_star(painter: QPainter, x: float, y: float) -> None:
    points = (cmath.rect(4.2 if step % 2 else 10, step * cmath.pi / 5) for step in range(10))
    polygon(painter, theme.BLUE, *((x + point.imag, y - point.real) for point in points))


def _paint_tag(painter: QPainter, x: float, y: float, text: str, colour: QColor) -> None:
    width = min(62, text_width(text, 12, theme.BOLD) + 8)
    tag = QRectF(x - width / 2, y - 7, width, 14)
    plate(painter, tag, 4, colour)
    write(painter, inset(tag, 2, 0), text, 12, theme.INK, weight=theme.BOLD)


def tie_spot_box(seat: QRectF) -> QRectF:
    """A full touch target, though the spot drawn in it is smaller."""
    return QRectF(seat.center().x() - 2, seat.top() + WAGER_LINE - _TOUCH / 2, _TOUCH, _TOUCH)


@dataclass(frozen=True, slots=True)
class _Ring:
    tied: bool
    words = ""

    def paint(self, painter: QPainter, box: QRectF) -> None:
        ring = QRectF(1.5, RAIL_LINE, box.width() - 3, box.height() - RAIL_LINE - 1.5)
        if self.tied:
            plate(
                painter, inset(ring, 0.5), 10, theme.faded(theme.NIGHT, 0.8), pen(theme.GOLD.lighter(112), 4)
            )
        else:
            plate(painter, ring, 10, theme.faded(theme.GOLD, 0.14), pen(theme.GOLD, 2))


class Seat(Button):
    """Its three parts are drawn apart, so that a card landing repaints nothing but the card."""

    def __init__(self, parent: QWidget, number: int) -> None:
        super().__init__(parent, f"Seat {number}")
        self.face.present(_Ring(tied=False))
        self.stakes = Drawing(self, "Wager", recurring=True)
        self.cards, self.lines = Drawing(self, "Cards"), Drawing(self, "Calls")
        self._width, self._lines_top = float(SEAT_WIDTH), _LINES_TOP
        self._parts = (self.stakes, self.cards, self.lines)
        for part in self._parts:
            part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def place(self, box: QRectF, zoom: float) -> None:
        super().place(box, zoom)
        self._width = box.width()
        self.stakes.place(QRectF(0, 0, self._width, _CARDS_TOP), zoom)
        self._share_room()

    def show_cards(self, fan: Fan) -> None:
        if self.cards.present(fan):
            self._describe()

    def show_wagers(self, stakes: Stakes, plates: Plates, *, ringed: bool) -> None:
        self.face.present(_Ring(plates.offers_a_choice))
        self.face.setVisible(ringed or plates.offers_a_choice)
        self.lines.setVisible(bool(plates.lines))
        # Many calls slide up over the cards, which keep their size and still show their rank and suit.
        lines_top = min(max(SEAT_HEIGHT - plates.height, _CARDS_TOP + _CARD_INDEX), _LINES_TOP)
        if lines_top != self._lines_top:
            self._lines_top = lines_top
            self._share_room()
        if self.stakes.present(stakes) | self.lines.present(plates):
            self._describe()

    def _describe(self) -> None:
        self.setAccessibleDescription("; ".join(part.words for part in self._parts if part.words))

    def _share_room(self) -> None:
        width, top, zoom = self._width, self._lines_top, self.face.zoom
        self.cards.place(QRectF(0, _CARDS_TOP, width, _LINES_TOP - _CARDS_TOP - 1), zoom)
        self.lines.place(QRectF(4, top, width - 8, SEAT_HEIGHT - top), zoom)
