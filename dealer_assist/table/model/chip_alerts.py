"""Late bets and mispays. They are journaled, since the chips that caused them are soon gone."""

from dataclasses import dataclass
from datetime import datetime

from dealer_assist.game.money import Money
from dealer_assist.table.api.signals import SpotKind
from dealer_assist.table.api.view import ChipsCode
from dealer_assist.table.model.event import Event, event


@event("chips_alert_raised")
class ChipsAlertRaised(Event):
    """Another with the same round, seat and code gives newer amounts for the same alert."""

    round: int
    seat: int
    code: ChipsCode
    spot: SpotKind
    seen: Money
    due: Money
    """The wager that stands, or what the seat's calls pay."""
    deals: int = 0
    """How many were out. With one, the `tie` spot holds the Tie Wager on the war."""

    def cleared(self, *, stood: bool) -> "ChipsAlertCleared":
        return ChipsAlertCleared(self.round, self.seat, self.code, stood)


@event("chips_alert_cleared")
class ChipsAlertCleared(Event):
    round: int
    seat: int
    code: ChipsCode
    stood: bool
    """Nothing showed that it was put right."""


@event("chips_still_kept")
class ChipsStillKept(Event):
    """A picture of that seat's alert."""

    round: int
    seat: int
    still: str


@dataclass(frozen=True, slots=True)
class ChipAlerts:
    raised: tuple[ChipsAlertRaised, ...] = ()
    """The latest round's, at most one of each code at a seat."""

    def at(self, seat: int, code: ChipsCode) -> ChipsAlertRaised | None:
        return next((alert for alert in self.raised if (alert.seat, alert.code) == (seat, code)), None)

    def apply(self, event: Event, at: datetime) -> "ChipAlerts":
        if not isinstance(event, ChipsAlertRaised | ChipsAlertCleared):
            return self
        others = tuple(alert for alert in self.raised if alert is not self.at(event.seat, event.code))
        raised = (*others, event) if isinstance(event, ChipsAlertRaised) else others
        return ChipAlerts(tuple(sorted(raised, key=lambda alert: (alert.seat, alert.code))))
