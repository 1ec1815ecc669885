"""Mispays and late bets that nothing showed to be put right, for the books and the pit."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Generic, NamedTuple, TypeVar, cast

from pydantic import AwareDatetime

from dealer_assist.game.money import ZERO, Money, total
from dealer_assist.journal.entries import Entry
from dealer_assist.reports.books import BookEntry, Books, Position, by_round
from dealer_assist.reports.settlements import Rounds
from dealer_assist.table.api.signals import SpotKind
from dealer_assist.table.api.view import ChipsCode
from dealer_assist.table.model.chip_alerts import ChipsAlertCleared, ChipsAlertRaised, ChipsStillKept
from dealer_assist.table.model.play_events import RoundSettled
from dealer_assist.table.storage.upgrades import read_event

INCIDENT_KINDS = [each.kind for each in (ChipsAlertRaised, ChipsAlertCleared, ChipsStillKept)]

_E = TypeVar("_E", bound=Entry)


@dataclass(frozen=True, slots=True)
class ChipIncident:
    """With its latest amounts."""

    at: AwareDatetime
    """When it was first raised."""
    round: int
    seat: int
    code: ChipsCode
    spot: SpotKind
    seen: Money
    due: Money
    deals: int
    """How many were out."""
    stood: bool = False
    """Until then it is still on the console, and may yet be put right."""
    still: str | None = None


class Raised(NamedTuple, Generic[_E]):
    incident: ChipIncident
    entry: _E
    """The one with its latest amounts."""


def chip_incidents(entries: Iterable[_E]) -> list[Raised[_E]]:
    """From entries of `INCIDENT_KINDS`, in order."""
    by_seat: dict[tuple[int | None, int], list[Raised[_E]]] = {}
    for entry in entries:
        event = cast(ChipsAlertRaised | ChipsAlertCleared | ChipsStillKept, read_event(entry))
        _follow(by_seat.setdefault((event.round, event.seat), []), entry, event)
    return sorted((each for seat in by_seat.values() for each in seat), key=lambda each: each.incident.at)


def _follow(
    seat: list[Raised[_E]], entry: _E, event: ChipsAlertRaised | ChipsAlertCleared | ChipsStillKept
) -> None:
    if isinstance(event, ChipsStillKept):
        # A picture names no alert. It is of the seat's latest one that has none, or else of its latest.
        if last := next(
            (each for each in reversed(seat) if not each.incident.still), seat[-1] if seat else None
        ):
            seat[seat.index(last)] = last._replace(incident=replace(last.incident, still=event.still))
        return
    last = next((each for each in reversed(seat) if each.incident.code == event.code), None)
    if isinstance(event, ChipsAlertRaised):
        raised = ChipIncident(
            entry.at, event.round, event.seat, event.code, event.spot, event.seen, event.due, event.deals
        )
        if last and _goes_on(last, raised, entry):
            seat.remove(last)
            raised = replace(raised, at=last.incident.at, still=last.incident.still)
        seat.append(Raised(raised, entry))
    elif last and event.stood:
        seat[seat.index(last)] = last._replace(incident=replace(last.incident, stood=True))
    elif last:
        seat.remove(last)


def _goes_on(last: Raised[_E], raised: ChipIncident, entry: Entry) -> bool:
    """Chips that are lifted and put down again, or a Deal that is undone, make no second incident."""
    same_deal = (last.entry.journal, last.incident.deals) == (entry.journal, raised.deals)
    return same_deal or not last.incident.stood


@dataclass(frozen=True, slots=True)
class BookedIncident:
    incident: ChipIncident
    day: date
    dealer: str
    player: str | None
    settled: Position
    """Of its round's first settlement, which tells that round from any other of its number."""
    corrected: bool
    """A later correction changed what that seat won, so the mispay is left out of the sums."""

    @property
    def moved(self) -> Money:
        """What it gained the tray beyond the cards' win. A late bet gains nothing, since the wager stands."""
        mispaid = self.incident.code == "mispay" and not self.corrected
        return self.incident.due - self.incident.seen if mispaid else ZERO


def mispaid(incidents: Iterable[BookedIncident]) -> Money:
    """Below zero, they left the tray short."""
    return total(each.moved for each in incidents)


class BookedIncidents:
    """Each is booked with its round, once that has been settled."""

    def __init__(self, books: Books, rounds: Rounds) -> None:
        self._books, self._rounds = books, rounds
        self._numbers_read: set[int] = set()
        self._read: list[BookedIncident] = []

    def of_rounds(self, settlements: Sequence[BookEntry]) -> list[BookedIncident]:
        """Those of the rounds whose first settlement is among these."""
        if numbers := {entry.round or 0 for entry in settlements} - self._numbers_read:
            self._numbers_read |= numbers
            raised = chip_incidents(self._books.of_rounds(INCIDENT_KINDS, numbers))
            self._read += (booked for each in raised if (booked := self._booked(*each)))
        positions = {entry.position for entry in settlements}
        return [each for each in self._read if each.settled in positions]

    def _booked(self, incident: ChipIncident, entry: BookEntry) -> BookedIncident | None:
        stories = by_round(self._rounds.settlements(incident.round))
        story = next((each for each in stories if each[0].follows(entry) or entry.follows(each[0])), None)
        if story is None:
            return None
        round, seat = self._rounds.settled(story[-1]), incident.seat
        later = (cast(RoundSettled, read_event(each)) for each in story[1:] if each.follows(entry))
        return BookedIncident(
            incident,
            round.day,
            round.dealer,
            next((hand.player for hand in round.hands if hand.seat == seat), None),
            story[0].position,
            any(settled.gains.get(seat) for settled in later),
        )
