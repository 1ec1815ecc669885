"""Things that hold amounts are sorted by currency first, so that no sum or ranking ever sees two."""

from collections.abc import Iterable
from typing import Protocol, TypeVar


class InACurrency(Protocol):
    @property
    def currency(self) -> str: ...


_T = TypeVar("_T", bound=InACurrency)


def by_currency(things: Iterable[_T]) -> dict[str, list[_T]]:
    """In the order of the codes. Each list keeps the order given."""
    alike: dict[str, list[_T]] = {}
    for thing in things:
        alike.setdefault(thing.currency, []).append(thing)
    return dict(sorted(alike.items()))
