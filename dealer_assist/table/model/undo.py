"""Taking back a Deal, a cover card or a Load.

Beside its own state the table keeps the one that it would have had without that step, and taking the step
back goes over to it. So no part of the state needs an inverse, and none can be forgotten. Each later event
has one of three effects on that other state:

- it is `shared`, having happened either way, like a buy-in or the next batch finishing its shuffle;
- it is `left_out`, being only the step's doing, like the order to shuffle the batch that a cover card ended;
- it makes the step `final`. So does anything that moves a card, a round or a batch and is not named here.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from dealer_assist.table.api.view import Step
from dealer_assist.table.model import batches, play_events, shoe
from dealer_assist.table.model.chip_alerts import ChipsAlertCleared, ChipsAlertRaised
from dealer_assist.table.model.event import Event, event
from dealer_assist.table.model.house import RulesAdopted
from dealer_assist.table.model.restores import JournalRestored
from dealer_assist.table.model.staff import DealerSignedIn
from dealer_assist.table.model.tray import TableClosed

if TYPE_CHECKING:
    from dealer_assist.table.model.state import State

Effect = Literal["shared", "left_out", "final"]


@event("step_taken")
class StepTaken(Event):
    """So many entries after this one are one step, which can be taken back until the next card."""

    step: Step
    entries: int


@event("step_taken_back")
class StepTakenBack(Event):
    """The shoe and the round that the step opened, if any, leave their numbers to the next."""

    step: Step
    shoe: int
    """The one that the step ended, loaded or dealt from."""
    round: int | None = None


_FINAL = (
    play_events.CardDrawn,
    play_events.RoundCorrected,
    play_events.HeldCardsCorrected,
    shoe.CardsRuledOn,
    DealerSignedIn,
    JournalRestored,
    RulesAdopted,
    TableClosed,
)
_OF_A_ROUND = (
    play_events.SeatDecided,
    play_events.PayoutsCalled,
    play_events.CardKeyed,
    play_events.RoundSettled,
)
_OF_THE_SHUFFLER = (
    batches.ShuffleOrdered,
    batches.ShuffleStarted,
    batches.ShuffleCancelled,
    batches.BatchTakenOut,
)


def effect_of(event: Event, before: State, after: State, without: State) -> Effect:
    """`before` and `after` are the table's states around the event, and `without` lacks the step."""
    in_the_shoe = without.shoe.batch if without.shoe.in_play else None
    if isinstance(event, _FINAL):
        return "final"
    if isinstance(event, _OF_THE_SHUFFLER):
        return "left_out" if event.batch == in_the_shoe else "shared"
    if isinstance(event, batches.BatchShuffled | batches.BatchHeld):
        # The shuffler has had those very cards, so their shoe is over.
        return "final" if event.batch == in_the_shoe else "shared"
    if isinstance(event, (*_OF_A_ROUND, batches.ShufflerReset, shoe.ShoeWarned)):
        return "shared"
    match event:
        case play_events.WagersSet(by=by):
            # Undo takes these back first, so that no wager has changed when held cards return.
            return "final" if by == "table" else "left_out"
        case play_events.WagerSeen(seat):
            untouched = without.betting.standing.get(seat) == before.betting.standing.get(seat)
            return "shared" if untouched else "left_out"
        case ChipsAlertRaised(round) | ChipsAlertCleared(round):
            return "shared" if round <= without.play.last_round else "left_out"
        case shoe.ShoeEnded() | shoe.ReleaseDeferred():
            return "left_out"
        case play_events.FeltDoubted(cause):
            return "left_out" if cause == "stalled_deal" or without.play.doubt else "shared"
        case play_events.FeltChecked():
            return "shared" if without.play.doubt == before.play.doubt else "left_out"
    return "shared" if _cards(before) == _cards(after) else "final"


def _cards(state: State) -> tuple[object, ...]:
    return state.play, state.shoe, state.batches, state.card_checks
