"""A dealer who does just what the console calls hands over the right money, whatever is doubted or mended."""

import pytest

from dealer_assist.table import table as table_module
from dealer_assist.table.api.signals import MessagesLost
from tests.dealer_assist.table.muddle import Muddle
from tests.staged import APPROVED, FLOOR

SEEDS = range(60)
QUIET = {"quiet_seconds": 3, "late_change_limit": 25, "stall_seconds": 600}


@pytest.fixture
def table(stage):
    return stage(table=QUIET).start(seat1=25, seat3=20)


def carry_the_wagers(table):
    table.draw("KH 5C 9D")
    table.wait(seconds=9)


def test_a_difference_that_a_doubt_kept_off_the_screen_is_called_after_the_next_correction(stage):
    table = stage(rules={"preset": "macau", "burn_each_round": 2}).start(seat1=25)
    table.draw("2C 2D 4D 3C")
    assert table.calls() == {1: "pay initial 25"}
    table.draw("5C 8D")
    table.do("correct_wager", round=1, seat=2, initial=10, **APPROVED)
    assert (table.alerts["check_felt"].cause, table.calls()) == ("burn_put_back", {})
    table.do("correct_wager", round=1, seat=3, initial=5, **APPROVED)
    assert table.calls() == {1: "collect 50", 2: "take initial 10", 3: "take initial 5"}


def test_a_result_shown_after_a_doubt_is_not_called_again_when_the_next_round_is_taken_back(stage):
    table = stage().start(seat1=25)
    table.do("deal")
    table.signal(MessagesLost())
    table.draw("KS 7H")
    table.do("confirm_felt")
    assert table.calls() == {1: "pay initial 25"}
    table.do("wager", seat=3, initial=5)
    table.draw("9D 2C")
    table.do("correct_wager", round=1, seat=2, initial=10, **APPROVED)
    assert table.calls() == {2: "take initial 10"}


def test_a_result_that_the_disk_and_then_a_lost_link_kept_off_the_screen_is_called_whole(table):
    with table.failing_disk():
        table.draw("KH 5C 9D")
        table.signal(MessagesLost())
    table.wait(seconds=5)
    assert table.calls() == {}
    table.do("insert_card", before=table.draw_of("5C"), card="AS", **APPROVED)
    assert table.calls() == {1: "pay initial 25", 3: "pay initial 20"}


def test_no_command_gets_ahead_of_a_result_that_the_disk_held_up(table):
    with table.failing_disk():
        table.draw("KH 5C 9D")
    assert "Nothing can be recorded" in table.refusal("deal")
    table.wait(seconds=0.2)
    assert table.calls() == {1: "pay initial 25", 3: "take initial 20"}


def test_a_doubt_that_one_correction_clears_and_raises_has_shown_nothing(stage):
    table = stage(table=QUIET).start(seat1=10)
    table.do("add_staff", badge="relief", name="Relief", role="dealer", approver=FLOOR)
    table.do("deal")
    table.signal(MessagesLost())
    table.draw("KH 5C")
    table.do("sign_in", badge="relief")
    table.draw("3D")
    table.do("insert_card", before=table.view.burned_cards[0].draw, **APPROVED)
    assert (table.alerts["check_felt"].cause, table.calls()) == ("burn_put_back", {})
    table.do("correct_wager", round=1, seat=1, initial=15, **APPROVED)
    assert table.calls() == {1: "pay initial 15"}


def test_a_seat_taken_out_of_an_unfinished_round_has_its_difference_called_once(stage):
    table = stage().start(seat1=10, seat2=20)
    table.draw("KH QC 9D")
    table.do("insert_card", before=table.draw_of("KH"), **APPROVED)
    table.do("correct_wager", seat=2, initial=0, **APPROVED)
    assert table.calls() == {}
    table.do("void_round", **APPROVED)
    assert table.calls() == {1: "collect 10", 2: "collect 20"}


def test_a_guess_lowered_after_a_difference_is_called_as_one_more_difference(table):
    carry_the_wagers(table)
    table.draw("KS 5D 9C")
    table.do("change_card", draw=table.draw_of("KS"), card="2S", **APPROVED)
    assert table.calls() == {1: "collect 50"}
    table.do("correct_wager", seat=1, initial=10)
    assert table.calls() == {1: "give 15"}


def test_a_card_straight_after_a_lowered_guess_still_means_that_nothing_was_paid(table):
    carry_the_wagers(table)
    table.draw("KS 5D 9C")
    table.do("correct_wager", seat=1, initial=10)
    table.draw("2S")
    table.do("correct_wager", seat=2, initial=15, **APPROVED)
    assert table.calls() == {1: "pay initial 10", 2: "pay initial 15", 3: "pay initial 20"}


def test_a_guess_lowered_to_a_tie_wager_alone_is_called_afresh(stage):
    table = stage(table=QUIET, rules={"preset": "tie-eleven"}).start(seat1=(25, 5))
    table.draw("KH 5C")
    table.wait(seconds=9)
    table.draw("AD AC")
    assert table.calls() == {1: "pay tie 55"}
    table.do("correct_wager", seat=1, initial=0, tie=1)
    assert table.calls() == {1: "pay tie 11"}


def test_held_cards_never_run_through_more_rounds_than_the_screen_can_call(stage):
    table = stage().start(seat1=10)
    table.do("deal")
    table.signal(MessagesLost())
    table.draw("KH 5C 2D 9S 3D 8S")
    table.do("confirm_felt")
    assert (table.calls(table.view.earlier), table.calls()) == ({1: "pay initial 10"}, {1: "take initial 10"})
    assert table.view.held == 2


def test_a_view_that_failed_once_is_made_at_the_next_tick(table, monkeypatch):
    table.draw("KH 5C")
    with monkeypatch.context() as broken, pytest.raises(ZeroDivisionError):  # noqa: PT012
        broken.setattr(table_module, "table_view", lambda *_: 1 / 0)
        table.draw("9D")
    assert [settled.round for settled in table.wait(seconds=0.2).settled] == [1]
    assert table.calls() == {1: "pay initial 25", 3: "take initial 20"}


@pytest.mark.parametrize("burns", [0, 2])
def test_the_calls_come_to_the_result_after_any_muddle(stage, burns):
    rules = {"preset": "tie-eleven", "war_burn": 1, "burn_each_round": burns, "card_hours": 0}
    table = stage(table=QUIET, rules=rules).start()
    for seed in SEEDS:
        muddle, table.settled, table.said = Muddle(table, seed), {}, []
        table.do("wager", seat=1, initial=10)
        table.do("wager", seat=2, initial=20, tie=5)
        muddle.go_wrong()
        muddle.finish()
        for number, settled in sorted(table.settled.items()):
            owed = {seat.seat: seat.net.cents for seat in settled.seats if seat.net}
            assert muddle.follower.handed_over(number) == owed, f"seed {seed}, round {number}"
