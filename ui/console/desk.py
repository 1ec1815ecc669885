"""What the dealer is in the middle of: a stack of panels over the live view, and the way to the table."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from datetime import tzinfo

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from dealer_assist.table.commands import Command
from dealer_assist.table.view import Report, View
from ui.console.page import Page, Scene

Answer = Callable[[Report], object]

_NOTICE_MILLISECONDS = 6_000


class Panel(ABC):
    """One step of a task, in the keys under the felt. It never covers a seat or holds up a card."""

    def __init__(self, desk: "Desk") -> None:
        self.desk = desk

    @abstractmethod
    def page(self) -> Page: ...

    def scene(self) -> Scene | None:
        """What the felt shows for this panel and those opened from it; None to leave it as it is."""
        return None

    def follow(self, before: View) -> None:
        """The view has changed. Every open panel hears of it, not only the top one."""
        return


class Desk(QObject):
    changed = Signal()
    _answered = Signal(object, object)

    def __init__(
        self, parent: QObject, view: View, submit: Callable[[Command], Future[Report]], zone: tzinfo | None
    ) -> None:
        super().__init__(parent)
        self.view, self.zone, self._submit = view, zone, submit
        self.panels: list[Panel] = []
        self.notice: str | None = None
        self.fault: str | None = None
        """A software fault. Unlike a notice, it stays until someone says that it has been seen."""
        self.unanswered = 0
        self._notice_timer = QTimer(self, singleShot=True, interval=_NOTICE_MILLISECONDS)
        self._notice_timer.timeout.connect(lambda: self.say(None))
        self._answered.connect(self._hear, Qt.ConnectionType.QueuedConnection)

    def follow(self, view: View) -> None:
        before, self.view = self.view, view
        for panel in list(self.panels):
            if panel in self.panels:
                panel.follow(before)
        if any(alert.blocking and alert not in before.alerts for alert in view.alerts):
            # Whatever stops the game must not wait behind a panel for its turn in the strip.
            self.home()
        self.changed.emit()

    def scene(self) -> Scene | None:
        return next(filter(None, (panel.scene() for panel in reversed(self.panels))), None)

    def open(self, panel: Panel) -> None:
        self.panels.append(panel)

    def close(self, panel: Panel) -> None:
        """Closes it, and whatever was opened from it. One that is already closed stays so."""
        if panel in self.panels:
            del self.panels[self.panels.index(panel) :]

    def back(self) -> None:
        self.close(self.panels[-1])

    def home(self) -> None:
        del self.panels[1:]

    def say(self, notice: str | None) -> None:
        self.notice = notice
        if notice:
            self._notice_timer.start()
        self.changed.emit()

    def send(self, command: Command, done: Answer | None = None, refused: Answer | None = None) -> None:
        """Never waits. A refusal is shown to the dealer, unless `refused` is there to deal with it."""
        self.unanswered += 1
        self._submit(command).add_done_callback(lambda future: self._answered.emit(future, (done, refused)))

    def finish(self, command: Command) -> None:
        """Sends the command that ends a task."""
        self.home()
        self.send(command)

    def _hear(self, future: Future[Report], answers: tuple[Answer | None, Answer | None]) -> None:
        self.unanswered -= 1
        report, (done, refused) = future.result(), answers
        if answer := refused if report.refusal else done:
            answer(report)
            self.changed.emit()
        elif report.refusal:
            self.say(report.refusal)
