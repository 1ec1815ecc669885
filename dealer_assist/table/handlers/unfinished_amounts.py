"""An amount that the dealer is still typing when the round opens. The 11 may be the start of 110."""

from dataclasses import replace

from dealer_assist.game.money import ZERO
from dealer_assist.table.api.inputs import AmountTyping
from dealer_assist.table.model.change import Change, Handlers
from dealer_assist.table.model.round import Round


def note_typing(change: Change, typing: AmountTyping) -> None:
    # A guess may be lowered freely, so a dealer who has seen the cards must not be able to make one.
    in_time = typing.seat is not None and len(change.state.play.held) < 2
    change.status = replace(change.status, typing=(typing, change.now) if in_time else None)


def with_unfinished_amount_as_a_guess(change: Change, round: Round) -> Round:
    """A wager for the dealer cannot be a guess, so it is left out."""
    if not change.status.typing:
        return round
    typing, last_key = change.status.typing
    is_whole = typing.whole_after is not None and change.now - last_key >= typing.whole_after
    if is_whole or typing.seat not in round.wagers:
        return round
    wager = round.wagers[typing.seat]
    guesses = {
        "initial": replace(wager, initial_origin="carried"),
        "tie": replace(wager, tie_origin="carried"),
        "for_dealer": replace(wager, for_dealer=ZERO),
    }
    return replace(round, wagers=round.wagers | {typing.seat: guesses[typing.spot]})


HANDLERS: Handlers = {AmountTyping: note_typing}
