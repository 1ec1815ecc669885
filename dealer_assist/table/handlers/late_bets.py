"""Chips that change while their wager is in play. The wager stands, and the seat gets a `late_bet`."""

from collections.abc import Collection
from dataclasses import replace

from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.payouts import surrender_refund
from dealer_assist.game.wagers import Wager
from dealer_assist.table.api.signals import SpotKind
from dealer_assist.table.handlers.seen_entries import record
from dealer_assist.table.model.change import Change
from dealer_assist.table.model.chip_alerts import ChipsAlertRaised
from dealer_assist.table.model.round import Round
from dealer_assist.table.model.sightings import Spot


def check_spots(change: Change, round: Round, seat: int) -> None:
    """`round` is the open one, or one as it opened, which its first cards may already have finished."""
    wager = round.wagers.get(seat)
    if _may_have_been_settled(change, round, seat) or (wager and not (wager.initial or wager.tie)):
        return
    for kind in ("initial", "tie", "war"):
        spot = change.sightings.spot(seat, kind, round.number)
        seen = _counted(change, round, spot) if spot else None
        if spot and seen is not None and _is_late(change, round, seat, kind, spot, seen):
            due = _due(round, seat, kind, round.deals)
            _raise(change, ChipsAlertRaised(round.number, seat, "late_bet", kind, seen, due, round.deals))
            return


def restate_late_bet(change: Change, round: Round, seat: int) -> None:
    """After a correction. The chips did change late, so the alert stays even if the wager now agrees."""
    if alert := change.state.chip_alerts.at(seat, "late_bet"):
        restated = replace(alert, due=_due(round, seat, alert.spot, alert.deals))
        if restated != alert:
            change.emit(restated)


def _may_have_been_settled(change: Change, round: Round, seat: int) -> bool:
    """A seat can have its result while others are at war, and a correction can put it back in play."""
    if round.deals and not round.is_in_play(seat):
        return True
    done = change.state.calls.account(round).done
    is_untouched_tie = round.outcomes.get(seat) == "tie" and (seat, "initial", False) not in done
    return round.booked is not None or (round.seen.deals_out > 0 and not is_untouched_tie)


def _counted(change: Change, round: Round, spot: Spot) -> Money | None:
    """The amount on the spot, if it is sure.

    Chips that change after a first card are judged only when the second opens the round. The spot may be
    hidden by then, so another sensor's last count is used.
    """
    if spot.reading.ours or spot.changed.last_round >= round.number or spot.sure is not None:
        return spot.sure
    known = spot.known
    return known if isinstance(known, Money) and _changed_after_the_first_card(change, round, spot) else None


def _raise(change: Change, alert: ChipsAlertRaised) -> None:
    raised = change.state.chip_alerts.at(alert.seat, "late_bet")
    is_new = raised is None or (raised.spot, raised.seen) != (alert.spot, alert.seen)
    record(change, (alert.seat, alert.code), alert if is_new else None)


def _due(round: Round, seat: int, kind: SpotKind, deals: int) -> Money:
    wager, decision = round.wagers.get(seat, Wager()), round.decisions.get(seat)
    if kind == "tie":
        return (decision.tie if decision else ZERO) if deals else wager.tie
    return wager.initial * deals if kind == "war" else wager.initial


def _is_late(change: Change, round: Round, seat: int, kind: SpotKind, spot: Spot, seen: Money) -> bool:
    state, wager = change.state, round.wagers.get(seat)
    fair = _fair_amounts(change, round, seat, kind)
    if fair is None or seen in fair:
        return False
    if not seen and (state.play.doubt or (state.layout and state.layout.unread)):
        # The dealer knows the result, though the table does not, and may have collected.
        return False
    on_the_war = kind == "war" or (kind == "tie" and round.deals > 0)
    if spot.reading.ours and wager and wager.is_carried(kind) and not (on_the_war and kind == "tie"):
        # Our cameras could not read it in time, so this may be what has lain there all along.
        return False
    # What the dealer has keyed, even if unfinished, overrules the sensor for as long as that says the same.
    if on_the_war:
        return spot.changed.deals_begun > 1 or (kind == "tie" and _is_left_out(change, round, seat, spot))
    if wager and (wager.tie_origin if kind == "tie" else wager.initial_origin) == "seen":
        return True
    return _changed_after_the_first_card(change, round, spot)


def _is_left_out(change: Change, round: Round, seat: int, tie: Spot) -> bool:
    """A Tie Wager was put down after the tie, and the table could not take it."""
    offered = change.state.house.rules_of(round).offers_war_tie
    return tie.changed.deals_out > 0 and (seat in change.sightings.at_war or not offered)


def _changed_after_the_first_card(change: Change, round: Round, spot: Spot) -> bool:
    latest = change.round(None)
    dealt = (draw.id for draw in (*latest.draws, *change.state.play.held) if draw.ruling != "discard")
    first = next(dealt, None)
    return spot.changed.last_round >= round.number or (first is not None and spot.changed.last_draw >= first)


def _fair_amounts(change: Change, round: Round, seat: int, kind: SpotKind) -> Collection[Money] | None:
    """What may honestly lie on the spot just now, or None if anything may."""
    rules, wager = change.state.house.rules_of(round), round.wagers.get(seat, Wager())
    stacks = {wager.initial, wager.initial + wager.for_dealer}
    war_has_begun = round.deals > 0 and change.state.deals_begun > 1
    if kind == "initial":
        # The dealer takes half before keying a surrender, and the player picks up the rest.
        may_surrender = round.deals == 1 and rules.surrender and seat not in round.decisions
        return stacks | {surrender_refund(rules, wager.initial), ZERO} if may_surrender else stacks
    if kind == "war":
        wars = range(1, round.deals + 1)
        return {stack * times for stack in stacks for times in wars} if war_has_begun else None
    if not rules.tie_odds or round.deals > 1 or (round.deals and rules.offers_war_tie and not war_has_begun):
        return None
    due = _due(round, seat, kind, round.deals)
    return {due} if due or not round.deals else {ZERO, wager.tie, wager.tie * (rules.tie_odds + 1)}
