"""One simulated camera's picture, live."""

from PySide6.QtCore import QRectF, QSize, QTimer
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from dealer_assist.config import OVERHEAD, camera_name
from ui.simulator.camera import SimulatedCamera
from ui.widgets import theme
from ui.widgets.painting import LEFT, plate, write

_WIDTH = 420
_OVERHEAD_SHAPE, _LOW_SHAPE = 9 / 16, 11 / 60


class Monitor(QWidget):
    """On a low screen it gives up some of its height."""

    def __init__(self, camera: SimulatedCamera, number: int) -> None:
        super().__init__()
        self._camera, self._number, self._shown = camera, number, b""
        self._shape = _OVERHEAD_SHAPE if number == OVERHEAD else _LOW_SHAPE
        self.picture = QImage()
        self.setAccessibleName(f"{camera_name(number)}'s picture")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        timer = QTimer(self, interval=40)
        timer.timeout.connect(self._refresh)
        timer.start()

    def sizeHint(self) -> QSize:
        return QSize(_WIDTH, round(_WIDTH * self._shape))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint() * 0.55

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setMaximumHeight(round(self.width() * self._shape))

    def paintEvent(self, event: QPaintEvent) -> None:
        box, outline = QRectF(self.rect()), QPainterPath()
        outline.addRoundedRect(box, 10, 10)
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            plate(painter, box, 10, theme.NIGHT)
            painter.setClipPath(outline)
            # A low camera's picture can spare its top and bottom, but there are cards all over the other.
            width = box.height() / self._shape if self._number == OVERHEAD else box.width()
            whole = QRectF(0, 0, width, width * self._shape)
            whole.moveCenter(box.center())
            painter.drawImage(whole, self.picture)
            name = "Camera" if self._number == OVERHEAD else camera_name(self._number)
            write(painter, QRectF(10, 3, 120, 16), name, 12, theme.TEXT, LEFT)

    def _refresh(self) -> None:
        if (glimpse := self._camera.glimpses[self._number]) is not self._shown:
            self._shown, self.picture = glimpse, QImage.fromData(glimpse)
            self.update()
