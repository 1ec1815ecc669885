"""Work that may wait, done off the GUI thread and answered on it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Thread
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from dealer_assist.mistakes import Mistake

_T = TypeVar("_T")


class Background(QObject):
    _posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.closed = False
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def run(
        self, work: Callable[[], _T], done: Callable[[_T], object], failed: Callable[[str], object]
    ) -> None:
        def attempt() -> None:
            try:
                self.post(partial(done, work()))
            except Mistake as mistake:
                self.post(partial(failed, str(mistake)))
            except Exception as fault:
                self.post(partial(failed, "That failed on a software fault."))
                self.post(partial(_raise, fault))

        # A daemon, so that a database that does not answer cannot keep the program from ending.
        Thread(target=attempt, name="pit background", daemon=True).start()

    def post(self, call: Callable[[], object]) -> None:
        """From any thread. Nothing is called once this is closed."""
        # Qt may have deleted this object, if the program is ending.
        with suppress(RuntimeError):
            self._posted.emit(call)

    def _deliver(self, call: Callable[[], object]) -> None:
        if not self.closed:
            call()


def _raise(fault: Exception) -> None:
    raise fault


class Latest:
    """One job at a time, for one place on the screen. Only what was last asked for is done and shown."""

    def __init__(self, background: Background, failed: Callable[[str], object]) -> None:
        self._background, self._failed = background, failed
        self._next: Callable[[], None] | None = None
        self.busy = False

    def run(self, work: Callable[[], _T], done: Callable[[_T], object]) -> None:
        if self.busy:
            self._next = partial(self.run, work, done)
        else:
            self.busy = True
            self._background.run(work, partial(self._finish, done), partial(self._finish, self._failed))

    def _finish(self, then: Callable[[_T], object], result: _T) -> None:
        waiting, self._next, self.busy = self._next, None, False
        if waiting:
            waiting()
        else:
            then(result)
