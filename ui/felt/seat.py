"""One seat, from the rail inwards: its number, its stakes, its cards, and what to do about them."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from ui.felt.hand import Fan
from ui.felt.plates import Plates
from ui.felt.stakes import RAIL_LINE, TIE_SPOT_OFFSET, WAGER_LINE, Stakes
from ui.widgets import theme
from ui.widgets.drawing import Button, Drawing
from ui.widgets.painting import inset, pen, plate, square

SEAT_WIDTH, SEAT_HEIGHT = 112, 304
"""The least room that a seat is drawn in."""

_CARDS_TOP, _LINES_TOP, _TOUCH = 98, 187, 63
_CARD_INDEX = 53
"""How much of a card's height has its rank and suit."""


def tie_spot_box(seat: QRectF) -> QRectF:
    """A full touch target, though the spot drawn beneath it is smaller."""
    return square(seat.center().x() + TIE_SPOT_OFFSET, seat.top() + WAGER_LINE, _TOUCH)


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
