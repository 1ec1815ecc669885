from random import Random

import pytest

from dealer_assist.game.cards import DECK
from dealer_assist.protection.repeated import RECENT_SHOES
from dealer_assist.protection.shoe_checks import CardFinding, ShoeChecks
from tests.dealer_assist.protection.shoes import after, cards, cards_to_catch, caught_at, findings, shuffled

CODE = "repeated_cards"
RUN = cards("KS 5D 9H 2C JD 7S AH 4C TD 8H QC 3S")
either_way = pytest.mark.parametrize("way", [1, -1])


@either_way
@pytest.mark.parametrize("continuous", [False, True])
@pytest.mark.parametrize("decks", range(1, 17))
def test_a_run_from_any_recent_shoe_is_caught_on_its_eighth_card(decks, continuous, way):
    random = Random(decks)
    recent = [shuffled(random, decks) for _ in range(RECENT_SHOES)]
    for shoe in recent:
        for start in (0, random.randrange(len(shoe) - 8), len(shoe) - 8):
            assert cards_to_catch(CODE, shoe[::way], start, recent=recent, continuous=continuous) == 8


@either_way
@pytest.mark.parametrize("between", [0, 1, 150])
def test_a_run_from_this_shoe_is_caught(between, way):
    drawn = [*RUN[:8], *shuffled(Random(1), 4)[:between], *RUN[:8][::way]]
    assert findings(ShoeChecks.start(6, False, []), drawn) == [(len(drawn), CardFinding(CODE, 8))]


def test_the_oldest_shoe_is_still_remembered_at_the_bottom_of_this_one():
    random = Random(2)
    recent = [shuffled(random, 2) for _ in range(RECENT_SHOES)]
    drawn = [*shuffled(random, 2)[:96], *recent[0][:8]]
    assert caught_at(CODE, ShoeChecks.start(2, False, recent), drawn) == 104


def test_older_shoes_are_forgotten():
    assert caught_at(CODE, ShoeChecks.start(6, False, [RUN] + [[]] * RECENT_SHOES), RUN) is None


def test_seven_cards_are_let_be():
    assert caught_at(CODE, ShoeChecks.start(6, False, [RUN]), [*RUN[:7], *RUN[8:]]) is None


def test_the_end_of_one_shoe_and_the_top_of_the_next_are_no_run():
    assert caught_at(CODE, ShoeChecks.start(6, False, [RUN[:6], RUN[6:]]), RUN) is None


def test_a_run_is_no_repeat_of_itself():
    watch = ShoeChecks.start(16, False, [])
    assert caught_at(CODE, watch, RUN[:7] + RUN[:7][::-1]) is None
    assert caught_at(CODE, watch, RUN[:2] * 8) == 16


@either_way
@pytest.mark.parametrize("decks", [2, 6, 16])
def test_one_unknown_card_in_either_run_costs_nothing(decks, way):
    for place in range(1, 7):
        holed = [*RUN[:place], None, *RUN[place + 1 :]]
        assert caught_at(CODE, ShoeChecks.start(decks, False, [RUN[::way]]), holed) == 8
        assert caught_at(CODE, ShoeChecks.start(decks, False, [holed[::way]]), RUN) == 8


def test_only_cards_known_both_times_are_evidence():
    then, now = list(RUN), list(RUN)
    then[1:3], now[4:6] = [None] * 2, [None] * 2
    assert findings(ShoeChecks.start(6, False, [then]), now) == [(11, CardFinding(CODE, 11))]


def test_a_shoe_of_unknown_cards_is_repeated_by_nothing():
    assert findings(ShoeChecks.start(6, False, [[None] * 312]), shuffled(Random(3), 6)) == []


def test_a_continuous_shoe_remembers_its_last_few_shoes_of_cards():
    random, watch = Random(4), after(ShoeChecks.start(1, True, []), RUN).returned([])
    caught = {}
    for drawn in range(0, 53 * (RECENT_SHOES + 2), 4):
        caught[drawn] = caught_at(CODE, watch, RUN) is not None
        watch = after(watch, random.sample(DECK, 4)).returned([])
    assert all(found for drawn, found in caught.items() if drawn <= 53 * RECENT_SHOES - 2 * len(RUN))
    assert not any(found for drawn, found in caught.items() if drawn >= 53 * (RECENT_SHOES + 1))


def plain_search(earlier, drawn):
    """The first card to end 8 or more that agree with an earlier run, 7 of them known both times."""
    for end in range(8, len(drawn) + 1):
        for length in range(8, end + 1 if drawn[end - 1] else 0):
            run = drawn[end - length : end]
            for source in (earlier, drawn[: end - length]):
                for start in range(len(source) - length + 1):
                    for twin in (source[start : start + length], source[start : start + length][::-1]):
                        pairs = [a == b for a, b in zip(run, twin, strict=True) if a and b]
                        if len(pairs) >= 7 and all(pairs):
                            return end
    return None


def test_it_agrees_with_a_plain_search():
    random, outcomes = Random(5), set()
    for _ in range(150):
        # Few different cards, so that repeats and near misses abound.
        earlier, drawn = (random.choices([*RUN[:3], None], [3, 3, 3, 1], k=22) for _ in range(2))
        # Unknown cards at the edges would fit beyond the ends of a shoe, which proves nothing either way.
        earlier, drawn = [RUN[5], *earlier, RUN[6]], [RUN[7], *drawn]
        expected = plain_search(earlier, drawn)
        assert caught_at(CODE, ShoeChecks.start(16, False, [earlier]), drawn) == expected
        outcomes.add(expected is None)
    assert outcomes == {True, False}
