"""Widgets that show a frozen picture, at any scale, and repaint only when it changes."""

from collections.abc import Hashable
from math import ceil
from typing import Protocol

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from ui.widgets.stamps import image_of

SMALLEST_SCREEN = (1024, 600)
"""Screens are drawn in units that are pixels on a screen of this size."""


def zoom_of(window: QWidget) -> float:
    """Pixels to a unit."""
    return min(window.width() / SMALLEST_SCREEN[0], window.height() / SMALLEST_SCREEN[1])


class Picture(Hashable, Protocol):
    @property
    def words(self) -> str:
        """What it shows, for a screen reader."""

    def paint(self, painter: QPainter, box: QRectF) -> None: ...


class Drawing(QWidget):
    """With `recurring`, each picture is painted once and kept, so equal pictures must look alike.

    With `opaque` as well, it brings its own dark ground, and nothing beneath it is repainted.
    """

    def __init__(
        self, parent: QWidget | None, name: str, *, recurring: bool = False, opaque: bool = False
    ) -> None:
        super().__init__(parent)
        self._recurring, self._opaque = recurring, opaque
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, opaque)
        self.picture: Picture | None = None
        self.words = ""
        self._placed, self.zoom = QRectF(), 1.0
        self._image: QImage | None = None

    @property
    def box(self) -> QRectF:
        return QRectF(0, 0, self.width() / self.zoom, self.height() / self.zoom)

    def place(self, box: QRectF, zoom: float) -> None:
        if (box, zoom) != (self._placed, self.zoom):
            self._placed, self.zoom = QRectF(box), zoom
            _place(self, box, zoom)
            self._redraw()

    def present(self, picture: Picture) -> bool:
        """Returns whether that changed anything."""
        if picture == self.picture:
            return False
        self.picture, self.words = picture, picture.words
        self.setAccessibleDescription(self.words)
        self._redraw()
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.picture:
            return
        with QPainter(self) as painter:
            if self._recurring:
                painter.drawImage(0, 0, self._image_of(self.picture))
            else:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.scale(self.zoom, self.zoom)
                self.picture.paint(painter, self.box)

    def _redraw(self) -> None:
        self._image = None
        self.update()

    def _image_of(self, picture: Picture) -> QImage:
        ratio = self.devicePixelRatioF()
        if self._image is None or self._image.devicePixelRatio() != ratio:
            size = ceil(self.width() * ratio), ceil(self.height() * ratio)
            self._image = image_of(picture, picture.paint, self.box, *size, ratio, opaque=self._opaque)
        return self._image


class Button(QAbstractButton):
    """A picture to touch. It acts as the finger lands: by the time it lifts, the picture may be another."""

    touched = Signal(QPointF)
    """Where, in the picture's units."""

    def __init__(self, parent: QWidget, name: str, *, recurring: bool = False, opaque: bool = False) -> None:
        super().__init__(parent)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.face = Drawing(self, "", recurring=recurring, opaque=opaque)
        self.face.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        # A screen reader presses a button without a finger.
        self.pressed.connect(lambda: self.touched.emit(self.face.box.center()))

    def place(self, box: QRectF, zoom: float) -> None:
        _place(self, box, zoom)
        self.face.place(QRectF(0, 0, self.width() / zoom, self.height() / zoom), zoom)

    def present(self, picture: Picture) -> bool:
        if changed := self.face.present(picture):
            self.setAccessibleDescription(self.face.words)
        return changed

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.touched.emit(event.position() / self.face.zoom)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Qt's own handler would press the button again when a finger slides."""

    def paintEvent(self, event: QPaintEvent) -> None:
        """The picture covers the button, so Qt's own button is not painted."""


def _place(widget: QWidget, box: QRectF, zoom: float) -> None:
    # Each edge is rounded by itself. Neighbours that shared a pixel would repaint each other.
    left, top, right, bottom = (
        round(edge * zoom) for edge in (box.left(), box.top(), box.right(), box.bottom())
    )
    widget.setGeometry(left, top, right - left, bottom - top)
