"""How often honest cards may stop a game, and how the checks share that allowance.

Each check looks back from the latest card for the shortest stretch that fits its pattern and is too
unlikely to be luck. Any stretch of a fair shuffle is as good as the top of it, so the chance of a fit is at
most the number of sequences that fit, times the chance of one of them. A check speaks only when that, times
the cards in a shoe, is within its share. By the union bound all of them together then stop at most one
honest shoe in 10,000, even one dealt to the bottom.

A card of unknown value fits anything and proves nothing. It lengthens the stretch, and so adds to the
sequences that fit, but leaves the chance of each as it was. So the bound holds wherever such cards fall.
"""

from dataclasses import dataclass
from math import perm

from dealer_assist.game.cards import DECK

# False alarms allowed in a shoe. Each is what its check needs at the deck count that is hardest for it.
EXACT_ORDER_SHARE = 3e-6
"""For each of three orders: decks by suit, decks by rank, and copies together by suit. With one of the
eight cards unknown, they need 1.6e-6, 2.1e-6 and just under 3e-6 at 16 decks."""
COPIES_BY_RANK_SHARE = 0.4e-6
"""Copies together by rank can be read in 20,000 ways, so eight known cards need 3.2e-7 at 16 decks."""
DECK_RANKS_SHARE = 4e-6
"""Each deck sorted by rank alone, with its suits as they come. Eight need 3.6e-6 at 16 decks."""
ONE_RANK_SHARE = 14e-6
"""Eight of one rank need 1.3e-5 in a continuous shuffler of 16 decks."""
NEXT_RANK_SHARE = 62.4e-6
"""Eight that pass from one rank to the next need 6.2e-5 at 8 decks. At 16 they would need 1.6e-4, which is
more than there is, so a shoe of over 8 decks waits for a ninth."""
RIFFLE_SHARE = 0.2e-6
"""Twenty cards are far more than enough, so this only decides how many of them may be unknown."""
REPEAT_SHARE = 10e-6
"""Seven known cards, against every place in seven shoes both ways, need 9.7e-6 at 16 decks."""

SHORTEST_STRETCH = 8
"""Fewer would often do, but eight cards are within a round or two, and each one more is 52 times safer."""
LONGEST_STRETCH = 40
"""How far back a check looks. Only unknown cards make it look further than twenty."""

_CONTINUOUS_CARDS_A_DECK = 39


@dataclass(frozen=True, slots=True)
class FairShoe:
    """What the cards are measured against."""

    decks: int
    continuous: bool
    aside: int
    """Cards known to have been out when the rest were shuffled, which makes each of the rest likelier."""

    @property
    def cards(self) -> int:
        return max(len(DECK) * self.decks - self.aside, 0)

    def chance(self, deals: int, known: int) -> float:
        """That `known` cards come out in one of `deals` ways, counting each copy of a card as its own."""
        return deals / max(perm(self.cards, known), 1)

    def chance_of_one_sequence(self, known: int) -> float:
        """At most. A sequence is likeliest when every copy of each of its cards is still to come."""
        return self.chance(self.decks**known, known)

    def rules_out(self, chance: float, share: float) -> bool:
        """Whether something with this chance at each card stays within `share` over a whole shoe."""
        cards_a_deck = _CONTINUOUS_CARDS_A_DECK if self.continuous else len(DECK)
        return chance * cards_a_deck * self.decks <= share
