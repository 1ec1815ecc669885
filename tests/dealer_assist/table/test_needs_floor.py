"""Roundabout ways in which a dealer alone might change what the cards have decided."""

import pytest

from dealer_assist.game.payouts import net
from tests.dealer_assist.table.muddle import Muddle
from tests.staged import APPROVED, FLOOR

SEEDS = range(40)


@pytest.mark.parametrize(
    ("verb", "fields"), [("skip_seat", {"seat": 1}), ("correct_wager", {"seat": 2, "initial": 1000})]
)
def test_a_paid_round_that_the_floor_has_reopened_is_still_the_floors(stage, verb, fields):
    table = stage().start(seat1=500, seat3=25)
    table.draw("2D AS 3C")
    table.do("correct_wager", seat=4, initial=25, **APPROVED)
    assert "changes a result" in table.refusal(verb, **fields)


def test_a_round_that_has_been_counted_cannot_be_reopened_for_a_war(stage):
    table = stage(rules={"preset": "tie-eleven"}, table={"late_change_limit": 25}).start(seat1=(0, 5))
    table.draw("9D 9C")
    table.wait(minutes=1)
    table.do("count_tray", chips={}, approver=FLOOR)
    assert "earlier round" in table.refusal("correct_wager", seat=1, initial=25, tie=5)


def test_a_bad_war_card_cannot_be_called_a_burn(stage):
    table = stage().start(seat1=500)
    table.draw("9D 9C")
    table.do("all_to_war")
    table.draw("4C 5C 6C 2H")
    burned = [draw.draw for draw in table.view.round.draws if draw.card in (None, "2H")]
    assert "out of play" in table.refusal("correct_burns", burned=burned)


def test_a_bad_war_card_cannot_be_slid_into_the_burns(stage):
    table = stage().start(seat1=500)
    table.draw("9D 9C")
    table.do("all_to_war")
    table.draw("4C 5C 6C 2H")
    assert "out of play" in table.refusal("discard_card", draw=table.draw_of("2H") - 1)


def test_the_seen_cards_of_a_withdrawn_round_cannot_be_bet_on_or_burned(stage):
    table = stage().start(seat1=25, seat2=25)
    table.draw("2D KS 9C 4H AH")
    ace = table.draw_of("AH")
    table.do("correct_wager", round=1, seat=3, initial=10, **APPROVED)
    assert "have been seen" in table.refusal("wager", seat=1, initial=1000)
    assert "out of play" in table.refusal("discard_card", draw=ace)
    table.do("discard_card", draw=ace, **APPROVED)
    table.do("wager", seat=1, initial=1000)


@pytest.mark.parametrize(
    ("verb", "fields"), [("skip_seat", {"seat": 3}), ("correct_wager", {"seat": 1, "initial": 25, "tie": 25})]
)
def test_an_unread_card_does_not_hide_results_that_are_plain_on_the_felt(stage, verb, fields):
    table = stage(table={"late_change_limit": 25}).start(seat1=25, seat2=25, seat3=500)
    table.draw("9D ? 2C 9C")
    assert "yet to be keyed" in table.refusal(verb, **fields)


@pytest.mark.parametrize("preset", ["pennsylvania", "tie-eleven"])
def test_no_muddle_by_the_dealer_alone_changes_a_result_that_has_been_called(stage, preset):
    rules = {"preset": preset, "shuffle": "continuous", "card_hours": 0, "enforce_regulation": False}
    table = stage(table={"quiet_seconds": 3, "stall_seconds": 600}, rules=rules).start()
    for seed in SEEDS:
        muddle, table.said = Muddle(table, seed, floor=False), []
        table.do("clear_wagers")
        table.do("wager", seat=1, initial=10)
        table.do("wager", seat=2, initial=20, tie=5)
        muddle.ask("deal")
        while not (round := table.table.state.play.round).outcomes:
            muddle.draw()
        called = {seat: net(round.payouts, seat) for seat, end in round.outcomes.items() if end != "tie"}
        for _ in range(4):
            muddle.meddle(round.number)
        muddle.finish()
        nets = {seat.seat: seat.net for seat in table.settled[round.number].seats}
        assert nets.keys() == {1, 2}, f"seed {seed}"
        assert called.items() <= nets.items(), f"seed {seed}"
