"""Routes an input to the part of the table that decides it."""

from dealer_assist.table.cards import inspection, shoe, shuffler
from dealer_assist.table.change import Change, Handlers
from dealer_assist.table.house import limits, patrons, setup, staff, supervision, tray
from dealer_assist.table.play import camera, corrections, dealing, wagering


def decide(change: Change, given: object) -> None:
    """Adds to `change` every event that follows from a command, a signal or a tick, or raises Refusal."""
    _act(change, given)
    setup.follow_config(change)
    shuffler.follow_shuffler(change)


def _act(change: Change, given: object) -> None:
    if handler := _HANDLERS.get(type(given)):
        handler(change, given)
        supervision.drop_answered_question(change, given)


_PARTS = (
    wagering,
    dealing,
    corrections,
    camera,
    shoe,
    shuffler,
    inspection,
    setup,
    limits,
    staff,
    tray,
    patrons,
)
_HANDLERS: Handlers = {kind: handler for part in _PARTS for kind, handler in part.HANDLERS.items()}
_HANDLERS |= supervision.handlers(_act)
