"""The camera's mark on a card. Each has its own shape, and agreement is the quietest."""

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from dealer_assist.table.api.signals import Mark
from ui.widgets import theme
from ui.widgets.cards import CARD_ASPECT
from ui.widgets.painting import inset, pen, plate, polygon, square, tick, within, write

MARK_WORDS: dict[Mark, str] = {
    "confirmed": "camera agrees",
    "mismatch": "camera disagrees",
    "unsure": "camera unsure",
}
_CARD = QRectF(0, 0, 82 / CARD_ASPECT, 82)


def paint_camera_mark(painter: QPainter, card: QRectF, mark: Mark) -> None:
    """In the lower left corner, under the index, which is the part of a fanned card that shows."""
    with within(painter, card, _CARD.width(), _CARD.height()):
        _paint(painter, mark, x=12, y=_CARD.bottom() - 12)


def _paint(painter: QPainter, mark: Mark, x: float, y: float) -> None:
    if mark == "confirmed":
        plate(painter, square(x - 2, y + 2, 14), 7, theme.FELT)
        tick(painter, square(x - 2, y + 2, 7), theme.TEXT)
    elif mark == "unsure":
        for reach, colour in ((13.5, theme.INK), (11.5, theme.SILVER)):
            polygon(painter, colour, (x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y))
        write(painter, square(x, y, 16), "?", 17, theme.INK, weight=theme.BOLD)
    else:
        plate(painter, inset(_CARD, -1.2), 6, None, pen(theme.RED, 3.5))
        plate(painter, square(x, y, 25), 4, theme.RED)
        painter.setPen(pen(theme.INK, 3.2))
        painter.drawLines([QLineF(x - 6, y - 6, x + 6, y + 6), QLineF(x - 6, y + 6, x + 6, y - 6)])
