"""The jack, queen and king: flat heraldic busts, mirrored about the waist as court cards are."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from ui.widgets.painting import pen, plate, polygon, square, within
from ui.widgets.suits import suit_colour

_GOLD, _NAVY, _SKIN = QColor("#d9a52e"), QColor("#24407c"), QColor("#f6d9b8")
_GROUND, _LINE, _GREY = QColor("#f4ead0"), QColor("#2a2320"), QColor("#8d8f98")
_WIDTH, _HEIGHT = 52, 120


def paint_court(painter: QPainter, box: QRectF, rank: str, suit: str) -> None:
    robe, trim = (suit_colour(suit), _NAVY) if suit in "DH" else (_NAVY, suit_colour("H"))
    with within(painter, box, _WIDTH, _HEIGHT):
        frame = QRectF(0, 0, _WIDTH, _HEIGHT)
        plate(painter, frame, 3, _GROUND)
        painter.translate(frame.center())
        for _ in range(2):
            _robe(painter, robe, trim)
            {"J": _jack, "Q": _queen, "K": _king}[rank](painter, trim)
            painter.rotate(180)
        plate(painter, square(0, 0, 9), 4.5, _GOLD, pen(_GROUND, 1))
        painter.translate(-frame.center())
        plate(painter, frame, 3, None, pen(_GOLD, 1.4))


def _robe(painter: QPainter, robe: QColor, trim: QColor) -> None:
    shoulders = QPainterPath(QPointF(-26, 0.3))
    shoulders.cubicTo(-26, -17, -16, -20, 0, -23)
    shoulders.cubicTo(16, -20, 26, -17, 26, 0.3)
    painter.fillPath(shoulders, robe)
    polygon(painter, _GOLD, (-15, -19), (0, -23), (15, -19), (4, 0), (-4, 0))
    polygon(painter, trim, (-10, -20), (0, -23), (10, -20), (0, -2))


def _court_face(painter: QPainter, hair: QColor, hair_to: float) -> None:
    plate(painter, QRectF(-13, -45, 26, hair_to + 45), 8, hair)
    plate(painter, QRectF(-9, -45, 18, 24), 9, _SKIN)
    for x in (-3.8, 3.8):
        plate(painter, square(x, -34.5, 2.3), 1.2, _LINE)
    painter.setPen(pen(suit_colour("H"), 1.2))
    painter.drawLine(QPointF(-2, -27), QPointF(2, -27))


def _king(painter: QPainter, trim: QColor) -> None:
    _court_face(painter, _GREY, -23)
    polygon(painter, _GREY, (-9, -30), (-3, -25), (3, -25), (9, -30), (7, -19), (0, -12), (-7, -19))
    polygon(painter, _GREY, (-7, -27), (0, -31), (7, -27), (0, -28.4))
    polygon(painter, _GOLD, (-12, -41), (-16, -55), (-7, -48), (0, -57), (7, -48), (16, -55), (12, -41))
    plate(painter, QRectF(-12.5, -43, 25, 3.6), 1, trim)


def _queen(painter: QPainter, trim: QColor) -> None:
    _court_face(painter, QColor("#8a4a1f"), -15)
    polygon(painter, _GOLD, (-10, -41), (-13, -50), (-5, -46), (0, -53), (5, -46), (13, -50), (10, -41))
    for x, y in ((-13, -51), (0, -54.5), (13, -51)):
        plate(painter, square(x, y, 4.2), 2.1, trim)


def _jack(painter: QPainter, trim: QColor) -> None:
    _court_face(painter, _GOLD, -26)
    feather = QPainterPath(QPointF(4, -47))
    feather.cubicTo(8, -58, 18, -58, 23, -55)
    feather.cubicTo(19, -50, 14, -46, 4, -47)
    painter.fillPath(feather, _GOLD)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(trim)
    painter.drawChord(QRectF(-16, -52, 30, 22), 0, 180 * 16)
    plate(painter, QRectF(-13, -42.5, 26, 3), 1, _LINE)
