"""Rounds added up: what was wagered, what the house won, and what the odds say that it should have."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import lru_cache
from math import sqrt
from operator import attrgetter
from statistics import NormalDist

from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.notation import smallest_unit
from dealer_assist.reports.settlements import Dealt, Origins
from dealer_assist.reports.theory import Stakes, Theory

_BAND = NormalDist().inv_cdf(0.975)
_CENT = Money(1)


@dataclass(frozen=True, slots=True)
class PlayTotals:
    """Wins are the house's. A void round counts in `voids` and in `time`, and in nothing else."""

    rounds: int = 0
    voids: int = 0
    corrected: int = 0
    seats_only: int = 0
    """Rounds with no amounts, which add nothing to any sum of money."""
    time: timedelta = timedelta()
    hands: int = 0
    initial_wagers: int = 0
    initial: Money = ZERO
    ties: Money = ZERO
    for_dealer: Money = ZERO
    tokes: Money = ZERO
    """What the wagers for the dealer returned to the dealer, stakes and winnings together."""
    seen: Money = ZERO
    carried: Money = ZERO
    win: Money = ZERO
    expected: float = 0
    variance: float = 0
    smallest: Money = _CENT
    """The currency's smallest unit, to which an average or an expectation is rounded."""

    def __add__(self, other: "PlayTotals") -> "PlayTotals":
        sums = PlayTotals(*(getattr(self, name) + getattr(other, name) for name in self.__dataclass_fields__))
        return replace(sums, smallest=max(self.smallest, other.smallest))

    def _rounded(self, cents: float) -> Money:
        return self.smallest * round(cents / self.smallest.cents)

    @property
    def wagered(self) -> Money:
        """War Wagers are left out, as they are from the house edge."""
        return self.initial + self.ties + self.for_dealer

    @property
    def average_wager(self) -> Money | None:
        return self._rounded(self.initial.cents / self.initial_wagers) if self.initial_wagers else None

    @property
    def carried_share(self) -> float | None:
        return self.origins.shares["carried"]

    @property
    def origins(self) -> Origins:
        return Origins(self.seen, self.wagered - self.seen - self.carried, self.carried)

    @property
    def rounds_per_hour(self) -> float | None:
        return self.rounds / (self.time / timedelta(hours=1)) if self.time else None

    @property
    def theoretical(self) -> Money:
        return self._rounded(self.expected)

    @property
    def band(self) -> tuple[Money, Money]:
        """Where honest play leaves the win 19 times in 20, by the normal approximation."""
        reach = _BAND * sqrt(self.variance)
        return self._rounded(self.expected - reach), self._rounded(self.expected + reach)

    @property
    def within_band(self) -> bool:
        low, high = self.band
        return low <= self.win <= high


@lru_cache(maxsize=4096)
def _odds_of(theory: Theory, *stakes: Stakes) -> tuple[float, float]:
    """Cached, since wagers mostly stay the same from one round to the next."""
    return sum(map(theory.expected, stakes)), theory.variance(stakes)


def tally(rounds: Iterable[Dealt]) -> PlayTotals:
    """Of rounds in one currency."""
    every = list(rounds)
    stood = [round for round in every if not round.void]
    hands = [hand for round in stood for hand in round.hands]
    expected = variance = 0.0
    for round in stood:
        theory = round.theory
        stakes = [(hand.initial + hand.for_dealer, hand.tie, hand.war_tie) for hand in round.hands]
        mean, spread = _odds_of(theory, *stakes)
        expected, variance = expected + mean, variance + spread
        for hand in round.hands:
            if hand.surrendered:
                # The edge is for going to war. A surrender gives the house this much more.
                expected += hand.forfeit + hand.forfeit_for_dealer
                expected -= theory.war_edge * (hand.initial + hand.for_dealer)

    def summed(field: str) -> Money:
        return Money(sum(map(attrgetter(field), hands)))

    return PlayTotals(
        rounds=len(stood),
        voids=len(every) - len(stood),
        corrected=sum(round.corrected for round in stood),
        seats_only=sum(round.seats_only for round in stood),
        time=sum((round.took for round in every), timedelta()),
        hands=len(hands),
        initial_wagers=sum(hand.initial > 0 for hand in hands),
        initial=summed("initial"),
        ties=summed("tie") + summed("war_tie"),
        for_dealer=summed("for_dealer"),
        tokes=summed("toke"),
        seen=summed("seen"),
        carried=summed("carried"),
        win=-summed("net") - summed("net_for_dealer"),
        expected=expected,
        variance=variance,
        smallest=smallest_unit(every[0].currency) if every else _CENT,
    )
