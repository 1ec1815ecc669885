"""Python collects garbage on whichever thread is allocating, which is not safe with Qt.

A thread that frees a Qt object can hold one of Qt's locks while it waits for the interpreter, just as the
windows' thread waits the other way round. pyqtgraph has a like remedy, but is too large for a table to load.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle

from PySide6.QtCore import QTimer

_EVERY_MILLISECONDS = 500
_GENERATIONS = (*(1 if turn % 10 == 0 else 0 for turn in range(1, 200)), 2)


@contextmanager
def collected_on_this_thread() -> Iterator[None]:
    """For as long as Qt's event loop runs within it."""
    timer, generations = QTimer(), cycle(_GENERATIONS)
    timer.timeout.connect(lambda: gc.collect(next(generations)))
    timer.start(_EVERY_MILLISECONDS)
    gc.disable()
    # A full collection through all that is loaded by now would stall the windows.
    gc.freeze()
    try:
        yield
    finally:
        timer.stop()
        gc.unfreeze()
        gc.enable()
