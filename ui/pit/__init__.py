"""The pit screen. It reads the pit database and sends requests; each table decides for itself."""

from contextlib import closing

__all__: list[str] = []


def run_pit(url: str) -> int:
    """Runs until the window is closed."""
    # The report worker's process imports this package too, and should not have to load Qt.
    from ui.pit.window import PitWindow
    from ui.widgets.application import make_application, run_windows

    make_application()
    with closing(PitWindow(url)) as window:
        window.showMaximized()
        return run_windows()
