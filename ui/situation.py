"""Reads a view for what is going on at the table, and what the dealer should do next."""

from collections.abc import Sequence
from typing import get_args

from dealer_assist.game.wagers import Wager
from dealer_assist.table.api.view import (
    Alert,
    Call,
    CardView,
    ChipsAlert,
    ChipsCode,
    HandView,
    RoundView,
    View,
)
from dealer_assist.table.views.alerts import FOR_THE_FLOOR, TOO_LATE_FOR_THE_PIT
from ui.wording import (
    counted,
    place_name,
    seats_name,
)

_NEEDS = {
    "add_staff": "Add the dealers and the floor.",
    "sign_in": "No dealer is signed in. Show or key your badge.",
    "open_table": "The table is closed. The floor opens it with a count of the tray.",
    "register_cards": "No cards are registered. The floor must register them.",
}
AT_THE_SEAT: tuple[str, ...] = get_args(ChipsCode)
"""These come and go as chips move, so they take the strip from no question, task or other alert."""
_SHOWN_ELSEWHERE = ("camera_offline", "chip_cameras_offline", "limits_changing", *AT_THE_SEAT)
"""These are shown at a seat or in a corner, and not in the strip, since some last for hours."""
_AHEAD_OF_THE_PIT = ("unread_card", "decision_due")


def open_round(view: View) -> RoundView | None:
    return view.round if view.round and not (view.round.settled or view.round.void) else None


def has_alert(view: View, code: str) -> bool:
    return any(alert.code == code for alert in view.alerts)


def has_no_floor(view: View) -> bool:
    """A kitchen table: a practice game for points."""
    return view.practice and view.rules.points


def open_alerts(view: View) -> list[Alert]:
    return [alert for alert in view.alerts if alert.code not in _SHOWN_ELSEWHERE]


def pressing_alert(view: View) -> Alert | None:
    """The one for the strip. A question to the pit stands in for the alert that it is about."""
    alerts = [alert for alert in open_alerts(view) if alert.code not in FOR_THE_FLOOR]
    if pit := next((alert for alert in alerts if alert.remedy == "ask_pit"), None):
        asked = view.question.command["do"] if view.question else ""
        ahead = (a for a in alerts if a.code in _AHEAD_OF_THE_PIT or (a.blocking and a.remedy != asked))
        return next(ahead, pit)
    # With the PINs lost, nobody can sign in until that has been seen to.
    if alerts and not (alerts[0].code == "no_dealer" and has_alert(view, "pins_lost")):
        return alerts[0]
    if not alerts and (chips := _about_the_chips(view)):
        return chips
    # A PIN that someone else approved is news only to the pit.
    floors = (alert for alert in view.alerts if alert.code in FOR_THE_FLOOR and alert.code != "pin_set")
    return next(floors, None) if alerts or _is_idle(view) else None


def _about_the_chips(view: View) -> Alert | None:
    """Once the round is over, and the strip has no question of its own."""
    if open_round(view) or view.phase != "betting" or view.outstanding or doubtful_ties(view):
        return None
    offline = (alert for alert in view.alerts if alert.code == "chip_cameras_offline")
    return next(iter([*wrong_chips(view), *offline]), None)


def wrong_chips(view: View) -> list[Alert]:
    """Late bets and overpayments. A payment that is short may only be unfinished."""
    alerts = (alert for alert in view.alerts if alert.code in AT_THE_SEAT)
    return [alert for alert in alerts if alert.code != "mispay" or alert.seat not in short_payments(view)]


def short_payments(view: View) -> dict[int, ChipsAlert]:
    """By seat."""
    alerts = ((hand.seat, hand.chips_alert) for hand in (view.round.hands if view.round else ()))
    return {seat: alert for seat, alert in alerts if alert and is_short(alert)}


def is_short(alert: ChipsAlert) -> bool:
    return alert.code == "mispay" and alert.seen < alert.due


def _is_idle(view: View) -> bool:
    """No card or chip is waiting for the dealer, so the strip has nothing more pressing to say."""
    waiting = view.held or view.outstanding or _result(view)
    return view.phase in ("closed", "no_shoe", "betting") and not waiting


def hand_at(round_: RoundView | None, seat: int | None) -> HandView | None:
    return next((hand for hand in round_.hands if hand.seat == seat), None) if round_ else None


def has_amount(wager: Wager) -> bool:
    return bool(wager.initial or wager.tie or wager.for_dealer)


def wager_at(round_: RoundView | None, seat: int) -> Wager | None:
    """None for a seat that is empty, was skipped or has been taken out of the round."""
    hand = hand_at(round_, seat)
    return hand.wager if round_ and hand and (round_.void or hand.outcome != "returned") else None


def why_not_correctable(view: View, round_: RoundView | None) -> str | None:
    if round_ is None:
        return "No round has been dealt."
    if round_.currency != view.house.currency:
        return f"Round {round_.number} was played in {round_.currency}, so it cannot be corrected."
    return None


def has_differences(round_: RoundView) -> bool:
    return any(map(has_difference, round_.hands))


def has_difference(hand: HandView) -> bool:
    return bool(hand.difference or hand.difference_for_dealer or hand.overturned)


def has_other_rules(view: View, round_: RoundView | None) -> bool:
    """The view has only today's rules and chips. So for such a round the console offers everything, and
    leaves it to the preview to refuse what that round's rules did not allow.
    """
    return round_ is not None and round_.rules_version != view.rules_version


def is_undecided(hand: HandView) -> bool:
    return hand.may_decide and hand.decision is None


def is_guess(wager: Wager) -> bool:
    """Whether any of its amounts was carried over, and so whatever is worked out from them."""
    return any(wager.stake(kind) and wager.is_carried(kind) for kind in ("initial", "tie"))


def went_to_war(hand: HandView | None) -> bool:
    return bool(hand and hand.decision and hand.decision.choice == "war")


def just_surrendered(view: View) -> list[HandView]:
    """Seats whose surrender ended the round. Until the next card they can still go to war."""
    round_ = view.round
    if not round_ or open_round(view) or view.held or view.burned_cards:
        return []
    no_war = len(round_.dealer) == 1 and round_.draws[-1].face != "down"
    return [hand for hand in round_.hands if no_war and hand.outcome == "surrender" and hand.calls]


def too_late_for_the_pit(view: View) -> bool:
    return any(
        alert.code == "pit_asked" and alert.text.startswith(TOO_LATE_FOR_THE_PIT) for alert in view.alerts
    )


def awaiting_the_pit(view: View, round_: RoundView | None) -> set[int]:
    """The seats whose calls the dealer has reported as wrong, while the pit can still put them right."""
    question = view.question
    if not (question and round_) or question.command.get("round") != round_.number:
        return set()
    return set() if too_late_for_the_pit(view) else {effect.seat for effect in question.effects}


def unread_card(view: View) -> CardView | None:
    """The oldest face-up card with no value, which is the one that a keyed card fills in."""
    round_ = open_round(view)
    return next((draw for draw in round_.draws if draw.face == "unread"), None) if round_ else None


def in_settling_order(view: View, hands: Sequence[HandView]) -> list[HandView]:
    return sorted(hands, key=lambda hand: hand.seat, reverse=view.settle_from == "right")


def doubtful_ties(view: View) -> list[tuple[HandView, Call]]:
    """Winning Tie Wagers that nobody keyed for this round, so that they may not be on the felt at all."""
    return [
        (hand, call)
        for hand in in_settling_order(view, view.round.hands if view.round else ())
        for call in hand.calls
        if call.wager == "tie" and call.action == "pay" and call.carried
        if hand.seat not in awaiting_the_pit(view, view.round)
    ]


def next_colour(view: View) -> str | None:
    """Of the batch that goes in the shoe next. None where the cards are shuffled at the table."""
    return view.next_batch.colour if view.next_batch and view.rules.shuffle == "batches" else None


def next_shoe(view: View) -> str:
    colour = next_colour(view)
    return f"{colour.capitalize()} goes in next" if colour else "Shuffle the cards"


def headline(view: View) -> str:
    """What to do now, in one line. An earlier round's debt comes first, as the next round ends it."""
    if not (owing := view.outstanding):
        return _next_step(view)
    which = f"{len(owing)} earlier rounds still have" if owing[1:] else f"Round {owing[0].number} still has"
    return f"{which} something due. {_next_step(view)}"


def _next_step(view: View) -> str:
    if not view.staff:
        return "This table has no staff yet. A manager must be added first."
    if (view.needs or view.phase == "closed") and not open_round(view):
        return _NEEDS[view.needs or "open_table"]
    if draw := unread_card(view):
        return f"Key the unread card ({place_name(draw.place)}): rank, then suit."
    if ties := doubtful_ties(view):
        spoken = view.house.notation.spoken
        pays = (f"Seat {hand.seat}: {spoken(call.stake)} pays {spoken(call.amount)}." for hand, call in ties)
        return f"Tie Wager down? {' '.join(pays)}"
    if round_ := open_round(view):
        return _in_a_round(view, round_)
    if view.phase == "no_shoe":
        return f"{_result(view) or 'No cards are in the shoe.'} {next_shoe(view)}."
    if view.phase == "burn":
        return f"Burn {counted(view.burns_due, 'card')}."
    if not any(seat.wager for seat in view.seats):
        return f"{_result(view)} Touch a seat to put it in play.".strip()
    return _result(view) or "Deal when the wagers are down."


def _in_a_round(view: View, round_: RoundView) -> str:
    if round_.due is None:
        seats = [hand.seat for hand in round_.hands if is_undecided(hand)]
        question = "War or surrender?" if view.rules.surrender else "A Tie Wager on the war?"
        return f"Tie at {seats_name(seats)}. {question}"
    war = "War. " if round_.due.deal else ""
    if not round_.due.face_up and view.camera_deals:
        # The camera sees no burn, so they cannot be counted off.
        return f"{war}Burn {counted(round_.burns_due, 'card')}, and deal."
    if not round_.due.face_up:
        return f"{war}Burn {round_.burned + 1} of {round_.burned + round_.burns_due}."
    return f"{war}Next card to {f'seat {round_.due.seat}' if round_.due.seat else 'the dealer'}."


def _result(view: View) -> str:
    if not (round_ := view.round):
        return ""
    if round_.void:
        return f"Round {round_.number} is void."
    if round_.corrected and not round_.withheld and not any(hand.calls for hand in round_.hands):
        left = "Settle the differences, then touch Done." if has_differences(round_) else "Nothing is due."
        return f"Round {round_.number} is corrected. {left}"
    called = [hand for hand in round_.hands if hand.calls or hand.difference or round_.withheld]
    if not called:
        return ""
    first, *others = in_settling_order(view, called)
    return (
        f"Settle from your {view.settle_from}, seat {first.seat} first."
        if others
        else f"Settle seat {first.seat}."
    )
