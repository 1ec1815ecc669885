"""Puts the stretches of a table's record in the order in which things happened at the table."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from dealer_assist.journal.entries import Entry
from dealer_assist.journal.journal import Journal, picking
from dealer_assist.journal.stretches import Stretch, stretches_of
from dealer_assist.table.model.clock import ClockSet
from dealer_assist.table.model.house import TableStarted
from dealer_assist.table.model.restores import JournalRestored

_NEW_RUN = [TableStarted.kind, JournalRestored.kind, ClockSet.kind]


class _Run(NamedTuple):
    """From one start of the program to the next. No other computer had the table in between."""

    began: datetime
    stretch: Stretch


def timeline_of(journal: Journal) -> list[Stretch]:
    return in_time_order(stretches_of(journal))


def in_time_order(record: Sequence[Stretch]) -> list[Stretch]:
    """A repaired computer may come back after a stand-in, and its stretch is then cut in two.

    Whatever the clocks say, no entry comes before one that it follows from.
    """
    if len(record) < 2:
        return list(record)
    waiting = {stretch.chain: deque(_runs(stretch, record)) for stretch in record}
    ordered: list[Stretch] = []
    while heads := [runs[0] for runs in waiting.values() if runs]:
        free = [run for run in heads if not any(_must_wait(run, other) for other in heads)]
        stretch = waiting[min(free or heads, key=lambda run: run.began).stretch.chain].popleft().stretch
        if ordered and ordered[-1].chain == stretch.chain:
            stretch = replace(ordered.pop(), last=stretch.last)
        ordered.append(stretch)
    return ordered


def _must_wait(run: _Run, other: _Run) -> bool:
    return run is not other and run.stretch.follows(other.stretch.chain, other.stretch.seqs.start)


def _runs(stretch: Stretch, record: Iterable[Stretch]) -> Iterable[_Run]:
    starts = {row.seq for row in stretch.select(*picking(stretch.table, _NEW_RUN, None, None))}
    branches = {other.history.get(stretch.chain, 0) + 1 for other in record}
    cuts = sorted(seq for seq in starts | branches | {stretch.seqs.start} if seq in stretch.seqs)
    for first, following in pairwise([*cuts, stretch.seqs.stop]):
        yield _Run(stretch.row(first).entry().at, stretch.after(first - 1).up_to(following - 1))


def is_rewritten(one: Entry, other: Entry) -> bool:
    """Whether one of two copies of a chain was edited, given the first entries at which they differ.

    An old copy that was dealt on first differs at the table's start, and a restored one has another id.
    """
    restarted = TableStarted.kind in (one.kind, other.kind) and one.at != other.at
    return one.journal == other.journal and not restarted
