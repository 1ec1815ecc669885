"""The cards' areas as far as they have been marked, drawn over the overhead camera's picture."""

from dataclasses import dataclass, field, replace
from math import hypot
from typing import Self

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter

from drivers.camera.calibration import SMALLEST_SIDE, Calibration, CardArea, Spot
from ui.calibration.canvas import GRIP, Canvas, paint_tag
from ui.widgets import theme
from ui.widgets.painting import pen, plate, square


@dataclass(frozen=True, slots=True)
class CardAreas:
    size: QSize = field(default_factory=lambda: QSize(0, 0))
    card_height: int = 0
    areas: dict[Spot, QRect] = field(default_factory=dict)

    @classmethod
    def of(cls, saved: Calibration, spots: list[Spot]) -> Self:
        areas = {area.spot: QRect(*area.box) for area in saved.areas if area.spot in spots}
        return cls(QSize(saved.width, saved.height), saved.card_height, areas)

    def marked(self, spot: Spot, box: QRect) -> Self:
        """Pushed back into the picture, if need be."""
        size = box.size().boundedTo(self.size)
        room = self.size - size
        left, top = min(max(box.left(), 0), room.width()), min(max(box.top(), 0), room.height())
        return replace(self, areas=self.areas | {spot: QRect(left, top, size.width(), size.height())})

    def calibration(self) -> Calibration:
        areas = (
            CardArea(
                seat=seat, war=war, left=box.left(), top=box.top(), width=box.width(), height=box.height()
            )
            for (seat, war), box in self.areas.items()
        )
        width, height = self.size.width(), self.size.height()
        return Calibration(width=width, height=height, card_height=self.card_height, areas=tuple(areas))


_TAP = 8
_AREA_IN_CARDS = 1.45
_SUITS = str.maketrans({"C": "♣", "D": "♦", "H": "♥", "S": "♠", "T": "10"})


class CardCanvas(Canvas):
    """It marks the area of `spot`, or measures a card while that is None."""

    picked = Signal(object)
    marked = Signal(QRect, bool)
    """The box, and whether it is a new one."""
    measured = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.draft = CardAreas()
        self.spot: Spot | None = None
        self.cards: dict[Spot, list[str]] = {}
        self._from: QPoint | None = None
        self._to = QPoint()
        self._held: QRect | None = None
        self._is_new = False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.picture.isNull() or event.button() != Qt.MouseButton.LeftButton:
            return
        at, areas = self.in_picture(event.position()).toPoint(), self.draft.areas
        self._from, self._to, self._held, self._is_new = at, at, None, self.spot not in areas
        if self.spot is None:
            return
        if opposite := self._corner_opposite(areas.get(self.spot), at):
            self._from = opposite[0]
            return
        # An area still to be marked may overlap another, so a press inside that one does not pick it.
        under = [spot for spot, box in areas.items() if box.contains(at) and not self._is_new]
        if under:
            spot = self.spot if self.spot in under else under[-1]
            self._held = areas[spot]
            self.picked.emit(spot)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._to = self.in_picture(event.position()).toPoint()
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._from is None:
            return
        self._to = self.in_picture(event.position()).toPoint()
        stroke, box, self._from = self._to - self._from, self._dragged(), None
        if self.spot is None:
            if (length := round(hypot(stroke.x(), stroke.y()))) >= SMALLEST_SIDE:
                self.measured.emit(length)
        elif self._is_new and stroke.manhattanLength() * self.onto_screen().m11() < _TAP:
            self.marked.emit(self._usual_area(self._to), True)
        elif min(box.width(), box.height()) >= SMALLEST_SIDE:
            self.marked.emit(box, self._is_new)
        self.update()

    def paint_marks(self, painter: QPainter) -> None:
        onto, areas = self.onto_screen(), self.draft.areas
        if self._from is not None and self.spot:
            areas = areas | {self.spot: self._dragged()}
        for spot in sorted(areas, key=lambda spot: spot == self.spot):
            self._paint_area(painter, spot, onto.mapRect(QRectF(areas[spot])))
        if self._from is not None and self.spot is None:
            ends = onto.map(QPointF(self._from)), onto.map(QPointF(self._to))
            painter.setPen(pen(theme.GOLD, 3))
            painter.drawLine(*ends)
            for end in ends:
                _paint_grip(painter, end)

    def _paint_area(self, painter: QPainter, spot: Spot, box: QRectF) -> None:
        chosen = spot == self.spot
        colour = theme.GOLD if chosen else theme.BLUE if spot.war else theme.SILVER
        plate(
            painter,
            box,
            6,
            theme.faded(colour, 0.16 if chosen else 0.05),
            pen(colour, 2.5 if chosen else 1.5),
        )
        name = (f"Seat {spot.seat}" if spot.seat else "Dealer") + " war" * spot.war
        paint_tag(painter, QPointF(box.center().x(), box.top()), name, colour)
        if cards := self.cards.get(spot):
            paint_tag(painter, box.center(), " ".join(cards).translate(_SUITS), theme.GREEN, 17)
        for corner in _corners(box) if chosen else ():
            _paint_grip(painter, corner)

    def _corner_opposite(self, box: QRect | None, at: QPoint) -> list[QPoint]:
        """Of any corner that a press there takes hold of."""
        corners, reach = _corners(QRectF(box)) if box else [], GRIP / self.onto_screen().m11()
        return [
            corners[index - 2].toPoint()
            for index, corner in enumerate(corners)
            if hypot(corner.x() - at.x(), corner.y() - at.y()) < reach
        ]

    def _dragged(self) -> QRect:
        assert self._from is not None
        if self._held:
            return self._held.translated(self._to - self._from)
        return QRectF(QPointF(self._from), QPointF(self._to)).normalized().toRect()

    def _usual_area(self, middle: QPoint) -> QRect:
        return square(middle.x(), middle.y(), _AREA_IN_CARDS * self.draft.card_height).toRect()


def _corners(box: QRectF) -> list[QPointF]:
    return [box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft()]


def _paint_grip(painter: QPainter, at: QPointF) -> None:
    plate(painter, square(at.x(), at.y(), 14), 7, theme.GOLD, pen(theme.INK, 1.5))
