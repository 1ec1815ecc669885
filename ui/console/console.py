"""Joins a running table to its windows. Reports cross from the writer's thread by a queued signal."""

from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication

from dealer_assist.config import Config
from dealer_assist.mistakes import Mistake
from dealer_assist.table.api.view import Report, View
from ui.console.panel_stack import PanelStack
from ui.console.settings_watch import watching_settings
from ui.console.window import ConsoleWindow
from ui.sign.logo import Logo, load_logo
from ui.sign.window import Sign
from ui.sound.cues import Cues
from ui.sound.sounds import Sounds
from ui.widgets.application import make_application, run_windows
from ui.wiring import running_table

_CUE_MILLISECONDS = 250


class Console(QObject):
    reported = Signal(Report)
    """Every report, on the window's thread, once the window has it."""
    _crossed = Signal(Report)
    _logo_read = Signal(object)
    _logo_refused = Signal(str)

    def __init__(self, config: Config, closing: ExitStack, *, sign: bool) -> None:
        # Qt's objects have a parent and an end here. The collector might run on the writer's thread.
        super().__init__(make_application())
        closing.callback(self.deleteLater)
        self._crossed.connect(self._hear, Qt.ConnectionType.QueuedConnection)
        # Read first, so that a logo that cannot be shown is refused before the table starts.
        logo = load_logo(config) if sign else Logo()
        self._first: Future[View] = Future()
        self.table = closing.enter_context(running_table(config, self._listen))
        self.submit = self.table.submit
        self._stack = PanelStack(
            self, self._first.result(), self.submit, self.table.report, config.table.timezone
        )
        self.window = ConsoleWindow(self._stack)
        self.sign = Sign(self.view, logo, config.table.timezone) if sign else None
        for window in filter(None, (self.window, self.sign)):
            closing.callback(window.deleteLater)
            closing.callback(window.close)
        self.sounds, self._cues = Sounds(), Cues(self.view)
        closing.callback(self.sounds.close)
        self._cue_timer = QTimer(self, singleShot=True, interval=_CUE_MILLISECONDS)
        self._cue_timer.timeout.connect(self._sound_cue)
        self._stack.refused.connect(lambda: self.sounds.play("refusal"))
        if self.sign:
            self._logo_read.connect(self.sign.show_logo, Qt.ConnectionType.QueuedConnection)
            self._logo_refused.connect(self._stack.say, Qt.ConnectionType.QueuedConnection)
        closing.enter_context(watching_settings(config, self._take_settings))

    @property
    def view(self) -> View:
        return self._stack.view

    def show(self, *, kiosk: bool) -> None:
        first = QApplication.primaryScreen()
        second = next((screen for screen in QApplication.screens() if screen != first), None)
        if self.sign:
            # The keypad must stay with the dealer's window, and closing that one ends the program.
            self.sign.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
            self.sign.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
            if second:
                self.sign.show_as_kiosk(second)
            else:
                self.sign.show()
        if kiosk:
            self.window.show_as_kiosk(first)
        else:
            self.window.show()
        self.window.activateWindow()

    def _listen(self, report: Report) -> None:
        if report.view and not self._first.done():
            self._first.set_result(report.view)
        self._crossed.emit(report)

    def _hear(self, report: Report) -> None:
        if report.view:
            self._stack.follow(report.view)
            if self.sign:
                self.sign.follow(report.view)
            self._sound_cue()
        self.reported.emit(report)

    def _sound_cue(self) -> None:
        if cue := self._cues.follow(self.view, self._stack.now()):
            self.sounds.play(cue)
        if self._cues.is_waiting:
            self._cue_timer.start()

    def _take_settings(self, config: Config) -> None:
        """Not on the windows' thread, where reading a large logo would hold up a card."""
        self.sounds.configure(config.sound)
        if self.sign:
            try:
                self._logo_read.emit(load_logo(config))
            except Mistake as mistake:
                self._logo_refused.emit(f"The logo stays as it was. {mistake}")


@contextmanager
def open_console(config: Config, *, sign: bool = False, kiosk: bool = False) -> Iterator[Console]:
    """Starts the table and shows its windows. The caller runs Qt's event loop."""
    with ExitStack() as closing:
        console = Console(config, closing, sign=sign)
        console.show(kiosk=kiosk)
        yield console


def run_console(config: Config, *, sign: bool = False, kiosk: bool = False) -> int:
    """Runs until the window is closed or a signal ends it. Returns the exit status."""
    with open_console(config, sign=sign, kiosk=kiosk):
        return run_windows()
