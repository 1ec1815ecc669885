"""The shapes and colours that the sign's parts share."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QLinearGradient, QPainter

from ui.widgets import theme
from ui.widgets.painting import pen, plate, polygon, square

CRIMSON, DEEP_CRIMSON = QColor("#c8202f"), QColor("#33050b")
PALE_GOLD, DEEP_GOLD = QColor("#fbeab9"), QColor("#c7973a")
RADIUS = 14


def panel(painter: QPainter, box: QRectF) -> None:
    plate(painter, box, RADIUS, theme.faded(theme.NIGHT, 0.58), pen(theme.faded(theme.GOLD, 0.25)))


def gilt(box: QRectF) -> QLinearGradient:
    shine = QLinearGradient(box.topLeft(), box.bottomLeft())
    shine.setColorAt(0, PALE_GOLD)
    shine.setColorAt(1, DEEP_GOLD)
    return shine


def crossed_swords(painter: QPainter, centre: QPointF, length: float) -> None:
    for lean in (-45, 45):
        painter.save()
        painter.translate(centre)
        painter.rotate(lean)
        painter.scale(length / 100, length / 100)
        polygon(painter, theme.TEXT, (0, -54), (6, -42), (6, 22), (-6, 22), (-6, -42))
        polygon(painter, theme.MUTED, (0, -54), (6, -42), (6, 22), (0, 22))
        plate(painter, QRectF(-3, 26, 6, 18), 1, DEEP_GOLD)
        plate(painter, QRectF(-15, 21, 30, 6), 3, theme.GOLD)
        plate(painter, square(0, 46, 10), 5, theme.GOLD)
        painter.restore()
