"""What becomes of each wager, as far as the cards and decisions so far settle it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from dealer_assist.game.layout import Comparison, Layout
from dealer_assist.game.money import ZERO, Money, total
from dealer_assist.game.rules import Rules
from dealer_assist.game.wagers import Decision, Wager

WagerKind = Literal["tie", "war_tie", "initial", "war"]
Action = Literal["pay", "take", "push", "surrender", "return"]
Outcome = Literal["win", "lose", "tie", "surrender", "war_win", "war_lose", "war_tie"]


@dataclass(frozen=True, slots=True)
class Payout:
    """One wager, settled. `net` is the gain of whoever it was placed for."""

    seat: int
    wager: WagerKind
    action: Action
    stake: Money
    net: Money
    odds: int = 0
    for_dealer: bool = False
    wars: int = 0
    """How many War Wagers this is for. In seats-only play the stake is zero, so it cannot tell."""

    @property
    def key(self) -> tuple[int, WagerKind, bool]:
        """Which stack of chips on the felt this is about."""
        return self.seat, self.wager, self.for_dealer


def payouts(
    rules: Rules, wagers: Mapping[int, Wager], decisions: Mapping[int, Decision], layout: Layout
) -> tuple[Payout, ...]:
    """By seat, and within a seat in the order that a dealer settles them: Tie Wagers first."""
    settled: list[Payout] = []
    for seat, wager in sorted(wagers.items()):
        results, decision = _results(layout, seat), decisions.get(seat)
        war_tie = decision.tie if decision else ZERO
        ties: tuple[tuple[WagerKind, Money], ...] = (("tie", wager.tie), ("war_tie", war_tie))
        for (kind, stake), result in zip(ties, results, strict=False):
            if stake:
                settled.append(_settle(seat, kind, stake, rules.tie_odds if result == "tie" else -1))
        if wager.tie_alone:
            if results:
                # A wager for the dealer rides on an Initial Wager, and this seat has none.
                settled += returned(seat, Wager(for_dealer=wager.for_dealer))
            continue
        end, wars = outcome(rules, layout, seat, decision), len(results) - 1
        settled += _initial_and_war(rules, seat, wager.initial, end, wars)
        if wager.for_dealer:
            tips = _initial_and_war(rules, seat, wager.for_dealer, end, wars)
            settled += (replace(payout, for_dealer=True) for payout in tips)
    return tuple(settled)


def outcome(rules: Rules, layout: Layout, seat: int, decision: Decision | None) -> Outcome | None:
    """How the seat stands. It is `tie` for as long as its war is undecided or under way."""
    results = _results(layout, seat)
    if not results:
        return None
    if len(results) == 1:
        gave_up = results[0] == "tie" and decision is not None and decision.choice == "surrender"
        return "surrender" if gave_up else results[0]
    if results[-1] == "tie":
        return "tie" if rules.second_tie == "war_again" else "war_tie"
    return "war_win" if results[-1] == "win" else "war_lose"


def surrender_refund(rules: Rules, stake: Money) -> Money:
    """Half the stake, rounded up to a multiple of the smallest chip that the house's chips can make."""
    return rules.chips.rounded_up(Money(-(-stake.cents // 2)), rules.smallest_chip, stake)


def returned(seat: int, wager: Wager, decision: Decision | None = None, wars: int = 0) -> list[Payout]:
    """Everything a seat has put down, handed back."""
    stakes: tuple[tuple[WagerKind, Money, bool], ...] = (
        ("tie", wager.tie, False),
        ("war_tie", decision.tie if decision else ZERO, False),
        ("initial", wager.initial, False),
        ("war", wager.initial * wars, False),
        ("initial", wager.for_dealer, True),
        ("war", wager.for_dealer * wars, True),
    )
    return [Payout(seat, kind, "return", stake, ZERO, for_dealer=tip) for kind, stake, tip in stakes if stake]


def net(settled: Iterable[Payout], seat: int, *, for_dealer: bool = False) -> Money:
    return total(payout.net for payout in settled if (payout.seat, payout.for_dealer) == (seat, for_dealer))


def _results(layout: Layout, seat: int) -> Sequence[Comparison]:
    return [deal[seat] for deal in layout.deals if seat in deal]


def _settle(seat: int, kind: WagerKind, stake: Money, times: int) -> Payout:
    action: Action = "pay" if times > 0 else "take" if times < 0 else "push"
    return Payout(seat, kind, action, stake, stake * times, odds=max(times, 0))


def _initial_and_war(
    rules: Rules, seat: int, stake: Money, end: Outcome | None, wars: int
) -> Iterator[Payout]:
    match end:
        case "win" | "lose":
            yield _settle(seat, "initial", stake, 1 if end == "win" else -1)
        case "surrender":
            yield Payout(seat, "initial", "surrender", stake, surrender_refund(rules, stake) - stake)
        case "war_lose":
            yield _settle(seat, "initial", stake, -1)
            yield replace(_settle(seat, "war", stake * wars, -1), wars=wars)
        case "war_win" | "war_tie":
            yield _settle(seat, "initial", stake, 0)
            odds = rules.second_tie_odds if end == "war_tie" else 1
            yield replace(_settle(seat, "war", stake * wars, odds), wars=wars)
