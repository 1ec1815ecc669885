"""What the house should win from a round's wagers, and how far luck can take it from there.

The means are the exact odds. The variance must allow for the dealer's card, which every seat shares: two
seats' results have a correlation of about 0.3, so seven equal wagers swing 1.7 times as far as they would at
seven tables. Tied seats are taken to go to war, which makes the band a little wide for those who surrender.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from dealer_assist.game.cards import RANKS
from dealer_assist.game.odds import exact_odds
from dealer_assist.game.rules import Rules

Stakes = tuple[int, int, int]
"""One seat's cents on the Initial Wager, the Tie Wager, and the Tie Wager on the war."""

# A war is won for +1 or lost for -2, so it ends this far to either side of its mean, -1/2.
_WAR_SWING = Fraction(3, 2)


@dataclass(frozen=True, slots=True)
class _Pair:
    """Covariances of the Initial and Tie Wagers' results, for each cent staked."""

    initials: float
    mixed: float
    ties: float

    def between(self, initial: int, tie: int) -> float:
        return self.initials * initial**2 + 2 * self.mixed * initial * tie + self.ties * tie**2


@dataclass(frozen=True, slots=True, eq=False)
class Theory:
    """One rule set's odds, in floats: a day's sum of them is still right to far less than a cent."""

    edges: tuple[float, float, float]
    war_edge: float
    """On the Initial Wager of a seat that has tied, and goes to war."""
    one_seat: _Pair
    two_seats: _Pair
    war_tie_variance: float
    war_tie_with_war: float

    def expected(self, stakes: Stakes) -> float:
        return self.edges[0] * stakes[0] + self.edges[1] * stakes[1] + self.edges[2] * stakes[2]

    def variance(self, seats: Iterable[Stakes]) -> float:
        """Of one round's win from all these seats, in cents squared."""
        variance, initials, ties = 0.0, 0, 0
        for initial, tie, war_tie in seats:
            variance += self.one_seat.between(initial, tie) - self.two_seats.between(initial, tie)
            variance += war_tie * (war_tie * self.war_tie_variance + 2 * initial * self.war_tie_with_war)
            initials, ties = initials + initial, ties + tie
        return variance + self.two_seats.between(initials, ties)


@lru_cache(maxsize=64)
def theory_of(rules: Rules) -> Theory:
    odds, cards = exact_odds(rules), rules.cards_per_shoe
    of_a_rank, tie_swing = cards // len(RANKS), rules.tie_odds + 1
    tie = 1 - odds.war.chances["win"] - odds.war.chances["lose"]
    both_tie = tie * Fraction(of_a_rank - 2, cards - 2)
    # A deal that does not tie is fair, so the whole edge is the war's.
    war_net, agreement = -odds.war.edge / tie, _agreement(of_a_rank)
    both_at_war = both_tie * (war_net**2 + _WAR_SWING**2 * agreement)
    tie_again = odds.war_tie.chances["win"] if odds.war_tie else Fraction()
    return Theory(
        edges=(
            float(odds.war.edge),
            float(odds.tie.edge if odds.tie else 0),
            float(odds.war_tie.edge if odds.war_tie else 0),
        ),
        war_edge=float(-war_net),
        one_seat=_Pair(
            float(odds.war.variance),
            float(tie_swing * (tie - tie**2) * war_net),
            float(odds.tie.variance if odds.tie else 0),
        ),
        two_seats=_Pair(
            float(agreement + both_at_war - odds.war.edge**2),
            float(tie_swing * (both_tie - tie**2) * war_net),
            float(tie_swing**2 * (both_tie - tie**2)),
        ),
        war_tie_variance=float(odds.war_tie.variance if odds.war_tie else 0),
        war_tie_with_war=float(tie_swing * (1 - tie_again) * (war_net + Fraction(1, 2))),
    )


def _agreement(of_a_rank: int) -> Fraction:
    """The chance that two seats win together or lose together, less the chance that they split."""
    others = len(RANKS) * of_a_rank - 1
    untied = (len(RANKS) - 1) * of_a_rank
    higher_less_lower = (untied - 2 * below * of_a_rank for below in range(len(RANKS)))
    return Fraction(sum(lead**2 - untied for lead in higher_less_lower), len(RANKS) * others * (others - 1))
