"""Which table this is, the rules it deals and its limits."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal

from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.notation import DEFAULT_LOCALE, Notation
from dealer_assist.game.rules import Rules
from dealer_assist.settings.house import US_LOGGING_LEVEL, US_REPORT_LEVEL
from dealer_assist.settings.locales import Paper
from dealer_assist.table.api.view import Limits, Settled
from dealer_assist.table.model.chips import ChipsChanged
from dealer_assist.table.model.event import Event, event
from dealer_assist.table.model.play_events import PlayerMoved, RoundOpened
from dealer_assist.table.model.players import PlayerLeft
from dealer_assist.table.model.restores import JournalRestored
from dealer_assist.table.model.round import Round
from dealer_assist.table.model.tray import TableClosed


@event("journal_started")
class JournalStarted(Event):
    journal: str
    table: str
    practice: bool


@event("table_started")
class TableStarted(Event):
    program_version: str
    shoe_driver: str
    shuffler_driver: str
    stopped_at: datetime | None = None
    """The time of the entry before."""


@event("recording_resumed")
class RecordingResumed(Event):
    """The journal takes entries again, and every card drawn meanwhile is in it."""

    cause: str


@event("rules_adopted")
class RulesAdopted(Event):
    rules_version: int
    rules: Rules


@event("house_set")
class HouseSet(Event):
    """The house as table.toml describes it, for the pit and the books. Its money is in the rules."""

    name: str = ""
    locale: str = DEFAULT_LOCALE
    paper: Paper = "letter"
    cash_report_level: Money = US_REPORT_LEVEL
    cash_logging_level: Money = US_LOGGING_LEVEL


@event("limits_set")
class LimitsSet(Event):
    limits: Limits
    by: Literal["configuration", "floor"]
    kept_minimums: dict[int, Money]
    """For seats whose players were there before the minimum rose."""


@event("table_adjusted")
class TableAdjusted(Event):
    """table.toml has changed only those limits that the floor cannot set, so the floor's own stand."""

    seats: int
    late_change_limit: Money

    def applied_to(self, limits: Limits) -> Limits:
        return replace(limits, seats=self.seats, late_change_limit=self.late_change_limit)


@event("limits_announced")
class LimitsAnnounced(Event):
    limits: Limits
    at: datetime
    seated_keep_minimum: bool
    approver: str | None = None


@dataclass(frozen=True, slots=True)
class House:
    journal: str = ""
    table: str = ""
    practice: bool = False
    rule_sets: tuple[Rules, ...] = ()
    """Every version so far, from 1, since old rounds keep their own."""
    limits: Limits = field(default_factory=lambda: Limits(0, ZERO, ZERO, ZERO, ZERO))
    configured: Limits | None = None
    """The limits that table.toml last gave. The floor's stand until these change."""
    announced: LimitsAnnounced | None = None
    kept_minimums: dict[int, Money] = field(default_factory=dict)
    settings: HouseSet = field(default_factory=HouseSet)

    @property
    def notation(self) -> Notation:
        return Notation(self.rule_sets[-1].currency, self.settings.locale)

    def rules_of(self, round: Round) -> Rules:
        return self.rule_sets[round.rules_version - 1]

    def result_of(self, round: Round) -> Settled:
        return round.result(self.rules_of(round).currency, self.settings.name)

    def limits_of(self, seat: int) -> Limits:
        kept = self.kept_minimums.get(seat)
        return self.limits if kept is None else replace(self.limits, minimum=kept)

    def apply(self, event: Event, at: datetime) -> "House":
        match event:
            case JournalStarted(journal, table, practice):
                return replace(self, journal=journal, table=table, practice=practice)
            case JournalRestored(journal):
                return replace(self, journal=journal)
            case RulesAdopted(_, rules):
                return replace(self, rule_sets=(*self.rule_sets, rules))
            case HouseSet():
                return replace(self, settings=event)
            case ChipsChanged():
                # The floor's own limits were set in the old chips, so table.toml's come back.
                return replace(self, configured=None)
        return self._apply_to_limits(event)

    def _apply_to_limits(self, event: Event) -> "House":
        match event:
            case LimitsAnnounced():
                return replace(self, announced=event)
            case LimitsSet(limits, by, kept):
                configured = limits if by == "configuration" else self.configured
                return replace(self, limits=limits, configured=configured, announced=None, kept_minimums=kept)
            case TableAdjusted():
                adjust, coming = event.applied_to, self.announced
                return replace(
                    self,
                    limits=adjust(self.limits),
                    configured=self.configured and adjust(self.configured),
                    announced=coming and replace(coming, limits=adjust(coming.limits)),
                )
            case PlayerLeft(seats):
                return self._keeping(self.kept_minimums.keys() - set(seats))
            case PlayerMoved():
                return replace(self, kept_minimums=event.reseated(self.kept_minimums))
            case TableClosed():
                return replace(self, kept_minimums={})
            case RoundOpened(record) if self.kept_minimums:
                return self._keeping(self.kept_minimums.keys() & record.wagers.keys())
        return self

    def _keeping(self, seats: set[int]) -> "House":
        return replace(self, kept_minimums={seat: self.kept_minimums[seat] for seat in sorted(seats)})
