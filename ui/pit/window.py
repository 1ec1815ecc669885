"""The pit's window: the sign-in, and then that person's podium."""

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QStackedWidget

from ui.pit.main_screen import Podium
from ui.pit.parts.style import STYLE_SHEET
from ui.pit.session import Session
from ui.pit.sign_in import Door


class PitWindow(QStackedWidget):
    def __init__(self, url: str) -> None:
        super().__init__()
        self.door = Door(url)
        self.podium: Podium | None = None
        self.setObjectName("pit")
        self.setWindowTitle("Dealer Assist: the pit")
        self.setStyleSheet(STYLE_SHEET)
        self.setMinimumSize(1200, 700)
        self.resize(1280, 800)
        self.addWidget(self.door)
        self.door.entered.connect(self._admit)
        self.door.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.door.errands.closed = True
        self._sign_out()

    def _admit(self, session: Session) -> None:
        self.podium = Podium(session)
        self.podium.signed_out.connect(self._sign_out)
        self.setCurrentIndex(self.addWidget(self.podium))

    def _sign_out(self) -> None:
        if self.podium:
            self.podium.session.close()
            self.removeWidget(self.podium)
            self.podium.deleteLater()
            self.podium = None
            self.door.setFocus()
