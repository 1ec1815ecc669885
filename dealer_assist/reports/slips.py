"""Everything that the dealer and the floor sign for the tray: counts, fills and credits."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal, Protocol, TypeVar, cast

from dealer_assist.game.chips import worth
from dealer_assist.game.money import Money
from dealer_assist.mistakes import Mistake
from dealer_assist.reports.books import BookEntry, Books
from dealer_assist.reports.house import HouseHistory, HouseTerms
from dealer_assist.table.model.markers import MarkerIssued
from dealer_assist.table.model.players import BuyInTaken, BuyInVoided
from dealer_assist.table.model.tray import SlipSigned, SlipVoided, TableClosed, TableOpened, TrayCounted
from dealer_assist.table.storage.upgrades import read_event

Kind = Literal["opener", "count", "closer", "fill", "credit"]

_COUNTS: dict[str, Kind] = {TableOpened.kind: "opener", TrayCounted.kind: "count", TableClosed.kind: "closer"}
COUNT_KINDS = list(_COUNTS)


@dataclass(frozen=True, slots=True)
class Voiding:
    at: datetime
    reason: str
    dealer: str
    approver: str | None


class Voidings:
    """Every slip, marker and buy-in that was voided."""

    def __init__(self, books: Books) -> None:
        self._found: dict[tuple[str, int, datetime | None], list[tuple[BookEntry, Voiding]]] = {}
        for entry in books.pick([SlipVoided.kind, BuyInVoided.kind]):
            void = cast(SlipVoided | BuyInVoided, read_event(entry))
            kind, issued_at = (
                (void.slip, void.issued_at) if isinstance(void, SlipVoided) else (BuyInTaken.kind, None)
            )
            voiding = Voiding(entry.at, void.reason, entry.actor, void.approver)
            self._found.setdefault((kind, void.number, issued_at), []).append((entry, voiding))

    def of(self, entry: BookEntry) -> Voiding | None:
        """`entry` is the slip's, the marker's or the buy-in's own."""
        is_marker = entry.kind == MarkerIssued.kind
        kind = "marker" if is_marker else entry.data.get("slip", entry.kind)
        named = kind, entry.data["number"], entry.at if is_marker else None
        return next((voiding for void, voiding in self._found.get(named, ()) if void.follows(entry)), None)


@dataclass(frozen=True, slots=True)
class Slip:
    """Each kind is numbered from 1 in its own journal."""

    kind: Kind
    number: int
    entry: BookEntry
    day: date
    house: HouseTerms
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


class Slips:
    """Every count, fill and credit so far. Only those that are asked for are read in full."""

    def __init__(self, books: Books, history: HouseHistory | None = None) -> None:
        self._books, self._history = books, history or HouseHistory(books)
        self._counts, self.voidings = books.pick(COUNT_KINDS), Voidings(books)

    def count(self, entry: BookEntry) -> Slip:
        count = cast(TableOpened | TrayCounted | TableClosed, read_event(entry))
        return Slip(
            _COUNTS[entry.kind],
            1 + sum(each.kind == entry.kind and entry.follows(each) for each in self._counts),
            entry,
            entry.day,
            self._history.at(entry),
            count.chips,
            count.dealer,
            count.approver,
            (count.differences or {}) if isinstance(count, TableOpened) else {},
        )

    def transfer(self, entry: BookEntry) -> Slip:
        """A fill or a credit."""
        signed = cast(SlipSigned, read_event(entry))
        return Slip(
            signed.slip,
            signed.number,
            entry,
            signed.day,
            self._history.at(entry),
            signed.chips,
            signed.dealer,
            signed.approver,
            voided=self.voidings.of(entry),
        )

    def of_kind(self, kind: Kind) -> list[Slip]:
        if kind in _COUNTS.values():
            return [self.count(entry) for entry in self._counts if _COUNTS[entry.kind] == kind]
        return [slip for slip in map(self.transfer, self._books.pick([SlipSigned.kind])) if slip.kind == kind]


def find_slip(
    books: Books, kind: Kind, number: int | None, older: int = 0, history: HouseHistory | None = None
) -> Slip:
    return pick_numbered(Slips(books, history).of_kind(kind), kind, number, older)


class _Numbered(Protocol):
    @property
    def number(self) -> int: ...


_N = TypeVar("_N", bound=_Numbered)


def pick_numbered(slips: Sequence[_N], kind: str, number: int | None, older: int) -> _N:
    """With no number, the latest. `older` passes over so many that match."""
    if not slips:
        raise Mistake(f"This table has had no {kind} yet.")
    matching = [slip for slip in reversed(slips) if number in (None, slip.number)]
    if not matching:
        raise Mistake(f"There is no {kind} {number}: the latest is {kind} {slips[-1].number}.")
    if older >= len(matching):
        raise Mistake(f"There are not that many: --older can be {len(matching) - 1} at most.")
    return matching[older]
