"""Compares what the dealer has put beside a seat's wagers with what its calls pay."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

from dealer_assist.game.money import ZERO, Money, total
from dealer_assist.game.payouts import Payout
from dealer_assist.table.handlers.seen_entries import record
from dealer_assist.table.model.calls import Account
from dealer_assist.table.model.change import Change
from dealer_assist.table.model.chip_alerts import ChipsAlertRaised
from dealer_assist.table.model.round import Round
from dealer_assist.table.model.sightings import Payment

NEXT_PUSH = timedelta(seconds=1)
"""A dealer pays in two or three pushes, so our cameras see short payments that are only unfinished."""


def check_payment(change: Change, seat: int) -> None:
    """Each amount is compared once, as soon as the calls are on the screen."""
    state = change.state
    round, payment = state.play.round, change.sightings.payments.get(seat)
    if not (round and payment and (at_rest := payment.at_rest_since)) or payment.compared or state.play.doubt:
        return
    is_for_these_calls = (payment.round, payment.payouts) == (round.number, round.payouts_of(seat))
    if is_for_these_calls and _has_amounts(round, seat):
        if payment.amount in _fair_amounts(change, round, seat):
            _agree(change, round, seat, payment)
            if payment.amount and round.is_in_play(seat):
                payment = replace(payment, tie_was_paid=True)
        elif payment.amount and not _is_explained(change, round, seat, payment):
            may_go_on = payment.ours and payment.amount - (payment.earlier or ZERO) < _pays(payment.payouts)
            if may_go_on and change.now - at_rest < NEXT_PUSH:
                return
            _raise(change, round, seat, payment)
    payments = change.sightings.payments | {seat: replace(payment, compared=True)}
    change.sightings = replace(change.sightings, payments=payments)


def is_paid_in_full(change: Change, seat: int, in_sight: Money) -> bool:
    """A chip that is out of sight could make up a short payment, but could not put too large a one right."""
    round = change.state.play.round
    if not (round and _has_amounts(round, seat)):
        return False
    fair = _fair_amounts(change, round, seat)
    return in_sight in fair or in_sight > max(fair)


def _raise(change: Change, round: Round, seat: int, payment: Payment) -> None:
    written, due = change.state.chip_alerts.at(seat, "mispay"), _due(change, round, seat, payment.amount)
    if written and not _includes(written, round, payment, due):
        change.emit(written.cleared(stood=True))
    alert = ChipsAlertRaised(round.number, seat, "mispay", "paid", payment.amount, due, round.deals)
    record(change, (seat, "mispay"), None if alert == written else alert)


def _agree(change: Change, round: Round, seat: int, payment: Payment) -> None:
    """Chips that vanish may be in the player's pocket, so an empty spot puts nothing right."""
    written = change.state.chip_alerts.at(seat, "mispay")
    put_right = written and payment.amount and _includes(written, round, payment, payment.amount)
    record(change, (seat, "mispay"), written and written.cleared(stood=not put_right))


def _includes(alert: ChipsAlertRaised, round: Round, payment: Payment, due: Money) -> bool:
    """Whether `due` covers the calls of that alert. A payment for the war alone says nothing of the tie's."""
    return alert.deals == round.deals or due == _pays(payment.payouts)


def restate_mispay(change: Change, round: Round, seat: int) -> None:
    """After a correction, which may show that the dealer was right and the screen wrong."""
    if alert := change.state.chip_alerts.at(seat, "mispay"):
        if not _has_amounts(round, seat) or alert.seen in _owed_amounts(change, round, seat):
            change.emit(alert.cleared(stood=False))
        elif (due := _due(change, round, seat, alert.seen)) != alert.due:
            change.emit(replace(alert, due=due, deals=round.deals))


def _is_explained(change: Change, round: Round, seat: int, payment: Payment) -> bool:
    """It is not what the calls pay, but it may be no payment of them."""
    if payment.earlier in (None, payment.amount):
        return True
    earlier = (each for each in change.state.calls.accounts.values() if each.round.number != round.number)
    differences = [left for account in earlier if (left := _left_to_give(account, seat)) > ZERO]
    fair = {ZERO, *_fair_amounts(change, round, seat)}
    if any(payment.amount - given in fair for given in (*differences, total(differences))):
        return True
    if not payment.ours:
        return False
    # The dealer pays a carried amount by the felt, and players pick up their winnings a few chips at a time.
    wager = round.staked[seat]
    is_guess = any(wager.is_carried(payout.wager) and payout.action != "take" for payout in payment.payouts)
    on_top = payment.amount - (payment.earlier or ZERO) in _owed_amounts(change, round, seat)
    return is_guess or on_top or payment.amount < payment.largest


def _has_amounts(round: Round, seat: int) -> bool:
    return any(payout.stake for payout in round.payouts_of(seat))


def _pays(payouts: Iterable[Payout]) -> Money:
    return total(payout.net for payout in payouts if payout.action == "pay")


def _paid_together(change: Change, round: Round, seat: int) -> list[tuple[Payout, ...]]:
    """A Tie Wager is paid before the next war. Its winnings may lie there still, unless seen to go."""
    every, payment = round.payouts_of(seat), change.sightings.payments.get(seat)
    wars = len(round.cards_of(seat)) - 1
    paid_earlier = ("tie", "war_tie")[: max(wars, round.outcomes.get(seat) == "surrender")]
    later = tuple(payout for payout in every if payout.wager not in paid_earlier)
    if not (later and paid_earlier):
        return [every]
    if payment and payment.round == round.number and payment.tie_was_paid and payment.earlier == ZERO:
        return [later, tuple(payout for payout in every if payout.wager != "tie")]
    return [later, every]


def _due(change: Change, round: Round, seat: int, seen: Money) -> Money:
    return min(map(_pays, _paid_together(change, round, seat)), key=lambda due: abs(due - seen))


def _owed_amounts(change: Change, round: Round, seat: int) -> set[Money]:
    """The dealer's own winnings may go straight to the box, and a surrender's half may be cut out anew."""
    amounts = set()
    for payouts in _paid_together(change, round, seat):
        players = [payout for payout in payouts if not payout.for_dealer]
        refund = total(payout.stake + payout.net for payout in players if payout.action == "surrender")
        amounts |= {_pays(payouts), _pays(players), _pays(players) + refund}
    return amounts


def _fair_amounts(change: Change, round: Round, seat: int) -> set[Money]:
    amounts = _owed_amounts(change, round, seat)
    if round.corrected and (left := _left_to_give(change.state.calls.account(round), seat)) > ZERO:
        amounts.add(left)
    return amounts


def _left_to_give(account: Account, seat: int) -> Money:
    """After a correction: the difference, and any payment that has not been made."""
    owed, done = (
        [payout for payout in each.values() if payout.seat == seat] for each in (account.owed, account.done)
    )
    again = total(payout.net for payout in owed if payout.key in account.done)
    unpaid = _pays(payout for payout in owed if payout.key not in account.done)
    return again - total(payout.net for payout in done) + unpaid
