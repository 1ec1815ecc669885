"""Where the books get their entries: a table's own journal, or the pit's copy of it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date
from typing import Protocol, TypeVar, cast

from dealer_assist.game.rules import Rules
from dealer_assist.journal.entries import Entry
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
