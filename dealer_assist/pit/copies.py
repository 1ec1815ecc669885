"""The pit's copy of a table's record.

A journal that was restored, or whose history changed, branches off its parent. It stores only its own
entries, so a copy is a line of stretches: the oldest ancestor's first.
"""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, and_, select

from dealer_assist.journal.entries import BEFORE_THE_FIRST, Entry, Head, Row
from dealer_assist.journal.journal import picking
from dealer_assist.journal.stretches import Stretch, read_within
from dealer_assist.pit.database import PitDatabase
from dealer_assist.pit.schema import beats, entries, journals
from dealer_assist.pit.status import SILENT_SECONDS
from dealer_assist.table.storage.timeline import is_rewritten

FORK_MARK = "~"
"""In the id of a journal that parted from the pit's copy with no restore to explain it."""
NO_END = 2**62
"""Beyond any entry's number."""
_PAGE = 2_000
_ROW = select(*entries.c[Row._fields])


class Branch(NamedTuple):
    """A row of `journals`, with its latest heartbeat."""

    table: str
    journal: str
    practice: bool
    parent: str | None
    parent_seq: int
    since: datetime
    heard_at: datetime
    digest: str


def branches_by_table(
    connection: Connection, table: str | None = None, heard_since: datetime | None = None
) -> dict[str, list[Branch]]:
    """Each table's in the order that the pit first saw them."""
    beat = and_(beats.c.table_id == journals.c.table_id, beats.c.journal == journals.c.journal)
    query = select(journals, beats.c.at, beats.c.digest).join(beats, beat)
    if table is not None:
        query = query.where(journals.c.table_id == table)
    if heard_since:
        query = query.where(beats.c.at > heard_since)
    found: dict[str, list[Branch]] = {}
    for row in connection.execute(query.order_by(journals.c.at, journals.c.parent_seq)).all():
        found.setdefault(row[0], []).append(Branch(*row))
    return found


def current(branches: Sequence[Branch]) -> Branch:
    """The journal last heard from. While two are running, the older one stands for the table."""
    if len(branches) == 1:
        return branches[0]
    lately = max(branch.heard_at for branch in branches) - timedelta(seconds=SILENT_SECONDS)
    newest = branches[-1]
    running = (branch for branch in branches if branch.heard_at > max(lately, newest.since))
    return next(running, newest)


def line_of(branch: Branch, family: Iterable[Branch]) -> tuple[tuple[str, int], ...]:
    """Each journal in its line, oldest first, with the last entry of that one which belongs to it."""
    unvisited = {other.journal: other for other in family}
    stretches, link = [(branch.journal, NO_END)], branch
    while link.parent in unvisited:
        stretches.append((link.parent, link.parent_seq))
        link = unvisited.pop(link.parent)
    return tuple(reversed(stretches))


def record_in_pit(database: PitDatabase, family: Sequence[Branch], practice: bool) -> list[Stretch]:
    """What each of a table's practice journals, or each of its live ones, added to the record."""
    return [
        _stretch(Copy.of(database, each, family), each.parent_seq)
        for each in family
        if each.practice == practice
    ]


def without_rewrites(record: Sequence[Stretch]) -> list[Stretch]:
    """Someone who edits an entry must hash all the later ones again, and the table then sends those again.

    What was sent first stands. Of the edited copy, only what happened afterwards is kept.
    """
    kept: list[Stretch] = []
    for stretch in record:
        for earlier in kept:
            first = stretch.seqs.start
            if stretch.follows(earlier.chain, earlier.last):
                stretch = _following(stretch, earlier.history)
            elif (
                stretch.seqs
                and first in earlier.seqs
                and is_rewritten(*(each.row(first).entry() for each in (stretch, earlier)))
            ):
                stretch = _following(_later_than(stretch, earlier), {earlier.chain: earlier.last})
        kept.append(stretch)
    return [stretch for stretch in kept if stretch.seqs]


def _later_than(stretch: Stretch, earlier: Stretch) -> Stretch:
    end = earlier.row(earlier.last).entry().at
    repeats = bisect_right(stretch.seqs, end, key=lambda seq: stretch.row(seq).entry().at)
    return stretch.after(stretch.before.seq + repeats)


def _following(stretch: Stretch, more: Mapping[str, int]) -> Stretch:
    longer = {chain: seq for chain, seq in more.items() if not stretch.follows(chain, seq)}
    return replace(stretch, history={**stretch.history, **longer})


def _stretch(copy: "Copy", branched_at: int) -> Stretch:
    read = partial(
        read_within, copy.database, (entries.c.table_id == copy.table, entries.c.journal == copy.journal)
    )
    # If the entry before is gone, the first one fails any check, as it should.
    before = next(
        (row.head for row in copy.select(entries.c.seq == branched_at)),
        Head(branched_at, BEFORE_THE_FIRST.hash),
    )
    return Stretch(copy.journal, before, copy.head.seq, dict(copy.stretches[:-1]), entries, read)


@dataclass(frozen=True, slots=True)
class Copy:
    """Reads like the table's own journal."""

    database: PitDatabase
    table: str
    journal: str
    practice: bool
    stretches: tuple[tuple[str, int], ...]

    @classmethod
    def of(cls, database: PitDatabase, branch: Branch, family: Iterable[Branch]) -> "Copy":
        return cls(database, branch.table, branch.journal, branch.practice, line_of(branch, family))

    @property
    def head(self) -> Head:
        last = self.select(limit=1, backwards=True)
        return last[0].head if last else BEFORE_THE_FIRST

    def rows(self, after: int = 0) -> Iterator[Row]:
        while page := self.select(entries.c.seq > after, limit=_PAGE):
            yield from page
            after = page[-1].seq

    def pick(
        self, kinds: Collection[str], *, day: date | None = None, round: int | None = None
    ) -> list[Entry]:
        """Entries of these kinds: of one day, of one round, or else of no round."""
        return [row.entry() for row in self.select(*picking(entries, kinds, day, round))]

    def select(
        self, *conditions: ColumnElement[bool], limit: int | None = None, backwards: bool = False
    ) -> list[Row]:
        query = _ROW.where(*conditions).order_by(entries.c.seq.desc() if backwards else entries.c.seq)
        return list(map(Row._make, self._read(query, limit, backwards)))

    def _read(self, query: Select[Any], limit: int | None = None, backwards: bool = False) -> list[Any]:
        query = query.where(entries.c.table_id == self.table).limit(limit)
        rows: list[Any] = []
        with self.database.transaction() as connection:
            for journal, last in self.stretches[:: -1 if backwards else 1]:
                stretch = query.where(entries.c.journal == journal, entries.c.seq <= last)
                rows += connection.execute(stretch).all()
                if limit and len(rows) >= limit:
                    break
        return rows[:limit]
