"""A target is a function that takes any bytes, and raises only if a parser has broken a promise."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from dealer_assist.mistakes import Mistake

LONGEST_MISTAKE = 2_000


class Target(NamedTuple):
    check: Callable[[bytes], None]
    seeds: Callable[[], Iterable[bytes]]
    longest: int
    """Of the inputs to try, in bytes. Short ones are quicker."""
    usual: int
    """The limit for seven inputs in eight. Every byte costs time, and a few messages reach most states."""
    has_values: bool
    """Its input has numbers and quoted texts, which are worth swapping for awkward ones."""


def target(seeds, longest=8_192, *, usual=None, has_values=True):
    return lambda check: Target(check, seeds, longest, usual or longest, has_values)


def unless_refused(parse, *given):
    """What `parse` makes of it, or None. A refusal must be a Mistake that is short and can be written out."""
    try:
        return parse(*given)
    except Mistake as mistake:
        assert 0 < len(str(mistake).encode()) < LONGEST_MISTAKE  # noqa: PT017
        return None


def unless_invalid(parse, given):
    """For parsers that promise a ValueError, which pydantic's own error is."""
    with suppress(ValueError):
        return parse(given)


def as_text(data):
    """As Python reads a command line's arguments."""
    return data.decode(errors="surrogateescape")


def saved(name, data):
    path = scratch() / name
    path.write_bytes(data)
    return path


@cache
def application():
    """Qt's timers and fields need one."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtWidgets import QApplication

    return QApplication.instance() or QApplication([])


def scratch():
    return Path(_scratch().name)


@cache
def _scratch():
    return TemporaryDirectory(prefix="fuzz-")
