"""What the camera saw when it disagreed with the shoe."""

from PySide6.QtCore import QRect, Qt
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
            box = QRect()
            box.setSize(self.image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio))
            box.moveCenter(self.rect().center())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(box, self.image)
