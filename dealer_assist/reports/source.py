"""Where the books get their entries, a table's journal or the pit's copy, and the check that none changed."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Protocol, TypeVar, cast

from sqlalchemy import Select, Table, select

from dealer_assist.game.rules import Rules
from dealer_assist.journal import schema
from dealer_assist.journal.entries import BEFORE_THE_FIRST, Broken, Entry, Row, check_link
from dealer_assist.journal.journal import Journal, picking
from dealer_assist.mistakes import Mistake
from dealer_assist.table.model.event import Event
from dealer_assist.table.model.house import JournalStarted, RulesAdopted
from dealer_assist.table.model.staff import StaffAdded
from dealer_assist.table.storage.upgrades import read_event

NO_END = 2**62
"""Beyond any entry's number."""

_E = TypeVar("_E", bound=Event)


class Source(Protocol):
    def pick(
        self,
        kinds: Collection[str],
        *,
        day: date | None = None,
        round: int | None = None,
        seqs: range | None = None,
    ) -> list[Entry]:
        """In order: those of one day, of one round, or among `seqs`, or else all that belong to no round."""


def events_of(source: Source, *kinds: type[_E], day: date | None = None) -> Iterator[tuple[Entry, _E]]:
    for entry in source.pick([kind.kind for kind in kinds], day=day):
        yield entry, cast(_E, read_event(entry))


@dataclass(frozen=True, slots=True)
class Heading:
    """What every report on a table needs to know of it."""

    table: str
    practice: bool
    names: dict[str, str]
    """By badge."""
    rule_sets: dict[int, Rules]


def read_heading(source: Source) -> Heading:
    started = next((event for _, event in events_of(source, JournalStarted)), None)
    if started is None:
        raise Mistake("The journal is empty: this table has not been started yet.")
    return Heading(
        started.table,
        started.practice,
        {member.badge: member.name for _, member in events_of(source, StaffAdded)},
        {adopted.rules_version: adopted.rules for _, adopted in events_of(source, RulesAdopted)},
    )


_PAGE = 2_000


class Checked:
    """A source that raises Broken in place of giving an entry that was changed.

    It checks what it gives, all the rest of any day or stretch that is picked from, and the entries on either
    side. The work so follows the report's size and not the journal's; `verify` checks the whole chain.
    """

    def __init__(self, entries: Table, last: int, read: Callable[[Select[Any]], Sequence[Any]]) -> None:
        """`read` runs a query on `entries`, within the one journal."""
        self._entries, self._last, self._read = entries, last, read
        self._rows = select(*entries.c[Row._fields]).where(entries.c.seq <= last).order_by(entries.c.seq)
        self._sound: set[int] = set()
        self._sound_days: set[date] = set()
        self._given: dict[int, Entry] = {}
        # Checked apart, since a journal that had lost its first entry would look empty.
        self._check([1])

    @classmethod
    def of(cls, journal: Journal) -> "Checked":
        def read(query: Select[Any]) -> Sequence[Any]:
            with journal.database.transaction() as connection:
                return connection.execute(query).all()

        return cls(schema.entries, journal.head.seq, read)

    def pick(
        self,
        kinds: Collection[str],
        *,
        day: date | None = None,
        round: int | None = None,
        seqs: range | None = None,
    ) -> list[Entry]:
        columns = self._entries.c
        if day and day not in self._sound_days:
            self._check(seq for (seq,) in self._read(select(columns.seq).where(columns.day == f"{day}")))
            self._sound_days.add(day)
        if seqs is not None:
            self._check(range(seqs.start, min(seqs.stop, self._last + 1)))
        query = self._rows.where(*picking(self._entries, kinds, day, round, seqs))
        rows = list(map(Row._make, self._read(query)))
        new = [row for row in rows if row.seq not in self._given]
        self._check(row.seq for row in new)
        self._given |= {row.seq: row.entry() for row in new}
        return [self._given[row.seq] for row in rows]

    def _check(self, seqs: Iterable[int]) -> None:
        # Check the neighbours too: the next entry exposes one that was edited and hashed again, and the
        # entries on either side expose one that was removed.
        wanted = set(seqs)
        wanted |= {seq + step for step in (-1, 1) for seq in wanted}
        due = sorted(seq for seq in wanted - self._sound if 1 <= seq <= self._last)
        for first in range(0, len(due), _PAGE):
            self._check_page(due[first : first + _PAGE])
        self._sound |= wanted

    def _check_page(self, due: list[int]) -> None:
        column = self._entries.c.seq
        if due[-1] - due[0] < 2 * len(due):
            among = column.between(due[0] - 1, due[-1])
        else:
            among = column.in_({*due, *(seq - 1 for seq in due)})
        rows = {row[0]: Row._make(row) for row in self._read(self._rows.where(among))}
        try:
            for seq in due:
                before = rows[seq - 1] if seq > 1 else BEFORE_THE_FIRST
                check_link(rows[seq], before)
        except KeyError as gone:
            raise Broken(gone.args[0], "it is missing") from None
