"""What every drawing shares: text that fits its box, and simple shapes."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QGradient,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
    QTextLayout,
)

from ui.widgets import theme

LEFT = Qt.AlignmentFlag.AlignLeft
CENTRE = Qt.AlignmentFlag.AlignHCenter
RIGHT = Qt.AlignmentFlag.AlignRight

_MEASURED_AT = 100
_CAPITALS = 0.66
"""The height of a capital or a figure, in ems."""
_LEADING = 1.12
"""From one line of prose to the next, in ems."""
_SMALLEST_PROSE = 9
_SPACES = re.compile(r"[^\S\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}]+")

_font = lru_cache(maxsize=256)(theme.font)


@lru_cache(maxsize=4096)
def _ems(text: str, weight: QFont.Weight) -> float:
    return QFontMetricsF(_font(_MEASURED_AT, weight)).horizontalAdvance(text) / _MEASURED_AT


def text_width(text: str, size: float, weight: QFont.Weight = theme.SEMIBOLD) -> float:
    return _ems(text, weight) * size


def in_clauses(text: str) -> str:
    """As prose, it breaks only after a comma, and so keeps "Tie 5 to 500" on one line."""
    return ", ".join(clause.replace(" ", "\N{NO-BREAK SPACE}") for clause in text.split(", "))


def isolated(name: str) -> str:
    """A name that runs in its own direction, and leaves the words and figures around it in theirs."""
    return name if name.isascii() else f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"


def write(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: float,
    colour: QColor = theme.TEXT,
    align: Qt.AlignmentFlag = CENTRE,
    weight: QFont.Weight = theme.SEMIBOLD,
) -> float:
    """One line of plain text, made smaller if need be: an amount is never cut short. Returns its width."""
    if not (ems := _ems(text, weight)):
        return 0
    pixels = max(1, int(min(size, box.width() / ems)))
    width = ems * pixels
    slack = 0 if align == LEFT else box.width() - width if align == RIGHT else (box.width() - width) / 2
    painter.setFont(_font(pixels, weight))
    painter.setPen(colour)
    # Our sentences are English, even one that begins with an Arabic name or currency sign.
    painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    painter.drawText(QPointF(box.left() + slack, box.center().y() + pixels * _CAPITALS / 2), text)
    return width


def write_prose(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: int,
    colour: QColor = theme.TEXT,
    align: Qt.AlignmentFlag = LEFT,
    weight: QFont.Weight = theme.SEMIBOLD,
) -> None:
    """Plain text on as many lines as it takes, at the largest size up to `size` that fits the box."""
    size, lines = _wrap(text, size, weight, box.width(), box.height())
    leading = size * _LEADING
    top = box.center().y() - leading * len(lines) / 2
    for index, line in enumerate(lines):
        row = QRectF(box.left(), top + index * leading, box.width(), leading)
        write(painter, row, line, size, colour, align, weight)


@lru_cache(maxsize=512)
def _wrap(text: str, size: int, weight: QFont.Weight, width: float, height: float) -> tuple[int, list[str]]:
    """Qt chooses the breaks. A word wider than the box stays whole, and `write` shrinks only its line."""
    # A no-break space stays, since it holds 20 000 000 together.
    encoded = _SPACES.sub(" ", text).strip().encode("utf-16-le", "replace")
    layout, lines = QTextLayout(encoded.decode("utf-16-le"), _font(size, weight)), []
    # Qt counts a line's start and length in UTF-16 units.
    units = memoryview(encoded).cast("H")
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        lines.append(str(units[line.textStart() :][: line.textLength()], "utf-16-le").strip())
    layout.endLayout()
    if len(lines) * size * _LEADING > height and size > _SMALLEST_PROSE:
        return _wrap(text, size - 1, weight, width, height)
    return size, lines


def pen(colour: QColor, width: float = 1, *, dashed: bool = False) -> QPen:
    made = QPen(colour, width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
    if dashed:
        made.setDashPattern([2.2, 2.6])
    return made


def plate(
    painter: QPainter, box: QRectF, radius: float, fill: QColor | QGradient | None, edge: QPen | None = None
) -> None:
    """A rounded rectangle. With a radius of half its side, a square one is a disc."""
    painter.setPen(Qt.PenStyle.NoPen if edge is None else edge)
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
    painter.drawRoundedRect(box, radius, radius)


def polygon(painter: QPainter, colour: QColor, *corners: tuple[float, float]) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))


def tick(painter: QPainter, box: QRectF, colour: QColor) -> None:
    corners = ((0, 0.55), (0.36, 0.9), (1, 0.12))
    painter.setPen(pen(colour, box.width() / 4.5))
    painter.drawPolyline([box.topLeft() + QPointF(x * box.width(), y * box.height()) for x, y in corners])


def viewfinder(painter: QPainter, box: QRectF, arm: float, edge: QPen) -> None:
    """The four corners of a box, as a camera marks what it has in focus."""
    corners, bend = QPainterPath(), arm * 0.55
    for x, across in ((box.left(), 1), (box.right(), -1)):
        for y, down in ((box.top(), 1), (box.bottom(), -1)):
            corners.moveTo(x + across * arm, y)
            corners.lineTo(x + across * bend, y)
            corners.quadTo(x, y, x, y + down * bend)
            corners.lineTo(x, y + down * arm)
    painter.strokePath(corners, edge)


def square(x: float, y: float, side: float) -> QRectF:
    """The square centred on (x, y)."""
    return QRectF(x - side / 2, y - side / 2, side, side)


def inset(box: QRectF, across: float, down: float | None = None) -> QRectF:
    down = across if down is None else down
    return box.adjusted(across, down, -across, -down)


@contextmanager
def within(painter: QPainter, box: QRectF, width: float, height: float) -> Iterator[None]:
    """While this lasts, `box` runs from (0, 0) to (width, height)."""
    painter.save()
    painter.translate(box.topLeft())
    painter.scale(box.width() / width, box.height() / height)
    try:
        yield
    finally:
        painter.restore()
