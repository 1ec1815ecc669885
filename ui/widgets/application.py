"""The Qt application that every window runs in.

It collects garbage on the windows' thread alone. Python would do so on whichever thread is allocating, and a
thread that frees a Qt object can hold one of Qt's locks while it waits for the interpreter, just as the
windows' thread waits the other way round. pyqtgraph does the same, but is too large for a table to load.
"""

import gc
import logging
import os
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from types import TracebackType
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QSocketNotifier, Qt, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from ui.widgets.theme import apply_theme

_log = logging.getLogger(__name__)

# Qt would hand even a card's worth of pixels to a pool of threads, and wait for a core that the camera has.
# It reads this once, before it first paints.
os.environ["QT_NO_GUI_THREADPOOL"] = "1"

_COLLECT_EVERY_MILLISECONDS = 500
_GENERATIONS = (*(1 if turn % 10 == 0 else 0 for turn in range(1, 200)), 2)
"""The youngest at each turn, the middle one at every tenth, and everything at every 200th."""


@contextmanager
def collected_on_this_thread() -> Iterator[None]:
    """For as long as Qt's event loop runs within it."""
    timer, generations = QTimer(), cycle(_GENERATIONS)
    timer.timeout.connect(lambda: gc.collect(next(generations)))
    timer.start(_COLLECT_EVERY_MILLISECONDS)
    gc.disable()
    gc.collect()
    # A full collection through all that is loaded by now would stall the windows.
    gc.freeze()
    try:
        yield
    finally:
        timer.stop()
        gc.unfreeze()
        gc.enable()


@runtime_checkable
class ShowsFaults(Protocol):
    """A window with a place of its own for a software fault."""

    def show_fault(self, text: str) -> None: ...


def make_application() -> QApplication:
    """The themed application. It is made once; later calls return the same one."""
    if isinstance(running := QApplication.instance(), QApplication):
        return running
    application = QApplication(["dealer-assist"])
    application.setApplicationName("Dealer Assist")
    apply_theme(application)
    sys.excepthook = report_exception
    _quit_on_signals(application)
    return application


def run_windows() -> int:
    """Runs until the last window is closed or a signal ends it. Returns the exit status."""
    with collected_on_this_thread():
        return make_application().exec()


def report_exception(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """Logs and shows an exception. Qt would carry on past one raised in a slot as if nothing had happened."""
    _log.error("Unhandled exception", exc_info=(kind, error, trace))
    # The message stays in the log: players can read the screen.
    text = f"Software fault ({kind.__name__}). Check the screen against the felt, and get help."
    windows = [window for window in QApplication.topLevelWidgets() if window.isVisible()]
    if able := [window for window in windows if isinstance(window, ShowsFaults)]:
        for window in able:
            window.show_fault(text)
    elif windows and not any(isinstance(window, QMessageBox) for window in windows):
        box = QMessageBox(QMessageBox.Icon.Critical, "Dealer Assist", text, parent=windows[0])
        box.setWindowModality(Qt.WindowModality.NonModal)
        box.show()


def _quit_on_signals(application: QApplication) -> None:
    # Python runs a handler only between bytecodes, and an idle Qt runs none: the socket wakes it.
    pair = socket.socketpair()
    pair[1].setblocking(False)
    signal.set_wakeup_fd(pair[1].fileno())
    waker = QSocketNotifier(pair[0].fileno(), QSocketNotifier.Type.Read, application)
    waker.activated.connect(lambda: pair[0].recv(64))
    for number in (signal.SIGINT, signal.SIGTERM):
        # Through a timer, so that a signal that comes before the event loop starts still ends it.
        signal.signal(number, lambda *_: QTimer.singleShot(0, application.exit))
