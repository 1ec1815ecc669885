"""Everything the journal says, folded. No rule runs here, and nothing here has seen a hidden card."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from operator import attrgetter

from dealer_assist.game.layout import Layout
from dealer_assist.game.rules import Rules
from dealer_assist.table.api.view import Step
from dealer_assist.table.model.batches import Batches
from dealer_assist.table.model.calls import Ledger
from dealer_assist.table.model.card_checks import CardChecks
from dealer_assist.table.model.chip_alerts import ChipAlerts
from dealer_assist.table.model.clock import Clock, ClockJumped, ClockSet
from dealer_assist.table.model.event import Event
from dealer_assist.table.model.house import House, RulesAdopted, TableStarted
from dealer_assist.table.model.markers import Markers
from dealer_assist.table.model.notices import Notices
from dealer_assist.table.model.play import Play
from dealer_assist.table.model.play_events import CardDrawn, CardPlaced, FeltDoubted, WagersSet
from dealer_assist.table.model.players import Players
from dealer_assist.table.model.recent import Recent
from dealer_assist.table.model.session import Session
from dealer_assist.table.model.shoe import Shoe
from dealer_assist.table.model.staff import Staff
from dealer_assist.table.model.supervision import Supervision
from dealer_assist.table.model.tray import Tray
from dealer_assist.table.model.undo import StepTaken, StepTakenBack, effect_of
from dealer_assist.table.model.wagers import Betting

MOST_STEPS = 4
"""How many steps can be taken back, one after another."""


@dataclass(frozen=True, slots=True)
class UndoPoint:
    step: Step
    without: "State"
    """The table as it would be had the step not been taken."""
    entries_due: int = 0
    """How many of the step's own entries are still to be folded."""
    wager_changes: int = 0
    """How many there have been since the step. Undo takes them back first."""


@dataclass(frozen=True)
class State:
    clock: Clock = field(default_factory=Clock)
    house: House = field(default_factory=House)
    staff: Staff = field(default_factory=Staff)
    tray: Tray = field(default_factory=Tray)
    players: Players = field(default_factory=Players)
    markers: Markers = field(default_factory=Markers)
    notices: Notices = field(default_factory=Notices)
    supervision: Supervision = field(default_factory=Supervision)
    card_checks: CardChecks = field(default_factory=CardChecks)
    batches: Batches = field(default_factory=Batches)
    betting: Betting = field(default_factory=Betting)
    session: Session = field(default_factory=Session)
    recent: Recent = field(default_factory=Recent)
    calls: Ledger = field(default_factory=Ledger)
    chip_alerts: ChipAlerts = field(default_factory=ChipAlerts)
    shoe: Shoe = field(default_factory=Shoe)
    play: Play = field(default_factory=Play)
    undo: UndoPoint | None = None

    def apply(self, event: Event, at: datetime) -> "State":
        if isinstance(event, StepTaken):
            return replace(self, undo=UndoPoint(event.step, _with_steps(self, MOST_STEPS - 1), event.entries))
        state = self._folded(event, at)
        if self.undo is None:
            return state
        if isinstance(event, StepTakenBack):
            return _with_rule_sets(self.undo.without, self.house.rule_sets)
        point = _followed(self.undo, event, at, self, state)
        # A step is out of reach once a wager change since then can no longer be taken back.
        return replace(
            state, undo=point if point and point.wager_changes <= len(state.betting.undo) else None
        )

    def _folded(self, event: Event, at: datetime) -> "State":
        parts = _parts(self)
        # These two come with every card, and only the last two parts, `shoe` and `play`, act on them.
        first = -2 if isinstance(event, (CardDrawn, CardPlaced)) else 0
        state = State(self.clock, *parts[:first], *[part.apply(event, at) for part in parts[first:]])
        if isinstance(event, TableStarted) and event.stopped_at:
            return replace(
                state, clock=self.clock.started(event.stopped_at, at, self.players.last_buy_in + 1)
            )
        if isinstance(event, ClockJumped):
            return replace(state, clock=self.clock.jumped(event, at, self.players.last_buy_in + 1))
        return _with_timers_moved(state, event, at) if isinstance(event, ClockSet) else state

    @property
    def rules(self) -> Rules:
        return self.house.rule_sets[-1]

    @cached_property
    def layout(self) -> Layout | None:
        """The open round's, with the held cards in line behind its own."""
        round = self.play.open_round
        return round.layout(self.house.rules_of(round), self.play.held) if round else None

    @property
    def deals_begun(self) -> int:
        round = self.play.round
        return round.deals_begun(self.house.rules_of(round), self.play.held) if round else 0


_parts = attrgetter(*State.__match_args__[1:-1])
"""Gives every part of a state but `clock` and `undo`, in order."""


def _with_steps(state: State, most: int) -> State:
    if not (state.undo and most):
        return replace(state, undo=None)
    return replace(state, undo=replace(state.undo, without=_with_steps(state.undo.without, most - 1)))


def _with_rule_sets(state: State, rule_sets: tuple[Rules, ...]) -> State:
    """A version of the rules keeps its number, even if it came in with a step that is taken back."""
    return replace(state, house=replace(state.house, rule_sets=rule_sets))


def _followed(point: UndoPoint, event: Event, at: datetime, before: State, after: State) -> UndoPoint | None:
    if point.entries_due:
        return replace(point, entries_due=point.entries_due - 1)
    without = point.without
    if isinstance(event, RulesAdopted) and event.rules == without.rules:
        # A later step that brought in other rules has been taken back.
        return point
    if (effect := effect_of(event, before, after, without)) == "final":
        return None
    if isinstance(event, WagersSet) and not event.amends:
        changes = point.wager_changes + (1 if event.by == "dealer" else -1)
        return replace(point, wager_changes=changes) if changes >= 0 else None
    if isinstance(event, TableStarted) and without.shoe.in_play and not without.play.doubt:
        without = without.apply(FeltDoubted("restart"), at)
    return replace(point, without=without.apply(event, at)) if effect == "shared" else point


def _with_timers_moved(state: State, event: ClockSet, at: datetime) -> State:
    """Whatever is being timed has as long left to run as it had before."""

    def moved(moment: datetime) -> datetime:
        return moment if event.timers_from and moment <= event.timers_from else moment + event.by

    house, tray, batches, session, play = state.house, state.tray, state.batches, state.session, state.play
    return replace(
        state,
        clock=Clock(moved=state.clock.moved + event.by),
        staff=state.staff.with_locks_moved(event.by),
        house=replace(
            house, announced=house.announced and replace(house.announced, at=moved(house.announced.at))
        ),
        batches=replace(batches, registered_at=batches.registered_at and moved(batches.registered_at)),
        session=replace(session, started_at=session.started_at and moved(session.started_at)),
        play=replace(play, waiting_since=play.waiting_since and moved(play.waiting_since)),
        # The books of a later day need a count of their own, so the last count only ever moves back.
        tray=replace(tray, counted_at=tray.counted_at and min(tray.counted_at, at)),
    )
