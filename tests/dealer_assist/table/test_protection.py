import random

import pytest

from dealer_assist.game.cards import DECK
from tests.staged import APPROVED, FLOOR


@pytest.fixture
def table(stage):
    return stage(table={"card_checks": True})


def shuffled(seed, decks=6):
    return random.Random(seed).sample(DECK * decks, 52 * decks)


def deal(table, cards):
    """Plays until something blocks, and gives how many cards that took."""
    for count, card in enumerate(cards, 1):
        table.draw(card)
        if any(alert.blocking for alert in table.view.alerts):
            return count
        if table.view.phase == "decision":
            table.do("all_to_war")
    return None


def test_ordered_cards_let_the_round_finish_and_stop_play_until_the_floor_rules(table):
    table.start(**{f"seat{seat}": 10 for seat in range(1, 10)})
    caught = deal(table, DECK[:9])
    assert caught <= 8
    table.restart()
    table.draw(" ".join(DECK[caught:10]))
    assert (list(table.settled), table.view.phase) == ([1], "betting")
    assert "in order" in table.refusal("deal")
    assert "floor" in table.refusal("rule_on_cards", ruling="end_shoe", reason="not shuffled")
    table.do("rule_on_cards", ruling="end_shoe", **APPROVED)
    assert (table.view.phase, "ordered_cards" in table.alerts) == ("no_shoe", False)


def test_a_run_from_two_shoes_back_is_caught_across_a_restart(table):
    for seed in (1, 2):
        assert deal(table.start(seat1=10), shuffled(seed)[:60]) is None
        table.do("void_round", **APPROVED)
    table.restart()
    table.do("confirm_felt")
    assert deal(table.start(), shuffled(1)[20:40]) <= 8
    assert "repeated_cards" in table.alerts


def test_a_surplus_copy_among_the_burns_is_flagged_in_the_war_and_never_named(stage):
    table = stage(table={"card_checks": True}, rules={"preset": "macau", "decks_per_shoe": 1}).start(seat1=10)
    table.draw("7D 7C")
    table.do("all_to_war")
    table.restart()
    table.draw("3H QS")
    assert (table.view.phase, table.alerts["surplus_card"].blocking) == ("war", True)
    assert "QS" not in table.published()


def test_a_misread_that_was_corrected_is_no_surplus_and_a_keyed_card_counts(stage):
    table = stage(table={"card_checks": True}, rules={"preset": "macau", "decks_per_shoe": 1}).start(seat1=10)
    table.draw("9D 4C  3S 9D")
    assert "surplus_card" in table.alerts
    table.do("change_card", draw=table.draw_of("9D"), card="9H", **APPROVED)
    table.draw("KD ?")
    assert "surplus_card" not in table.alerts
    table.do("card", card="4C")
    assert "surplus_card" in table.alerts
    table.do("rule_on_cards", ruling="play_on", **APPROVED)
    table.restart()
    assert "surplus_card" not in table.alerts


def test_a_continuous_shuffler_may_deal_a_card_again_but_not_in_one_round(stage):
    rules = {"preset": "tie-eleven", "decks_per_shoe": 1}
    table = stage(table={"card_checks": True}, rules=rules).start(seat1=10, seat2=10)
    table.draw("9D 4C KH  2S 9D 7H  9D")
    table.restart()
    table.do("deal")
    assert table.alerts == {}
    table.draw("9D")
    assert "surplus_card" in table.alerts


def test_a_batch_check_names_exactly_what_is_missing_and_extra(table):
    cards = shuffled(3)
    cards.remove("9H")
    table.do("check_batch", approver=FLOOR)
    table.draw(" ".join([*cards[1:], "2C", "?"]))
    assert "being checked" in table.refusal("load_shoe")
    assert "key it" in table.refusal("finish_check")
    table.do("card", card=cards[0])
    assert (table.view.check.counted, table.view.held) == (312, 0)
    table.do("finish_check")
    assert "9H missing and 2C extra" in table.alerts["batch_count"].text


def test_a_whole_batch_passes_its_check_but_never_with_a_shoe_in_play(table):
    table.do("check_batch", colour="Blue", approver=FLOOR)
    table.draw(" ".join(DECK * 6))
    table.do("finish_check")
    assert table.alerts == {}
    assert "between shoes" in table.start().refusal("check_batch", approver=FLOOR)
