"""Each remedy as a change to a round's inputs. What follows from it is for `corrections` to work out."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from dealer_assist.game.money import ZERO
from dealer_assist.game.rules import Rules
from dealer_assist.game.wagers import Decision, Wager
from dealer_assist.table.api import commands
from dealer_assist.table.api.commands import Refusal, refuse_if
from dealer_assist.table.handlers.dealing import checked, why_no_card, why_not_tied
from dealer_assist.table.handlers.flow import hold
from dealer_assist.table.handlers.late_changes import without_guesses
from dealer_assist.table.handlers.wagers import check_seat
from dealer_assist.table.model.change import Change
from dealer_assist.table.model.play_events import CardChanged, CardRemoved
from dealer_assist.table.model.round import Draw, Round
from dealer_assist.table.model.wagers import amounts, wager_of, with_seat

OUT_OF_PLAY = "It takes a card that was read out of play."

SeatFix = commands.CorrectWager | commands.SkipSeat | commands.CorrectDecision
Line = tuple[Draw, ...]
"""Cards in the order that they are dealt: a round's own, and then any that came after."""


class Recut(NamedTuple):
    line: Line
    needs_floor: str | None = None


def correct_wager(change: Change, round: Round, fix: commands.CorrectWager) -> Round:
    old = round.wagers.get(fix.seat)
    if old is None:
        check_seat(change.state, fix.seat)
    staked = round.skipped.get(fix.seat, old)
    kept_tip = staked.for_dealer if staked and fix.initial else ZERO
    tip = kept_tip if fix.for_dealer is None else fix.for_dealer
    new = wager_of(change.state.house.rules_of(round), round.seats_only, fix.initial, fix.tie, tip)
    if (new and amounts(new)) == (old and amounts(old)) and not (old and fix.seat in round.skipped):
        raise Refusal(f"Round {round.number} already has that for seat {fix.seat}.")
    if new:
        initial = old.initial_origin if old and old.initial == new.initial else "late"
        tie = old.tie_origin if old and old.tie == new.tie else "late"
        new = Wager(new.initial, new.tie, new.for_dealer, initial, tie)
    return _with_wager(round, fix.seat, new, skipped=None)


def skip_seat(change: Change, round: Round, fix: commands.SkipSeat) -> Round:
    if fix.seat not in round.wagers:
        raise Refusal(f"Seat {fix.seat} has no wager in round {round.number}.")
    return _with_wager(round, fix.seat, None, skipped=(round.wagers | round.skipped)[fix.seat])


def skip_seat_late(round: Round, seat: int) -> Round:
    """Too late to move the cards, so the seat keeps them and only its money is undone."""
    return replace(
        round,
        wagers=round.wagers | {seat: Wager()},
        skipped={seat: round.wagers[seat]} | round.skipped,
        decisions={
            who: Decision(said.choice) if who == seat else said for who, said in round.decisions.items()
        },
    )


def _with_wager(round: Round, seat: int, wager: Wager | None, skipped: Wager | None) -> Round:
    wagers = with_seat(round.wagers, seat, wager)
    if not wagers:
        raise Refusal("That would leave no seat in the round. Void it instead.")
    agreed = round.agreed.get(seat) or round.wagers.get(seat) or wager
    if agreed and wager:
        # A guess that has been lowered is gone: putting it back after the cards is a raise.
        agreed = without_guesses(agreed, wager)
    return replace(
        round,
        wagers=wagers,
        skipped=with_seat(round.skipped, seat, skipped),
        agreed=with_seat(round.agreed, seat, agreed),
        decisions={
            who: said
            for who, said in round.decisions.items()
            if who != seat or (wager and not wager.tie_alone)
        },
    )


def correct_decision(change: Change, round: Round, fix: commands.CorrectDecision) -> Round:
    refuse_if(why_not_tied(round, fix.seat))
    decision = checked(change.state.house.rules_of(round), round, Decision(fix.choice, fix.tie))
    if decision == round.decisions.get(fix.seat):
        raise Refusal(f"Round {round.number} already has that for seat {fix.seat}.")
    return replace(round, decisions=round.decisions | {fix.seat: decision})


def moves_no_card(rules: Rules, round: Round, fix: commands.ChangeCard) -> bool:
    """Whether the round is still finished, with every card where it lies, once one has that value."""
    draws = tuple(replace(draw, card=fix.card) if draw.id == fix.draw else draw for draw in round.draws)
    layout = replace(round, draws=draws).layout(rules)
    return draws != round.draws and layout.finished and layout.places == round.layout(rules).places


def change_card(change: Change, line: Line, fix: commands.ChangeCard) -> Recut:
    draw = _find(line, fix.draw)
    if not draw.face_up:
        raise Refusal(
            "That card is face down. A burn needs no value, and a held card is keyed once it is dealt."
        )
    if draw.card == fix.card:
        raise Refusal("That card already has that value.")
    change.emit(CardChanged(draw.id, fix.card))
    changed = replace(draw, card=fix.card, read_as=draw.read_as or draw.card)
    return Recut(_swapped(line, changed), "It overrules a card that was read." if draw.card else None)


def insert_card(change: Change, line: Line, fix: commands.InsertCard) -> Recut:
    refuse_if(why_no_card(change.state))
    at = line.index(_find(line, fix.before)) if fix.before else len(line)
    # Sealed like any other card, since it may turn out to be a burn.
    return Recut((*line[:at], hold(change, fix.card, "inserted"), *line[at:]))


def remove_card(change: Change, line: Line, fix: commands.RemoveCard) -> Recut:
    draw = _find(line, fix.draw)
    change.emit(CardRemoved(draw.id))
    kept = tuple(other for other in line if other is not draw)
    return Recut(kept, None if draw.blank else "It removes a card that was read.")


def discard_card(change: Change, line: Line, fix: commands.DiscardCard) -> Recut:
    draw = _find(line, fix.draw)
    if draw.ruling == "discard" or draw in change.state.play.burned:
        raise Refusal("That card is already burned.")
    return Recut(_swapped(line, replace(draw, ruling="discard")), _why_floor_to_burn([draw]))


def correct_burns(change: Change, line: Line, fix: commands.CorrectBurns) -> Recut:
    burned = {_find(line, draw).id for draw in fix.burned}

    def ruled(draw: Draw) -> Draw:
        if draw.id in burned:
            return draw if draw.ruling == "discard" else replace(draw, ruling="burn")
        return replace(draw, ruling="dealt") if draw.place else draw

    return Recut(tuple(map(ruled, line)), _why_floor_to_burn(draw for draw in line if draw.id in burned))


def _why_floor_to_burn(draws: Iterable[Draw]) -> str | None:
    return OUT_OF_PLAY if any(draw.card and (draw.face_up or draw.place is None) for draw in draws) else None


def _find(line: Line, wanted: int) -> Draw:
    for draw in line:
        if draw.id == wanted:
            return draw
    raise Refusal(f"Draw {wanted} is not among the cards being corrected. Name its round.")


def _swapped(line: Line, new: Draw) -> Line:
    return tuple(new if draw.id == new.id else draw for draw in line)


SEAT_FIXES: dict[type, Callable[[Change, Round, Any], Round]] = {
    commands.CorrectWager: correct_wager,
    commands.SkipSeat: skip_seat,
    commands.CorrectDecision: correct_decision,
}
CARD_FIXES: dict[type, Callable[[Change, Line, Any], Recut]] = {
    commands.ChangeCard: change_card,
    commands.InsertCard: insert_card,
    commands.RemoveCard: remove_card,
    commands.DiscardCard: discard_card,
    commands.CorrectBurns: correct_burns,
}
