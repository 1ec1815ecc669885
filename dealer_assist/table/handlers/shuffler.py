"""Follows each batch through the shuffler.

The machine knows only that cards are inside. The batches alternate strictly, so those cards are the first
batch in turn that is neither shuffled nor in the shoe. A shuffle counts only if we saw it begin and saw it
end well; whatever else happens to it holds the batch for the floor.
"""

from dealer_assist.table.api import commands
from dealer_assist.table.api.commands import Refusal, refuse_if
from dealer_assist.table.api.signals import Order, ResetShuffler, ShufflerLamps, ShufflerStatus, StartShuffle
from dealer_assist.table.handlers.approval import approval
from dealer_assist.table.handlers.flow import end_shoe
from dealer_assist.table.model.batches import (
    Batch,
    BatchCleared,
    BatchHeld,
    BatchShuffled,
    BatchTakenOut,
    ShuffleCancelled,
    ShuffleOrdered,
    ShufflerReset,
    ShuffleStarted,
)
from dealer_assist.table.model.change import Change, Handlers
from dealer_assist.table.model.readiness import watches_shuffler, why_not_between_rounds
from dealer_assist.table.model.state import State

_FAULTS = {
    "JAM": "the shuffler jammed",
    "DOOR": "the shuffler's door was opened",
    "POWER": "the shuffler lost power",
    "SORT_MODE": "the shuffler is set to sort",
}


def follow_shuffler(change: Change) -> None:
    """Runs after every input, since a command can change what the shuffler's last word means."""
    said = change.status.shuffler
    if said is None or not watches_shuffler(change.state, change.status):
        return
    faulty = said.red if isinstance(said, ShufflerLamps) else said.state == "FAULT"
    if change.state.batches.resetting:
        if faulty:
            return
        change.emit(ShufflerReset())
    if faulty:
        _hold_for_fault(change, said)
        return

    finished = said.green if isinstance(said, ShufflerLamps) else said.state == "READY"
    for batch in change.state.batches.in_turn:
        if batch.inside and _restarted_on(batch, said):
            # It has forgotten the shuffle, and the same cards are still inside.
            change.emit(ShuffleCancelled(batch.colour))
        elif batch.inside and not finished:
            change.emit(BatchTakenOut(batch.colour))
    if (waiting := to_shuffle(change.state)) and not waiting.hold and not _in_a_check(change.state, waiting):
        if isinstance(said, ShufflerLamps):
            _follow_lamps(change, waiting, said)
        else:
            _follow_status(change, waiting, said)


def to_shuffle(state: State) -> Batch | None:
    return next(
        (batch for batch in state.batches.in_turn if batch.status not in ("shuffled", "in_shoe")), None
    )


def standing_order(state: State) -> Order | None:
    """It follows from the record alone, so a restart gives it again."""
    if state.batches.resetting:
        return ResetShuffler()
    batch = to_shuffle(state)
    if batch and batch.cycle is not None and not batch.started:
        return StartShuffle(state.rules.cards_per_shoe, batch.cycle)
    return None


def _in_a_check(state: State, batch: Batch) -> bool:
    return state.batches.check is not None and state.batches.check.colour == batch.colour


def _restarted_on(batch: Batch, said: ShufflerStatus | ShufflerLamps) -> bool:
    if isinstance(said, ShufflerLamps) or batch.cycle is None:
        return False
    return said.state == "LOADED" and said.cycle <= batch.cycle


def _hold_for_fault(change: Change, said: ShufflerStatus | ShufflerLamps) -> None:
    inside = (batch for batch in change.state.batches.in_turn if batch.inside)
    batch = next(inside, None) or to_shuffle(change.state)
    if batch and not batch.hold:
        cause = _FAULTS.get(getattr(said, "fault", ""), "the shuffler reports a fault")
        change.emit(BatchHeld(batch.colour, "shuffler_fault", cause))


def _follow_lamps(change: Change, batch: Batch, lamps: ShufflerLamps) -> None:
    if not lamps.green and not batch.started:
        change.emit(ShuffleStarted(batch.colour))
    elif lamps.green and batch.started:
        change.emit(BatchShuffled(batch.colour, "shuffler"))


def _follow_status(change: Change, batch: Batch, said: ShufflerStatus) -> None:
    colour = batch.colour
    if batch.cycle is None:
        if said.state == "LOADED":
            change.emit(ShuffleOrdered(colour, said.cycle))
    elif said.cycle == batch.cycle + 1 and said.state == "SHUFFLING":
        if not batch.started:
            change.emit(ShuffleStarted(colour))
    elif said.cycle == batch.cycle + 1 and said.state == "READY":
        _judge_count(change, colour, said.counted)
    elif batch.started or said.cycle > batch.cycle:
        change.emit(BatchHeld(colour, "shuffler_fault", "its shuffle was not seen to finish"))
    elif said.state != "LOADED":
        change.emit(ShuffleCancelled(colour))
    elif said.cycle != batch.cycle:
        # The shuffler restarted before it began, and counts its cycles afresh.
        change.emit(ShuffleOrdered(colour, said.cycle))


def _judge_count(change: Change, colour: str, counted: int) -> None:
    whole = change.state.rules.cards_per_shoe
    if counted == whole:
        change.emit(BatchShuffled(colour, "shuffler", counted))
        return
    change.emit(BatchHeld(colour, "batch_count", f"it counted {counted} cards, not {whole}", counted, whole))
    for other in change.state.batches.in_turn:
        if change.state.batches.miscounts.get(other.colour, 0) * (counted - whole) < 0 and not other.hold:
            cause = "one batch counted over and the other under, so a card may have crossed"
            change.emit(BatchHeld(other.colour, "batch_count", cause))


def clear_batch(change: Change, command: commands.ClearBatch) -> None:
    held = [
        batch
        for batch in change.state.batches.in_turn
        if batch.hold and command.colour in (None, batch.colour)
    ]
    if not held:
        raise Refusal(f"No {command.colour} batch is held." if command.colour else "No batch is held.")
    approver = approval(change, "This clears a held batch.")
    for batch in held:
        if batch.status == "in_shoe":
            refuse_if(why_not_between_rounds(change.state))
            end_shoe(change)
        change.emit(BatchCleared(batch.colour, command.reason, approver))


def hand_shuffle(change: Change, command: commands.HandShuffle) -> None:
    batch = change.state.batches.next
    if batch is None or not watches_shuffler(change.state, change.status):
        raise Refusal("No batch is waiting for the shuffler.")
    if batch.hold:
        raise Refusal(f"The {batch.colour} batch is held: clear it first.")
    if _in_a_check(change.state, batch):
        raise Refusal(f"The {batch.colour} batch is being checked: finish that first.")
    if batch.status == "shuffled":
        raise Refusal(f"The {batch.colour} batch is already shuffled.")
    approver = approval(change, "This allows a hand shuffle.")
    change.emit(BatchShuffled(batch.colour, "hand", reason=command.reason, approver=approver))


HANDLERS: Handlers = {commands.ClearBatch: clear_batch, commands.HandShuffle: hand_shuffle}
