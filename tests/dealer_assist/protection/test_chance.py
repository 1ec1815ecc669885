"""The false alarms, worked out again from scratch and then counted."""

from fractions import Fraction
from itertools import islice, permutations, product
from math import perm
from random import Random

import pytest

from dealer_assist.game.cards import RANKS, SUITS
from dealer_assist.protection import chance, ordered, repeated
from dealer_assist.protection.ordered import by_rank, by_suit
from dealer_assist.protection.repeated import RECENT_SHOES
from dealer_assist.protection.shoe_checks import ShoeChecks
from tests.dealer_assist.protection.shoes import ACE_LOW, cards, caught_at, honest_shoes

SUIT_RUNS = [
    [rank + suit for rank in ranks[::way]] for suit in SUITS for ranks in (RANKS, ACE_LOW) for way in (1, -1)
]
RANK_RUNS = [
    [rank + suit for rank in RANKS[::way] for suit in suits]
    for suits in permutations(SUITS)
    for way in (1, -1)
]
SUIT_STACKS = [first + second for first, second in product(SUIT_RUNS, repeat=2)]
RANK_STACKS = [run * 2 for run in RANK_RUNS]


def windows(stacks, copies, length):
    stretched = ([card for card in stack for _ in range(copies)] for stack in stacks)
    return {tuple(stack[at : at + length]) for stack in stretched for at in range(len(stack) - length + 1)}


def test_the_shares_come_to_one_shoe_in_ten_thousand():
    shares = [Fraction(str(share)) for name, share in vars(chance).items() if name.endswith("_SHARE")]
    assert sum(shares) + 2 * Fraction(str(chance.EXACT_ORDER_SHARE)) <= Fraction(1, 10_000)


@pytest.mark.parametrize("length", [8, 11, 14])
@pytest.mark.parametrize("copies", [1, 2, 6, 16])
def test_no_order_has_more_sequences_than_it_says(copies, length):
    for order, stacks in ((by_suit(copies), SUIT_STACKS), (by_rank(copies), RANK_STACKS)):
        assert len(windows(stacks, copies, length)) <= order.sequences(length)


@pytest.mark.parametrize("continuous", [False, True])
@pytest.mark.parametrize("decks", range(1, 17))
def test_all_that_stops_a_game_comes_within_the_allowance(decks, continuous):
    """With every card read. The chance of each stretch that is found in practice is added up by hand."""

    def found(drawn):
        watch = ShoeChecks.start(decks, continuous, [])
        return caught_at("ordered_cards", watch, cards(" ".join(drawn))) is not None

    def of_rank(rank, count):
        return [rank + SUITS[n * 3 % 7 % 4] for n in range(count)]

    def deals(count):
        return (4 * decks) ** count if continuous else perm(4 * decks, count)

    def ranks_step(length):
        if 4 * decks < length:
            return 26 * 4 * decks * (4 * decks) ** length / perm(52 * decks, length)
        return 26 * sum(deals(n) * deals(length - n) for n in range(1, length)) / perm(52 * decks, length)

    def one_sequence(length):
        return decks**length / perm(52 * decks, length)

    assert not found(of_rank("9", 7))
    step_length = 8 if decks == 1 or found(of_rank("9", 3) + of_rank("T", 5)) else 9
    exact = sum(order(copies).sequences(8) for order in (by_suit, by_rank) for copies in (1, decks))
    each_deck = 26 * (24 * 24 + 4 * 24 * 24 + 12 * 24 * 12 + 24 * 24 * 4)
    repeats = 2 * (RECENT_SHOES + 1) * 52 * decks
    # Each card is from either packet, and a packet of 20 has a start and at most two joins to choose.
    riffles = 2**20 * (208 * 16**2) ** 2
    at_each_card = (
        (exact + each_deck + repeats) * one_sequence(8)
        + riffles * one_sequence(20)
        + 13 * deals(8) / perm(52 * decks, 8)
        + ranks_step(step_length)
    )
    assert at_each_card * (39 if continuous else 52) * decks <= 1 / 10_000


@pytest.mark.parametrize(
    ("decks", "continuous", "unknown"),
    [(1, False, 0), (1, True, 0.1), (2, False, 0.3), (6, False, 0.1), (6, True, 0)],
)
def test_the_bounds_hold_when_loosened_until_alarms_can_be_counted(monkeypatch, decks, continuous, unknown):
    rules_out, looser = chance.FairShoe.rules_out, 5000
    monkeypatch.setattr(
        chance.FairShoe, "rules_out", lambda shoe, p, share: rules_out(shoe, p, share * looser)
    )
    for check in (ordered, repeated):
        monkeypatch.setattr(check, "SHORTEST_STRETCH", 2)
    monkeypatch.setattr(ordered, "RIFFLED_STRETCH", 6)

    count = 400 // decks
    dealt = islice(honest_shoes(Random(1), decks, continuous=continuous, unknown=unknown), count)
    assert 0 < sum(map(bool, dealt)) <= count * looser / 10_000


@pytest.mark.parametrize("continuous", [False, True])
def test_honest_shoes_of_every_size_pass(continuous):
    for decks in range(1, 17):
        assert not any(islice(honest_shoes(Random(decks), decks, continuous=continuous, unknown=0.03), 4))


def test_cards_that_are_out_make_a_match_among_the_rest_count_for_less():
    run = cards("KS 5D 9H 2C JD 7S AH 4C")
    others = [card for card in cards(" ".join(map("".join, product(RANKS, SUITS)))) if card not in run]
    watch = ShoeChecks.start(1, False, [run])
    assert caught_at("repeated_cards", watch.returned(others[:4]), run) == 8
    assert caught_at("repeated_cards", watch.returned(others), run) is None
