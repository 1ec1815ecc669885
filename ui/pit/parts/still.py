"""What a camera saw: a card that differed from the shoe's, a mispay or a late bet."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ui.widgets import theme
from ui.widgets.painting import write


class Still(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.setAccessibleName("Camera still")

    def show_jpeg(self, jpeg: bytes) -> None:
        self.image = QImage.fromData(jpeg)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.image.isNull():
                write(painter, self.rect().toRectF(), "This still cannot be read.", 17, theme.MUTED)
                return
            paint_picture(painter, self.rect().toRectF(), self.image)


def paint_picture(painter: QPainter, room: QRectF, image: QImage) -> None:
    """Whole, and as large as fits."""
    box = QRectF()
    box.setSize(image.size().toSizeF().scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
    box.moveCenter(room.center())
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(box, image)
