"""Copies into a journal whatever it lacks of its table's record, as the pit holds that."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

from sqlalchemy import select

from dealer_assist.journal.database import compiled
from dealer_assist.journal.entries import Row
from dealer_assist.journal.journal import Journal
from dealer_assist.journal.schema import other_entries, other_journals
from dealer_assist.journal.stretches import OWN, Stretch
from dealer_assist.progress import Progress

_ROWS_A_COMMIT = 10_000
_ADD_OTHER = compiled(other_entries.insert())


def last_shared(stretch: Stretch, journal: Journal) -> int:
    """The last of the stretch's entries that the journal's own chain has, or else the one before its first.

    An entry's hash stands for the whole history up to it, so few need be compared.
    """

    def differs(seq: int) -> bool:
        return [row.hash for row in stretch.select(stretch.table.c.seq == seq)] != [journal.hash_at(seq)]

    among = stretch.up_to(journal.head.seq).seqs
    return stretch.before.seq + (
        bisect_left(among, True, key=differs) if among and differs(among[-1]) else len(among)
    )


def line_to(end: Stretch, record: Sequence[Stretch]) -> list[Stretch]:
    """That stretch, after all that it follows from."""
    past = (each.up_to(end.history[each.chain]) for each in record if each.chain in end.history)
    return [*sorted(past, key=lambda each: each.before.seq), end]


def continues(line: Sequence[Stretch], journal: Journal) -> bool:
    """Whether the line is one unbroken chain, and has all of the journal's own."""
    seq, hash = journal.head
    if not all(one.seqs and one.row(one.last).head == following.before for one, following in pairwise(line)):
        return False
    return (
        any(each.row(seq).hash == hash for each in line if seq in each.seqs)
        if seq
        else not line[0].before.seq
    )


def extend(journal: Journal, line: Sequence[Stretch], progress: Progress) -> None:
    """Adds the rest of a line that `continues` the journal. Raises Broken if it does not chain."""
    rest = [each.after(journal.head.seq) for each in line if each.last > journal.head.seq]
    rows = (row for each in rest for row in each.checked_rows())
    for page in _pages(progress("Fetching from the pit", rows, sum(len(each.seqs) for each in rest))):
        journal.add_rows(page)


def count_lacking(journal: Journal, record: Sequence[Stretch]) -> int:
    return sum(len(stretch.seqs) for stretch in _lacking(journal, record))


def _lacking(journal: Journal, record: Sequence[Stretch]) -> list[Stretch]:
    """The parts of the record that are neither in the journal's own chain nor kept beside it."""
    with journal.database.transaction() as connection:
        kept = {other.journal: other.last for other in connection.execute(select(other_journals))}
    ends = ((each, max(last_shared(each, journal), kept.get(each.chain, 0))) for each in record)
    return [each.after(held) for each, held in ends if held < each.last]


def copy_other_journals(journal: Journal, record: Sequence[Stretch], progress: Progress) -> int:
    """Stores what the journal lacks apart from its own chain. Returns how many entries that is."""
    shared = {each.chain: seq for each in record if (seq := last_shared(each, journal)) in each.seqs}
    missing = _lacking(journal, record)
    for stretch in missing:
        rows = progress("Fetching another journal", stretch.checked_rows(), len(stretch.seqs))
        for page in _pages(rows):
            with journal.database.direct() as connection:
                connection.executemany(_ADD_OTHER, [(stretch.chain, *row) for row in page])
        known = {**stretch.history, stretch.chain: stretch.last}
        in_common = (min(seq, known[chain]) for chain, seq in shared.items() if chain in known)
        about = {
            "journal": stretch.chain,
            "before_seq": stretch.before.seq,
            "before_hash": stretch.before.hash,
            "last": stretch.last,
            "history": {**stretch.history, OWN: max(in_common, default=0)},
        }
        with journal.database.transaction() as connection:
            longer = other_journals.update().filter_by(journal=stretch.chain).values(last=stretch.last)
            if not connection.execute(longer).rowcount:
                connection.execute(other_journals.insert(), about)
    return sum(len(stretch.seqs) for stretch in missing)


def _pages(rows: Iterable[Row]) -> Iterator[list[Row]]:
    remaining = iter(rows)
    return iter(lambda: list(islice(remaining, _ROWS_A_COMMIT)), [])
