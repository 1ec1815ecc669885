"""A table's record as stretches, each a run of entries that follow one from another.

Most records are one stretch. But a new computer that starts empty begins a chain of its own, and an old copy
that is dealt on branches off one. Chains cannot be joined without changing their hashes, so the record is all
of their stretches.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Protocol

from sqlalchemy import ColumnElement, Connection, Select, Table, inspect, select

from dealer_assist.journal.entries import BEFORE_THE_FIRST, Broken, Head, Row, check_link
from dealer_assist.journal.journal import Journal
from dealer_assist.journal.schema import entries, other_entries, other_journals

OWN = ""
"""In a table's file, the name of the chain that the table writes."""
_PAGE = 2_000


class _Database(Protocol):
    def transaction(self) -> AbstractContextManager[Connection]: ...


@dataclass(frozen=True, slots=True)
class Stretch:
    chain: str
    before: Head
    """The entry that its first one follows."""
    last: int
    history: Mapping[str, int]
    """For each other chain, the last entry of it that these follow from."""
    table: Table
    read: Callable[[Select[Any]], Sequence[Any]]
    """Runs a query on `table`, within the one chain."""

    @property
    def seqs(self) -> range:
        return range(self.before.seq + 1, self.last + 1)

    def follows(self, chain: str, seq: int) -> bool:
        """Whether that entry is one of these, or lies in their past."""
        return seq <= (self.last if chain == self.chain else self.history.get(chain, 0))

    def select(
        self, *conditions: ColumnElement[bool], limit: int | None = None, backwards: bool = False
    ) -> list[Row]:
        seq = self.table.c.seq
        # The "+ 0" keeps the database from using these wide bounds in place of the conditions' own index.
        query = select(*self.table.c[Row._fields]).where(
            *conditions, (seq + 0).between(self.seqs.start, self.last)
        )
        # With no limit the same goes for the order, or SQLite reads a whole journal to save itself a sort.
        order = seq if limit else seq + 0
        query = query.order_by(order.desc() if backwards else order).limit(limit)
        return list(map(Row._make, self.read(query)))

    def row(self, seq: int) -> Row:
        for row in self.select(self.table.c.seq == seq):
            return row
        raise Broken(seq, "it is missing")

    def rows(self) -> Iterator[Row]:
        """In order, a page at a time."""
        for first in self.seqs[::_PAGE]:
            yield from self.select(self.table.c.seq.between(first, first + _PAGE - 1))

    def checked_rows(self) -> Iterator[Row]:
        """Raises Broken at the first that is changed, moved or missing."""
        before: Head | Row = self.before
        for row in self.rows():
            check_link(row, before)
            yield (before := row)
        if before.seq < self.last:
            raise Broken(before.seq + 1, "it is missing")

    def up_to(self, seq: int) -> "Stretch":
        return replace(self, last=min(seq, self.last))

    def after(self, seq: int) -> "Stretch":
        return replace(self, before=self.row(seq).head) if seq > self.before.seq else self


def own_chain(journal: Journal) -> Stretch:
    return Stretch(
        OWN, BEFORE_THE_FIRST, journal.head.seq, {}, entries, partial(read_within, journal.database, ())
    )


def stretches_of(journal: Journal) -> list[Stretch]:
    """The journal's own chain, and then whatever a restore brought of the table's other journals."""
    with journal.database.transaction() as connection:
        # Evidence from before that table was added is read as it is.
        has_others = inspect(connection).has_table(other_journals.name)
        others = connection.execute(select(other_journals)).all() if has_others else []
    found = [own_chain(journal)]
    for name, before_seq, before_hash, last, history in others:
        read = partial(read_within, journal.database, (other_entries.c.journal == name,))
        found.append(Stretch(name, Head(before_seq, before_hash), last, history, other_entries, read))
    return [stretch for stretch in found if stretch.seqs]


def check_chains(stretches: Iterable[Stretch]) -> None:
    for stretch in stretches:
        for _ in stretch.checked_rows():
            pass


def read_within(
    database: _Database, chain: Sequence[ColumnElement[bool]], query: Select[Any]
) -> Sequence[Any]:
    with database.transaction() as connection:
        return connection.execute(query.where(*chain)).all()
