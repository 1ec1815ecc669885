"""The head of a seat: its number on the rail, and the chips on its spots."""

import cmath
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from dealer_assist.game.money import Money
from dealer_assist.game.notation import Notation
from dealer_assist.game.wagers import Origin, Wager
from dealer_assist.table.api.view import Standing
from ui.felt.hand import PRINT
from ui.widgets import theme
from ui.widgets.chips import Chip, paint_chip, short_mark
from ui.widgets.painting import inset, isolated, pen, plate, polygon, square, text_width, viewfinder, write
from ui.wording import balance, ordinal

RAIL_LINE, WAGER_LINE = 15, 64
"""How far down a seat the middle of the rail runs, and the middle of its chips."""
TIE_SPOT_OFFSET = 29.5
"""From the middle of the seat to the middle of its Tie Wager."""

_CHIP, _TIE_CHIP, _WIDEST_TAB, _WIDEST_TAG = 54, 42, 108, 62
_SMALLEST_ON_A_CHIP, _SMALLEST_ON_A_TAG = 13, 11
_BAND = 19
_ORIGINS: dict[Origin, str] = {"keyed": "", "seen": " seen", "carried": " carried", "late": " changed late"}


@dataclass(frozen=True, slots=True)
class Stakes:
    number: int
    wager: Wager | None
    seats_only: bool
    notation: Notation
    chip: Chip | None
    tie_chip: Chip | None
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
        wager, standing, spoken = self.wager, self.standing, self.notation.spoken
        if wager is None or wager.initial:
            parts = [f"wager {spoken(wager.initial)}{_ORIGINS[wager.initial_origin]}" if wager else "empty"]
        else:
            parts = ["Tie Wager alone" if wager.tie else "in play" if self.seats_only else "no amount yet"]
        if wager and wager.for_dealer:
            parts.append(f"{spoken(wager.for_dealer)} for the dealer")
        if self.out_of_limits:
            parts.append("outside the limits")
        if self.rated:
            parts.append("rated")
        if self.kept_minimum:
            parts.append(f"keeps a minimum of {spoken(self.kept_minimum)}")
        if self.name:
            parts.append(self.name)
        if standing:
            parts.append(f"{ordinal(standing.rank)} with {balance(standing.stack, self.notation)} points")
        return "; ".join(parts)

    @property
    def tie_words(self) -> str:
        wager = self.wager or Wager()
        return f"{self.notation.spoken(wager.tie)}{_ORIGINS[wager.tie_origin]}" if wager.tie else "none"

    def paint(self, painter: QPainter, box: QRectF) -> None:
        middle, wager, room = box.center().x(), self.wager or Wager(), inset(box, 3, 0)
        spot = square(middle - 25 if self.beside_tie_spot else middle, WAGER_LINE, _CHIP)
        tie_spot = square(middle + TIE_SPOT_OFFSET, WAGER_LINE, _TIE_CHIP)
        initial, tie = self.notation.spoken(wager.initial), self.notation.spoken(wager.tie)
        # An amount too long for its chip goes on a band across the seat, and then so does the other.
        banded = not (_fits(initial, spot) and _fits(tie, tie_spot))
        self._paint_number(painter, middle)
        if self.chip:
            _paint_stake(painter, spot, self.chip, "" if banded else initial, wager.initial_origin)
        else:
            self._paint_bare_spot(painter, spot)
        if self.tie_chip:
            _paint_stake(painter, tie_spot, self.tie_chip, "" if banded else tie, wager.tie_origin)
        elif self.beside_tie_spot:
            plate(painter, inset(tie_spot, 2), _TIE_CHIP, None, pen(PRINT, 1.2))
            write(painter, tie_spot.translated(0, 3 * banded), "TIE", 13, theme.faded(theme.GOLD, 0.55))
        if banded and wager.initial:
            _paint_band(painter, room, spot.translated(0, -14), initial, wager.initial_origin, theme.TEXT)
        if banded and wager.tie:
            _paint_band(painter, room, tie_spot.translated(0, 7), f"TIE {tie}", wager.tie_origin, theme.GOLD)
        self._paint_tags(painter, room, spot, tie_spot, banded=banded)

    @property
    def _points(self) -> str:
        return f"{balance(self.standing.stack, self.notation)} pts" if self.standing else ""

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
        write(painter, tab.adjusted(28, 0, -6, 0), isolated(label), 16)
        if self.rated:
            _paint_star(painter, tab.left() - 13, RAIL_LINE)
        if self.kept_minimum and not label:
            kept = QRectF(tab.right() + 3, RAIL_LINE - 8, 40, 16)
            plate(painter, kept, 4, theme.NIGHT, pen(theme.FAINT))
            least = self.notation.spoken(self.kept_minimum)
            least = short_mark(self.kept_minimum, self.notation) if len(least) > len("1,000") else least
            write(painter, inset(kept, 2, 0), f"min {least}", 12, theme.SILVER)

    def _paint_bare_spot(self, painter: QPainter, spot: QRectF) -> None:
        if not self.wager or self.wager.tie:
            plate(painter, inset(spot, 2), _CHIP, None, pen(PRINT, 1.5))
        elif self.seats_only:
            plate(painter, inset(spot, 2), _CHIP, theme.faded(theme.GOLD, 0.2), pen(theme.GOLD, 2))
            write(painter, spot, "IN", 22, theme.GOLD, weight=theme.BOLD)
        else:
            plate(painter, inset(spot, 2), _CHIP, theme.PANEL, pen(theme.AMBER, 2, dashed=True))
            write(painter, spot, "?", 30, theme.AMBER, weight=theme.BOLD)

    def _paint_tags(
        self, painter: QPainter, room: QRectF, spot: QRectF, tie_spot: QRectF, *, banded: bool
    ) -> None:
        wager, x, tie_x = self.wager or Wager(), spot.center().x(), tie_spot.center().x()
        top, tie_top = (spot.top() - 3,) * 2 if banded else (spot.top() + 3, tie_spot.top() + 3)
        if self.out_of_limits:
            _paint_tag(painter, room, x, top, "! LIMIT", theme.AMBER)
        elif wager.initial and wager.initial_origin == "late":
            _paint_tag(painter, room, x, top, "LATE", theme.SILVER)
        if wager.tie and wager.tie_origin == "late":
            _paint_tag(painter, room, tie_x, tie_top, "LATE", theme.SILVER)
        if wager.tie and not banded:
            _paint_tag(painter, room, tie_x, tie_spot.bottom() + 1, "TIE", theme.GOLD)
        if wager.for_dealer:
            toke = f"dealer {self.notation.spoken(wager.for_dealer)}"
            _paint_tag(painter, room, x, spot.bottom() - 2, toke, theme.BLUE)
        elif self.name and self._points:
            _paint_tag(painter, room, x, spot.bottom() - 2, self._points, theme.SILVER)


def _fits(amount: str, spot: QRectF) -> bool:
    return text_width(amount, _SMALLEST_ON_A_CHIP, theme.BOLD) <= spot.width() - 2


def _paint_stake(painter: QPainter, spot: QRectF, chip: Chip, text: str, origin: Origin) -> None:
    """A keyed amount is a bright chip, and a seen one is that chip in a viewfinder.

    A carried one is a guess, so it is faint, in a dashed ring.
    """
    size = spot.width() * 0.42
    if origin == "seen" and text:
        viewfinder(painter, inset(spot, 0.5), spot.width() * 0.22, pen(theme.AQUA, 2.2))
        spot = inset(spot, 2)
    if origin == "carried":
        painter.setOpacity(0.45)
        paint_chip(painter, spot, chip)
        painter.setOpacity(1)
        plate(painter, inset(spot, size * 0.3), spot.width(), theme.PANEL)
        plate(painter, inset(spot, 0.5), spot.width(), None, pen(theme.TEXT, 1.4, dashed=True))
        write(painter, inset(spot, 4 if _fits(text, inset(spot, 3)) else 1), text, size, weight=theme.BOLD)
        return
    paint_chip(painter, spot, chip)
    inlay, wanted = spot.width() * 0.64, text_width(text, size, theme.BOLD)
    width = inlay if wanted * 0.8 <= inlay else min(spot.width() + 2, wanted + 6)
    label = QRectF(spot.center().x() - width / 2, spot.center().y() - size * 0.45, width, size * 0.9)
    if width > inlay:
        plate(painter, label, 4, theme.TEXT)
    write(painter, inset(label, 2, 0), text, size, theme.INK, weight=theme.BOLD)


def _paint_band(
    painter: QPainter, room: QRectF, spot: QRectF, text: str, origin: Origin, colour: QColor
) -> None:
    """It is bright when keyed and dashed when carried, as a chip is. When seen, it takes the viewfinder."""
    band = _within(room, spot.center().x(), spot.center().y(), text_width(text, 18, theme.BOLD) + 8, _BAND)
    if origin == "carried":
        plate(painter, band, 5, theme.PANEL, pen(colour, 1.2, dashed=True))
    elif origin == "seen":
        plate(painter, inset(band, -1.5, -1), 5, theme.NIGHT)
        plate(painter, inset(band, 1.5, 2), 3, theme.AQUA if colour == theme.TEXT else colour)
        viewfinder(painter, inset(band, -1, -0.2), 7, pen(theme.AQUA, 1.8))
    else:
        plate(painter, band, 5, colour, pen(theme.faded(theme.INK, 0.6)))
    ink = colour if origin == "carried" else theme.INK
    write(painter, inset(band, 3, 0), text, 18, ink, weight=theme.BOLD)


def _within(room: QRectF, x: float, y: float, width: float, height: float) -> QRectF:
    """Centred on (x, y), or as near to that as the seat's sides allow."""
    width = min(width, room.width())
    return QRectF(max(room.left(), min(x - width / 2, room.right() - width)), y - height / 2, width, height)


def _paint_star(painter: QPainter, x: float, y: float) -> None:
    points = (cmath.rect(4.2 if step % 2 else 10, step * cmath.pi / 5) for step in range(10))
    polygon(painter, theme.BLUE, *((x + point.imag, y - point.real) for point in points))


def _paint_tag(painter: QPainter, room: QRectF, x: float, y: float, text: str, colour: QColor) -> None:
    widest = max(_WIDEST_TAG, text_width(text, _SMALLEST_ON_A_TAG, theme.BOLD) + 5)
    tag = _within(inset(room, -3, 0), x, y, min(widest, text_width(text, 12, theme.BOLD) + 8), 14)
    plate(painter, tag, 4, colour)
    write(painter, inset(tag, 2, 0), text, 12, theme.INK, weight=theme.BOLD)
