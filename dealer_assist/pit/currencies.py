"""Which currency a journal was in at each of its entries.

A currency changes only between rounds, and a round of an earlier one cannot be corrected. So every amount in
an entry is in the currency of the latest rules before it, and the pit's indexes need no column for it.
"""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby, pairwise

from sqlalchemy import Connection, select

from dealer_assist.game.notation import DEFAULT_CURRENCY
from dealer_assist.journal.entries import Entry, Row
from dealer_assist.pit.copies import NO_END, branches_by_table, line_of
from dealer_assist.pit.schema import entries
from dealer_assist.table.model.house import RulesAdopted


class Currencies:
    def __init__(self, adoptions: Iterable[Entry]) -> None:
        """From the `rules_adopted` entries of one journal and of those that it goes on from."""
        # Only this field is read, so that a table of a later version can still be searched.
        adopted = sorted(
            (each.seq, each.data["rules"].get("currency", DEFAULT_CURRENCY)) for each in adoptions
        )
        self._changes = [next(same) for _, same in groupby(adopted, key=lambda each: each[1])]

    def __iter__(self) -> Iterator[str]:
        return (currency for _, currency in self._changes)

    def at(self, seq: int) -> str:
        made = bisect_right(self._changes, seq, key=lambda change: change[0])
        return self._changes[made - 1][1] if made else DEFAULT_CURRENCY

    def spans_of(self, currency: str) -> Iterator[tuple[int, int]]:
        """The first and last entry of each run that is in it."""
        for (first, its_currency), (following, _) in pairwise([*self._changes, (NO_END, "")]):
            if its_currency == currency:
                yield first, following - 1


def currencies_by_journal(
    connection: Connection, tables: Collection[str] | None = None
) -> dict[tuple[str, str], Currencies]:
    """By table and journal: of these tables, or else of all."""
    families = branches_by_table(connection)
    branches = [each for table in families if tables is None or table in tables for each in families[table]]
    # One query a journal, since only then does the index lead straight to these few entries.
    query = select(*entries.c[Row._fields]).filter_by(round=None, kind=RulesAdopted.kind)
    own = {
        (table, journal): [
            Row(*row).entry() for row in connection.execute(query.filter_by(table_id=table, journal=journal))
        ]
        for table, journal, *_ in branches
    }
    return {
        (branch.table, branch.journal): Currencies(
            entry
            for journal, last in line_of(branch, families[branch.table])
            for entry in own[branch.table, journal]
            if entry.seq <= last
        )
        for branch in branches
    }
