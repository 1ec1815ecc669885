"""Where a table's journal has got to in the pit.

An entry's hash stands for the whole history up to it, so the place is found by hash and never remembered
across a failure. It is then right whether a commit's answer was lost, the pit was restored, or the table was.
"""

from bisect import bisect_left
from dataclasses import dataclass

from dealer_assist.journal.entries import BEFORE_THE_FIRST, Head, Row
from dealer_assist.pit.copies import FORK_MARK, Copy, branches_by_table
from dealer_assist.pit.database import PitDatabase
from dealer_assist.pit.schema import entries
from dealer_assist.pit.shipping.source import JournalSource
from dealer_assist.table.model.house import JournalRestored, JournalStarted


@dataclass(frozen=True, slots=True)
class ShippedTo:
    journal: str | None = None
    head: Head = BEFORE_THE_FIRST
    """The last entry that the table and the pit have in common."""
    at_the_end: bool = False
    """The pit has nothing after it in that journal."""
    taken: frozenset[str] = frozenset()
    """The ids of the table's journals in the pit."""

    def journal_for(self, row: Row) -> str:
        """Nothing is overwritten: a different history gets a journal of its own."""
        entry = row.entry()
        if self.journal and self.at_the_end and entry.journal == self.journal.partition(FORK_MARK)[0]:
            return self.journal
        if entry.kind in (JournalStarted.kind, JournalRestored.kind) and entry.journal not in self.taken:
            return entry.journal
        return f"{entry.journal}{FORK_MARK}{row.hash[:12]}"


def find_place(database: PitDatabase, source: JournalSource, table: str) -> ShippedTo:
    with database.transaction() as connection:
        family = branches_by_table(connection, table).get(table, [])
    taken, last = frozenset(branch.journal for branch in family), source.head().seq
    best = ShippedTo(taken=taken)
    for branch in family:
        copy = Copy.of(database, branch, family)
        end = copy.head.seq
        shared = _last_shared(copy, source, range(branch.parent_seq + 1, min(end, last) + 1))
        if shared and shared.seq > best.head.seq:
            best = ShippedTo(branch.journal, shared, shared.seq == end, taken)
    return best


def _last_shared(copy: Copy, source: JournalSource, among: range) -> Head | None:
    def differs(seq: int) -> bool:
        return [row.hash for row in copy.select(entries.c.seq == seq)] != [source.hash_at(seq)]

    if among and differs(among[-1]):
        among = among[: bisect_left(among, True, key=differs)]
    return copy.select(entries.c.seq == among[-1])[0].head if among else None
