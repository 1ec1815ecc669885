"""Follows table.toml for the settings that only the screens use: the sound and the logo."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from dealer_assist.config import Config
from dealer_assist.table.loop import ConfigWatch

_EVERY_SECONDS = 1


@contextmanager
def watching_settings(running: Config, hear: Callable[[Config], None]) -> Iterator[None]:
    """`hear` is called on a thread of its own: a moment after the start, and whenever the file is saved.

    A file with a mistake in it is passed over, since the table raises an alert for that.
    """

    def watch() -> None:
        file = ConfigWatch(running)
        unheard: Config | None = running
        while not ending.wait(_EVERY_SECONDS):
            saved = file.changed()
            if config := (saved and saved.config) or unheard:
                hear(config)
            unheard = None

    ending, thread = threading.Event(), threading.Thread(target=watch, name="settings", daemon=True)
    thread.start()
    try:
        yield
    finally:
        ending.set()
        thread.join()
