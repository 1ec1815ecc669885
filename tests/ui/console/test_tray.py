"""Opening and closing a table, and the tray in between."""

from datetime import timedelta

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.ui.console.dealer import FLOOR, LIVE


def test_an_empty_live_table_is_opened_dealt_and_closed_by_keypad_alone(table):
    dealer = table(**LIVE)
    manager_signs = "9 0 Enter 4 4 7 1 Enter"
    assert dealer.sheet == "Opening this table; next: Staff"
    dealer.pad("Enter 1 3 1 5 Enter 9 0 Enter 4 4 7 1")
    assert dealer.strip.endswith("••••")
    assert "4471" not in dealer.everything
    dealer.pad("Enter 4 4 7 1 Enter")
    dealer.pad(f"Enter 1 0 1 1 2 Enter 1 2 Enter {manager_signs}")
    assert [(each.name, each.role) for each in dealer.view.staff] == [("Mo", "manager"), ("Al", "dealer")]
    dealer.pad(f"Enter 1 2 Enter 5 0 9 3 Enter 5 0 9 3 Enter {manager_signs}")
    assert dealer.sheet.endswith("next: Opener")

    dealer.pad("Enter + + + 4 0 + 2 0 0 + + + + + + + 3 0")
    assert dealer.sheet == "Opener; $9,007.50; 40 of 100; 200 of 25; 30 of 0.25"
    dealer.pad(f"Enter {manager_signs}")
    dealer.pad("Enter 3 1")
    assert dealer.strip.startswith("Green, then red.")
    dealer.pad(manager_signs)
    assert dealer.sheet.endswith("next: Load")
    dealer.pad("Enter")
    dealer.draw("2C")
    assert (dealer.view.batch, dealer.sheet) == ("green", None)

    dealer.pad("* Enter 3 1 0 0 Enter")
    dealer.pad("3 4")
    dealer.draw("KH 5C")
    assert dealer.calls(3) == ["PAY 25"]
    dealer.pad(f"* 0 1 3 + + + 3 9 + 1 9 9 Enter {manager_signs}")
    assert dealer.view.phase == "closed"
    assert dealer.recorded("table_opened")[0]["chips"] == {"100.00": 40, "25.00": 200, "0.25": 30}
    assert dealer.recorded("table_closed")[0]["chips"] == {"100.00": 39, "25.00": 199}
    assert [(cash["seat"], cash["amount"]) for cash in dealer.recorded("buy_in_taken")] == [(3, "100.00")]

    dealer.pad("Enter")
    assert dealer.sheet == "Opener; $0"
    dealer.pad(f"+ + + 3 9 + 1 9 8 Enter {manager_signs} * -")
    assert "-1 of 25" in dealer.strip
    dealer.pad(f"* / {manager_signs}")
    assert [alert.code for alert in dealer.view.alerts] == ["pin_set"]


def test_a_count_outlasts_a_wrong_pin_a_round_and_an_alert(dealer):
    dealer.wagers(25)
    dealer.shift("Tray", "Shift count", "Count 25", *"120", "Floor signs")
    dealer.sign_for_the_floor(pin="9999")
    assert "do not match" in dealer.strip
    assert dealer.sheet == "Shift count; $3,000; 120 of 25"
    dealer.draw("KH")
    assert (dealer.sheet, dealer.face_down) == (None, "1 card held")
    dealer.touch("Back", "Back", "Count 5", "7")
    dealer.draw("2C")
    assert (dealer.sheet, dealer.calls(1)) == (None, ["PAY 25"])
    assert "$3,035" in dealer.strip
    dealer.do("pause", reason="Spill", approver=FLOOR)
    assert "paused" in dealer.strip
    dealer.shift("Tray", "Shift count")
    assert "begun earlier" in dealer.strip
    dealer.touch("Floor signs")
    dealer.sign_for_the_floor()
    assert dealer.recorded("tray_counted")[0]["chips"] == {"25.00": 120, "5.00": 7}
    dealer.shift("Tray", "Shift count")
    assert dealer.sheet == "Shift count; $0"


@pytest.mark.parametrize("keypad", [False, True])
def test_a_tie_during_a_fill_is_close_at_hand_and_the_fill_is_kept(dealer, keypad):
    dealer.wagers(25)
    dealer.shift("Tray", "Fill", "Count 25", *"40")
    dealer.draw("7H 7C")
    dealer.pad("* -") if keypad else dealer.touch("To the round")
    dealer.touch("Seat 1 surrenders")
    dealer.shift("Tray", "Fill")
    assert dealer.sheet == "Fill; $1,000; 40 of 25"


def test_a_count_is_corrected_in_place_and_a_badge_is_never_taken_for_one(dealer):
    dealer.do("add_staff", badge="4410", name="Floor", role="floor", pin="1234", approver=FLOOR)
    dealer.shift("Tray", "Fill", *"123456")
    assert "99,999 at most" in dealer.strip
    dealer.touch("Erase", "Erase", "Next", "8", "Before", "2")
    assert dealer.sheet == "Fill; $18,000; 2 of 5,000; 8 of 1,000"
    dealer.touch("Clear all", "Put back")
    sheet = dealer.window.sheet
    QTest.mouseClick(sheet, Qt.MouseButton.LeftButton, pos=sheet.rect().center() + QPoint(0, 40))
    dealer.touch("4")
    dealer.sign_for_the_floor("4410", "1234")
    assert dealer.recorded("slip_signed")[0]["chips"] == {"5000.00": 2, "1000.00": 8, "2.50": 4}


def test_slips_show_their_numbers_and_keep_them_when_void(dealer):
    for _ in range(8):
        dealer.do("fill", chips={"5": 20}, approver=FLOOR)
    dealer.wagers(25, 10)
    dealer.draw("KH 2C")
    dealer.shift("Tray", "Credit", "Count 100", *"20", "Floor signs")
    dealer.sign_for_the_floor()
    assert dealer.strip.startswith("Credit 1 is recorded: $2,000.")
    dealer.draw("9S")
    assert dealer.strip.startswith("Settle")
    dealer.shift("Tray", "Void a slip", "More", "Fill 1", "Keyed twice")
    dealer.sign_for_the_floor()
    dealer.shift("Tray")
    assert dealer.sheet.endswith("Fill 2, $100; Fill 1, void")


def test_the_drop_is_entered_for_the_day_chosen(dealer):
    yesterday = dealer.view.day - timedelta(days=1)
    dealer.shift("Tray", "Drop", f"{yesterday:%A}", *"8420", "OK")
    assert "replaces any earlier one" in dealer.strip
    dealer.sign_for_the_floor()
    (drop,) = dealer.recorded("drop_entered")
    assert (drop["day"], drop["amount"]) == (yesterday.isoformat(), "8420.00")
