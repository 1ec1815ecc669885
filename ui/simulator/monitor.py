"""A small monitor on the simulated camera."""

from PySide6.QtCore import QRectF, QSize, QTimer
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ui.simulator.camera import SimulatedCamera
from ui.widgets import theme
from ui.widgets.painting import LEFT, plate, write


class Monitor(QWidget):
    def __init__(self, camera: SimulatedCamera) -> None:
        super().__init__()
        self._camera, self._shown = camera, b""
        self.picture = QImage()
        self.setAccessibleName("The camera's picture")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        timer = QTimer(self, interval=40)
        timer.timeout.connect(self._refresh)
        timer.start()

    def sizeHint(self) -> QSize:
        return QSize(340, 191)

    def paintEvent(self, event: QPaintEvent) -> None:
        box, outline = QRectF(self.rect()), QPainterPath()
        outline.addRoundedRect(box, 10, 10)
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            plate(painter, box, 10, theme.NIGHT)
            painter.setClipPath(outline)
            whole = QRectF(0, 0, box.height() * 16 / 9, box.height())
            whole.moveCenter(box.center())
            painter.drawImage(whole, self.picture)
            write(painter, QRectF(10, 5, 80, 16), "Camera", 12, theme.MUTED, LEFT)

    def _refresh(self) -> None:
        if (glimpse := self._camera.glimpse) is not self._shown:
            self._shown, self.picture = glimpse, QImage.fromData(glimpse)
            self.update()
