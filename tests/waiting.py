"""Waiting on other processes. pytest's time-out ends a wait that would go on for ever."""

import time
from contextlib import suppress
from pathlib import Path


def until(condition):
    while not (met := condition()):
        time.sleep(0.05)
    return met


def is_alive(pid):
    """A process that has ended is not, even if nothing has reaped it."""
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False
