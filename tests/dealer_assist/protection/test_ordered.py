from random import Random

import pytest

from dealer_assist.game.cards import DECK
from dealer_assist.protection.shoe_checks import CardFinding, ShoeChecks
from tests.dealer_assist.protection import shoes
from tests.dealer_assist.protection.shoes import after, cards, cards_to_catch, caught_at, findings, shuffled

CODE = "ordered_cards"
DECK_COUNTS = range(1, 17)
either_shuffle = pytest.mark.parametrize("continuous", [False, True])


def first(text, decks=6):
    return caught_at(CODE, ShoeChecks.start(decks, False, []), cards(text))


@pytest.mark.parametrize(
    "text",
    [
        "AS 2S 3S 4S 5S 6S 7S 8S",
        "7H 8H 9H TH JH QH KH AH",
        "TD JD QD KD KC QC JC TC",
        "3H 2H AH AS 2S 3S 4S 5S",
        "KS KS QS JS TS 9S 8S 7S",
        "QC KC AC 2D 3D 4D 5D 6D",
        "9H 9H 9H TH TH TH TH TH",
        "5H 5S 6C 6D 6H 6S 7C 7D",
        "5H 5S 6D 6C 6S 6H 7S 7C",
        "QH QS QS QD QC QH QH QD",
        "AH AS AS 2D 2C 2H 2H 2D",
    ],
)
def test_eight_cards_in_order_are_caught_on_the_eighth(text):
    assert first(text) == 8


@pytest.mark.parametrize(
    "text",
    [
        "AS 2S 3S 4S 5S 6S 7S 9S TS JS QS",
        "2S 3S 4S 5S 6H 7H 8H 9H",
        "2C 3D 4H 5S 6C 7D 8H 9S TC JD QH KS",
        "2S 3S 4S 5S 4S 3S 2S 3S 4S",
        "9H 9D 9S 9C 4H 4D 4S 4C",
        "2C 2H 3C 3H 4C 4H 5C 5H 6C 6H 7C 7H 8C 8H 9C 9H",
        "2S 3S ? ? ? ? 8S 9S",
    ],
)
def test_less_than_that_is_let_be(text):
    assert first(text) is None


@either_shuffle
@pytest.mark.parametrize("stack", shoes.SORTED)
def test_a_sorted_shoe_is_caught_from_anywhere(stack, continuous):
    random = Random(1)
    for decks in DECK_COUNTS:
        # Passing from one rank to the next, in mixed suits, is too common in the larger shoes.
        allowed = 9 if stack is shoes.ranks_together and decks > (4 if continuous else 8) else 8
        for _ in range(12):
            start = random.randrange(52 * decks - 8)
            assert 8 <= cards_to_catch(CODE, stack(random, decks), start, continuous=continuous) <= allowed


def test_new_decks_are_caught_across_every_join():
    random = Random(2)
    for _ in range(4):
        shoe = shoes.new_decks(random, 2)
        assert {cards_to_catch(CODE, shoe, start) for start in range(len(shoe) - 7)} == {8}


def test_a_shoe_sorted_by_rank_is_caught_across_its_cut():
    shoe = shoes.ranks_together(Random(3), 6)
    assert cards_to_catch(CODE, shoe[-4:] + shoe[:-4], 0) == 8


@pytest.mark.parametrize("decks", [1, 6, 16])
def test_order_is_caught_in_the_last_cards_of_a_shoe(decks):
    shoe = shuffled(Random(4), decks)
    for card in DECK[20:28]:
        shoe.remove(card)
    shoe += DECK[20:28]
    assert findings(ShoeChecks.start(decks, False, []), shoe) == [(len(shoe), CardFinding(CODE, 8))]


@pytest.mark.parametrize("decks", DECK_COUNTS)
def test_one_unknown_card_costs_nothing_and_three_cost_two(decks):
    shoe = shoes.new_decks(Random(decks), decks)
    assert [cards_to_catch(CODE, shoe, 9, unknown=[place]) for place in range(7)] == [8] * 7
    assert cards_to_catch(CODE, shoe, 9, unknown=[2, 3, 4]) == 10


def test_an_unknown_card_completes_nothing():
    assert first("AS 2S 3S 4S 5S 6S 7S ? ? TS") == 10


def test_an_unknown_card_still_takes_up_its_place():
    assert first("AS 2S 3S 4S ? 5S 6S 7S 8S") is None


def test_order_is_caught_though_three_cards_in_four_are_unknown():
    unknown = [place for place in range(60) if place % 4]
    assert cards_to_catch(CODE, shoes.new_decks(Random(5), 6), 0, unknown=unknown) <= 33


@either_shuffle
@pytest.mark.parametrize("stack", [shoes.riffled_whole, shoes.riffled_by_deck])
@pytest.mark.parametrize("unknown", [(), (10, 11, 12, 25)])
def test_one_riffle_is_caught_within_40_cards(stack, continuous, unknown):
    random = Random(6)
    for decks in DECK_COUNTS:
        for _ in range(4):
            shoe, start = stack(random, decks), random.randrange(52 * decks - 39)
            assert cards_to_catch(CODE, shoe, start, continuous=continuous, unknown=unknown) <= 40


def test_order_that_goes_on_is_found_again_only_in_fresh_cards():
    assert findings(ShoeChecks.start(6, False, []), DECK[:25]) == [
        (n, CardFinding(CODE, 8)) for n in (8, 16, 24)
    ]


@pytest.mark.parametrize(("continuous", "expected"), [(True, 4), (False, 8)])
def test_a_stretch_runs_on_between_rounds_but_not_through_a_reshuffle(continuous, expected):
    watch = after(ShoeChecks.start(6, continuous, []), DECK[:4]).returned([])
    assert caught_at(CODE, watch, DECK[4:]) == expected
