import pickle
from random import Random

import pytest

from dealer_assist.game.cards import DECK
from dealer_assist.protection.repeated import RECENT_SHOES
from dealer_assist.protection.shoe_checks import CardFinding, ShoeChecks
from tests.dealer_assist.protection.shoes import after, cards, findings, shuffled


@pytest.mark.parametrize("decks", range(1, 17))
def test_one_copy_too_many_is_found_on_that_card(decks):
    shoe = shuffled(Random(decks), decks)
    assert findings(ShoeChecks.start(decks, False, []), [*shoe, shoe[0]]) == [
        (len(shoe) + 1, CardFinding("surplus_card", 1))
    ]


def test_unknown_cards_are_copies_of_nothing():
    assert findings(ShoeChecks.start(1, False, []), cards("AS ? ? ? ? ? ? ? ? ? ? KD")) == []


def test_copies_in_earlier_shoes_do_not_count():
    assert findings(ShoeChecks.start(1, False, [cards("AS")]), cards("AS")) == []


@pytest.mark.parametrize("continuous", [False, True])
def test_returned_cards_may_come_again_but_not_those_still_out(continuous):
    watch = after(ShoeChecks.start(1, continuous, []), cards("AS 7D 7C ?")).returned(cards("7D 7C ?"))
    assert findings(watch, cards("AS 7C")) == [(2, CardFinding("surplus_card", 1))]


def test_a_watch_is_unchanged_by_what_follows_it():
    watch = after(ShoeChecks.start(1, False, []), DECK[:7])
    before = pickle.dumps(watch)
    for _ in range(2):
        assert watch.after(DECK[7])[1] == (CardFinding("ordered_cards", 8),)
        watch.returned([])
    assert pickle.dumps(watch) == before


def test_one_card_can_prove_several_things():
    watch = after(ShoeChecks.start(1, False, [DECK]), [DECK[7], *cards("5H"), *DECK[:7]])
    codes = [finding.code for finding in watch.after(DECK[7])[1]]
    assert codes == ["ordered_cards", "repeated_cards", "surplus_card"]


def test_nothing_printable_depends_on_the_cards():
    def printed(run):
        watch, found = after(ShoeChecks.start(1, False, [run]), run[:7]).after(run[7])
        assert found
        return f"{watch} {watch!r} {found!r}".replace(hex(id(watch)), "")

    assert printed(DECK[:13]) == printed(DECK[:30:-1])


def test_a_continuous_shoe_does_not_grow():
    random, watch, sizes = Random(1), ShoeChecks.start(1, True, []), []
    for _ in range(600):
        watch = after(watch, random.sample(DECK, 6)).returned([])
        sizes.append(len(pickle.dumps(watch)))
    assert max(sizes[300:]) < 1.05 * max(sizes[:100])


def test_a_very_long_earlier_shoe_is_kept_only_in_part():
    endless = Random(1).choices(DECK, k=50_000)
    sizes = [
        len(pickle.dumps(ShoeChecks.start(1, True, [endless[-n:]]))) for n in (53 * RECENT_SHOES, 50_000)
    ]
    assert sizes[0] == sizes[1]


@pytest.mark.parametrize("decks", [0, 17])
def test_a_shoe_of_no_possible_size_is_refused(decks):
    with pytest.raises(ValueError, match=f"1 to 16 decks, not {decks}"):
        ShoeChecks.start(decks, False, [])
