"""The orders that cards are packed or sorted in, and which cards could come next in each.

An order is a set of runs of equal length, such as the 13 cards of a suit. Every slot of every run is one
bit of an integer, so following all the readings of a stretch of cards at once takes a shift and a mask.
Every order holds its own reverse, so a stretch can be followed backwards from its latest card.
"""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import permutations

from dealer_assist.game.cards import DECK, RANKS, SUITS, Card

_ACE_LOW = RANKS[-1] + RANKS[:-1]
_CARDS = {(card.rank, card.suit): card for card in DECK}


class Order:
    """Each slot is the cards that may stand there, and comes `copies` times in a row.

    With `any_next`, any run may follow any other. Otherwise a run starts over, as it does across a cut.
    """

    def __init__(self, runs: Sequence[Sequence[Collection[Card]]], copies: int, *, any_next: bool) -> None:
        self._runs, self._length, self._copies, self._any_next = len(runs), len(runs[0]), copies, any_next
        self._width = self._runs * self._length
        self._firsts = sum(1 << slot for slot in range(0, self._width, self._length))
        self._lasts = self._firsts << self._length - 1
        self.anywhere = (1 << self._width * copies) - 1

        slots_of = dict.fromkeys(DECK, 0)
        for slot, cards in enumerate(cards for run in runs for cards in run):
            for card in cards:
                slots_of[card] |= 1 << slot
        # The second copy of a slot lies one width above the first, and so on.
        self._slots_of: dict[Card | None, int] = {None: self.anywhere}
        for card, slots in slots_of.items():
            self._slots_of[card] = sum(slots << self._width * copy for copy in range(copies))

    def past(self, slots: int, card: Card | None) -> int:
        """Where the next card may stand, if this one stood in one of `slots`. 0 if it cannot have."""
        slots &= self._slots_of[card]
        if not slots:
            return 0
        used_up = slots >> self._width * (self._copies - 1)
        ended = used_up & self._lasts
        begun = self._firsts if ended and self._any_next else ended >> self._length - 1
        return (slots << self._width) & self.anywhere | (used_up ^ ended) << 1 | begun

    def sequences(self, cards: int) -> int:
        """At most how many different sequences of slots that many cards can stand in."""
        if not cards:
            return 1
        steps = -(-(cards - 1) // self._copies)
        choices = self._runs if self._any_next else 1
        paths: int = sum(choices ** ((slot + steps) // self._length) for slot in range(self._length))
        return min(cards, self._copies) * self._runs * paths


@cache
def by_suit(copies: int) -> Order:
    """New decks: suits in any order, each running either way, with the ace high or low."""
    rankings = [ranks[::way] for ranks in (RANKS, _ACE_LOW) for way in (1, -1)]
    runs = [[[_CARDS[rank, suit]] for rank in ranks] for suit in SUITS for ranks in rankings]
    return Order(runs, copies, any_next=True)


@cache
def by_rank(copies: int) -> Order:
    """Rank after rank, up or down, with the suits in the same order in each."""
    runs = [
        [[_CARDS[rank, suit]] for rank in RANKS[::way] for suit in suits]
        for suits in permutations(SUITS)
        for way in (1, -1)
    ]
    return Order(runs, copies, any_next=False)


@cache
def ranks_together(decks: int) -> Order:
    """Rank after rank, up or down, with the suits as they come."""
    runs = [[[_CARDS[rank, suit] for suit in SUITS] for rank in RANKS[::way]] for way in (1, -1)]
    return Order(runs, len(SUITS) * decks, any_next=False)
