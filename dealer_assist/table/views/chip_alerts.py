"""Late bets and mispays, in the dealer's words."""

from collections.abc import Iterator
from dataclasses import replace

from dealer_assist.game.notation import Notation
from dealer_assist.game.wagers import Wager
from dealer_assist.table.api.view import Alert, ChipsAlert, RoundView
from dealer_assist.table.model.chip_alerts import ChipsAlertRaised
from dealer_assist.table.model.state import State

_WAGERS = {"initial": "wager", "tie": "Tie Wager", "war": "War Wager"}


def of_the_chips(state: State) -> Iterator[Alert]:
    for alert in _shown(state):
        assert state.play.round
        if alert.code == "mispay":
            text = _of_a_mispay(alert, state.house.notation)
        else:
            text = _of_a_late_bet(alert, state.play.round.wagers.get(alert.seat), state.house.notation)
        yield Alert(alert.code, text, seat=alert.seat)


def with_chip_alerts(round: RoundView, state: State) -> RoundView:
    if not state.chip_alerts.raised:
        return round
    at = {
        each.seat: ChipsAlert(each.code, each.spot, each.seen, each.due) for each in reversed(_shown(state))
    }
    return replace(round, hands=tuple(replace(hand, chips_alert=at.get(hand.seat)) for hand in round.hands))


def _shown(state: State) -> list[ChipsAlertRaised]:
    """Mispays first. Each says what to pay, so it is withheld along with the calls."""
    alerts = (
        alert for alert in state.chip_alerts.raised if not (alert.code == "mispay" and state.play.doubt)
    )
    return sorted(alerts, key=lambda alert: alert.code != "mispay")


def _of_a_mispay(alert: ChipsAlertRaised, notation: Notation) -> str:
    seen, due, spoken = alert.seen, alert.due, notation.spoken
    remedy = f"take back {spoken(seen - due)}" if seen > due else f"add {spoken(due - seen)}"
    owed = spoken(due) if due else "nothing"
    return f"Seat {alert.seat} was paid {spoken(seen)}, and {owed} is due: {remedy}."


def _of_a_late_bet(alert: ChipsAlertRaised, wager: Wager | None, notation: Notation) -> str:
    whose = f"Seat {alert.seat}'s {_WAGERS[alert.spot]}"
    seen, due = (notation.spoken(amount) if amount else "nothing" for amount in (alert.seen, alert.due))
    if alert.seen == alert.due:
        return f"{whose} changed after the cards began, and has been corrected."
    if not alert.due:
        return f"{whose} of {seen} was put down after the cards began: no bet."
    if wager and wager.is_carried(alert.spot):
        return f"{whose} is {seen} on the felt and {due} on the screen: was it changed after the cards?"
    return f"{whose} changed to {seen} after the cards began: {due} stands."
