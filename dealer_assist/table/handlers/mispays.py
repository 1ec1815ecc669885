"""Holds what the dealer has put beside a seat's wagers to what its calls pay."""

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
    state, seen = change.state, change.sightings
    round, payment = state.play.round, seen.payments.get(seat)
    if not (round and payment and payment.at_rest_since) or payment.compared or state.play.doubt:
        return
    is_for_these_calls = (payment.round, payment.payouts) == (round.number, round.payouts_of(seat))
    if is_for_these_calls and _has_amounts(round, seat):
        if payment.amount in _fair_amounts(state.calls.account(round), seat):
            _agree(change, round, seat, payment)
        elif payment.amount and not _is_explained(change, round, seat, payment):
            may_go_on = payment.ours and payment.amount - (payment.earlier or ZERO) < _pays(payment.payouts)
            if may_go_on and change.now - payment.at_rest_since < NEXT_PUSH:
                return
            _raise(change, round, seat, payment.amount)
    payments = seen.payments | {seat: replace(payment, compared=True)}
    change.sightings = replace(change.sightings, payments=payments)


def _raise(change: Change, round: Round, seat: int, paid: Money) -> None:
    alert = ChipsAlertRaised(round.number, seat, "mispay", "paid", paid, _due(round, seat, paid), round.deals)
    record(change, (seat, "mispay"), None if alert == change.state.chip_alerts.at(seat, "mispay") else alert)


def _agree(change: Change, round: Round, seat: int, payment: Payment) -> None:
    written = change.state.chip_alerts.at(seat, "mispay")
    record(
        change, (seat, "mispay"), written and written.cleared(stood=not _puts_right(written, round, payment))
    )


def restate_mispay(change: Change, round: Round, seat: int) -> None:
    """After a correction, which may show that the dealer was right and the screen wrong."""
    if alert := change.state.chip_alerts.at(seat, "mispay"):
        if not _has_amounts(round, seat) or alert.seen in _owed_amounts(round, seat):
            change.emit(alert.cleared(stood=False))
        elif (due := _due(round, seat, alert.seen)) != alert.due:
            change.emit(replace(alert, due=due, deals=round.deals))


def _puts_right(alert: ChipsAlertRaised, round: Round, payment: Payment) -> bool:
    """Chips that vanish may be in the player's pocket, and a war's payment says nothing of the tie's."""
    return bool(payment.amount) and (alert.deals == round.deals or payment.amount == _pays(payment.payouts))


def _is_explained(change: Change, round: Round, seat: int, payment: Payment) -> bool:
    if payment.earlier in (None, payment.amount):
        return True
    earlier_rounds = (
        each for each in change.state.calls.accounts.values() if each.round.number != round.number
    )
    if any(_left_to_give(account, seat) > ZERO for account in earlier_rounds):
        return True
    if not payment.ours:
        return False
    # The dealer pays a carried amount by the felt, and players pick up their winnings a few chips at a time.
    wager = round.staked[seat]
    is_guess = any(wager.is_carried(payout.wager) and payout.action != "take" for payout in payment.payouts)
    on_top = payment.amount - (payment.earlier or ZERO) in _owed_amounts(round, seat)
    return is_guess or on_top or payment.amount < payment.most


def _has_amounts(round: Round, seat: int) -> bool:
    return any(payout.stake for payout in round.payouts_of(seat))


def _pays(payouts: Iterable[Payout]) -> Money:
    return total(payout.net for payout in payouts if payout.action == "pay")


def _payments(round: Round, seat: int) -> list[tuple[Payout, ...]]:
    """A Tie Wager is paid before the next war, and its winnings may or may not still lie there afterwards."""
    every = round.payouts_of(seat)
    wars = len(round.cards_of(seat)) - 1
    paid_earlier = ("tie", "war_tie")[: max(wars, round.outcomes.get(seat) == "surrender")]
    later = tuple(payout for payout in every if payout.wager not in paid_earlier)
    return [later, every] if later else [every]


def _due(round: Round, seat: int, seen: Money) -> Money:
    return min(map(_pays, _payments(round, seat)), key=lambda due: abs(due - seen))


def _owed_amounts(round: Round, seat: int) -> set[Money]:
    """The dealer's own winnings may go straight to the box, and a surrender's half may be cut out anew."""
    amounts = set()
    for payouts in _payments(round, seat):
        players = [payout for payout in payouts if not payout.for_dealer]
        refund = total(payout.stake + payout.net for payout in players if payout.action == "surrender")
        amounts |= {_pays(payouts), _pays(players), _pays(players) + refund}
    return amounts


def _fair_amounts(account: Account, seat: int) -> set[Money]:
    amounts = _owed_amounts(account.round, seat)
    if account.round.corrected and (left := _left_to_give(account, seat)) > ZERO:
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
