"""Undo, for wagers and for the steps that a stray touch can take. `model/undo.py` has the theory."""

from collections.abc import Iterator
from contextlib import contextmanager

from dealer_assist.table.api import commands
from dealer_assist.table.api.commands import refuse_if
from dealer_assist.table.api.view import Step
from dealer_assist.table.handlers.card_checks import check_cards
from dealer_assist.table.handlers.flow import clear_chip_alerts
from dealer_assist.table.handlers.wagers import undo_wager
from dealer_assist.table.model.batches import CardsRegistered, CardsRetired
from dealer_assist.table.model.change import Change, Handlers
from dealer_assist.table.model.chips import ChipsChanged
from dealer_assist.table.model.event import Event
from dealer_assist.table.model.house import RulesAdopted
from dealer_assist.table.model.play_events import CardPlaced
from dealer_assist.table.model.readiness import undoes, why_no_undo
from dealer_assist.table.model.shoe import CardsFlagged
from dealer_assist.table.model.undo import StepTaken, StepTakenBack


@contextmanager
def undoable(change: Change, step: Step) -> Iterator[None]:
    """Makes one step of the events emitted inside, unless any of them is for good."""
    before, first = change.state, len(change.events)
    change.in_a_step = True
    yield
    change.in_a_step = False
    events = change.events[first:]
    if events and not any(map(_is_for_good, events)):
        change.state, change.events = before, change.events[:first]
        for event in (StepTaken(step, len(events)), *events):
            change.emit(event)


def _is_for_good(event: Event) -> bool:
    if isinstance(event, CardPlaced):
        return event.place.face_up
    return isinstance(event, CardsFlagged | CardsRegistered | CardsRetired | ChipsChanged)


def undo(change: Change, command: commands.Undo) -> None:
    state = change.state
    refuse_if(why_no_undo(state, change.status))
    if state.undo is None or undoes(state) == "wager":
        undo_wager(change, command)
        return
    without = state.undo.without
    opened = state.play.last_round if state.play.last_round > without.play.last_round else None
    if opened:
        clear_chip_alerts(change, stood=False)
    change.emit(StepTakenBack(state.undo.step, state.shoe.number, opened))
    if change.state.rules != without.rules:
        # New rules came in with the shoe's end. The shoe goes on under its own, and they wait again.
        change.emit(RulesAdopted(len(state.house.rule_sets) + 1, without.rules))
    if change.state.shoe.number != state.shoe.number:
        change.running_checks = None
    check_cards(change)


HANDLERS: Handlers = {commands.Undo: undo}
