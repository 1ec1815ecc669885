"""Everything that the dealer and the floor sign for the tray: counts, fills and credits."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal, cast

from dealer_assist.game.chips import worth
from dealer_assist.game.money import Money
from dealer_assist.journal.entries import Entry
from dealer_assist.mistakes import Mistake
from dealer_assist.reports.source import Source, events_of
from dealer_assist.table.model.tray import SlipSigned, SlipVoided, TableClosed, TableOpened, TrayCounted
from dealer_assist.table.storage.upgrades import read_event

Kind = Literal["opener", "count", "closer", "fill", "credit"]

_COUNTS: dict[str, Kind] = {TableOpened.kind: "opener", TrayCounted.kind: "count", TableClosed.kind: "closer"}


@dataclass(frozen=True, slots=True)
class Voiding:
    at: datetime
    reason: str
    approver: str | None


Voidings = dict[tuple[str, int], Voiding]


@dataclass(frozen=True, slots=True)
class Slip:
    """Each kind is numbered from 1 for the life of the journal."""

    kind: Kind
    number: int
    seq: int
    at: datetime
    day: date
    chips: dict[Money, int]
    dealer: str
    approver: str | None
    differences: dict[Money, int] = field(default_factory=dict)
    """For an opener: chips more, or fewer, than at the last closer."""
    voided: Voiding | None = None

    @property
    def amount(self) -> Money:
        return worth(self.chips)


class Counts:
    """Every count of the tray so far. Only those that are asked for are read in full."""

    def __init__(self, source: Source) -> None:
        self.entries = source.pick(list(_COUNTS))
        so_far: Counter[str] = Counter()
        self._numbers = []
        for entry in self.entries:
            so_far[entry.kind] += 1
            self._numbers.append(so_far[entry.kind])

    def slip(self, index: int) -> Slip:
        entry = self.entries[index]
        count = cast(TableOpened | TrayCounted | TableClosed, read_event(entry))
        return Slip(
            _COUNTS[entry.kind],
            self._numbers[index],
            entry.seq,
            entry.at,
            entry.day,
            count.chips,
            count.dealer,
            count.approver,
            (count.differences or {}) if isinstance(count, TableOpened) else {},
        )


def read_voidings(source: Source) -> Voidings:
    return {
        (void.slip, void.number): Voiding(entry.at, void.reason, void.approver)
        for entry, void in events_of(source, SlipVoided)
    }


def transfer(entry: Entry, voidings: Voidings) -> Slip:
    """A fill or a credit."""
    signed = cast(SlipSigned, read_event(entry))
    return Slip(
        signed.slip,
        signed.number,
        entry.seq,
        entry.at,
        signed.day,
        signed.chips,
        signed.dealer,
        signed.approver,
        voided=voidings.get((signed.slip, signed.number)),
    )


def find_slip(source: Source, kind: Kind, number: int | None) -> Slip:
    """With no number, the latest of its kind."""
    if kind in _COUNTS.values():
        counts = Counts(source)
        slips = [counts.slip(at) for at, entry in enumerate(counts.entries) if _COUNTS[entry.kind] == kind]
    else:
        voidings = read_voidings(source)
        signed = (transfer(entry, voidings) for entry in source.pick([SlipSigned.kind]))
        slips = [slip for slip in signed if slip.kind == kind]
    if not slips:
        raise Mistake(f"This table has had no {kind} yet.")
    if number is not None and not 1 <= number <= len(slips):
        raise Mistake(f"There is no {kind} {number}: the latest is {kind} {len(slips)}.")
    return slips[-1 if number is None else number - 1]
