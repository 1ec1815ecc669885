"""The pit screen. It reads the pit database and sends requests; each table decides for itself."""

import gc
from contextlib import closing

__all__: list[str] = []


def run_pit(url: str) -> int:
    """Runs until the window is closed."""
    # The clerks import this package too, and have no use for Qt.
    from pyqtgraph.util.garbage_collector import GarbageCollector  # type: ignore[import-untyped]

    from ui.pit.window import PitWindow
    from ui.widgets.application import make_application

    application = make_application()
    # Python collects on any thread, and an errand's thread that frees a Qt object can deadlock the window.
    collector = GarbageCollector()
    application.aboutToQuit.connect(collector.timer.stop)
    with closing(PitWindow(url)) as window:
        window.showMaximized()
        # A full collection through all that is loaded by now would stall the window.
        gc.freeze()
        return application.exec()
