"""Progress on standard error: a bar at a terminal, and otherwise a line for each tenth."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from dealer_assist.progress import WORTH_SHOWING, Told

_T = TypeVar("_T")
_QUICK_SECONDS = 2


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


@contextmanager
def days_shown() -> Iterator[Told]:
    """A quick report prints no progress, since cron and its like treat any output as trouble."""
    began, tenths = time.monotonic(), -1
    with ExitStack() as stack:
        bar = None

        def told(done: int, total: int) -> None:
            nonlocal bar, tenths
            if time.monotonic() - began < _QUICK_SECONDS:
                return
            if sys.stderr.isatty():
                bar = bar or stack.enter_context(_bar(total))
                bar(done)
            elif 10 * done // total > tenths:
                tenths = 10 * done // total
                print(f"Reading the books: {done:,} of {total:,} daily reports", file=sys.stderr, flush=True)

        yield told


@contextmanager
def _bar(total: int) -> Iterator[Callable[[int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("Reading the books", total=total)
        yield lambda done: progress.update(task, completed=done)
