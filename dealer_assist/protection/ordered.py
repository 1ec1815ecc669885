"""Cards that were never shuffled, were sorted, or were given a single riffle."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from math import comb, perm, prod

from dealer_assist.game.cards import RANKS, SUITS, Card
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
from dealer_assist.protection.orders import Order, by_rank, by_suit, ranks_together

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
