"""Going to war by putting the chips down. A surrender is always keyed, since an empty spot proves nothing."""

from dataclasses import replace

from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.wagers import Decision, Wager
from dealer_assist.table.handlers.dealing import after_decisions
from dealer_assist.table.handlers.seen_entries import record, write_what_is_shown
from dealer_assist.table.model.change import Change
from dealer_assist.table.model.play_events import SeatDecided
from dealer_assist.table.model.round import Round
from dealer_assist.table.model.sightings import Spot


def follow_war(change: Change, seat: int) -> None:
    state, seen, round = change.state, change.sightings, change.state.play.open_round
    # Deciding turns held cards over, and in a doubt they may not be this war's.
    if not (round and round.deals == 1 and (layout := state.layout)) or (
        state.play.doubt and state.play.held
    ):
        return
    subject, has_begun = (seat, SeatDecided.kind), state.deals_begun > 1
    if seat in layout.deciding and _war_wager_is_down(change, round, seat):
        # Once the war's cards are out, a Tie Wager on them is a late change.
        decision = Decision("war", ZERO if has_begun else _war_tie(change, round, seat, ZERO))
        change.sightings = replace(seen, at_war=seen.at_war | {seat: decision})
        write_what_is_shown(change)
        change.emit(SeatDecided(round.number, seat, decision, sensed=True))
        after_decisions(change)
    elif seat in seen.at_war and seat in round.decisions and not has_begun:
        decision = Decision("war", _war_tie(change, round, seat, seen.at_war[seat].tie))
        change.sightings = replace(seen, at_war=seen.at_war | {seat: decision})
        is_new = decision != round.decisions.get(seat)
        record(change, subject, SeatDecided(round.number, seat, decision, sensed=True) if is_new else None)


def _war_wager_is_down(change: Change, round: Round, seat: int) -> bool:
    war, initial = (change.sightings.spot(seat, kind, round.number) for kind in ("war", "initial"))
    if not (war and war.reading.lies and war.heard.deals_out):
        return False
    if war.reading.ours and war.before != ZERO and not war.changed.deals_out:
        # These chips lay there before the tie, so they are no answer to it.
        return False
    wager = round.wagers[seat]
    if war.sure is None or not wager.initial or war.sure in (wager.initial, wager.initial + wager.for_dealer):
        return True
    # A carried amount may be wrong, and a War Wager matches what really lies there.
    return wager.is_carried("initial") and (
        war.reading.ours or (initial is not None and initial.known == war.sure)
    )


def _war_tie(change: Change, round: Round, seat: int, so_far: Money) -> Money:
    rules, tie = change.state.house.rules_of(round), change.sightings.spot(seat, "tie", round.number)
    if not (tie and rules.offers_war_tie) or round.seats_only:
        return ZERO
    if tie.sure is None:
        return so_far if tie.known else ZERO
    return tie.sure if _is_newly_placed(tie, tie.sure, round.wagers[seat], rules.tie_odds) else ZERO


def _is_newly_placed(tie: Spot, amount: Money, wager: Wager, odds: int) -> bool:
    """The first Tie Wager has won, and may lie on its spot for a while yet, alone or under its winnings."""
    if not tie.changed.deals_out:
        return False
    if not wager.tie or tie.before == ZERO:
        return True
    may_be_the_first = wager.is_carried("tie") and not isinstance(tie.before, Money)
    return not may_be_the_first and amount not in (wager.tie, wager.tie * (odds + 1))
