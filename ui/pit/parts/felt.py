"""The console's own felt, to look at and not to touch."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGraphicsOpacityEffect, QSizePolicy, QWidget

from dealer_assist.table.api.view import View
from ui.felt.felt import FeltWidget
from ui.felt.scene import Scene

_CONSOLES_FELT = QRectF(0, 0, 1024, 402)


class FeltView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.felt: FeltWidget | None = None
        self._shown: tuple[View, Scene | None] | None = None
        self._dimmed = QGraphicsOpacityEffect(self, opacity=0.35)
        self._dimmed.setEnabled(False)
        self.setGraphicsEffect(self._dimmed)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(420, 170)

    def show_table(self, view: View, scene: Scene | None = None, *, stale: bool = False) -> None:
        self._dimmed.setEnabled(stale)
        if self._shown == (view, scene):
            return
        self._shown = view, scene
        if self.felt is None:
            self.felt = FeltWidget(self, view, zone=None)
            # Dimmed, it is see-through, so what lies beneath it must be painted.
            self.felt.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, False)
            self.felt.show()
        self.felt.show_table(view, scene, None)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        if self.felt:
            zoom = min(self.width() / _CONSOLES_FELT.width(), self.height() / _CONSOLES_FELT.height())
            self.felt.fit(QRectF(0, 0, self.width() / zoom, self.height() / zoom), zoom)
