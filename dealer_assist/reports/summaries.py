"""A table's gaming day as its sheets, with enough to tell later whether they still hold.

Reading a busy day from its entries takes about a second, so a month of a floor would take half an hour. Once
a day's tray has been counted, only a few kinds of entry can change it, and they are quick to look for.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import NamedTuple

from sqlalchemy import select

from dealer_assist.game.money import Money
from dealer_assist.journal.entries import Head, Row
from dealer_assist.journal.stretches import Stretch
from dealer_assist.reports.books import Books
from dealer_assist.reports.chip_incidents import INCIDENT_KINDS
from dealer_assist.reports.day import Day, read_day
from dealer_assist.reports.records import OF_A_DAY, day_sheets
from dealer_assist.reports.sheets import Sheet
from dealer_assist.reports.shifts import day_begun
from dealer_assist.reports.slips import COUNT_KINDS
from dealer_assist.table.model.play_events import RoundCorrected
from dealer_assist.table.model.players import BuyInVoided, ChipsNoted
from dealer_assist.table.model.tray import DropEntered, SlipVoided, TableClosed

ONE_DAY = timedelta(days=1)
_CHANGE_THEIR_OWN_DAY = [DropEntered.kind, ChipsNoted.kind]
_CHANGE_A_SHIFT = [RoundCorrected.kind, SlipVoided.kind, BuyInVoided.kind, *INCIDENT_KINDS]
"""A shift may run into the days on either side of its own."""


class Basis(NamedTuple):
    """What a summary was made from."""

    heads: dict[str, Head]
    """The last entry of each journal."""
    at: datetime
    """The latest of their times."""
    through: date
    """The day of the count that ended its last shift."""
    last_round: int
    pit_drops: int


@dataclass(frozen=True, slots=True)
class Summary:
    table: str
    day: date
    basis: Basis
    sheets: dict[str, list[Sheet]]
    """By report."""
    finished: bool = True
    """Until then, any entry may change it."""


def summarise(books: Books, day: date, logging_level: Money) -> Summary:
    read = read_day(books, day)
    sheets = {report: day_sheets(report, read, logging_level) for report in OF_A_DAY}
    # Counts are made between rounds, so no round of the day can be open after either of these.
    counts = books.pick(COUNT_KINDS)[-1:]
    finished = any(last.kind == TableClosed.kind or min(last.day, day_begun(last)) > day for last in counts)
    return Summary(read.table, day, _basis(books, read), sheets, finished)


def _basis(books: Books, day: Day) -> Basis:
    ends = {stretch.chain: stretch.row(stretch.last) for stretch in books.stretches}
    shifts = [shift for part in day.parts for shift in part.shifts]
    rounds = [
        *(each.number for part in day.parts for each in part.rounds),
        *(each.last_round for each in shifts),
    ]
    return Basis(
        {chain: row.head for chain, row in ends.items()},
        max(row.entry().at for row in ends.values()),
        max([day.day, *(shift.end.day for shift in shifts if shift.end)]),
        max(rounds, default=0),
        _pit_drops(books, day.day),
    )


def _pit_drops(books: Books, day: date) -> int:
    return sum(drop.day == day for drop in books.pit_drops)


def has_entries_near(books: Books, day: date) -> bool:
    """A day's first shift may begin just before its roll."""
    days = [each.isoformat() for each in (day - ONE_DAY, day)]
    return any(
        stretch.read(select(stretch.table.c.seq).where(stretch.table.c.day.in_(days)).limit(1))
        for stretch in books.stretches
    )


def outdated(books: Books, bases: Mapping[date, Basis]) -> set[date]:
    """Of these finished days, those that the books may no longer add up to the same."""
    if not bases:
        return set()
    found = {day for day, basis in bases.items() if basis.pit_drops != _pit_drops(books, day)}
    found |= altered(books, bases)
    for stretch in books.stretches:
        seen = {day: basis.heads.get(stretch.chain, stretch.before).seq for day, basis in bases.items()}
        following = _rows(stretch, [seq + 1 for seq in seen.values()])
        for day, basis in bases.items():
            # A table that opened again, or a journal that reached the pit late, may add anything to the day.
            if (row := following.get(seen[day] + 1)) and (
                row.entry().day <= day or row.entry().at < basis.at
            ):
                found.add(day)
        found.update(_changed_by_later_entries(stretch, bases, seen))
    return found


def altered(books: Books, bases: Mapping[date, Basis]) -> set[date]:
    """The days for which the books no longer have the same hashes."""
    hashes = set[tuple[str, Head]]()
    for stretch in books.stretches:
        seqs = [basis.heads[stretch.chain].seq for basis in bases.values() if stretch.chain in basis.heads]
        hashes.update((stretch.chain, row.head) for row in _rows(stretch, seqs).values())
    return {day for day, basis in bases.items() if not hashes.issuperset(basis.heads.items())}


def _rows(stretch: Stretch, seqs: Collection[int]) -> dict[int, Row]:
    return {row.seq: row for row in stretch.select(stretch.table.c.seq.in_(set(seqs)))}


def _changed_by_later_entries(
    stretch: Stretch, bases: Mapping[date, Basis], seen: Mapping[date, int]
) -> Iterator[date]:
    spans = {day: _texts(days_from(day - ONE_DAY, basis.through + ONE_DAY)) for day, basis in bases.items()}
    columns, kinds = stretch.table.c, [*_CHANGE_THEIR_OWN_DAY, *_CHANGE_A_SHIFT]
    among = columns.day.in_(set().union(*spans.values())), columns.kind.in_(kinds)
    filed: dict[str, list[tuple[int, int | None, str]]] = {}
    for under, *entry in stretch.read(select(*columns["day", "seq", "round", "kind"]).where(*among)):
        filed.setdefault(under, []).append(tuple(entry))
    for day, basis in bases.items():
        later = (
            under == day.isoformat() or (kind in _CHANGE_A_SHIFT and (round or 0) <= basis.last_round)
            for under in spans[day]
            for seq, round, kind in filed.get(under, ())
            if seen[day] < seq <= stretch.last
        )
        if any(later):
            yield day


def days_from(first: date, last: date) -> Sequence[date]:
    return [first + timedelta(days=later) for later in range((last - first).days + 1)]


def _texts(days: Iterable[date]) -> list[str]:
    return [day.isoformat() for day in days]
