"""A camera's picture with its chip spots: to be marked through a loupe, or with what is read at each."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from itertools import pairwise

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPainterPath

from dealer_assist.config import OVERHEAD
from drivers.camera.chips.findings import perspective_of
from drivers.camera.chips.readings import SeenStack
from drivers.camera.chips.setup import CameraSetup, ChipSpot, SpotMark
from ui.calibration.canvas import Canvas, paint_tag
from ui.widgets import theme
from ui.widgets.painting import pen, plate, square

_KIND_COLOURS = {"initial": theme.SILVER, "tie": QColor("#d9a7ff"), "war": theme.BLUE, "paid": theme.GREEN}
_RING = 0.62
"""In chip widths, so that it shows round a stack's foot."""
_LOUPE, _ENLARGEMENT, _CLEAR_OF_A_FINGER = 170, 3.5, 36
_ZOOMED_CHIPS = 10

Tag = tuple[QPointF, str, QColor]
"""Its place in the picture, its text and its colour."""


def _surroundings(mark: SpotMark, camera: CameraSetup) -> QRectF:
    """In the picture, with room for stacks."""
    width, rise = mark.chip_width, 1.3 if camera.number == OVERHEAD else 2.6
    return QRectF(mark.x - 1.8 * width, mark.y - rise * width, 3.6 * width, (rise + 1) * width)


def only_round(spot: ChipSpot, camera: CameraSetup, picture: QImage) -> QImage:
    """The rest is blacked out, since it may show people or cards, and the picture is kept for good."""
    part = _surroundings(next(mark for mark in camera.spots if mark.spot == spot), camera)
    kept = QImage(picture.size(), QImage.Format.Format_RGB32)
    kept.fill(Qt.GlobalColor.black)
    with QPainter(kept) as painter:
        painter.drawImage(part, picture, part)
    return kept


class SpotCanvas(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self.camera: CameraSetup | None = None
        self.chosen: ChipSpot | None = None
        self.colours: Mapping[ChipSpot, QColor] = {}
        """In place of the colour of that kind of spot."""
        self.tags: list[Tag] = []

    def frame(self, spots: Collection[ChipSpot] | None = None) -> None:
        """Shows only the part of the picture that has those spots, or all of them, with room for stacks."""
        self.part = QRectF()
        for mark in self._marks:
            if self.camera and (spots is None or mark.spot in spots):
                self.part |= _surroundings(mark, self.camera)

    def paint_marks(self, painter: QPainter) -> None:
        onto = self.onto_screen()
        seats: defaultdict[int, QRectF] = defaultdict(QRectF)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for mark in sorted(self._marks, key=lambda mark: mark.spot == self.chosen):
            chosen, ring = mark.spot == self.chosen, onto.map(self._ring(mark))
            colour = theme.GOLD if chosen else self.colours.get(mark.spot, _KIND_COLOURS[mark.kind])
            painter.setPen(pen(colour, 3 if chosen else 1.5))
            painter.drawPath(ring)
            seats[mark.seat] |= ring.boundingRect()
        for seat, box in seats.items():
            colour = theme.GOLD if self.chosen and self.chosen.seat == seat else theme.SILVER
            paint_tag(painter, QPointF(box.center().x(), box.bottom() + 11), f"Seat {seat}", colour, 11)
        for place, text, colour in self.tags:
            paint_tag(painter, onto.map(place) - QPointF(0, 10), text, colour, 14)

    @property
    def _marks(self) -> tuple[SpotMark, ...]:
        camera = self.camera
        return (
            camera.spots if camera and self.picture.size().toTuple() == (camera.width, camera.height) else ()
        )

    def _ring(self, mark: SpotMark) -> QPainterPath:
        assert self.camera
        lens = perspective_of(self.camera)
        corners = [QPointF(*point) for point in lens.outline(lens.on_felt(mark.x, mark.y), _RING)]
        ring = QPainterPath((corners[-1] + corners[0]) / 2)
        for corner, following in pairwise([*corners, corners[0]]):
            ring.quadTo(corner, (corner + following) / 2)
        return ring


class CountingCanvas(SpotCanvas):
    """It has no rings, which would cover the chips that are to be counted."""

    def paint_marks(self, painter: QPainter) -> None:
        for mark in (each for each in self._marks if each.spot == self.chosen):
            ring = self.onto_screen().map(self._ring(mark)).boundingRect()
            paint_tag(painter, QPointF(ring.center().x(), ring.bottom() + 18), "↑ Count here", theme.GOLD, 14)


class MarkingCanvas(SpotCanvas):
    """A tap counts where the finger lifts, so it can slide into place under the loupe."""

    tapped = Signal(QPointF)

    def __init__(self) -> None:
        super().__init__()
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setMouseTracking(True)
        self.pointer: QPointF | None = None

    def zoom_to(self, seat: int | None) -> None:
        """A seat's first mark is made on the whole picture, and the spots beside it in close-up."""
        self.part = QRectF()
        if mark := next((each for each in self._marks if each.seat == seat), None):
            self.part.setSize(QSizeF(_ZOOMED_CHIPS * mark.chip_width, 3 * mark.chip_width))
            self.part.moveCenter(QPointF(mark.x, mark.y))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Sliding off the picture calls a tap off."""
        shown = self.onto_screen().mapRect(QRectF(self.picture.rect()))
        if (
            self.pointer is not None
            and event.button() == Qt.MouseButton.LeftButton
            and shown.contains(event.position())
        ):
            self.tapped.emit(self.in_picture(event.position()))
        self._point_at(None)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def paint_marks(self, painter: QPainter) -> None:
        super().paint_marks(painter)
        if self.pointer is not None:
            self._paint_loupe(painter, self.pointer)

    def _point_at(self, pointer: QPointF | None) -> None:
        self.pointer = pointer
        self.update()

    def _paint_loupe(self, painter: QPainter, pointer: QPointF) -> None:
        half = _LOUPE / 2
        away, at = half + _CLEAR_OF_A_FINGER, self.in_picture(pointer)
        if pointer.y() > away + half:
            glass = square(min(max(pointer.x(), half), self.width() - half), pointer.y() - away, _LOUPE)
        else:
            glass = square(pointer.x() + (-away if pointer.x() > away + half else away), half + 2, _LOUPE)
        plate(painter, glass, half, theme.NIGHT)
        (rim := QPainterPath()).addEllipse(glass)
        painter.save()
        painter.setClipPath(rim)
        painter.drawImage(
            glass, self.picture, square(at.x(), at.y(), _LOUPE / _ENLARGEMENT / self.onto_screen().m11())
        )
        painter.restore()
        plate(painter, glass, half, None, pen(theme.GOLD, 2.5))
        for way in (QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)):
            painter.drawLine(QLineF(glass.center() + way * 5, glass.center() + way * 16))


def above(stack: SeenStack) -> QPointF:
    """Where a tag goes, in the picture."""
    return QPointF(stack.top[0], stack.top[1] - 0.2 * stack.width)
