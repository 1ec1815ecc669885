"""Progress on standard error: a bar at a terminal, and otherwise a line for each tenth."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

from dealer_assist.progress import WORTH_SHOWING

_T = TypeVar("_T")


def shown(doing: str, items: Iterable[_T], total: int, /) -> Iterable[_T]:
    if total < WORTH_SHOWING:
        return items
    if not sys.stderr.isatty():
        return _in_tenths(doing, items, total)
    from rich.console import Console
    from rich.progress import track

    return track(items, doing, total, console=Console(stderr=True))


def _in_tenths(doing: str, items: Iterable[_T], total: int) -> Iterator[_T]:
    marks = {total * tenth // 10 for tenth in range(11)} | {1}
    for count, item in enumerate(items, 1):
        if count in marks:
            print(f"{doing}: {count:,} of {total:,} entries", file=sys.stderr, flush=True)
        yield item
