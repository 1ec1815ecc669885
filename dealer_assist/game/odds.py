"""The exact odds of a rule set, for one seat off the top of a full shoe.

Only ties take any working out. A deal that does not tie is won and lost equally often, since the seat's
card and the dealer's could as well have changed places. Burns and the order of dealing change nothing,
since any unseen card is as good as another. So everything follows from the chance of a run of ties.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from math import factorial, perm, sqrt
from typing import NamedTuple

from dealer_assist.game.cards import RANKS, SUITS
from dealer_assist.game.payouts import Outcome
from dealer_assist.game.rules import Rules


class Ending(NamedTuple):
    """One way for a wager to end. `net` and `staked` are multiples of the wager first put down."""

    outcome: Outcome
    chance: Fraction
    net: Fraction | int
    staked: int = 1


@dataclass(frozen=True)
class WagerOdds:
    """Every ending of one wager, played one way. Figures are per unit first put down, unless they say."""

    endings: tuple[Ending, ...]

    @cached_property
    def edge(self) -> Fraction:
        """The house's expected gain. It is negative where the wager favours the player."""
        return -sum((ending.chance * ending.net for ending in self.endings), Fraction())

    @cached_property
    def variance(self) -> Fraction:
        return sum(ending.chance * ending.net**2 for ending in self.endings) - self.edge**2

    @cached_property
    def staked(self) -> Fraction:
        """All that is put down in an average round, War Wagers included."""
        return sum((ending.chance * ending.staked for ending in self.endings), Fraction())

    @property
    def standard_deviation(self) -> float:
        return sqrt(self.variance)

    @property
    def return_per_wager(self) -> Fraction:
        return 1 - self.edge

    @property
    def return_on_staked(self) -> Fraction:
        return 1 - self.edge / self.staked

    @property
    def chances(self) -> dict[Outcome, Fraction]:
        """The chance of each outcome, however many wars it takes."""
        chances: dict[Outcome, Fraction] = {}
        for ending in self.endings:
            chances[ending.outcome] = chances.get(ending.outcome, 0) + ending.chance
        return chances


@dataclass(frozen=True, slots=True)
class Odds:
    """A wager or a choice that the rules do not offer is None."""

    war: WagerOdds
    """The Initial Wager of a seat that always goes to war."""
    surrender: WagerOdds | None
    """The Initial Wager of a seat that always surrenders, and gets back exactly half."""
    tie: WagerOdds | None
    war_tie: WagerOdds | None
    """The Tie Wager on the war deal, for each one placed."""


def exact_odds(rules: Rules) -> Odds:
    """`exact_odds(rules).war.edge` is the house edge per Initial Wager, and `.variance` its variance."""
    of_a_rank, cards = len(SUITS) * rules.decks_per_shoe, rules.cards_per_shoe
    tie = Fraction(of_a_rank - 1, cards - 1)
    tying_pairs_left = perm(of_a_rank - 2, 2) + (len(RANKS) - 1) * perm(of_a_rank, 2)
    tie_again = Fraction(tying_pairs_left, perm(cards - 2, 2))

    if rules.second_tie == "war_again":
        war = _war_until_decided(rules.decks_per_shoe)
    else:
        second_tie = Ending("war_tie", tie * tie_again, rules.second_tie_odds, staked=2)
        war = WagerOdds((*_untied(tie), *_decided(1, tie * (1 - tie_again)), second_tie))
    surrender = WagerOdds((*_untied(tie), Ending("surrender", tie, Fraction(-1, 2))))
    return Odds(
        war=war,
        surrender=surrender if rules.surrender else None,
        tie=_tie_wager(rules, tie) if rules.tie_odds else None,
        war_tie=_tie_wager(rules, tie_again) if rules.offers_war_tie else None,
    )


def _tie_wager(rules: Rules, tie: Fraction) -> WagerOdds:
    return WagerOdds((Ending("win", tie, rules.tie_odds), Ending("lose", 1 - tie, -1)))


@cache
def _war_until_decided(decks: int) -> WagerOdds:
    # Should every card in the shoe tie (under one chance in 10^27), one more war is taken to decide it.
    runs = [*_runs_of_ties(decks), Fraction()]
    endings = list(_untied(runs[1]))
    for wars in range(1, len(runs) - 1):
        endings += _decided(wars, runs[wars] - runs[wars + 1])
    return WagerOdds(tuple(endings))


def _untied(tie: Fraction) -> Iterator[Ending]:
    yield Ending("win", (1 - tie) / 2, 1)
    yield Ending("lose", (1 - tie) / 2, -1)


def _decided(wars: int, chance: Fraction) -> Iterator[Ending]:
    yield Ending("war_win", chance / 2, wars, staked=wars + 1)
    yield Ending("war_lose", chance / 2, -wars - 1, staked=wars + 1)


def _runs_of_ties(decks: int) -> list[Fraction]:
    """The chance that the first k deals all tie, for k from 0 until every card is face up."""
    of_a_rank = len(SUITS) * decks
    # one_rank[j] counts the sets of j (seat's card, dealer's card) pairs that one rank can supply, and
    # sets[k] the sets of k such pairs from all the ranks so far.
    one_rank = [perm(of_a_rank, 2 * j) // factorial(j) for j in range(of_a_rank // 2 + 1)]
    sets = [1]
    for _ in RANKS:
        without, sets = sets, [0] * (len(sets) + len(one_rank) - 1)
        for k, ways in enumerate(without):
            for j, more in enumerate(one_rank):
                sets[k + j] += ways * more
    cards = len(RANKS) * of_a_rank
    return [Fraction(ways * factorial(k), perm(cards, 2 * k)) for k, ways in enumerate(sets)]
