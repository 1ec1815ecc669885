"""Cards that were never shuffled, were sorted, or were given a single riffle."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from math import comb, perm, prod

from dealer_assist.game.cards import RANKS, SUITS, Card
from dealer_assist.protection.chance import (
    EXACT_ORDER_SHARE,
    NEXT_RANK_SHARE,
    ONE_RANK_SHARE,
    RIFFLE_SHARE,
    SHORTEST_STRETCH,
    FairShoe,
)
from dealer_assist.protection.orders import Order, by_rank, by_suit, ranks_together

RIFFLED_STRETCH = 20
"""Where each deck was riffled by itself, both halves start afresh at every deck. Twenty is the longest
stretch that still comes within 40 cards from anywhere: 19 before a new deck, and 20 after it."""


def ordered_stretch(latest: Sequence[Card | None], shoe: FairShoe) -> int | None:
    """How many of the latest cards, given latest first, prove that the shoe is in order."""
    if len(latest) < SHORTEST_STRETCH:
        return None
    return min((*_exact(latest, shoe), *_ranks(latest, shoe), *_riffled(latest, shoe)), default=None)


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
    for copies in {1, shoe.decks}:
        for order in (by_suit(copies), by_rank(copies)):
            for length in _fits(order, latest):
                chance = order.sequences(length) * shoe.chance_of_one_sequence(_known(latest[:length]))
                if shoe.rules_out(chance, EXACT_ORDER_SHARE):
                    yield length
                    break


def _ranks(latest: Sequence[Card | None], shoe: FairShoe) -> Iterator[int]:
    """With the suits as they come, a card is only 13 to 1 against, so the chance is counted exactly."""
    for length in _fits(ranks_together(shoe.decks), latest):
        ranks = {place: card.rank for place, card in enumerate(latest[:length]) if card}
        one_rank = len(RANKS) * _chance_of_groups([len(ranks)], shoe)
        if (len(set(ranks.values())) == 1 and shoe.rules_out(one_rank, ONE_RANK_SHARE)) or shoe.rules_out(
            one_rank + _chance_of_a_step(list(ranks), shoe), NEXT_RANK_SHARE
        ):
            yield length
            break


def _chance_of_a_step(places: Sequence[int], shoe: FairShoe) -> float:
    """That the cards in these places fit sorted ranks, and are not all of one rank."""
    of_a_rank = len(SUITS) * shoe.decks
    # How many ranks on from the latest card each one is, wherever in its own rank the latest stands.
    groupings = {tuple((start + place) // of_a_rank for place in places) for start in range(of_a_rank)}
    chances = (_chance_of_groups(Counter(steps).values(), shoe) for steps in groupings if any(steps))
    return 2 * len(RANKS) * sum(chances)


def _chance_of_groups(sizes: Iterable[int], shoe: FairShoe) -> float:
    """That so many cards are of one named rank, so many of another, and so on."""
    of_a_rank, groups = len(SUITS) * shoe.decks, list(sizes)
    # A continuous shuffler may deal the very same card again.
    deals = prod(of_a_rank**size if shoe.continuous else perm(of_a_rank, size) for size in groups)
    return shoe.chance(deals, sum(groups))


def _riffled(latest: Sequence[Card | None], shoe: FairShoe) -> Iterator[int]:
    """One riffle leaves two packets, each still in order, and every card is the next of one of them."""
    if not _proves_a_riffle(RIFFLED_STRETCH, min(_known(latest), RIFFLED_STRETCH), shoe):
        return
    order = by_suit(1)
    packets = {(order.anywhere, order.anywhere)}
    for length, card in enumerate(latest, 1):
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
