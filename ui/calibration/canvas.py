"""A camera's picture, or a part of it, fitted to a widget. Subclasses mark it."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QSizePolicy, QWidget

from ui.widgets import theme
from ui.widgets.painting import CENTRE, inset, pen, plate, text_width, write, write_prose

GRIP = 20
"""How near a corner or a mark, in pixels of the screen, a press takes hold of it."""


class Canvas(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The camera's picture")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(320, 60)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.picture, self.notice = QImage(), ""
        self.part = QRectF()
        """What must show. The whole picture, if this is empty."""
        self._scaled: tuple[object, QImage] = None, QImage()

    def show_picture(self, picture: QImage, notice: str = "") -> None:
        if (picture.cacheKey(), notice) != (self.picture.cacheKey(), self.notice):
            self.picture, self.notice = picture, notice
            self.update()

    def onto_screen(self) -> QTransform:
        whole = QRectF(self.picture.rect())
        part = whole if self.part.isEmpty() else self.part
        fitted = part.size().scaled(QSizeF(self.size()), Qt.AspectRatioMode.KeepAspectRatio)
        scale = fitted.width() / part.width() if part.width() else 1

        def start(room: int, middle: float, side: float) -> float:
            """Centred on the part, but with no gap at an edge that the picture could fill."""
            spare = room - side * scale
            return spare / 2 if spare > 0 else min(max(room / 2 - middle * scale, spare), 0)

        left = start(self.width(), part.center().x(), whole.width())
        return QTransform(scale, 0, 0, scale, left, start(self.height(), part.center().y(), whole.height()))

    def in_picture(self, on_screen: QPointF) -> QPointF:
        at = self.onto_screen().inverted()[0].map(on_screen)
        return QPointF(min(max(at.x(), 0), self.picture.width()), min(max(at.y(), 0), self.picture.height()))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            plate(painter, QRectF(self.rect()), 10, theme.NIGHT)
            if not self.picture.isNull():
                self._paint_picture(painter)
                self.paint_marks(painter)
            if self.notice:
                banner = QRectF(0, 0, min(self.width() - 40, 620), min(self.height() - 8, 72))
                middle = self.height() / 2
                banner.moveCenter(
                    QPointF(self.width() / 2, middle if self.picture.isNull() else min(middle, 48))
                )
                plate(painter, banner, 10, theme.faded(theme.PANEL, 0.92), pen(theme.EDGE))
                write_prose(painter, inset(banner, 16, 6), self.notice, 18, theme.AMBER, CENTRE)

    def paint_marks(self, painter: QPainter) -> None:
        pass

    def _paint_picture(self, painter: QPainter) -> None:
        """Scaled once and kept: a painter makes a 4K picture jagged, and again at every move of a finger."""
        onto = self.onto_screen()
        source = onto.inverted()[0].mapRect(QRectF(self.rect())).toAlignedRect() & self.picture.rect()
        target = onto.mapRect(QRectF(source))
        size = (target.size() * self.devicePixelRatioF()).toSize()
        if self._scaled[0] != (key := (self.picture.cacheKey(), source, size)):
            smooth = Qt.TransformationMode.SmoothTransformation
            self._scaled = (
                key,
                self.picture.copy(source).scaled(size, Qt.AspectRatioMode.IgnoreAspectRatio, smooth),
            )
        painter.drawImage(target, self._scaled[1])


def paint_tag(painter: QPainter, middle: QPointF, text: str, colour: QColor, size: int = 12) -> None:
    tag = QRectF(0, 0, text_width(text, size) + size * 1.1, size * 1.5)
    tag.moveCenter(middle)
    plate(painter, tag, tag.height() / 2, colour)
    write(painter, tag, text, size, theme.INK)
