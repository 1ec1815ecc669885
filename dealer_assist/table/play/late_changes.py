"""Amounts changed after the cards: how far the dealer may go alone."""

from dataclasses import replace

from dealer_assist.game.layout import Layout
from dealer_assist.game.money import Money, total
from dealer_assist.game.payouts import payouts
from dealer_assist.game.rules import Rules
from dealer_assist.game.wagers import Wager
from dealer_assist.table.play.round import Round
from dealer_assist.table.play.wagering import amounts


def without_guesses(agreed: Wager, wager: Wager) -> Wager:
    """`agreed`, with each carried amount that has since been lowered taken at its lower figure."""
    initial = min(agreed.initial, wager.initial) if agreed.initial_origin == "carried" else agreed.initial
    tie = min(agreed.tie, wager.tie) if agreed.tie_origin == "carried" else agreed.tie
    return replace(agreed, initial=initial, tie=tie)


def only_lowers_a_guess(old: Round, new: Round, seat: int) -> bool:
    before, after = old.agreed.get(seat, old.wagers[seat]), new.wagers[seat]
    return amounts(without_guesses(before, after)) == amounts(after) and all(
        now <= then for now, then in zip(amounts(after), amounts(old.wagers[seat]), strict=True)
    )


def late_change(rules: Rules, round: Round, layout: Layout, seat: int) -> Money:
    """The larger of how far the seat's stakes and its winnings have moved from what was agreed.

    So small steps add up, and a late Tie Wager on a tie counts for what it wins.
    """
    wager = round.wagers[seat]
    agreed = round.agreed.get(seat, wager)

    def won(staked: Wager) -> Money:
        return total(payout.net for payout in payouts(rules, {seat: staked}, round.decisions, layout))

    stakes = total(abs(now - then) for now, then in zip(amounts(wager), amounts(agreed), strict=True))
    return max(stakes, abs(won(wager) - won(agreed)))
