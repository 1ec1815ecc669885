"""Routes an input to the part of the table that decides it."""

from dealer_assist.table.cards import shoe, shuffler
from dealer_assist.table.change import Change, Handlers
from dealer_assist.table.house import setup, staff, tray
from dealer_assist.table.play import corrections, dealing, wagering

_HANDLERS: Handlers = {
    kind: handler
    for part in (wagering, dealing, corrections, shoe, shuffler, setup, staff, tray)
    for kind, handler in part.HANDLERS.items()
}


def decide(change: Change, given: object) -> None:
    """Adds to `change` every event that follows from a command, a signal or a tick, or raises Refusal."""
    if handler := _HANDLERS.get(type(given)):
        handler(change, given)
    setup.follow_config(change)
    shuffler.follow_shuffler(change)
