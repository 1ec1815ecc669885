"""Going over what the pit holds: every chain again, and the indexes afresh."""

from collections.abc import Iterator
from datetime import UTC, datetime

from dealer_assist.journal.entries import BEFORE_THE_FIRST, Broken, Head
from dealer_assist.pit.copies import Copy, branches_by_table
from dealer_assist.pit.database import NotAllowed
from dealer_assist.pit.index import INDEXED, INDEXES, facts_in, index_rows
from dealer_assist.pit.pit import Pit
from dealer_assist.pit.schema import entries, faults, summaries
from dealer_assist.pit.shipping.delivery import add_rows
from dealer_assist.reports.books import NAMING_KINDS, staff_names

_ROWS_AT_ONCE = 5_000


def verify_copies(pit: Pit) -> Iterator[tuple[Copy, Head | Broken]]:
    """Each entry was checked as it arrived, so this finds what was changed in the database since.

    What the owner finds is raised as an alert too.
    """
    for copy, _ in _every_journal(pit):
        head = BEFORE_THE_FIRST
        try:
            for row in copy.rows():
                row.entry_after(head)
                head = row.head
        except Broken as broken:
            if pit.me.role == "owner":
                _raise_alert(copy, broken)
            yield copy, broken
        else:
            yield copy, head


def reindex(pit: Pit) -> int:
    """Returns how many journals there are. Each is done whole or not at all, while the tables ship on."""
    if pit.me.role != "owner":
        raise NotAllowed("Only the database's owner can rebuild the indexes.")
    journals = _every_journal(pit)
    for copy, branched_at in journals:
        names = staff_names(entry for entry in copy.pick(NAMING_KINDS) if entry.seq <= branched_at)
        end, whose = copy.head.seq, (copy.table, copy.journal)
        with pit.database.transaction() as connection:
            for index in INDEXES:
                stale = index.delete().filter_by(table_id=copy.table, journal=copy.journal)
                connection.execute(stale.where(index.c.seq <= end))
            for first in range(branched_at + 1, end + 1, _ROWS_AT_ONCE):
                among = entries.c.seq.between(first, min(end, first + _ROWS_AT_ONCE - 1))
                facts = facts_in(copy.select(among, entries.c.kind.in_(INDEXED)), INDEXED)
                for index, values in index_rows(facts, names).items():
                    add_rows(pit.database, connection, index, whose, values)
    with pit.database.transaction() as connection:
        connection.execute(summaries.delete())
    return len(journals)


def _every_journal(pit: Pit) -> list[tuple[Copy, int]]:
    """Each with the last entry that it takes from its parent."""
    with pit.database.transaction() as connection:
        families = [family for _, family in sorted(branches_by_table(connection).items())]
    return [
        (Copy.of(pit.database, branch, family), branch.parent_seq) for family in families for branch in family
    ]


def _raise_alert(copy: Copy, broken: Broken) -> None:
    database, text = copy.database, f"The pit's own copy has been altered. {broken}"
    fault = {
        "table_id": copy.table,
        "journal": copy.journal,
        "seq": broken.seq,
        "text": text,
        "at": datetime.now(UTC),
    }
    with database.transaction() as connection:
        connection.execute(database.insert(faults).values(fault).on_conflict_do_nothing())
        database.announce(connection)
