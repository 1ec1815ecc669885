"""Markers: chips given on credit, and what is still owed on each.

A computer that starts empty numbers from 1 again, so a marker is known by its number and its time together.
"""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from dealer_assist.game.money import Money
from dealer_assist.table.model.chips import ChipsChanged
from dealer_assist.table.model.event import Event, event
from dealer_assist.table.model.restores import NumbersSkipped
from dealer_assist.table.model.tray import SlipVoided, TableOpened

MOST_UNPAID = 100

MarkerKey = tuple[int, datetime | None]


@event("marker_issued")
class MarkerIssued(Event):
    """Chips out of the tray, on credit. Numbered from 1, with no gaps."""

    number: int
    day: date
    seat: int
    player: str
    amount: Money
    currency: str
    dealer: str
    approver: str | None = None


@event("marker_repaid")
class MarkerRepaid(Event):
    """Chips back into the tray, leaving `owed`. `issued_at` is the time of the marker's own entry."""

    number: int
    amount: Money
    owed: Money
    player: str
    issued_at: datetime
    dealer: str
    approver: str | None = None


@event("marker_passed")
class MarkerPassed(Event):
    """The cage collects what was still owed, which is in the marker's own currency. No chips move."""

    number: int
    amount: Money
    player: str
    issued_at: datetime
    dealer: str | None = None
    approver: str | None = None


@dataclass(frozen=True, slots=True)
class UnpaidMarker:
    number: int
    issued_at: datetime
    day: date
    player: str
    amount: Money
    owed: Money
    currency: str
    may_void: bool = False
    """It was issued since the opener, and nothing has been repaid."""

    @property
    def key(self) -> MarkerKey:
        return self.number, self.issued_at

    def may_void_on(self, day: date) -> bool:
        """A void rewrites the marker's own day, so it comes by the next, whose count shows a mistake."""
        return self.may_void and day <= self.day + timedelta(days=1)


@event("markers_brought_in")
class MarkersBroughtIn(Event):
    """Every marker that is unpaid once the table's other journals are counted, oldest first."""

    unpaid: tuple[UnpaidMarker, ...]


@dataclass(frozen=True, slots=True)
class Markers:
    last_number: int = 0
    unpaid: tuple[UnpaidMarker, ...] = ()
    """Oldest first."""

    def apply(self, event: Event, at: datetime) -> "Markers":
        match event:
            case MarkerIssued(number, day, _, player, amount, currency):
                marker = UnpaidMarker(number, at, day, player, amount, amount, currency, may_void=True)
                return Markers(number, (*self.unpaid, marker))
            case MarkerRepaid() | MarkerPassed():
                return self._reduced((event.number, event.issued_at), event.amount)
            case SlipVoided("marker", number):
                return replace(
                    self, unpaid=tuple(m for m in self.unpaid if m.key != (number, event.issued_at))
                )
            case TableOpened() | ChipsChanged(changes_currency=True) if self.unpaid:
                return replace(self, unpaid=tuple(replace(m, may_void=False) for m in self.unpaid))
            case NumbersSkipped(last_marker=used):
                return replace(self, last_number=max(self.last_number, used))
            case MarkersBroughtIn(unpaid):
                return replace(self, unpaid=unpaid)
        return self

    def _reduced(self, key: MarkerKey, by: Money) -> "Markers":
        after = (replace(m, owed=m.owed - by, may_void=False) if m.key == key else m for m in self.unpaid)
        return replace(self, unpaid=tuple(marker for marker in after if marker.owed.cents > 0))
