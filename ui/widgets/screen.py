"""A top-level window that is drawn to fit whatever size it is given."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QPalette, QScreen
from PySide6.QtWidgets import QWidget

from ui.widgets import theme
from ui.widgets.drawing import SMALLEST_SCREEN


class Screen(QWidget):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.setWindowTitle(title)
        self.setAccessibleName(title)
        self.setPalette(QPalette(theme.KEY, theme.NIGHT))
        self.setMinimumSize(SMALLEST_SCREEN[0] * 3 // 4, SMALLEST_SCREEN[1] * 3 // 4)
        self.resize(self.screen().availableSize().boundedTo(QSize(1280, 750)))
        self._kiosk = False

    def show_as_kiosk(self, screen: QScreen) -> None:
        """Fills the screen, with no frame and no pointer. Nobody at the table can close it."""
        self._kiosk = True
        self.setWindowFlag(Qt.WindowType.FramelessWindowHint)
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.setScreen(screen)
        # A kiosk often has no window manager to grant full screen.
        self.setGeometry(screen.geometry())
        self.setWindowState(Qt.WindowState.WindowFullScreen)
        self.show()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(not (self._kiosk and event.spontaneous()))
