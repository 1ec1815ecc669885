"""The pit screen. It reads the pit database and sends requests; each table decides for itself."""

__all__ = ["run_pit"]


def run_pit(url: str) -> int:
    """Runs until the window is closed."""
    # The clerks import this package too, and have no use for Qt.
    from contextlib import closing

    from ui.pit.window import PitWindow
    from ui.widgets.application import make_application

    application = make_application()
    with closing(PitWindow(url)) as window:
        window.showMaximized()
        return application.exec()
