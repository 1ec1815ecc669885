"""A stray Deal, cover card or Load is taken back whole, and is no way round anything."""

from dataclasses import replace

import pytest

from dealer_assist.game.notation import PLAIN
from dealer_assist.reports.batches import read_batches
from dealer_assist.reports.books import Books
from dealer_assist.table.api.signals import CoverCardOut, MessagesLost, StartShuffle
from dealer_assist.table.model.state import MOST_STEPS
from dealer_assist.table.model.wagers import UNDO_DEPTH
from tests.staged import APPROVED, FLOOR

SERIAL = {"driver": "serial", "port": "x"}
STRAYS = [["deal"], ["cover_card"], ["load_shoe"], ["cover_card", "load_shoe", "cover_card"]]


def played(table):
    """A round has calls on the screen, one seat is carried and one keyed, and a card is held."""
    table.start(seat1=25, seat2=10).draw("KS 2D 9H")
    table.do("wager", seat=2, initial=35)
    table.draw("4C")
    return table


@pytest.mark.parametrize("strays", STRAYS, ids="+".join)
def test_everything_is_as_it_was(stage, strays):
    table = played(stage(rules={"enforce_regulation": False, "burn_new_shoe": 1}))
    if strays == ["deal"]:
        table.do("discard_card", draw=table.view.held_cards[0].draw)
    state, view = table.table.state, table.view
    for stray in strays:
        table.do(stray)
    for stray in reversed(strays):
        assert table.view.undoes == stray
        table.do("undo")
    assert (table.table.state, table.view) == (state, view)
    assert table.calls() == {1: "pay initial 25", 2: "take initial 10"}


@pytest.mark.parametrize("stray", ["deal", "cover_card", "load_shoe"])
def test_it_lasts_through_a_restart_and_until_the_next_card(stage, stray):
    table = stage().start(seat1=25)
    table.do(stray)
    table.restart()
    table.do("undo")
    assert (table.view.phase, table.alerts["check_felt"].cause) == ("betting", "restart")
    table.do(stray)
    table.draw("5H")
    assert table.view.undoes in (None, "wager")


def test_a_deal_gives_back_its_number_and_the_doubt_that_it_cleared(stage):
    table = stage().start(seat1=25)
    table.signal(MessagesLost())
    table.do("deal")
    table.wait(seconds=20)
    table.do("undo")
    assert table.alerts["check_felt"].cause == "link_lost"
    table.do("deal")
    table.draw("KS 2D")
    assert table.nets(1) == {1: "25.00"}


def test_a_deal_that_turned_a_card_over_stands(stage):
    table = played(stage())
    table.do("deal")
    assert table.view.undoes is None
    assert table.refusal("undo") == "There is nothing to undo. To change this round, touch Correct."


def test_a_cover_card_that_the_shoe_read_stands(stage):
    table = stage().start()
    table.signal(CoverCardOut())
    table.refusal("undo")


def test_a_cover_card_in_a_round_outlasts_a_surrender(stage):
    table = stage().start(seat1=25)
    table.draw("7S 7D")
    table.do("cover_card")
    table.do("decide", seat=1, choice="surrender")
    assert table.view.phase == "no_shoe"
    table.do("undo")
    assert (table.view.phase, table.calls()) == ("betting", {1: "surrender initial 12.50"})


def test_cards_that_were_burned_come_back_only_to_the_wagers_that_they_had(stage):
    table = stage().start(seat1=25)
    table.do("pause", **APPROVED)
    table.draw("KS 2D")
    table.do("cover_card")
    table.do("wager", seat=1, initial=500, amends=True)
    assert table.view.undoes == "wager"
    table.do("undo")
    table.do("undo")
    assert (table.view.held, PLAIN.spoken(table.view.seats[0].wager.initial)) == (2, "25")
    assert "floor" in table.refusal("wager", seat=1, initial=500)


def test_a_card_check_is_not_taken_back_and_its_count_goes_on(stage):
    table = stage(table={"card_checks": True}).start()
    table.draw("9H " * 6)
    table.do("load_shoe", discard=True)
    table.do("undo")
    table.draw("9H")
    assert "surplus_card" in table.alerts
    table.do("cover_card")
    table.do("rule_on_cards", ruling="end_shoe", **APPROVED)
    table.refusal("undo")


def test_what_happened_meanwhile_is_kept_but_a_shuffle_of_the_shoe_is_called_off(stage):
    table = stage(shuffler=SERIAL)
    table.shuffle()
    table.start()
    table.shuffler("LOADED")
    table.shuffler("SHUFFLING")
    table.do("cover_card")
    table.do("buy_in", seat=1, amount=100)
    table.shuffler("READY", 312)
    table.shuffler("EMPTY")
    table.shuffler("LOADED")
    assert isinstance(table.table.order, StartShuffle)
    table.do("undo")
    assert table.table.order is None
    assert [batch.status for batch in table.view.batches] == ["shuffled", "in_shoe"]
    assert PLAIN.spoken(table.view.last_buy_ins[1]) == "100"

    table.do("cover_card")
    table.shuffle()
    table.refusal("undo")


def test_the_shoe_goes_on_under_its_own_rules(stage):
    table = stage().start()
    rules = table.view.rules
    table.reconfigure(rules={"enforce_regulation": False, "tie_odds": 11})
    table.do("cover_card")
    table.do("load_shoe")
    assert table.view.rules.tie_odds == 11
    table.do("undo")
    table.do("undo")
    assert (table.view.rules, table.view.rules_version) == (rules, 3)
    assert "rules_pending" in table.alerts


def test_the_books_have_no_load_that_was_taken_back(stage):
    table = stage().start()

    def lives():
        return read_batches(Books.of(table.table.record.journal), table.view.day).lives

    before = lives()
    for do in ("load_shoe", "load_shoe", "undo", "undo"):
        table.do(do)
    assert lives() == before


def test_only_so_many_steps_are_kept_and_none_past_the_closer(stage):
    table = stage().start()
    for do in ["load_shoe"] * 9 + ["undo"] * MOST_STEPS:
        table.do(do)
    assert replace(table.table.state, undo=None) == table.table.state
    table.do("cover_card")
    table.do("close_table", chips={}, approver=FLOOR)
    table.refusal("undo")
    assert table.entries("cards_released")


@pytest.mark.parametrize(("changes", "undoes"), [(UNDO_DEPTH, "cover_card"), (UNDO_DEPTH + 1, None)])
def test_a_step_is_dropped_once_the_wager_changes_since_are_too_many_to_take_back(stage, changes, undoes):
    table = stage().start()
    table.do("cover_card")
    for amount in range(changes):
        table.do("wager", seat=1, initial=10 + amount)
    assert bool(table.table.state.undo) == bool(undoes)
    for _ in range(UNDO_DEPTH):
        table.do("undo")
    assert table.view.undoes == undoes
