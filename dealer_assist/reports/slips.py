"""Everything that the dealer and the floor sign for the tray: counts, fills and credits."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal, cast

from dealer_assist.game.chips import worth
from dealer_assist.game.money import Money
from dealer_assist.mistakes import Mistake
from dealer_assist.reports.books import BookEntry, Books
from dealer_assist.table.model.players import BuyInTaken, BuyInVoided
from dealer_assist.table.model.tray import SlipSigned, SlipVoided, TableClosed, TableOpened, TrayCounted
from dealer_assist.table.storage.upgrades import read_event

Kind = Literal["opener", "count", "closer", "fill", "credit"]

_COUNTS: dict[str, Kind] = {TableOpened.kind: "opener", TrayCounted.kind: "count", TableClosed.kind: "closer"}


@dataclass(frozen=True, slots=True)
class Voiding:
    at: datetime
    reason: str
    dealer: str
    approver: str | None


class Voidings:
    """Every slip and buy-in that was voided."""

    def __init__(self, books: Books) -> None:
        self._found: dict[tuple[str, int], list[tuple[BookEntry, Voiding]]] = {}
        for entry in books.pick([SlipVoided.kind, BuyInVoided.kind]):
            void = cast(SlipVoided | BuyInVoided, read_event(entry))
            named = void.slip if isinstance(void, SlipVoided) else BuyInTaken.kind, void.number
            voiding = Voiding(entry.at, void.reason, entry.actor, void.approver)
            self._found.setdefault(named, []).append((entry, voiding))

    def of(self, entry: BookEntry) -> Voiding | None:
        """`entry` is the slip's or the buy-in's own."""
        named = entry.data.get("slip", entry.kind), entry.data["number"]
        return next((voiding for void, voiding in self._found.get(named, ()) if void.follows(entry)), None)


@dataclass(frozen=True, slots=True)
class Slip:
    """Each kind is numbered from 1 in its own journal."""

    kind: Kind
    number: int
    entry: BookEntry
    day: date
    chips: dict[Money, int]
    dealer: str
    approver: str | None
    differences: dict[Money, int] = field(default_factory=dict)
    """For an opener: chips more, or fewer, than at the last closer."""
    voided: Voiding | None = None

    @property
    def at(self) -> datetime:
        return self.entry.at

    @property
    def amount(self) -> Money:
        return worth(self.chips)


class Counts:
    """Every count of the tray so far. Only those that are asked for are read in full."""

    def __init__(self, books: Books) -> None:
        self.entries = books.pick(list(_COUNTS))

    def slip(self, index: int) -> Slip:
        entry = self.entries[index]
        count = cast(TableOpened | TrayCounted | TableClosed, read_event(entry))
        return Slip(
            _COUNTS[entry.kind],
            1 + sum(each.kind == entry.kind and entry.follows(each) for each in self.entries[:index]),
            entry,
            entry.day,
            count.chips,
            count.dealer,
            count.approver,
            (count.differences or {}) if isinstance(count, TableOpened) else {},
        )


def transfer(entry: BookEntry, voidings: Voidings) -> Slip:
    """A fill or a credit."""
    signed = cast(SlipSigned, read_event(entry))
    return Slip(
        signed.slip,
        signed.number,
        entry,
        signed.day,
        signed.chips,
        signed.dealer,
        signed.approver,
        voided=voidings.of(entry),
    )


def find_slip(books: Books, kind: Kind, number: int | None, older: int = 0) -> Slip:
    """With no number, the latest of its kind. `older` passes over so many that match."""
    if kind in _COUNTS.values():
        counts = Counts(books)
        slips = [counts.slip(at) for at, entry in enumerate(counts.entries) if _COUNTS[entry.kind] == kind]
    else:
        voidings = Voidings(books)
        signed = (transfer(entry, voidings) for entry in books.pick([SlipSigned.kind]))
        slips = [slip for slip in signed if slip.kind == kind]
    if not slips:
        raise Mistake(f"This table has had no {kind} yet.")
    matching = [slip for slip in reversed(slips) if number in (None, slip.number)]
    if not matching:
        raise Mistake(f"There is no {kind} {number}: the latest is {kind} {slips[-1].number}.")
    if older >= len(matching):
        raise Mistake(f"There are not that many: --older can be {len(matching) - 1} at most.")
    return matching[older]
