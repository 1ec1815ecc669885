"""Every entry of one table, each once and in order, whichever of its journals and computers wrote it.

Two journals may both have a round 5 or a fill 2. So a number alone names nothing here: an entry that refers
to a number means the one in its own past, which `BookEntry.follows` tells.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple, TypeVar, cast

from sqlalchemy import ColumnElement, select

from dealer_assist.game.rules import Rules
from dealer_assist.journal.entries import Entry, Row
from dealer_assist.journal.journal import Journal, picking
from dealer_assist.journal.stretches import Stretch, stretches_of
from dealer_assist.mistakes import Mistake
from dealer_assist.reports.checking import LinkCheck
from dealer_assist.table.api.inputs import PitDrop
from dealer_assist.table.model.event import Event
from dealer_assist.table.model.house import JournalStarted, RulesAdopted
from dealer_assist.table.model.play_events import RoundSettled
from dealer_assist.table.model.staff import StaffAdded, StaffListed
from dealer_assist.table.storage.timeline import in_time_order
from dealer_assist.table.storage.upgrades import read_event

_E = TypeVar("_E", bound=Event)
_ENTRIES_A_PAGE = 10_000
NAMING_KINDS = [StaffAdded.kind, StaffListed.kind]
"""The entries that give a badge its name."""


class Position(NamedTuple):
    """Where an entry stands in the books. A later one is greater."""

    stretch: int
    seq: int


@dataclass(frozen=True, slots=True)
class BookEntry(Entry):
    position: Position = field(compare=False)
    stretch: Stretch = field(compare=False, repr=False)
    hash: str

    def follows(self, other: "BookEntry") -> bool:
        """Whether the table knew of `other` when it wrote this."""
        return self.position > other.position and self.stretch.follows(other.stretch.chain, other.seq)


class Books:
    """Unless `checked` is off, it raises Broken in place of giving an entry that was changed."""

    def __init__(
        self, stretches: Sequence[Stretch], pit_drops: Sequence[PitDrop] = (), *, checked: bool = True
    ) -> None:
        self._record, self.pit_drops = stretches, pit_drops
        self.stretches = in_time_order(stretches)
        """A chain is here more than once if another computer had the table between its parts."""
        self._checks = [LinkCheck(stretch) if checked else None for stretch in self.stretches]
        self._read: dict[tuple[int, int], BookEntry] = {}
        self._shown: Callable[[BookEntry], bool] | None = None
        self._settled_twice: list[BookEntry] = []
        self._settled_twice += self._second_settlements()

    @classmethod
    def of(cls, journal: Journal, *, checked: bool = True) -> "Books":
        return cls(stretches_of(journal), checked=checked)

    def afresh(self) -> "Books":
        """The same books with nothing read yet, so that a long report does not hold every day in memory."""
        return Books(self._record, self.pit_drops, checked=any(self._checks))

    def only(self, shown: Callable[[BookEntry], bool]) -> "Books":
        """These books with every other entry left out. The two share all that either has read."""
        part = copy(self)
        part._shown = shown
        return part

    def pick(
        self, kinds: Collection[str], *, day: date | None = None, round: int | None = None
    ) -> list[BookEntry]:
        """In order: those of one day or of one round, or else all that belong to no round."""
        found = []
        for index, stretch in enumerate(self.stretches):
            if day and (check := self._checks[index]):
                check.day(day)
            found += self._select(index, *picking(stretch.table, kinds, day, round))
        return found

    def between(self, kinds: Collection[str], start: Position, stop: Position | None) -> list[BookEntry]:
        """In order, from `start` to just before `stop`, or else to the end."""
        found = []
        for index in range(start.stretch, stop.stretch + 1 if stop else len(self.stretches)):
            stretch, columns = self.stretches[index], self.stretches[index].table.c
            first = start.seq if index == start.stretch else stretch.seqs.start
            last = stop.seq - 1 if stop and index == stop.stretch else stretch.last
            if check := self._checks[index]:
                check.entries(range(first, last + 1))
            found += self._select(index, columns.seq.between(first, last), columns.kind.in_(kinds))
        return found

    def events(self, *kinds: type[_E], day: date | None = None) -> Iterator[tuple[BookEntry, _E]]:
        for entry in self.pick([kind.kind for kind in kinds], day=day):
            yield entry, cast(_E, read_event(entry))

    def last_settlements(self) -> Iterator[BookEntry]:
        """Each round's, in the order of the rounds. Memory stays level however many there are."""
        for index, stretch in enumerate(self.stretches):
            for first in stretch.seqs[::_ENTRIES_A_PAGE]:
                page, columns = range(first, min(first + _ENTRIES_A_PAGE, stretch.seqs.stop)), stretch.table.c
                settled = columns.seq.between(page[0], page[-1]), columns.kind == RoundSettled.kind
                numbers = {number for (number,) in stretch.read(select(columns.round).where(*settled))}
                for story in by_round(self.of_rounds([RoundSettled.kind], numbers)):
                    if story[0].position.stretch == index and story[0].seq in page:
                        yield story[-1]
                self._read.clear()

    def of_rounds(self, kinds: Collection[str], numbers: Collection[int]) -> Iterator[BookEntry]:
        """In order, whichever day each is filed under."""
        for index, stretch in enumerate(self.stretches):
            columns = stretch.table.c
            yield from self._select(index, columns.round.in_(numbers), columns.kind.in_(kinds))

    def _select(self, index: int, *conditions: ColumnElement[bool]) -> list[BookEntry]:
        rows = self.stretches[index].select(*conditions)
        new = [row for row in rows if (index, row.seq) not in self._read]
        if check := self._checks[index]:
            check.entries(row.seq for row in new)
        self._read |= {(index, row.seq): self._entry(index, row) for row in new}
        found = list(filter(self._shown, (self._read[index, row.seq] for row in rows)))
        return (
            [entry for entry in found if not self._is_settled_twice(entry)] if self._settled_twice else found
        )

    def _second_settlements(self) -> Iterator[BookEntry]:
        """A backup may be taken in a round, and restored without the pit. That round is then settled again,
        by someone who cannot know how it ended. The chips moved the first time, so that settlement stands.
        """
        for index, stretch in enumerate(self.stretches[1:], 1):
            for row in stretch.select(stretch.table.c.kind == RoundSettled.kind, limit=1):
                again = self._entry(index, row)
                settlements = self.of_rounds([RoundSettled.kind], [again.round or 0])
                firsts = (each for each in settlements if each.data["first"])
                if again.data["first"] and any(
                    each.position < again.position and _opened_at(each) == _opened_at(again)
                    for each in firsts
                ):
                    yield again

    def _is_settled_twice(self, entry: BookEntry) -> bool:
        return entry.kind == RoundSettled.kind and any(
            entry.round == again.round and (entry == again or entry.follows(again))
            for again in self._settled_twice
        )

    def _entry(self, index: int, row: Row) -> BookEntry:
        e, where = row.entry(), (Position(index, row.seq), self.stretches[index], row.hash)
        return BookEntry(e.journal, e.seq, e.at, e.day, e.round, e.actor, e.kind, e.version, e.data, *where)


def _opened_at(settlement: BookEntry) -> object:
    return settlement.data["record"]["opened_at"]


def by_round(entries: Iterable[BookEntry]) -> list[list[BookEntry]]:
    """Each round's entries in order, and the rounds in the order of their first."""
    stories: list[list[BookEntry]] = []
    numbered: dict[int | None, list[list[BookEntry]]] = {}
    for entry in entries:
        namesakes = numbered.setdefault(entry.round, [])
        story = next((story for story in namesakes if entry.follows(story[0])), None)
        if story is None:
            namesakes.append(story := [])
            stories.append(story)
        story.append(entry)
    return stories


@dataclass(frozen=True, slots=True)
class Heading:
    """What every report on a table needs to know of it."""

    table: str
    practice: bool
    names: dict[str, str]
    """By badge."""


def staff_names(namings: Iterable[Entry]) -> dict[str, str]:
    """By badge, from entries of `NAMING_KINDS` in order."""
    return {entry.data["badge"]: entry.data["name"] for entry in namings}


def read_heading(books: Books) -> Heading:
    started = next((event for _, event in books.events(JournalStarted)), None)
    if started is None:
        raise Mistake("The journal is empty: this table has not been started yet.")
    names = staff_names(books.pick(NAMING_KINDS))
    return Heading(started.table, started.practice, names)


class RuleSets:
    def __init__(self, books: Books) -> None:
        self._adopted: dict[int, list[tuple[BookEntry, Rules]]] = {}
        for entry, adopted in books.events(RulesAdopted):
            self._adopted.setdefault(adopted.rules_version, []).append((entry, adopted.rules))

    def meant_by(self, entry: BookEntry, version: int) -> Rules:
        for adoption, rules in reversed(self._adopted.get(version, ())):
            if entry.follows(adoption):
                return rules
        raise Mistake(f"Entry {entry.seq} is of rules that the journal never adopted.")
