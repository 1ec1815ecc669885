"""Cards that were never shuffled, were sorted, or were given a single riffle.

An order that cards are packed or sorted in is a set of runs of equal length, such as the 13 cards of a suit.
Every slot of every run is one bit of an integer, so following all the readings of a stretch of cards at once
takes a shift and a mask. Every order holds its own reverse, so a stretch can be followed backwards from its
latest card.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import permutations
from math import comb, perm, prod

from dealer_assist.game.cards import DECK, RANKS, SUITS, Card
from dealer_assist.protection.chance import (
    COPIES_BY_RANK_SHARE,
    DECK_RANKS_SHARE,
    EXACT_ORDER_SHARE,
    NEXT_RANK_SHARE,
    ONE_RANK_SHARE,
    RIFFLE_SHARE,
    SHORTEST_STRETCH,
    FairShoe,
)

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


RIFFLED_STRETCH = 20
"""Where each deck was riffled by itself, both halves start afresh at every deck. Twenty is the longest
stretch that still comes within 40 cards from anywhere: 19 before a new deck, and 20 after it."""

# From any rank, up or down.
_RANK_RUNS = 2 * len(RANKS)


def ordered_stretch(latest: Sequence[Card | None], shoe: FairShoe) -> int | None:
    """How many of the latest cards, given latest first, prove that the shoe is in order."""
    if len(latest) < SHORTEST_STRETCH:
        return None
    checks = (_exact, _ranks_of_a_deck, _ranks_of_the_shoe, _riffled)
    return min([length for check in checks for length in check(latest, shoe)], default=None)


def _fits(order: Order, latest: Sequence[Card | None]) -> range:
    """The lengths of the stretches that fit the order and are long enough to count."""
    slots, length = order.anywhere, 0
    for card in latest:
        if not (slots := order.past(slots, card)):
            break
        length += 1
    return range(SHORTEST_STRETCH, length + 1)


def _known(stretch: Sequence[Card | None]) -> int:
    return len(stretch) - stretch.count(None)


def _exact(latest: Sequence[Card | None], shoe: FairShoe) -> Iterator[int]:
    """Deck after deck, or with all the copies of a card together."""
    for order, share in (
        (by_suit(1), EXACT_ORDER_SHARE),
        (by_rank(1), EXACT_ORDER_SHARE),
        (by_suit(shoe.decks), EXACT_ORDER_SHARE),
        (by_rank(shoe.decks), COPIES_BY_RANK_SHARE),
    ):
        for length in _fits(order, latest):
            chance = order.sequences(length) * shoe.chance_of_one_sequence(_known(latest[:length]))
            if shoe.rules_out(chance, share):
                yield length
                break


def _ranks_of_a_deck(latest: Sequence[Card | None], shoe: FairShoe) -> Iterator[int]:
    """Each deck sorted by rank alone, so that a rank's four suits come once each in any order."""
    for length in _fits(ranks_together(1), latest):
        known = {place: card for place, card in enumerate(latest[:length]) if card}
        if len(set(known.values())) < len(known):
            break
        suits = sum(prod(perm(len(SUITS), size) for size in sizes) for sizes in _groups(known, len(SUITS)))
        if shoe.rules_out(_RANK_RUNS * suits * shoe.chance_of_one_sequence(len(known)), DECK_RANKS_SHARE):
            yield length
            break


def _ranks_of_the_shoe(latest: Sequence[Card | None], shoe: FairShoe) -> Iterator[int]:
    """The whole shoe sorted by rank alone. A card is only 12 to 1 against, so the count must be exact."""
    for length in _fits(ranks_together(shoe.decks), latest):
        ranks = {place: card.rank for place, card in enumerate(latest[:length]) if card}
        one_rank = len(RANKS) * _chance_of_ranks([len(ranks)], shoe)
        steps = (sizes for sizes in _groups(ranks, len(SUITS) * shoe.decks) if len(sizes) > 1)
        any_fit = one_rank + _RANK_RUNS * sum(_chance_of_ranks(sizes, shoe) for sizes in steps)
        all_alike = len(set(ranks.values())) == 1
        if shoe.rules_out(any_fit, NEXT_RANK_SHARE) or (
            all_alike and shoe.rules_out(one_rank, ONE_RANK_SHARE)
        ):
            yield length
            break


def _groups(places: Collection[int], of_a_rank: int) -> list[Collection[int]]:
    """How many of these places fall in each rank, for every way that the ranks can divide them."""
    divisions = {tuple((start + place) // of_a_rank for place in places) for start in range(of_a_rank)}
    return [Counter(division).values() for division in divisions]


def _chance_of_ranks(sizes: Collection[int], shoe: FairShoe) -> float:
    """That so many cards are of one named rank, so many of another, and so on."""
    of_a_rank = len(SUITS) * shoe.decks
    # A continuous shuffler may deal the very same card again.
    deals = prod(of_a_rank**size if shoe.continuous else perm(of_a_rank, size) for size in sizes)
    return shoe.chance(deals, sum(sizes))


def _riffled(latest: Sequence[Card | None], shoe: FairShoe) -> Iterator[int]:
    """One riffle leaves two packets, each still in order, and every card is the next of one of them."""
    # Unknown cards fit either packet and multiply the readings, so a hopeless stretch is not followed.
    if None in latest and not _proves_a_riffle(RIFFLED_STRETCH, min(_known(latest), RIFFLED_STRETCH), shoe):
        return
    order = by_suit(1)
    packets = {(order.past(order.anywhere, latest[0]), order.anywhere)}
    for length, card in enumerate(latest[1:], 2):
        packets = {
            (onward, other)
            for left, right in packets
            for packet, other in ((left, right), (right, left))
            if (onward := order.past(packet, card))
        }
        if not packets:
            break
        if length >= RIFFLED_STRETCH and _proves_a_riffle(length, _known(latest[:length]), shoe):
            yield length
            break


def _proves_a_riffle(length: int, known: int, shoe: FairShoe) -> bool:
    return shoe.rules_out(_riffles(length) * shoe.chance_of_one_sequence(known), RIFFLE_SHARE)


@cache
def _riffles(length: int) -> int:
    sequences = by_suit(1).sequences
    return sum(comb(length, left) * sequences(left) * sequences(length - left) for left in range(length + 1))
