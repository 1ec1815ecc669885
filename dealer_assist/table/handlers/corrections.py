"""Corrections and voids. Each is rehearsed blind first, which gives its preview and who must approve."""

from dataclasses import replace
from typing import Any, NamedTuple

from dealer_assist.game.layout import DISCARD, Place
from dealer_assist.game.payouts import Payout
from dealer_assist.table.api import commands
from dealer_assist.table.api.commands import Refusal
from dealer_assist.table.handlers.approval import approval, is_informal
from dealer_assist.table.handlers.fixes import (
    CARD_FIXES,
    SEAT_FIXES,
    Line,
    SeatFix,
    change_card,
    moves_no_card,
    skip_seat_late,
)
from dealer_assist.table.handlers.flow import (
    burn_between_rounds,
    carry_on,
    clear_doubt,
    doubt,
    handed_back,
    place,
    play_round,
    result_of,
    settle,
)
from dealer_assist.table.handlers.late_changes import only_lowers_a_guess
from dealer_assist.table.handlers.needs_floor import (
    EARLIER_ROUND,
    RESULT_SHOWN,
    why_floor_for_decision,
    why_floor_for_layout,
    why_floor_to_reprice,
)
from dealer_assist.table.handlers.shoe import cover_card_came_out
from dealer_assist.table.handlers.wagers import follow_corrected_wager, stand_again
from dealer_assist.table.model import play_events
from dealer_assist.table.model.change import Change, Handlers
from dealer_assist.table.model.play import taken_back
from dealer_assist.table.model.round import Round


class Mended(NamedTuple):
    round: int | None
    needs_floor: str | None
    withdrew: int | None = None
    dealer: str | None = None


def correct(change: Change, fix: commands.Correction) -> None:
    _, rehearsed = rehearse(change, fix)
    if rehearsed.needs_floor or change.approver:
        approval(change, rehearsed.needs_floor or "", dealer=rehearsed.dealer)
    if rehearsed.needs_floor and not fix.reason:
        raise Refusal(f"{rehearsed.needs_floor} Give a reason.")
    _mend(change, fix)
    if _burns_put_back(change):
        doubt(change, "burn_put_back")
    if isinstance(fix, commands.RemoveCard) and fix.cover_card:
        cover_card_came_out(change)
    carry_on(change)


def rehearse(change: Change, fix: commands.Correction) -> tuple[Change, Mended]:
    """The correction made on a copy that cannot open the vault, so that hidden cards stay face down."""
    if fix.cards_drawn not in (None, change.state.shoe.drawn):
        raise Refusal("A card has been drawn since that was checked. Look at it again.")
    rehearsal = replace(change, before=change.state, blind=True)
    mended = _mend(rehearsal, fix)
    if not mended.needs_floor and _burns_put_back(rehearsal):
        mended = mended._replace(needs_floor="It puts a burned card back in line.")
    return rehearsal, mended._replace(needs_floor=None) if is_informal(change.state) else mended


def _burns_put_back(change: Change) -> bool:
    """Whether a hidden card that had been burned is now held, and so about to be dealt."""
    before = change.before.play
    burned = {
        draw.id for draw in (*before.burned, *(before.round.draws if before.round else ())) if draw.seal
    }
    return any(draw.id in burned for draw in change.state.play.held)


def find_round(change: Change, number: int | None) -> Round:
    latest = change.state.play.round
    if latest and number in (None, latest.number):
        return latest
    if number and (round := change.records.round(number)):
        # It may have been settled under a doubt, but no later round opens until that is cleared.
        return replace(round, shown=True)
    raise Refusal(f"There is no round {number}." if number else "No round has been dealt yet.")


def _mend(change: Change, fix: commands.Correction) -> Mended:
    if _is_between_rounds(change, fix):
        return _mend_held(change, fix)
    old = find_round(change, fix.round)
    if old.void:
        raise Refusal(f"Round {old.number} is void.")
    return _mend_round(change, old, fix)._replace(dealer=old.dealer)


def _mend_round(change: Change, old: Round, fix: commands.Correction) -> Mended:
    if isinstance(fix, commands.VoidRound):
        return _void(change, old, fix)
    rules, can_move_cards = change.state.house.rules_of(old), _can_lay_out_again(change, old)
    overtaken = _is_just_overtaken(change, old)
    if overtaken and isinstance(fix, commands.ChangeCard) and moves_no_card(rules, old, fix):
        # Whatever followed had the right cards, so there is no cause to take it back.
        return _reprice(change, old, replace(old, draws=change_card(change, old.draws, fix).line), fix)
    if isinstance(fix, commands.SkipSeat) and fix.seat in old.wagers and not can_move_cards:
        new = skip_seat_late(old, fix.seat)
    else:
        new = SEAT_FIXES[type(fix)](change, old, fix) if type(fix) in SEAT_FIXES else old
    same_cards = new.wagers.keys() == old.wagers.keys() and new.layout(rules) == old.layout(rules)
    if isinstance(fix, SeatFix) and same_cards:
        return _reprice(change, old, new, fix)
    return _lay_out_again(change, old, new, fix)


def _is_between_rounds(change: Change, fix: commands.Correction) -> bool:
    """Whether the fix is to a card drawn since the last round, which no round has yet."""
    play = change.state.play
    since = {draw.id for draw in (*play.burned, *play.held)}
    match fix:
        case commands.InsertCard(before=draw):
            return not play.open_round and (draw in since or (draw is None and fix.round is None))
        case (
            commands.RemoveCard(draw=draw) | commands.DiscardCard(draw=draw) | commands.ChangeCard(draw=draw)
        ):
            return not play.open_round and draw in since
    return False


def _mend_held(change: Change, fix: commands.Correction) -> Mended:
    play = change.state.play
    line, needs_floor = CARD_FIXES[type(fix)](change, (*play.burned, *play.held), fix)
    clear_doubt(change)
    # The burns are laid out again with the rest, since the fix may have moved another card into their turn.
    shoe, burn = change.state.shoe, Place("burn")
    again = {draw.id for draw in play.burned if draw.place == burn and shoe.in_play}
    held = tuple(taken_back(draw) for draw in line if draw.place is None or draw.id in again)
    change.emit(
        play_events.HeldCardsCorrected(held, shoe.burns_due + len(again), _described(fix), change.approver)
    )
    burn_between_rounds(change)
    return Mended(None, needs_floor)


def _reprice(change: Change, old: Round, new: Round, fix: SeatFix | commands.ChangeCard) -> Mended:
    """Every card stays where it is, and only money moves. This is all that an older round allows."""
    rules = change.state.house.rules_of(old)
    outcomes, settled = result_of(rules, new, new.layout(rules))
    needs_floor: str | None
    if old is not change.state.play.round:
        needs_floor, paid = EARLIER_ROUND, old.payouts
    elif isinstance(fix, commands.ChangeCard):
        needs_floor, paid = RESULT_SHOWN, old.told()
    elif needs_floor := why_floor_to_reprice(change.state, old, new, fix):
        # By the time the floor has come, the other seats have been settled.
        paid = old.told()
    elif _replaces_a_guess(change, old, new, fix):
        # A guess was never an order, so the right call takes its place and there is no difference to make up.
        paid = _restated(old, settled)
    else:
        paid = old.told([fix.seat])
    new = replace(new, outcomes=outcomes, payouts=settled, paid=paid, shown=True)
    new = _record(change, old, replace(new, decisions=new.decisions_left_by(outcomes)), fix)
    if not new.open:
        settle(change, new)
    return Mended(old.number, needs_floor)


def _replaces_a_guess(change: Change, old: Round, new: Round, fix: commands.Correction) -> bool:
    if change.approver or not isinstance(fix, commands.CorrectWager):
        return False
    return fix.seat in old.wagers and fix.seat in new.wagers and only_lowers_a_guess(old, new, fix.seat)


def _restated(old: Round, settled: tuple[Payout, ...]) -> tuple[Payout, ...]:
    now = {payout.key: payout for payout in settled}
    restated = (now.get(payout.key) if payout in old.payouts else payout for payout in old.paid)
    return tuple(filter(None, restated))


def _lay_out_again(change: Change, old: Round, new: Round, fix: commands.Correction) -> Mended:
    withdrew = _withdraw_for(change, old, fix)
    spares = (draw for draw in change.state.play.burned if draw.ruling == "spare")
    line: Line = (*old.draws, *spares, *change.state.play.held)
    needs_floor = why_floor_for_decision(old, fix)
    if type(fix) in CARD_FIXES:
        line, needs_floor = CARD_FIXES[type(fix)](change, line, fix)

    unpaid = fix.seat if isinstance(fix, SeatFix) and _replaces_a_guess(change, old, new, fix) else None
    told = old.told([seat for seat in old.seats_concerned if seat != unpaid])
    new = replace(new, draws=(), deals=0, outcomes={}, payouts=(), paid=told, shown=False, settled_at=None)
    _record(change, old, new, fix, held=tuple(map(taken_back, line)))
    play_round(change, mending=True)

    laid = change.state.play.round
    assert laid
    if withdrew:
        needs_floor = f"It takes back round {withdrew}."
    else:
        needs_floor = why_floor_for_layout(change.state, old, laid, fix) or needs_floor
    return Mended(old.number, needs_floor, withdrew)


def _can_lay_out_again(change: Change, old: Round) -> bool:
    state, latest = change.state, change.state.play.round
    assert latest
    follows_by_itself = latest.follows == old.number and latest.opened_by == "cards" and not latest.void
    return state.tray.open and old.shoe == state.shoe.number and (latest is old or follows_by_itself)


def _is_just_overtaken(change: Change, old: Round) -> bool:
    """By the next round, the next shoe or the closer."""
    latest = change.state.play.round
    assert latest
    return not _can_lay_out_again(change, old) if latest is old else latest.follows == old.number


def _withdraw_for(change: Change, old: Round, fix: commands.Correction) -> int | None:
    """Makes `old` the latest round, by taking back the cards of one that opened by itself after it."""
    latest = change.state.play.round
    assert latest
    if not _can_lay_out_again(change, old):
        raise Refusal(
            f"Round {old.number}'s cards can no longer be laid out again: only its amounts can change."
        )
    if latest is old:
        return None
    # Once the dealer has been told anything of it, it must be voided in the open, under its own number.
    was_called = bool(latest.payouts or latest.paid or latest.booked)
    change.emit(play_events.RoundWithdrawn(latest.number, old, keeps_number=was_called))
    if was_called:
        voided, void = replace(_voided(change, latest), draws=()), commands.VoidRound(reason=fix.reason)
        change.emit(
            play_events.RoundCorrected(voided, _described(void), latest.wagers, approver=change.approver)
        )
        settle(change, voided)
    stand_again(change, latest)
    return latest.number


def _void(change: Change, old: Round, fix: commands.VoidRound) -> Mended:
    voided = _voided(change, old)
    _record(change, old, voided, fix)
    if old.open:
        for draw in change.state.play.held:
            place(change, draw, DISCARD, old.number)
    settle(change, find_round(change, old.number) if old.open else voided)
    return Mended(old.number, "It voids a round.")


def _voided(change: Change, round: Round) -> Round:
    returns: list[Payout] = []
    no_choice = round.deals > 1 or not change.state.house.rules_of(round).asks_tied_seats
    for seat, wager in sorted((round.wagers | round.skipped).items()):
        decision = round.decisions.get(seat)
        wars = len(round.cards_of(seat)) - 1
        if round.outcomes.get(seat) == "tie" and not wager.tie_alone and (decision or no_choice):
            wars = round.deals
        returns += handed_back(seat, wager, decision, 0 if seat in round.skipped else max(wars, 0))
    paid = round.told()
    return replace(round, void=True, outcomes={}, payouts=tuple(returns), paid=paid, shown=True)


def _record(
    change: Change, old: Round, new: Round, fix: commands.Correction, held: Line | None = None
) -> Round:
    clear_doubt(change)
    new = replace(new, corrected=True, agreed={} if change.approver else new.agreed)
    change.emit(play_events.RoundCorrected(new, _described(fix), old.wagers, held, change.approver))
    if isinstance(fix, commands.CorrectWager):
        follow_corrected_wager(change, old, new, fix.seat)
    return new


def _described(fix: commands.Correction) -> dict[str, Any]:
    # An inserted card may be a burn, so its value is left to the vault.
    return fix.described(without=["preview", "card"] if isinstance(fix, commands.InsertCard) else ["preview"])


HANDLERS: Handlers = dict.fromkeys((*SEAT_FIXES, *CARD_FIXES, commands.VoidRound), correct)
