"""Chips on credit: each marker, and what has been repaid of it or passed to the cage."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from typing import ClassVar, Literal

from dealer_assist.game.money import ZERO, Money, total
from dealer_assist.reports.books import BookEntry, Books
from dealer_assist.reports.house import HouseHistory, HouseTerms
from dealer_assist.reports.slips import Voiding, Voidings, pick_numbered
from dealer_assist.table.model.markers import MarkerIssued, MarkerPassed, MarkerRepaid

MARKER_KINDS = [each.kind for each in (MarkerIssued, MarkerRepaid, MarkerPassed)]

_Key = tuple[int, datetime]
"""A marker's number and its time of issue, which tells it from a namesake in another journal."""


@dataclass(frozen=True, slots=True)
class Payment:
    """Chips back into the tray, or the rest of a marker passed to the cage, which moves no chips."""

    kind: Literal["repaid", "passed"]
    entry: BookEntry
    number: int
    issued_at: datetime
    player: str
    amount: Money
    currency: str
    dealer: str | None
    approver: str | None

    @property
    def at(self) -> datetime:
        return self.entry.at


@dataclass(frozen=True, slots=True)
class Marker:
    kind: ClassVar[str] = "marker"

    entry: BookEntry
    number: int
    day: date
    seat: int
    player: str
    amount: Money
    house: HouseTerms
    dealer: str
    approver: str | None
    voided: Voiding | None
    payments: tuple[Payment, ...]

    @property
    def at(self) -> datetime:
        return self.entry.at

    @property
    def currency(self) -> str:
        return self.house.currency

    @property
    def owed(self) -> Money:
        """At this table, so nothing once the cage has it."""
        return self.owed_after(date.max)

    def paid(self, kind: str) -> Money:
        return total(payment.amount for payment in self.payments if payment.kind == kind)

    def owed_after(self, day: date) -> Money:
        return self.left_after(payment for payment in self.payments if payment.entry.day <= day)

    def left_after(self, payments: Iterable[Payment]) -> Money:
        """Two computers that know nothing of each other may both take its repayment."""
        return ZERO if self.voided else max(ZERO, self.amount - total(each.amount for each in payments))


@dataclass(frozen=True, slots=True)
class MarkerActivity:
    """The markers and the payments of some stretch of time."""

    markers: tuple[Marker, ...] = ()
    payments: tuple[Payment, ...] = ()

    def __add__(self, other: "MarkerActivity") -> "MarkerActivity":
        return MarkerActivity(self.markers + other.markers, self.payments + other.payments)

    @property
    def repayments(self) -> list[Payment]:
        return [payment for payment in self.payments if payment.kind == "repaid"]

    @property
    def issued(self) -> Money:
        return total(marker.amount for marker in self.markers if not marker.voided)

    @property
    def repaid(self) -> Money:
        return total(payment.amount for payment in self.repayments)

    @property
    def unpaid(self) -> Money:
        """What its own markers add to its drop, for the hold. Repaying an earlier one takes nothing off."""
        here = {payment.entry.position for payment in self.repayments}
        return total(
            marker.left_after(each for each in marker.payments if each.entry.position in here)
            for marker in self.markers
        )


class Markers:
    """Every marker of a table, in all its journals."""

    def __init__(self, books: Books, history: HouseHistory | None = None) -> None:
        history, voidings = history or HouseHistory(books), Voidings(books)
        issues = list(books.events(MarkerIssued))
        currencies = {(issued.number, entry.at): issued.currency for entry, issued in issues}
        paid: dict[_Key, list[Payment]] = defaultdict(list)
        for entry, event in books.events(MarkerRepaid, MarkerPassed):
            assert isinstance(event, MarkerRepaid | MarkerPassed)
            key = event.number, event.issued_at
            paid[key].append(_payment(entry, event, currencies.get(key) or history.currency_of(entry)))
        self._payments = {each.entry.position: each for some in paid.values() for each in some}
        self._markers = {
            entry.position: Marker(
                entry,
                issued.number,
                issued.day,
                issued.seat,
                issued.player,
                issued.amount,
                history.at(entry),
                issued.dealer,
                issued.approver,
                voidings.of(entry),
                tuple(paid[issued.number, entry.at]),
            )
            for entry, issued in issues
        }

    def among(self, entries: Iterable[BookEntry]) -> MarkerActivity:
        places = sorted({entry.position for entry in entries if entry.kind in MARKER_KINDS})
        return MarkerActivity(
            tuple(self._markers[place] for place in places if place in self._markers),
            tuple(self._payments[place] for place in places if place in self._payments),
        )

    def unpaid(self, day: date | None = None) -> list[Marker]:
        """Now, or at the end of that day. Oldest first."""
        day = day or date.max
        return [marker for marker in self._markers.values() if marker.day <= day and marker.owed_after(day)]

    def find(self, number: int | None, older: int = 0) -> Marker:
        return pick_numbered(list(self._markers.values()), "marker", number, older)


def _payment(entry: BookEntry, event: MarkerRepaid | MarkerPassed, currency: str) -> Payment:
    return Payment(
        "repaid" if isinstance(event, MarkerRepaid) else "passed",
        entry,
        event.number,
        event.issued_at,
        event.player,
        event.amount,
        currency,
        event.dealer,
        event.approver,
    )
