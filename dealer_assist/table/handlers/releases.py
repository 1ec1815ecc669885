"""When hidden cards' values may leave the table for the pit.

A correction can put a burn back in line or turn it over, so a value must not leave while one still could.
The table therefore decides, and journals it: the shipper sends only what has been released, and a plan that
would move a released card is refused. The latest two rounds keep their cards until the next shoe is loaded
or the table closes. Older ones wait for the shoe's end, since its burns tell what is left in it, but a
continuous shuffler has already taken them back. While a Deal, a cover card or a Load can be taken back, every
release waits.
"""

from collections.abc import Iterable

from dealer_assist.table.model.change import Change
from dealer_assist.table.model.round import Draw
from dealer_assist.table.model.shoe import CardsReleased, ReleaseDeferred


def release_before_round(change: Change) -> None:
    """The latest round is about to become the last but one."""
    latest = change.state.play.round
    if latest and change.state.rules.shuffle == "continuous":
        _release(change, kept=latest.draws)


def release_at_shoe_end(change: Change) -> None:
    latest = change.state.play.round
    # With no round before the latest on record, there is nothing older to release.
    if latest and (before := change.records.round(latest.follows)):
        _release(change, kept=(*before.draws, *latest.draws))


def release_before_shoe(change: Change, first_draw: int) -> None:
    _release_through(change, first_draw - 1)


def release_deferred(change: Change) -> None:
    """Runs after every input."""
    if not change.state.undo:
        for waiting in change.state.shoe.deferred:
            change.emit(CardsReleased(waiting.shoe, waiting.last_draw))


def release_all(change: Change) -> None:
    _release_through(change, change.state.play.last_draw)


def _release(change: Change, kept: Iterable[Draw]) -> None:
    """Whatever was drawn before those cards, and before any that has been burned or held since."""
    play = change.state.play
    first_kept = min((draw.id for draw in (*kept, *play.burned, *play.held)), default=play.last_draw + 1)
    _release_through(change, first_kept - 1)


def _release_through(change: Change, draw: int) -> None:
    shoe = change.state.shoe
    if draw > shoe.released:
        waits = change.in_a_step or change.state.undo or shoe.deferred
        change.emit((ReleaseDeferred if waits else CardsReleased)(shoe.number, draw))
