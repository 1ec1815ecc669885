"""Routes an input to the part of the table that decides it."""

from dealer_assist.table.handlers import (
    calls,
    camera,
    chips_seen,
    clock,
    corrections,
    dealing,
    inspection,
    limits,
    locks,
    markers,
    notices,
    players,
    releases,
    roster,
    seen_cards,
    setup,
    shoe,
    shuffler,
    staff,
    supervision,
    tray,
    undo,
    unfinished_amounts,
    wagers,
)
from dealer_assist.table.model.change import Change, Handlers


def decide(change: Change, given: object) -> None:
    """Adds to `change` every event that follows from a command, a signal or a tick, or raises Refusal."""
    seen_cards.before_input(change, given)
    chips_seen.before_input(change, given)
    _act(change, given)
    seen_cards.follow_cards(change)
    clock.follow_clock(change, given)
    locks.follow_locks(change)
    setup.follow_config(change)
    chips_seen.follow_chips(change, given)
    shuffler.follow_shuffler(change)
    calls.follow_calls(change)
    supervision.follow_question(change)
    releases.release_deferred(change)


def _act(change: Change, given: object) -> None:
    if handler := _HANDLERS.get(type(given)):
        handler(change, given)
        supervision.drop_answered_question(change, given)


_PARTS = (
    wagers,
    unfinished_amounts,
    dealing,
    corrections,
    calls,
    camera,
    chips_seen,
    shoe,
    shuffler,
    inspection,
    setup,
    limits,
    clock,
    locks,
    staff,
    roster,
    tray,
    markers,
    notices,
    players,
    undo,
)
_HANDLERS: Handlers = {kind: handler for part in _PARTS for kind, handler in part.HANDLERS.items()}
_HANDLERS |= supervision.handlers(_act)
