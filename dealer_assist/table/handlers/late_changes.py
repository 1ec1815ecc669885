"""Amounts changed after the cards: how far the dealer may go alone."""

from dataclasses import replace

from dealer_assist.game.layout import Layout
from dealer_assist.game.money import Money, total
from dealer_assist.game.payouts import payouts
from dealer_assist.game.rules import Rules
from dealer_assist.game.wagers import Wager
from dealer_assist.table.model.round import Round
from dealer_assist.table.model.wagers import amounts


def without_guesses(agreed: Wager, wager: Wager) -> Wager:
    """`agreed`, with each carried amount that has since been lowered taken at its lower figure."""
    initial = min(agreed.initial, wager.initial) if agreed.initial_origin == "carried" else agreed.initial
    tie = min(agreed.tie, wager.tie) if agreed.tie_origin == "carried" else agreed.tie
    return replace(agreed, initial=initial, tie=tie)


def only_lowers_a_guess(old: Round, new: Round, seat: int) -> bool:
    """Once a difference has been worked out from a guess, it has been treated as an amount like any other."""
    before, after = old.agreed.get(seat, old.wagers[seat]), new.wagers[seat]
    was = old.wagers[seat]
    lowered = {
        "initial": after.initial < was.initial,
        "war": after.initial < was.initial,
        "tie": after.tie < was.tie,
    }
    if any(lowered.get(each.wager) and each not in old.payouts for each in old.paid if each.seat == seat):
        return False
    return amounts(without_guesses(before, after)) == amounts(after) and all(
        now <= then for now, then in zip(amounts(after), amounts(was), strict=True)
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
