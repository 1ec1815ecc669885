"""A calibration as far as it has been marked, drawn over the live picture."""

from dataclasses import dataclass, field, replace
from math import hypot
from typing import Self

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QSizePolicy, QWidget

from drivers.camera.calibration import SMALLEST_SIDE, Calibration, CardArea, Spot
from ui.widgets import theme
from ui.widgets.painting import CENTRE, inset, pen, plate, square, text_width, write, write_prose


@dataclass(frozen=True, slots=True)
class CalibrationDraft:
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


_GRIP = 20
"""How near a corner, in pixels of the screen, a press takes hold of it."""
_TAP = 8
_AREA_IN_CARDS = 1.45
_SUITS = str.maketrans({"C": "♣", "D": "♦", "H": "♥", "S": "♠", "T": "10"})


class Canvas(QWidget):
    """It marks the area of `spot`, or measures a card while that is None."""

    picked = Signal(object)
    marked = Signal(QRect, bool)
    """The box, and whether it is a new one."""
    measured = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The camera's picture")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(480, 270)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.draft, self.picture, self.notice = CalibrationDraft(), QImage(), ""
        self.spot: Spot | None = None
        self.cards: dict[Spot, list[str]] = {}
        self._from: QPoint | None = None
        self._to = QPoint()
        self._held: QRect | None = None
        self._is_new = False

    def onto_screen(self) -> QTransform:
        size = self.draft.size
        shown = QSizeF(size).scaled(QSizeF(self.size()), Qt.AspectRatioMode.KeepAspectRatio)
        scale = shown.width() / max(size.width(), 1)
        return QTransform(
            scale, 0, 0, scale, (self.width() - shown.width()) / 2, (self.height() - shown.height()) / 2
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.picture.isNull() or event.button() != Qt.MouseButton.LeftButton:
            return
        at, areas = self._in_picture(event), self.draft.areas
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
        self._to = self._in_picture(event)
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._from is None:
            return
        self._to = self._in_picture(event)
        stroke, box, self._from = self._to - self._from, self._dragged(), None
        if self.spot is None:
            if (length := round(hypot(stroke.x(), stroke.y()))) >= SMALLEST_SIDE:
                self.measured.emit(length)
        elif self._is_new and stroke.manhattanLength() * self.onto_screen().m11() < _TAP:
            self.marked.emit(self._usual_area(self._to), True)
        elif min(box.width(), box.height()) >= SMALLEST_SIDE:
            self.marked.emit(box, self._is_new)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            plate(painter, QRectF(self.rect()), 10, theme.NIGHT)
            if not self.picture.isNull():
                self._paint_picture(painter)
            if self.notice:
                banner = QRectF(0, 0, min(self.width() - 40, 620), 72)
                banner.moveCenter(
                    QPointF(self.width() / 2, self.height() / 2 if self.picture.isNull() else 48)
                )
                plate(painter, banner, 10, theme.faded(theme.PANEL, 0.92), pen(theme.EDGE))
                write_prose(painter, inset(banner, 16, 6), self.notice, 18, theme.AMBER, CENTRE)

    def _paint_picture(self, painter: QPainter) -> None:
        onto, areas = self.onto_screen(), self.draft.areas
        painter.drawImage(onto.mapRect(QRectF(QPointF(), QSizeF(self.draft.size))), self.picture)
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
        _paint_tag(painter, QPointF(box.center().x(), box.top()), name, colour)
        if cards := self.cards.get(spot):
            _paint_tag(painter, box.center(), " ".join(cards).translate(_SUITS), theme.GREEN, 17)
        for corner in _corners(box) if chosen else ():
            _paint_grip(painter, corner)

    def _in_picture(self, event: QMouseEvent) -> QPoint:
        at, size = self.onto_screen().inverted()[0].map(event.position()).toPoint(), self.draft.size
        return QPoint(min(max(at.x(), 0), size.width()), min(max(at.y(), 0), size.height()))

    def _corner_opposite(self, box: QRect | None, at: QPoint) -> list[QPoint]:
        """Of any corner that a press there takes hold of."""
        corners, reach = _corners(QRectF(box)) if box else [], _GRIP / self.onto_screen().m11()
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


def _paint_tag(painter: QPainter, middle: QPointF, text: str, colour: QColor, size: int = 12) -> None:
    tag = QRectF(0, 0, text_width(text, size) + size * 1.2, size * 1.5)
    tag.moveCenter(middle)
    plate(painter, tag, tag.height() / 2, colour)
    write(painter, tag, text, size, theme.INK)
