"""What a chip sensor's readings do to wagers and wars."""

from typing import NamedTuple

import pytest

from dealer_assist.game.money import Money
from dealer_assist.table.api.signals import ChipTrust, LinkStatus, MessagesLost
from dealer_assist.table.handlers.seen_entries import MOST_ENTRIES
from tests.dealer_assist.table.sensor import cameras, playing, seen, standing
from tests.staged import APPROVED, FLOOR, IN_WON


def test_readings_are_the_standing_wagers_and_a_round_opens_on_them_untouched(stage):
    table = stage().start()
    seen(table, 1, initial=35, tie=5)
    seen(table, 4, initial="600.00", tie=0)
    assert standing(table) == {1: "35 seen, tie 5 seen", 4: "600 seen"}
    assert table.view.seats[3].out_of_limits
    table.draw("KH 2C 9D")
    assert table.calls() == {1: "take tie 5, pay initial 35", 4: "take initial 600"}
    assert not any(call.carried for hand in table.view.round.hands for call in hand.calls)
    assert standing(table) == {1: "35 carried, tie 5 carried", 4: "600 carried"}

    seen(table, 4, initial=0)
    seen(table, 1, initial=70, tie=0)
    assert standing(table) == {1: "70 seen"}
    assert table.calls() == {1: "take tie 5, pay initial 35", 4: "take initial 600"}
    assert {entry.actor for entry in table.entries("wager_seen")} == {"(sensor)"}


def test_unsure_readings_are_carried(stage):
    table = stage().start()
    cases = [
        (["some"], "5 carried"),
        ([None], None),
        ([40, None], "40 carried"),
        ([40, "some"], "40 carried"),
        ([40, 0, "some"], "40 carried"),
        ([40, 0, None], None),
        (["some", 15], "15 seen"),
    ]
    for seat, (readings, wager) in enumerate(cases, 1):
        for lies in readings:
            seen(table, seat, initial=lies)
        assert standing(table).get(seat) == wager, readings


def test_some_chips_are_the_seats_last_amounts_or_the_houses_minimums(stage):
    table = stage(**IN_WON).start(seat1=(50_000, 5_000), seat2=10_000)
    table.draw("2H 2C 9D")
    seen(table, 1, initial=0, tie=0)
    table.draw("2H 9D")
    for seat in (1, 3):
        seen(table, seat, initial="some", tie="some")
    assert standing(table)[1] == "50,000 carried, tie 5,000 carried"
    assert standing(table)[3] == "10,000 carried, tie 1,000 carried"


def test_a_tie_wager_waits_for_its_initial_wager_unless_it_may_stand_alone(stage):
    table, alone, none = (stage(rules={"preset": each}) for each in ("pennsylvania", "tie-eleven", "home"))
    for each in (table, alone, none):
        seen(each, 1, tie=5)
    assert (standing(table), standing(alone)) == ({}, {1: "0 carried, tie 5 seen"})
    for each in (table, none):
        seen(each, 1, initial=10)
    seen(alone, 1, tie=0)
    assert (standing(table), standing(none), standing(alone)) == (
        {1: "10 seen, tie 5 seen"},
        {1: "10 seen"},
        {},
    )


def test_what_cannot_be_on_the_felt_is_refused(stage):
    table = stage(**IN_WON)
    assert "cannot make" in table.refusal("chips_seen", seat=1, initial=1500)
    seen(table, 5, initial=10_000)
    table.reconfigure(**IN_WON | {"table": IN_WON["table"] | {"seats": 3}})
    table.wait(minutes=2)
    assert table.table.state.betting.standing == {}
    assert "no seat 4" in table.refusal("chips_seen", seat=4, initial=10_000)
    cameras(table, 4, initial=10_000)
    cameras(table, 1, initial=1500)
    assert standing(table) == {1: "10,000 carried"}
    table.do("close_table", chips={}, approver=FLOOR)
    assert "closed" in table.refusal("chips_seen", seat=1, initial=10_000)
    cameras(table, 2, initial=10_000)
    table.do("open_table", chips={}, approver=FLOOR)
    assert standing(table) == {}


def test_what_the_dealer_keys_stands_for_that_round_only(stage):
    table = stage().start()
    for seat in (1, 2, 3):
        seen(table, seat, initial=50, tie=0)
    table.do("wager", seat=1, initial=25)
    table.do("wager", seat=2, initial=0)
    table.do("wager", seat=3, initial=50, for_dealer=5, spot="for_dealer")
    table.do("wager", seat=4, initial=0, no_amount=True)
    for seat, lies in ((1, 0), (1, 50), (2, 0), (2, 50), (3, 0), (3, 50), (4, 0)):
        seen(table, seat, initial=lies)
    seen(table, 1, tie=5)
    assert standing(table) == {1: "25 keyed, tie 5 seen", 3: "50 seen", 4: "0 carried"}
    table.draw("KH KC")
    for seat in (1, 2, 3):
        seen(table, seat, initial=50)
    table.draw("KD 9D")
    assert table.calls()[3] == "pay initial 50, pay initial 5"
    assert "late_bet" not in table.alerts
    for seat in (1, 2):
        seen(table, seat, initial=50, tie=0)
    assert (standing(table)[1], standing(table)[2]) == ("50 seen", "50 seen")


def test_only_the_amounts_that_the_dealer_gave_are_closed_to_the_sensor(stage):
    table = stage().start()
    seen(table, 1, initial=25, tie=5)
    seen(table, 2, initial=0, tie=0)
    table.do("wager", seat=1, initial=30, tie=5)
    table.do("wager", seat=2, initial=30, spot="initial")
    for seat in (1, 2):
        seen(table, seat, initial=50, tie=10)
    assert standing(table) == {1: "30 keyed, tie 5 keyed", 2: "30 keyed, tie 10 seen"}


def test_a_seat_that_the_dealer_cleared_is_open_to_a_later_player(stage):
    table = stage().start(seat1=25)
    table.do("wager", seat=1, initial=0)
    seen(table, 1, initial=25)
    table.wait(minutes=5)
    seen(table, 1, initial=25)
    assert standing(table) == {}
    seen(table, 1, initial=10)
    assert standing(table) == {1: "10 seen"}
    seen(table, 1, initial=0)
    assert standing(table) == {}


def test_undo_takes_back_the_dealers_change_and_none_of_the_sensors(stage):
    table = stage().start()
    seen(table, 1, initial=10)
    assert table.view.undoes is None
    table.do("wager", seat=1, initial=2, spot="initial")
    seen(table, 2, initial=15)
    table.do("wager", seat=1, initial=25, spot="initial", amends=True)
    seen(table, 1, initial=20)
    table.do("cover_card")
    seen(table, 3, initial=30)
    table.do("undo")
    assert (table.view.phase, standing(table)) == ("betting", {1: "25 keyed", 2: "15 seen", 3: "30 seen"})
    table.do("undo")
    assert (table.view.undoes, standing(table)) == (None, {1: "20 seen", 2: "15 seen", 3: "30 seen"})


def test_a_stray_deal_is_taken_back_with_its_late_bets_and_hides_no_mispay(stage):
    table = stage().start(seat1=25)
    table.draw("KH 9D")
    seen(table, 1, initial=25, paid=50)
    table.do("deal")
    seen(table, 1, initial=40)
    assert table.alerts.keys() == {"late_bet"}
    table.do("undo")
    assert (table.alerts.keys(), standing(table)) == ({"mispay"}, {1: "40 seen"})


def test_clearing_or_moving_wagers_holds_until_the_next_reading(stage):
    table = stage().start()
    seen(table, 1, initial=10)
    seen(table, 2, initial=0)
    table.do("move_wager", seat=1, to=2)
    assert standing(table) == {2: "10 seen"}
    table.do("clear_wagers")
    assert standing(table) == {}
    seen(table, 2, initial=10)
    assert standing(table) == {2: "10 seen"}


def test_a_rating_outlasts_an_empty_spot_and_follows_chips_that_have_moved(stage):
    table = stage().start(seat2=10)
    seen(table, 1, initial=25)
    table.do("rate_player", seats=[1], player="P-1")
    seen(table, 1, initial=0)
    table.draw("KH 9D")
    seen(table, 1, initial=25)
    table.draw("KH KC 9D")
    assert table.table.state.play.round.players == {1: "P-1"}
    seen(table, 1, initial=0)
    seen(table, 6, initial=50)
    table.do("move_wager", seat=1, to=6)
    assert (table.table.state.players.seated, standing(table)) == (
        {6: "P-1"},
        {2: "10 carried", 6: "50 seen"},
    )


def test_a_player_whose_wager_was_just_collected_keeps_the_old_minimum(stage):
    table = stage().start(seat1=5)
    table.draw("2H 9D")
    seen(table, 1, initial=0)
    table.do("set_limits", minimum=25, seated_keep_minimum=True, approver=FLOOR)
    assert table.view.seats[0].kept_minimum == Money(5_00)


def test_wagers_put_down_while_others_are_at_war_are_the_next_rounds(stage):
    table = stage().start(seat1=10, seat2=10, seat3=10)
    table.draw("2H KC 9C 9D")
    for seat, lies in ((1, 0), (2, 20), (3, 10), (5, 15)):
        seen(table, seat, initial=lies)
    seen(table, 3, war=10)
    table.draw("2C 2C 2C KH 4D")
    assert (table.alerts, table.nets(1)) == ({}, {1: "-10.00", 2: "10.00", 3: "10.00"})
    assert standing(table) == {2: "20 seen", 3: "10 carried", 5: "15 seen"}


def test_a_quiet_sensors_amounts_fall_back_to_carried(stage):
    table = stage().start()
    seen(table, 1, initial=10)
    seen(table, 2, initial=20)
    table.wait(seconds=40)
    seen(table, 2, initial=20)
    table.wait(seconds=40)
    assert standing(table) == {1: "10 carried", 2: "20 seen"}
    seen(table, 1, initial=15)
    table.restart()
    assert standing(table) == {1: "15 seen", 2: "20 seen"}
    table.wait(seconds=61)
    assert standing(table) == {1: "15 carried", 2: "20 carried"}


@pytest.mark.parametrize("signal", [LinkStatus("chip_cameras", online=False), ChipTrust(False)])
def test_cameras_that_fail_or_lose_trust_leave_carried_amounts(stage, signal):
    table = stage().start()
    cameras(table, 1, initial=10)
    seen(table, 2, initial=20)
    table.signal(signal)
    assert standing(table) == {1: "10 carried", 2: "20 seen"}


def test_readings_do_not_wait_for_a_failing_disk_and_the_round_gets_carried_amounts(stage):
    table = stage().start()
    cameras(table, 1, initial=10)
    with table.failing_disk():
        table.draw("KH")
        cameras(table, 1, initial=50)
        assert len(table.table.unrecorded) == 1
    table.draw("9D")
    assert playing(table) == {1: "10 carried"}


def test_untrusted_cameras_give_guesses_and_raise_nothing(stage):
    table = stage().start(seat3=10)
    cameras(table, 1, trusted=False, initial=35)
    cameras(table, 2, trusted=False, initial="some")
    table.draw("9H KC")
    cameras(table, 3, trusted=False, initial=100)
    table.draw("KD 9D")
    cameras(table, 3, trusted=False, paid=500)
    cameras(table, 1, trusted=False, war=30)
    assert (playing(table), table.alerts) == ({1: "35 carried", 2: "5 carried", 3: "10 keyed"}, {})
    assert table.view.phase == "war"


def test_a_spot_under_a_hand_at_the_first_card_goes_in_as_carried_unless_it_proves_unchanged(stage):
    table = stage().start()
    cameras(table, 1, initial=10, unsettled={"initial"})
    cameras(table, 2, initial=20, unsettled={"initial"})
    assert standing(table) == {1: "10 seen", 2: "20 seen"}
    table.draw("KH")
    cameras(table, 1, initial=35)
    cameras(table, 2, initial=20)
    table.draw("KC")
    cameras(table, 1, initial=10)
    assert (playing(table), table.alerts) == ({1: "10 carried", 2: "20 seen"}, {})


def test_repeats_write_nothing_and_flicker_little(stage):
    table = stage().start()
    seen(table, 1, initial=25, tie=0, war=0, paid=0)
    head = table.table.record.journal.head
    assert [seen(table, 1, initial=25, tie=0, war=0, paid=0).view for _ in range(20)] == [None] * 20
    assert table.table.record.journal.head == head
    for lies, wager in [(None, "25 carried"), (30, "30 seen"), (0, None), (25, "25 seen")] * 20:
        seen(table, 1, initial=lies)
        assert standing(table).get(1) == wager
    assert len(table.entries("wager_seen")) <= MOST_ENTRIES + 1
    table.draw("KH 9D")
    assert playing(table) == {1: "25 seen"}
    for paid in (50, 25) * 40 + (30,):
        seen(table, 1, paid=paid)
        assert ("mispay" in table.alerts) == (paid != 25)
    assert len(table.entries("chips_alert_raised")) <= MOST_ENTRIES
    table.do("deal")
    assert table.entries("chips_alert_raised")[-1].data["seen"] == "30.00"


def test_a_slow_flicker_at_an_idle_table_stops_being_journaled(stage):
    table = stage().start()
    for amount in range(10, 60):
        seen(table, 1, initial=amount)
        table.wait(seconds=5)
    assert standing(table) == {1: "59 seen"}
    assert len(table.entries("wager_seen")) <= 4 * MOST_ENTRIES


def test_a_restart_never_shows_a_flickering_amount_as_seen(stage):
    table = stage().start()
    for amount in range(10, 30):
        seen(table, 1, initial=amount)
    table.restart()
    assert standing(table)[1].endswith("carried")


def test_at_a_seats_only_table_any_chips_seat_a_player_and_go_to_war(stage):
    table = stage().start(seat3=10)
    table.do("seats_only", on=True)
    for seat, lies in ((1, 35), (2, "some"), (3, 0)):
        seen(table, seat, initial=lies, tie=5)
    assert standing(table) == {1: "0 seen", 2: "0 carried"}
    table.draw("KH 9C")
    seen(table, 1, initial=40)
    table.draw("9D")
    seen(table, 1, paid=35)
    seen(table, 2, war=20, tie=10)
    assert (table.view.phase, table.alerts) == ("war", {})


def tied(stage):
    table = stage().start(seat1=25)
    table.draw("9H 9D")
    return table


def test_only_a_whole_war_wager_is_going_to_war(stage):
    table = stage().start(seat1=25, seat2=25)
    table.draw("9H 9C 9D")
    for lies in (0, None, 20, 50):
        seen(table, 1, war=lies)
        assert table.view.round.hands[0].decision is None
    seen(table, 1, war=25)
    seen(table, 2, war="some")
    assert (table.view.phase, table.alerts) == ("war", {})


def test_a_whole_war_takes_no_touch_even_if_the_sensor_lags_behind_the_cards(stage):
    table = tied(stage)
    table.draw("2C 2C 2C KH 4D")
    seen(table, 1, initial=25, war=25)
    assert table.nets(1) == {1: "25.00"}
    seen(table, 1, initial=50, war=0)
    table.draw("KH 4D")
    assert (table.nets(2), table.alerts) == ({1: "50.00"}, {})


def test_chips_from_before_the_tie_are_no_war_wager(stage):
    table = stage().start(seat1=25, seat2=25)
    table.draw("9H 9C")
    seen(table, 1, war=25)
    cameras(table, 2, war="some")
    table.draw("9D")
    cameras(table, 2, war="some")
    assert [hand.decision for hand in table.view.round.hands] == [None, None]


def test_a_war_wager_matches_the_felt_where_the_amount_is_carried(stage):
    table = stage().start()
    cameras(table, 1, initial="some", war=0)
    table.draw("9H 9D")
    cameras(table, 1, initial=35, war=35)
    assert (table.view.phase, table.alerts) == ("war", {})


def test_the_dealers_choice_overrules_the_sensor(stage):
    table = stage().start(seat1=25, seat2=25, seat3=25)
    table.draw("9H 9C 9S 9D")
    for seat in (1, 2):
        seen(table, seat, war=25, tie=5)
    table.do("decide", seat=1, choice="surrender")
    table.do("decide", seat=2, choice="war")
    for seat in (1, 2):
        seen(table, seat, war=25, tie=10)
    decisions = [hand.decision for hand in table.view.round.hands[:2]]
    assert [(each.choice, each.tie.cents) for each in decisions] == [("surrender", 0), ("war", 0)]


def test_a_sensor_turns_no_held_card_over_while_the_felt_is_in_doubt(stage):
    table = tied(stage)
    table.draw("2C 2C 2C KH")
    table.signal(MessagesLost())
    seen(table, 1, war=25)
    assert table.view.held == 4
    table.do("confirm_felt")
    assert (table.view.phase, table.view.held) == ("war", 0)


class WarTie(NamedTuple):
    first: int
    before_the_war_wager: list
    during_the_burns: list
    net: int


def test_a_tie_wager_on_the_war_is_one_put_down_after_the_tie(stage):
    cases = [
        WarTie(0, [5], [], 20),
        WarTie(0, [], [5], 20),
        WarTie(0, [5], [None], 20),
        WarTie(0, [5], [0], 25),
        WarTie(0, ["some"], [], 25),
        WarTie(5, [5], [5], 75),
        WarTie(5, [55], [], 75),
        WarTie(5, [0], [5], 70),
        WarTie(5, [10], [], 65),
    ]
    table, seats = stage().start(), dict(enumerate(cases, 1))
    for seat, case in seats.items():
        seen(table, seat, initial=25, tie=case.first)
    table.draw("9H " * 10)
    for seat, case in seats.items():
        for lies in case.before_the_war_wager:
            seen(table, seat, tie=lies)
        seen(table, seat, war=25)
    table.draw("2C 2C 2C")
    for seat, case in seats.items():
        for lies in case.during_the_burns:
            seen(table, seat, tie=lies)
    table.draw("KH " * 9)
    for seat in seats:
        seen(table, seat, initial=25, war=25)
    table.draw("4D")
    assert (table.nets(1), table.alerts) == ({seat: f"{case.net}.00" for seat, case in seats.items()}, {})


def test_a_tie_wager_after_the_wars_cards_is_late_with_or_without_its_war_wager(stage):
    table = stage().start(seat1=25, seat2=25)
    table.draw("9H 9C 9D")
    seen(table, 1, war=25)
    table.draw("2C 2C 2C 4H 4C")
    for seat in (1, 2):
        seen(table, seat, war=25, tie=100)
    table.draw("4D")
    assert table.nets(1) == {1: "50.00", 2: "50.00"}
    assert [(alert.code, alert.seat) for alert in table.view.alerts] == [("late_bet", 1), ("late_bet", 2)]


def test_a_sensor_is_no_way_round_the_floor(stage):
    table = stage(table={"late_change_limit": 25}).start()
    seen(table, 1, initial=100)
    table.do("pause", **APPROVED)
    table.draw("2H 9D")
    for seat, lies in ((1, None), (1, 5), (2, 500)):
        seen(table, seat, initial=lies)
    table.do("cover_card")
    seen(table, 1, initial=10)
    table.do("undo")
    table.wait(minutes=2)
    table.do("resume", approver=FLOOR)
    table.do("confirm_felt")
    assert playing(table) == {1: "100 seen"}
    assert "floor" in table.refusal("correct_wager", seat=1, initial=5)
