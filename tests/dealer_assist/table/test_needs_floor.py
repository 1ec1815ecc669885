"""Roundabout ways in which a dealer alone might change what the cards have decided."""

import pytest

from dealer_assist.game.payouts import net
from tests.dealer_assist.table.muddle import Muddle
from tests.staged import APPROVED, FLOOR

SEEDS = range(25)


@pytest.fixture
def table(stage):
    return stage(table={"late_change_limit": 25}).start(seat1=25, seat2=25, seat3=500)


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
    ("fields", "why"),
    [({"seat": 4, "initial": 5}, "yet to be keyed"), ({"seat": 1, "initial": 25, "tie": 5}, "more than 25")],
)
def test_an_unread_card_does_not_hide_results_that_are_plain_on_the_felt(table, fields, why):
    table.draw("9D ? 2C 9C")
    assert why in table.refusal("correct_wager", **fields)


def test_a_seat_added_once_the_cards_have_begun_counts_from_nothing(table):
    table.do("deal")
    table.do("correct_wager", seat=4, initial=1000)
    table.draw("AH")
    assert "more than 25" in table.refusal("correct_wager", seat=5, initial=30)
    assert "more than 25" in table.refusal("correct_wager", seat=5, initial=5, tie=5)
    table.do("correct_wager", seat=5, initial=25)


def test_a_keyed_wager_cannot_be_taken_off_a_bad_card(table):
    table.do("deal")
    table.draw("9D 9C 2S")
    for verb, fields in (
        ("skip_seat", {}),
        ("correct_wager", {"initial": 0}),
        ("correct_wager", {"initial": 5}),
    ):
        assert "more than 25" in table.refusal(verb, seat=3, **fields)


def test_a_seat_cannot_be_added_and_taken_off_again_to_choose_the_dealers_card(table):
    table.draw("9D 9C 8H")
    table.do("correct_wager", seat=4, initial=0, no_amount=True)
    table.draw("2D")
    assert "added after the cards" in table.refusal("correct_wager", seat=4, initial=0)


def test_correcting_the_last_round_does_not_change_wagers_whose_cards_are_out(stage):
    table = stage(table={"late_change_limit": 25, "quiet_seconds": 3}).start(seat1=10)
    table.draw("KD 5C 7H 7C")
    table.do("correct_wager", seat=1, initial=10, tie=25)
    table.do("confirm_felt")
    assert (table.view.phase, table.calls()) == ("decision", {})


def test_small_steps_add_up_also_across_a_restart_and_the_floors_other_corrections(table):
    table.draw("KH KS KD 2C")
    table.do("correct_wager", seat=1, initial=40)
    table.do("correct_wager", seat=2, initial=500, **APPROVED)
    table.restart()
    table.do("correct_wager", seat=1, initial=50)
    assert "more than 25" in table.refusal("correct_wager", seat=1, initial=55)
    table.do("correct_wager", seat=2, initial=525)


def test_one_rated_player_has_one_limit_for_all_their_seats(table):
    table.do("rate_player", seats=[1, 2], player="7001")
    table.draw("KH KS KD 2C")
    table.do("correct_wager", seat=1, initial=50)
    assert "more than 25" in table.refusal("correct_wager", seat=2, initial=30)


def test_once_a_wars_cards_are_past_the_burns_only_an_undecided_seat_chooses_freely(table):
    table.draw("8D 8H 2S 8C")
    table.wait(seconds=4)
    table.draw("2S JH 6C")
    table.do("decide", seat=1, choice="war", tie=100)
    table.draw("5D")
    assert "played out" in table.refusal("decide", seat=1, choice="surrender")
    assert "more than 25" in table.refusal("decide", seat=1, choice="war", tie=0)
    assert "more than 25" in table.refusal("decide", seat=2, choice="war", tie=5)
    table.do("decide", seat=1, choice="war", tie=102)
    assert "more than 25" in table.refusal("decide", seat=1, choice="war", tie=104)
    table.do("decide", seat=1, choice="war", tie=500, approver=FLOOR)
    table.do("decide", seat=2, choice="war")
    assert table.entries("seat_decided")[-2].data["approver"] == "floor"


def test_no_war_has_begun_once_the_floor_has_put_its_cards_into_the_first_deal(stage):
    table = stage(
        table={"late_change_limit": 25}, rules={"preset": "macau", "war_burn": 1, "tie_on_war": True}
    ).start(seat1=25, seat3=25)
    table.draw("KH 3S 3D 7D 7C")
    missing = [{"do": "correct_wager", "seat": seat, "initial": 25} for seat in (2, 4)]
    table.do("correct", fixes=missing, **APPROVED)
    table.do("decide", seat=4, choice="war", tie=50)


def test_two_held_cards_have_begun_the_next_deal(table):
    table.do("cover_card")
    table.draw("AH")
    table.do("wager", seat=1, initial=100)
    table.draw("AS")
    for verb, fields in (("clear_wagers", {}), ("undo_wager", {}), ("seats_only", {"on": True})):
        assert "more than 25" in table.refusal(verb, **fields)
    assert "out of play" in table.refusal("discard_card", draw=table.view.held_cards[0].draw)
    table.do("wager", seat=1, initial=120)
    assert "more than 25" in table.refusal("wager", seat=1, initial=130)
    table.do("wager", seat=2, initial=300, approver=FLOOR)
    table.do("wager", seat=4, initial=0, no_amount=True)
    table.do("load_shoe")
    table.do("deal")
    assert "more than 25" in table.refusal("correct_wager", seat=1, initial=130)


def test_the_dealer_alone_lowers_a_carried_amount_in_an_earlier_round_and_nothing_else(table):
    table.draw("KH KS KD 2C  2D 3D 4D AC  KH KS KD 2C")
    table.do("correct_wager", round=2, seat=3, initial=5)
    assert "earlier round" in table.refusal("correct_wager", round=2, seat=1, initial=26)
    assert "earlier round" in table.refusal("correct_wager", round=1, seat=1, initial=24)


@pytest.mark.parametrize("preset", ["pennsylvania", "tie-eleven"])
def test_no_muddle_by_the_dealer_alone_gains_a_seat_more_than_the_limit(stage, preset):
    rules = {"preset": preset, "shuffle": "continuous", "card_hours": 0, "enforce_regulation": False}
    table = stage(
        table={"quiet_seconds": 3, "stall_seconds": 600, "late_change_limit": 10}, rules=rules
    ).start()
    gains = set()
    for seed in SEEDS:
        muddle, table.said = Muddle(table, seed, amounts=(10, 15, 20, 25, 30, 40), floor=False), []
        table.do("clear_wagers")
        table.do("wager", seat=1, initial=10)
        table.do("wager", seat=2, initial=20)
        muddle.ask("deal")
        while not (round := table.table.state.play.round).outcomes:
            muddle.draw()
        called = {seat: net(round.payouts, seat) for seat, end in round.outcomes.items() if end != "tie"}
        for _ in range(4):
            for seat in (1, 2):
                muddle.ask("correct_wager", seat=seat, initial=muddle.chance.choice(muddle.amounts))
            muddle.meddle(round.number)
        muddle.finish()
        nets = {seat.seat: seat.net for seat in table.settled[round.number].seats}
        assert nets.keys() == {1, 2}, f"seed {seed}"
        gains |= {(nets[seat] - called[seat]).cents for seat in called}
    # The limit is reached, so corrections are going through, and it is never passed.
    assert max(gains) == 1000
