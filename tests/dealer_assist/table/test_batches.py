import pytest

from dealer_assist.game.cards import DECK
from dealer_assist.table.api.signals import (
    LinkStatus,
    ResetShuffler,
    ShufflerLamps,
    ShufflerStatus,
    StartShuffle,
)
from tests.staged import APPROVED, FLOOR


@pytest.fixture
def table(stage):
    return stage(shuffler={"driver": "serial", "port": "shuffler"})


def test_batches_alternate_and_each_needs_its_own_good_shuffle(table):
    for colour in ("red", "blue", "red"):
        assert f"{colour} batch has not finished" in table.refusal("load_shoe")
        table.shuffle()
        table.do("load_shoe")
        assert table.view.batch == colour


def test_the_order_to_start_stands_through_a_restart_until_the_shuffle_begins(table):
    table.shuffler("LOADED")
    table.restart()
    assert table.table.order == StartShuffle(312, cycle=0)
    table.shuffler("SHUFFLING")
    assert table.table.order is None
    table.restart()
    table.shuffler("READY", 312)
    table.do("load_shoe")


def test_cards_swapped_before_the_key_is_pressed(table):
    table.shuffle()
    table.shuffle()
    assert (table.view.batch, table.view.next_batch.colour) == (None, "red")
    table.do("load_shoe")
    assert (table.view.batch, table.view.next_batch.status) == ("red", "shuffled")


def test_a_shuffle_that_was_not_ordered_counts_for_nothing(table):
    table.signal(ShufflerStatus("READY", 41, 312))
    assert "not finished" in table.refusal("load_shoe")


@pytest.mark.parametrize(
    ("code", "end"),
    [
        ("batch_count", ShufflerStatus("READY", 2, 311)),
        ("batch_count", ShufflerStatus("READY", 2, 313)),
        ("shuffler_fault", ShufflerStatus("FAULT", 2, 118, "JAM")),
        ("shuffler_fault", ShufflerStatus("EMPTY", 2, 0)),
        ("shuffler_fault", ShufflerStatus("LOADED", 0, 0)),
    ],
)
def test_a_bad_shuffle_holds_the_batch_until_the_floor_clears_it_and_it_passes_another(table, code, end):
    table.shuffle()
    table.start(seat1=10)
    table.shuffler("LOADED")
    table.shuffler("SHUFFLING")
    table.signal(end)
    table.draw("AH 2C")
    assert (table.nets(1), table.alerts[code].blocking) == ({1: "10.00"}, False)

    table.restart()
    table.shuffle()
    assert "held" in table.refusal("load_shoe")
    assert "floor" in table.refusal("clear_batch", reason="found the card")
    assert "held" in table.refusal("hand_shuffle", **APPROVED)
    table.do("clear_batch", **APPROVED)
    assert "not finished" in table.refusal("load_shoe")
    table.shuffle()
    table.do("load_shoe")


def test_clearing_a_jam_resets_the_shuffler_and_a_second_jam_holds_again(table):
    table.shuffler("LOADED")
    table.shuffler("FAULT", fault="JAM")
    assert table.table.order is None
    table.do("clear_batch", **APPROVED)
    assert (table.table.order, "shuffler_fault" in table.alerts) == (ResetShuffler(), False)
    table.shuffler("LOADED")
    assert table.table.order == StartShuffle(312, cycle=0)
    table.shuffler("FAULT", fault="JAM")
    assert "jammed" in table.alerts["shuffler_fault"].text


def test_a_shuffler_already_in_a_fault_holds_the_batch_and_is_not_quietly_reset(table):
    table.shuffler("FAULT", fault="SORT_MODE")
    assert (table.table.order, "sort" in table.alerts["shuffler_fault"].text) == (None, True)


def test_the_floor_can_allow_a_hand_shuffle(table):
    assert "floor" in table.refusal("hand_shuffle", reason="shuffler is down")
    table.do("hand_shuffle", **APPROVED)
    table.do("load_shoe")
    [shuffled] = table.entries("batch_shuffled")
    assert (shuffled.data["by"], shuffled.data["approver"]) == ("hand", "floor")


def test_lamps_must_go_dark_and_green_again_for_each_batch(stage):
    table = stage(shuffler={"driver": "lamp", "port": "lamps"})
    for _ in range(2):
        table.signal(ShufflerLamps(green=True, red=False))
        assert "not finished" in table.refusal("load_shoe")
        table.signal(ShufflerLamps(green=False, red=False))
        table.signal(ShufflerLamps(green=True, red=False))
        table.do("load_shoe")
    table.signal(ShufflerLamps(green=False, red=True))
    assert "held" in table.refusal("load_shoe")


def test_a_shuffler_that_restarts_on_a_shuffled_batch_does_not_credit_the_other(table):
    table.shuffle()
    table.start()
    table.shuffle()
    table.cycle = 0
    table.shuffler("LOADED")
    table.do("cover_card")
    table.shuffler("SHUFFLING")
    assert "not finished" in table.refusal("load_shoe")
    table.shuffler("READY", 312)
    table.do("load_shoe")
    assert table.view.next_batch.status == "unshuffled"


def test_one_batch_under_and_the_other_over_holds_both(table):
    table.shuffle()
    table.start(seat1=10)
    table.shuffle(311)
    table.do("clear_batch", **APPROVED)
    table.shuffle()
    table.start()
    table.do("deal")
    table.shuffle(313)
    table.draw("AH 2C")
    assert [alert.blocking for alert in table.view.alerts if alert.code == "batch_count"] == [True, False]
    assert (table.nets(1), "held" in table.refusal("deal")) == ({1: "10.00"}, True)
    table.do("clear_batch", **APPROVED)
    assert (table.view.phase, table.view.next_batch.status) == ("no_shoe", "unshuffled")


@pytest.mark.parametrize(
    "meanwhile",
    [
        {"close_table": {"chips": {}}, "open_table": {"chips": {}}},
        {"register_cards": {"colours": ["green", "black"]}},
        {"check_batch": {}, "finish_check": {"abandon": True}},
    ],
)
def test_a_stray_card_is_not_the_next_shoes_burn_once_the_cards_have_been_taken_up(stage, meanwhile):
    table = stage().start()
    table.do("cover_card")
    table.draw("2C")
    for verb, fields in meanwhile.items():
        table.do(verb, **fields, approver=FLOOR)
    table.do("load_shoe")
    table.do("wager", seat=1, initial=25)
    table.draw("3H KS 9D")
    assert (table.nets(1), "3H" in table.published()) == ({1: "25.00"}, False)


def test_the_floor_can_rule_that_an_unread_draw_in_a_check_was_no_card(stage):
    table = stage(rules={"preset": "macau", "decks_per_shoe": 1})
    table.do("check_batch", approver=FLOOR)
    table.draw(" ".join([*DECK, "?"]))
    assert "key it first" in table.refusal("finish_check")
    checked = table.do("finish_check", approver=FLOOR).checked
    assert (checked.missing, checked.extra, table.entries("batch_checked")[0].data["unread"]) == ((), (), 1)


def test_a_check_keeps_only_its_own_batch_from_being_shuffled(stage):
    table = stage(shuffler={"driver": "serial", "port": "shuffler"})
    table.signal(LinkStatus("shuffler", True))
    table.do("check_batch", colour="red", approver=FLOOR)
    assert "being checked" in table.refusal("hand_shuffle", reason="Jammed", approver=FLOOR)
    table.do("finish_check", abandon=True)
    table.shuffler("LOADED")
    table.shuffler("SHUFFLING")
    table.do("check_batch", colour="blue", approver=FLOOR)
    table.shuffler("READY", 312)
    table.shuffler("EMPTY")
    table.do("finish_check", abandon=True)
    table.do("load_shoe")
    assert table.view.batch == "red"
