"""What every page has in common."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from ui.pit.session import PitSession


class PitPage(QWidget):
    """A page that is out of sight does no work."""

    def __init__(self, session: PitSession) -> None:
        super().__init__()
        self.session = session
        session.changed.connect(self._follow)

    def refresh(self) -> None:
        """Shows the floor as the session now has it."""

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _follow(self) -> None:
        if self.isVisible():
            self.refresh()
