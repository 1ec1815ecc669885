"""Where a table's journal has got to in the pit.

An entry's hash stands for the whole history up to it, so the place is found by hash and never remembered
across a failure. It is then right whether a commit's answer was lost, the pit was restored, or the table was.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from dealer_assist.journal.copying import last_shared
from dealer_assist.journal.entries import BEFORE_THE_FIRST, Head, Row
from dealer_assist.journal.journal import Journal
from dealer_assist.journal.stretches import Stretch
from dealer_assist.pit.copies import FORK_MARK
from dealer_assist.table.model.house import JournalStarted
from dealer_assist.table.model.restores import JournalRestored


@dataclass(frozen=True, slots=True)
class ShippedTo:
    journal: str | None = None
    head: Head = BEFORE_THE_FIRST
    """The last entry that the table and the pit have in common."""
    at_the_end: bool = False
    """The pit has nothing after it in that journal."""
    taken: frozenset[str] = frozenset()
    """The ids of the table's journals in the pit."""
    parents: tuple[str, ...] = ()
    """Those that this one goes on from."""

    def after(self, journal: str, head: Head) -> "ShippedTo":
        branched = (self.journal,) if self.journal and self.journal != journal else ()
        return ShippedTo(journal, head, True, self.taken | {journal}, (*self.parents, *branched))

    def journal_for(self, row: Row) -> str:
        """Nothing is overwritten: a different history gets a journal of its own."""
        entry = row.entry()
        if self.journal and self.at_the_end and entry.journal == self.journal.partition(FORK_MARK)[0]:
            return self.journal
        if entry.kind in (JournalStarted.kind, JournalRestored.kind) and entry.journal not in self.taken:
            return entry.journal
        return f"{entry.journal}{FORK_MARK}{row.hash[:12]}"


def find_place(record: Sequence[Stretch], journal: Journal) -> ShippedTo:
    """`record` is what the pit holds of the table."""
    taken = frozenset(stretch.chain for stretch in record)
    best = ShippedTo(taken=taken)
    for stretch in record:
        if (shared := last_shared(stretch, journal)) in stretch.seqs and shared > best.head.seq:
            head, at_the_end = stretch.row(shared).head, shared == stretch.last
            best = ShippedTo(stretch.chain, head, at_the_end, taken, tuple(stretch.history))
    return best
