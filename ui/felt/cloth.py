"""The table itself: the arc of the rail, the cloth inside it, and where each seat stands."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QRadialGradient

from ui.felt.seat import SEAT_HEIGHT, SEAT_WIDTH
from ui.felt.stakes import RAIL_LINE
from ui.widgets import theme
from ui.widgets.painting import pen, plate

DEALER_WIDTH, DEALER_HEIGHT = 156, 96

_WIDEST_SEAT, _DEEPEST_ARC = 156, 105
_TOP = 2


@dataclass(frozen=True, slots=True)
class Cloth:
    """In the felt's own units, in which a seat is always `SEAT_HEIGHT` high."""

    seats: int
    live: bool
    """A preview or a recalled round lies on blue cloth, so that nobody pays from it."""

    @property
    def words(self) -> str:
        return "live" if self.live else "not live"

    def scale(self, width: float, height: float) -> float:
        """How far the felt's contents can be enlarged in a space of this size."""
        return min(width / (self.seats * SEAT_WIDTH), height / (_TOP + SEAT_HEIGHT + DEALER_HEIGHT))

    def seat_box(self, box: QRectF, seat: int) -> QRectF:
        pitch = min(box.width() / self.seats, _WIDEST_SEAT * 1.15)
        x, width = box.center().x() + (seat - (self.seats + 1) / 2) * pitch, min(pitch, _WIDEST_SEAT)
        return QRectF(x - width / 2, _rail(box, x) - RAIL_LINE, width, SEAT_HEIGHT)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        across = [box.width() * step / 64 for step in range(-1, 66)]
        rail = QPainterPath(QPointF(across[0], _rail(box, across[0])))
        for x in across[1:]:
            rail.lineTo(x, _rail(box, x))
        cloth = QPainterPath(rail)
        cloth.lineTo(across[-1], box.bottom())
        cloth.lineTo(across[0], box.bottom())

        light = QRadialGradient(QPointF(box.center().x(), box.height() * 0.62), box.width() * 0.62)
        light.setColorAt(0, theme.FELT if self.live else QColor("#2b3b55"))
        light.setColorAt(1, theme.FELT_SHADE if self.live else QColor("#141c2b"))
        painter.fillPath(cloth, light)

        # The dealer's place is set apart, so that its card is never taken for the middle seat's.
        place = QRectF(
            box.center().x() - DEALER_WIDTH / 2, box.bottom() - DEALER_HEIGHT + 4, DEALER_WIDTH, 200
        )
        plate(painter, place, 16, theme.faded(theme.NIGHT, 0.6), pen(theme.faded(theme.GOLD, 0.7), 1.5))

        shadow = theme.faded(theme.NIGHT, 0.13)
        for colour, width, down in (
            *((shadow, 24 + spread, 3) for spread in (4, 9, 15, 22)),
            (theme.GOLD.darker(150), 24, 1.6),
            (theme.RAIL, 24, 0),
            (theme.RAIL.lighter(135), 15, -1.5),
            (theme.RAIL.lighter(170), 6, -3),
        ):
            painter.strokePath(rail.translated(0, down), QPen(colour, width, c=Qt.PenCapStyle.FlatCap))


def _rail(box: QRectF, x: float) -> float:
    """An arc of an ellipse, as deep as leaves room for the seats at its ends."""
    depth = min(box.height() - SEAT_HEIGHT - _TOP - 4, _DEEPEST_ARC)

    def fall(across: float) -> float:
        return 1 - math.sqrt(1 - (across / (box.width() * 0.62)) ** 2)

    end_seat = (box.width() - SEAT_WIDTH) / 2
    return _TOP + RAIL_LINE + depth * fall(x - box.center().x()) / fall(end_seat)
