"""Players, staff, limits and pauses."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.ui.console.dealer import FLOOR, LIVE
from ui.console.shift.limits import next_time


def test_a_buy_in_takes_three_touches_in_the_middle_of_a_round(dealer):
    dealer.wagers(25, 10)
    dealer.draw("KH 2C")
    dealer.touch("Buy-in")
    dealer.touch_seat(5)
    dealer.draw("9S")
    assert dealer.calls(1) == ["PAY 25"]
    dealer.touch("200")
    assert (dealer.touches, dealer.strip) == (3, "Seat 5 bought in for $200.")
    dealer.shift("Players", "Void a buy-in", "Seat 5", "Wrong seat")
    dealer.sign_for_the_floor()
    assert dealer.recorded("buy_in_voided")[0]["reason"] == "Wrong seat"


def test_a_void_names_the_one_buy_in_that_it_takes_back(dealer):
    for seat, amount in ((5, 300), (5, 40), (2, 100)):
        dealer.do("buy_in", seat=seat, amount=amount)
    for amount in (40, 300):
        dealer.shift("Players", "Void a buy-in", "Seat 5")
        assert dealer.strip.startswith(f"Void seat 5’s buy-in of ${amount}. Choose")
        dealer.touch("Keyed twice")
        assert dealer.strip.startswith(f"Void seat 5’s buy-in of ${amount}. Floor")
        dealer.sign_for_the_floor()
        assert dealer.strip == f"Seat 5’s buy-in of ${amount} is void."
    dealer.shift("Players", "Void a buy-in", "Seat 5")
    assert dealer.strip == "Seat 5 has no buy-in to take back."


def test_a_cash_notice_stays_until_the_floor_has_seen_it(dealer):
    dealer.touch("Buy-in", "Seat 2", "Other amount", *"3500", "OK", "Seen")
    assert "seat 2's cash" in dealer.strip
    dealer.touch("Floor has seen it")
    dealer.sign_for_the_floor()
    assert not dealer.view.alerts


def test_a_rated_seat_is_marked_and_its_number_is_never_shown_again(dealer):
    dealer.shift("Players", "Rate a player", "Seat 2", "Seat 6", "Seat 6")
    dealer.touch_seat(3)
    dealer.touch("Player’s card")
    dealer.swipe("700123")
    assert [seat for seat in range(1, 8) if "rated" in dealer.seat(seat)] == [2, 3]
    assert dealer.recorded("player_seated")[0]["player"] == "700123"
    assert "700123" not in dealer.everything
    dealer.pad("* 0 2 4 3 Enter")
    assert [seat for seat in range(1, 8) if "rated" in dealer.seat(seat)] == [2]


def test_limits_change_at_once_and_a_seated_player_keeps_the_old_minimum(table):
    dealer = table(sign=True)
    dealer.wagers(10)
    dealer.shift("Limits", "Minimum 5", *"25", "OK", "Floor approves")
    dealer.sign_for_the_floor()
    dealer.wait(lambda: "$25 to $500" in dealer.corners)
    assert dealer.sign.startswith("$25 to $500")
    assert dealer.seat(1) == "wager 10; keeps a minimum of 5"
    dealer.shift("Limits", "Minimum 25", *"50", "OK", "Seated players", "Floor approves")
    dealer.sign_for_the_floor()
    dealer.wait(lambda: dealer.seat(1) == "wager 10; outside the limits")


def test_coming_limits_are_posted_leave_the_strip_to_the_game_and_can_be_called_off(table):
    dealer = table(table='timezone = "Asia/Macau"', sign=True)
    at = (datetime.now(ZoneInfo("Asia/Macau")) + timedelta(hours=2)).replace(second=0, microsecond=0)
    dealer.shift("Limits", "Maximum 500", *"1000", "OK", "At a set time", *"2460", "OK")
    assert "four digits" in dealer.strip
    dealer.touch(*["Erase"] * 4, *f"{at:%H%M}", "OK", "Floor approves")
    dealer.sign_for_the_floor()
    assert dealer.view.coming_limits.at == at
    assert dealer.notice == f"LIMITS AT {at:%H:%M} $5 to $1,000"
    assert f"From {at:%H:%M}: $5 to $1,000" in dealer.sign
    assert dealer.strip == "Touch a seat to put it in play."
    dealer.shift("Limits", "Call it off")
    dealer.sign_for_the_floor()
    dealer.wait(lambda: not dealer.view.coming_limits)
    assert "$5 to $500" in dealer.corners


@pytest.mark.parametrize(
    ("now", "clock", "then"),
    [
        ("2026-07-01T20:00", time(21, 30), "2026-07-02T01:30"),
        ("2026-07-02T03:00", time(0, 15), "2026-07-02T04:15"),
        ("2026-11-01T03:00", time(6), "2026-11-01T11:00"),
    ],
)
def test_a_set_time_is_the_next_on_the_tables_clock(now, clock, then):
    now, then = (datetime.fromisoformat(text).replace(tzinfo=UTC) for text in (now, then))
    assert next_time(clock, now, ZoneInfo("America/New_York")) == then


def test_a_pause_lets_the_round_finish_and_the_floor_resumes(dealer):
    dealer.wagers(25, 10)
    dealer.draw("KH 2C")
    dealer.shift("Pause", "Dispute")
    dealer.sign_for_the_floor()
    dealer.draw("9S")
    assert (dealer.calls(1), dealer.notice) == (["PAY 25"], "PAUSED No new round")
    dealer.pad("* /")
    dealer.sign_for_the_floor()
    assert dealer.button("Deal").key.refusal is None


def test_two_pins_that_differ_add_nobody(table):
    dealer = table(**LIVE)
    dealer.touch("Add manager")
    dealer.type("Mo")
    dealer.touch("OK")
    dealer.swipe("m1")
    dealer.touch(*"123", "OK")
    assert "at least 4" in dealer.strip
    dealer.touch("4", "OK")
    assert "too easy to guess" in dealer.strip
    dealer.touch(*"1249", "OK", *"1243", "OK")
    assert ("differ" in dealer.strip, dealer.view.staff) == (True, ())
    dealer.touch(*"1243", "OK", *"1243", "OK")
    dealer.do("add_staff", badge="1", name="Al", role="dealer", approver={"badge": "m1", "pin": "1243"})


def test_staff_are_added_disabled_and_enabled_and_change_their_own_pins(dealer):
    dealer.shift("Staff", "Add staff", "Floor")
    dealer.type("Fay")
    dealer.touch("OK")
    dealer.swipe("f2")
    dealer.touch(*"1111", "OK", *"1111", "OK")
    assert dealer.strip.startswith("Manager:")
    dealer.sign_for_the_floor()
    dealer.shift("Staff", "Change PIN")
    dealer.swipe("f2")
    dealer.touch(*"2222", "OK", *"2222", "OK")
    dealer.sign_for_the_floor("f2", "1111")
    for switch, shown in (("Disable", "disabled"), ("Enable", "dealer")):
        dealer.shift("Staff", switch)
        dealer.swipe("practice")
        dealer.sign_for_the_floor("f2", "2222")
        dealer.shift("Staff")
        assert f"Practice dealer, {shown}" in dealer.sheet
    dealer.touch("Back", "Back", "Back", "Sign in")
    dealer.swipe("practice")
    assert not dealer.view.alerts


def test_a_long_list_of_staff_has_pages(dealer):
    for number in range(20):
        dealer.do("add_staff", badge=f"d{number}", name=f"Dealer {number:02}", role="dealer", approver=FLOOR)
    dealer.shift("Staff")
    for first_shown in (True, False, True):
        assert ("Dealer 00" in dealer.sheet, "Dealer 19" in dealer.sheet) == (first_shown, not first_shown)
        dealer.touch("More")


def test_a_dealer_who_is_disabled_can_finish_the_round(dealer):
    dealer.wagers(25)
    dealer.draw("7H 7C")
    dealer.do("disable_staff", badge="practice", approver=FLOOR)
    dealer.touch("All to war")
    dealer.draw("2C 3C 4C KH 5D")
    assert dealer.nets == {1: {1: 25}}


def test_a_badge_is_never_an_amount(dealer):
    dealer.touch("Buy-in", "Seat 1", "Other amount", "2")
    dealer.swipe("40417")
    dealer.touch("0", "OK")
    assert [cash["amount"] for cash in dealer.recorded("buy_in_taken")] == ["20.00"]
