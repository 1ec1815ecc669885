"""The four suits, as outlines of our own, so that nothing hangs on a glyph being in a font."""

from functools import cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QTransform

_RED, _BLACK = QColor("#c8202f"), QColor("#16181d")

# The right half of each suit, from its top to its foot, in a square from -50 to 50: a start, then curves.
_HALVES: dict[str, tuple[tuple[float, ...], ...]] = {
    "H": ((0, -25), (7, -54, 48, -52, 48, -19), (48, 6, 15, 24, 0, 49)),
    "D": ((0, -50), (11, -31, 24, -14, 40, 0), (24, 14, 11, 31, 0, 50)),
    "S": (
        (0, -50), (13, -27, 45, -12, 45, 11), (45, 35, 14, 38, 4, 19),
        (5, 34, 9, 43, 18, 50), (12, 50, 6, 50, 0, 50),
    ),
    "C": (
        (0, -49), (22, -49, 29, -24, 14, -10), (32, -20, 49, -8, 49, 10), (49, 36, 14, 39, 4, 16),
        (5, 33, 9, 43, 18, 50), (12, 50, 6, 50, 0, 50),
    ),
}  # fmt: skip


def suit_colour(suit: str) -> QColor:
    return _RED if suit in "DH" else _BLACK


def paint_suit(painter: QPainter, box: QRectF, suit: str, *, upside_down: bool = False) -> None:
    painter.save()
    painter.translate(box.center())
    painter.scale(box.width() / 100, box.height() / (-100 if upside_down else 100))
    painter.fillPath(_outline(suit), suit_colour(suit))
    painter.restore()


@cache
def _outline(suit: str) -> QPainterPath:
    (x, y), *curves = _HALVES[suit]
    outline = QPainterPath(QPointF(x, y))
    for curve in curves:
        outline.cubicTo(*(QPointF(curve[at], curve[at + 1]) for at in (0, 2, 4)))
    outline.connectPath(QTransform.fromScale(-1, 1).map(outline).toReversed())
    return outline
