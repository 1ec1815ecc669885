"""The pit's window: the sign-in, and then that person's podium."""

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QStackedWidget

from ui.pit.main_screen import MainScreen
from ui.pit.parts.style import STYLE_SHEET
from ui.pit.session import PitSession
from ui.pit.sign_in import SignInScreen


class PitWindow(QStackedWidget):
    def __init__(self, url: str) -> None:
        super().__init__()
        self.sign_in_screen = SignInScreen(url)
        self.main_screen: MainScreen | None = None
        self.setObjectName("pit")
        self.setWindowTitle("Dealer Assist: the pit")
        self.setStyleSheet(STYLE_SHEET)
        self.setMinimumSize(1200, 700)
        self.resize(1280, 800)
        self.addWidget(self.sign_in_screen)
        self.sign_in_screen.entered.connect(self._admit)
        self.sign_in_screen.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.sign_in_screen.background.closed = True
        self._sign_out()

    def _admit(self, session: PitSession) -> None:
        self.main_screen = MainScreen(session)
        self.main_screen.signed_out.connect(self._sign_out)
        self.setCurrentIndex(self.addWidget(self.main_screen))

    def _sign_out(self) -> None:
        if self.main_screen:
            self.main_screen.session.close()
            self.removeWidget(self.main_screen)
            self.main_screen.deleteLater()
            self.main_screen = None
            self.sign_in_screen.setFocus()
