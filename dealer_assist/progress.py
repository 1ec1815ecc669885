"""How long work says how far it has got, without knowing who is watching."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol, TypeVar

_T = TypeVar("_T")

WORTH_SHOWING = 5_000
"""Entries. Fewer are read too quickly to need a progress bar."""


Told = Callable[[int, int], object]
"""Hears how many of the tables' days have been read for a report, and of how many."""


class Reached(NamedTuple):
    done: int
    total: int


class Progress(Protocol):
    def __call__(self, doing: str, items: Iterable[_T], total: int, /) -> Iterable[_T]:
        """Gives the same items, and shows how many of them have been taken."""


def unwatched(_doing: str, items: Iterable[_T], _total: int, /) -> Iterable[_T]:
    return items
