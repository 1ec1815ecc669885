"""Commits a correction's plan. It does just what the plan says, and deals nothing further."""

from dataclasses import replace
from typing import Any

from dealer_assist.game.cards import Card
from dealer_assist.table.api import commands
from dealer_assist.table.api.commands import Refusal
from dealer_assist.table.corrections.floor import once_approved
from dealer_assist.table.corrections.moves import moves_in
from dealer_assist.table.corrections.plan import Plan, plan
from dealer_assist.table.handlers.approval import approval
from dealer_assist.table.handlers.card_checks import check_cards
from dealer_assist.table.handlers.flow import (
    call_results,
    clear_chip_alerts,
    cover_card_came_out,
    hold,
    place,
    settle,
)
from dealer_assist.table.handlers.wagers import follow_corrected_wagers, stand_again
from dealer_assist.table.model import play_events
from dealer_assist.table.model.calls import Account, CallsCorrected
from dealer_assist.table.model.change import Change, Handlers
from dealer_assist.table.model.readiness import as_the_players_see_it, is_informal
from dealer_assist.table.model.round import Draw, Round
from dealer_assist.table.model.wagers import seat_after


def planned(change: Change, command: commands.Correction) -> Plan:
    state = change.state
    if command.cards_drawn not in (None, state.shoe.drawn):
        raise Refusal("A card has been drawn since that was checked. Look at it again.")
    named = next(filter(None, (fix.round for fix in (command, *command.each_fix))), None)
    # Before the first round there may be cards to correct, and they follow a round with no seats.
    no_round = replace(change.next_round(), number=0, shoe=0, wagers={}, settled_at=change.now)
    round = change.round(named) if named or state.play.round else no_round
    made = plan(state, as_the_players_see_it(round, change.status), command, change.now)
    return replace(made, floor_reasons=[]) if is_informal(state) else made


def correct(change: Change, command: commands.Correction) -> None:
    made = planned(change, command)
    why = next(iter(made.floor_reasons), "")
    if why or change.approver:
        approval(change, why, dealer=made.before.round.dealer if made.changes_round else None)
    if why and not command.reason:
        raise Refusal(f"{why} Give a reason.")
    commit(change, made)


def commit(change: Change, plan: Plan) -> None:
    if plan.doubt != change.state.play.doubt:
        change.emit(play_events.FeltDoubted(plan.doubt) if plan.doubt else play_events.FeltChecked())
    cards = _record_cards(change, plan)
    if plan.withdraws:
        _withdraw(change, plan, plan.withdraws)
    if plan.changes_round:
        _correct_round(change, plan, cards)
    else:
        held, burned, burns_due = _later_cards(change, plan, cards)
        change.emit(play_events.HeldCardsCorrected(held, burns_due, described(plan), change.approver, burned))
    if any(isinstance(fix, commands.RemoveCard) and fix.cover_card for fix in plan.command.each_fix):
        cover_card_came_out(change)
    check_cards(change)


def described(plan: Plan) -> dict[str, Any]:
    """The command, fit for the record. An inserted card may be a burn, and then its value is left out."""
    command = plan.command.described(without=["preview"])
    inserts = [fix for fix in command.get("fixes", [command]) if fix["do"] == commands.InsertCard.do]
    for id, fix in enumerate(inserts, plan.before.last_draw + 1):
        if not plan.after.cards[id].face_up:
            fix.pop("card", None)
    return command


def _record_cards(change: Change, plan: Plan) -> dict[int, Draw]:
    """Journals each card removed, changed or inserted. Returns the line, with inserted cards sealed."""
    before, cards = plan.before.cards, dict(plan.after.cards)
    for id in sorted(before | cards):
        card: Card | None = cards[id].card if id in cards else None
        if id not in cards:
            change.emit(play_events.CardRemoved(id))
        elif id not in before:
            cards[id] = replace(cards[id], card=None, seal=hold(change, card, "inserted").seal)
        elif card and card != before[id].card:
            change.emit(play_events.CardChanged(id, card))
    return cards


def _later_cards(
    change: Change, plan: Plan, cards: dict[int, Draw]
) -> tuple[tuple[Draw, ...], tuple[Draw, ...], int]:
    """Those held, those burned, and how many burns are still due."""
    later = [cards[draw.id] for draw in plan.after.later]
    burned = tuple(draw for draw in later if draw.place)
    made = sum(draw.place is not None and draw.place.kind == "burn" for draw in burned)
    burns_due = plan.after.burns - made if change.state.shoe.in_play else 0
    return tuple(draw for draw in later if not draw.place), burned, burns_due


def _correct_round(change: Change, plan: Plan, cards: dict[int, Draw]) -> None:
    old, new = plan.before.round, plan.after.round
    seen = once_approved(plan.seen, plan.before, plan.after) if change.approver else plan.seen
    draws = tuple(cards[draw.id] for draw in new.draws)
    record = replace(new, draws=draws, seen=seen, corrected=True)
    # From the first sealed card that lies face up, the cards are placed one by one, which publishes each.
    first_sealed = next((at for at, draw in enumerate(draws) if draw.face_up and draw.seal), len(draws))
    if to_place := draws[first_sealed:]:
        record = replace(record, draws=draws[:first_sealed], settled_at=None).worked_out(plan.after.rules)
        record = replace(record, decisions=new.decisions)

    event = play_events.RoundCorrected(record, described(plan), old.wagers, approver=change.approver)
    if to_place or plan.after.later != plan.before.later or cards.keys() != plan.before.cards.keys():
        held, burned, burns_due = _later_cards(change, plan, cards)
        waiting = (*(replace(draw, place=None) for draw in to_place), *held)
        event = replace(event, held=waiting, burned=burned, burns_due=burns_due)
    change.emit(event)
    for draw in to_place:
        assert draw.place
        place(change, replace(draw, place=None), draw.place, new.number)
    if to_place:
        record = call_results(change)

    _move_players(change, plan)
    follow_corrected_wagers(change, old, record)
    if record.void or record.layout(plan.after.rules).finished:
        # A card straight after a result raises a doubt, and a changed amount alone is no new result.
        same_result = (record.outcomes, record.void) == (old.outcomes, old.void)
        settle(change, record, old.settled_at if same_result else None)
    _record_calls(change, plan.calls_of(record))


def _move_players(change: Change, plan: Plan) -> None:
    """Only for the latest round. Once another has opened, its seating is the more recent, and stands."""
    state, round = change.state, plan.before.round
    if not (state.tray.open and state.calls.latest == round.number):
        return
    moves, since = moves_in(plan.command, round, state.players.seated), state.betting.moved_since_round
    if any(seat_after(since, seat) != seat for move in moves for seat in (move.seat, move.to)):
        # They have moved since, so everyone ends where they are now, by way of the round's true seats.
        back = [play_events.PlayerMoved(move.to, move.seat, round.number) for move in reversed(moves)]
        moves = [*reversed(since), *moves, *back, *since]
    for move in moves:
        change.emit(move)


def _withdraw(change: Change, plan: Plan, round: Round) -> None:
    """A round that has had any call keeps its number and is voided, so that the record shows it."""
    calls = change.state.calls.account(round)
    was_called = bool(round.payouts or round.booked or calls.entries)
    clear_chip_alerts(change, stood=False)
    change.emit(play_events.RoundWithdrawn(round.number, plan.before.round, keeps_number=was_called))
    if was_called:
        voided = replace(round, void=True, draws=(), corrected=True).worked_out(
            change.state.house.rules_of(round)
        )
        void = commands.VoidRound(reason=plan.command.reason).described(without=["preview"])
        change.emit(play_events.RoundCorrected(voided, void, round.wagers, approver=change.approver))
        settle(change, voided)
        _record_calls(
            change,
            replace(calls, round=voided).corrected(plan.paid, voided.seats, None).with_wagers_left_down(),
        )
    stand_again(change, round)


def _record_calls(change: Change, account: Account) -> None:
    if account.entries != change.state.calls.account(account.round).entries:
        change.emit(CallsCorrected(account.round.number, account.entries))


HANDLERS: Handlers = dict.fromkeys(commands.Correction.__subclasses__(), correct)
