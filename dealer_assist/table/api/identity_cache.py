"""Most of a view is as it was a card ago, and need not be built, compared or painted again."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

_MOST_KEPT = 64

_Given = TypeVarTuple("_Given")
_Made = TypeVar("_Made")


def identity_cache(make: Callable[[*_Given], _Made]) -> Callable[[*_Given], _Made]:
    """For a pure function of frozen values: given the very same objects, it gives the very same result.

    `lru_cache` would hash and compare them, which takes as long as the work that it saves.
    """
    # The arguments are kept too, so that no other object can take their ids.
    kept: dict[tuple[int, ...], tuple[_Made, object]] = {}

    @wraps(make)
    def recall(*given: *_Given) -> _Made:
        key = tuple(map(id, given))
        if (found := kept.get(key)) is None:
            if len(kept) >= _MOST_KEPT:
                kept.clear()
            found = kept[key] = make(*given), given
        return found[0]

    return recall
