"""Alerts that can be acted on, and what is kept of them."""

from datetime import timedelta
from random import Random

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent

from dealer_assist.game.money import Money
from dealer_assist.pit.pit import open_pit
from dealer_assist.pit.signing import Drop, enter_drops
from tests.dealer_assist.reports.books import FLOOR
from tests.ui.pit.sitting import deal, surveyed


def said(casino, *codes):
    casino.ship()
    with open_pit(casino.url) as pit:
        return sorted(f"{each.table}: {each.text}" for each in surveyed(pit) if each.code in codes)


def test_cash_is_one_alert_for_each_player_with_the_tables_and_the_total(casino):
    one, two = casino.table("CW-01"), casino.table("CW-02")
    one.do("rate_player", seats=[1, 2], player="77")
    two.do("rate_player", seats=[1], player="77")
    for table, seat, amount in (
        (one, 1, 3_000),
        (one, 2, 8_000),
        (two, 1, 3_500),
        (one, 3, 3_000),
        (one, 3, 200),
    ):
        table.do("buy_in", seat=seat, amount=amount)
    two.do("buy_in", seat=5, amount=4_000)
    two.do("rate_player", seats=[5], player="88")
    assert said(casino, "cash_logging", "cash_report") == [
        "CW-01: An unrated player at seat 3 has bought in for 3,200 at CW-01. It is to be logged.",
        "CW-01: Player 77 has bought in for 14,500: 11,000 at CW-01, 3,500 at CW-02. "
        "It is above the reporting level.",
        "CW-02: Player 88 has bought in for 4,000 at CW-02. It is to be logged.",
    ]
    person = casino.sit()
    person.until(lambda: len(person.alerts) == 3)
    assert not any("77" in alert.text or "3,200" in alert.text for alert in one.view.alerts)


@pytest.mark.parametrize(("level", "alerts"), [({}, 1), ({"tray_difference_level": 99}, 2)])
def test_a_tray_that_differs_by_more_than_the_houses_level_is_an_alert(casino, level, alerts):
    table = casino.table(house=level)
    table.do("count_tray", chips={"100": 99}, approver=FLOOR)
    table.do("close_table", chips={"100": 97}, approver=FLOOR)
    assert (
        said(casino, "tray_difference")
        == [
            "CW-01: The tray is 100 short at count 1, with Ann Lee.",
            "CW-01: The tray is 200 short at closer 1, with Ann Lee.",
        ][-alerts:]
    )
    with open_pit(casino.url) as pit:
        enter_drops(pit, table.view.day, [Drop("CW-01", "USD", Money(900_00))], None)
    assert "The tray is 600 over for the gaming day" in said(casino, "tray_difference")[-1]
    assert not table.view.alerts


@pytest.mark.parametrize(("looks_at_the_cards", "concerns"), [(True, 1), (False, 0)])
def test_a_dealer_who_lowers_only_the_carried_wagers_that_lost_is_a_concern(
    casino, looks_at_the_cards, concerns
):
    table, chance = casino.table(table={"card_checks": True}, wagers={"seat1": 200}), Random(3)
    deal(table, "KH 2S")
    amount = 200
    for _ in range(46):
        high, low = (chance.choice(ranks) + chance.choice("CDHS") for ranks in ("9TJQKA", "2345678"))
        lost = chance.random() < 0.5
        deal(table, f"{low} {high}" if lost else f"{high} {low}")
        if lost or not looks_at_the_cards:
            table.do("correct_wager", seat=1, initial=(amount := amount - 4))
    found = said(casino, "lowered_wagers")
    assert len(found) == concerns
    assert all("Dealer ann lowered carried wagers in" in text for text in found)


def test_a_grave_alert_is_seen_and_heard_on_any_page_until_it_is_answered(casino, monkeypatch):
    table, school, heard = casino.table(), casino.table("SCHOOL", practice=True), []
    person = casino.sit()
    alarm = person.main_screen.alarm
    monkeypatch.setattr(alarm.sounds, "play", heard.append)
    person.click("Markers")
    school.do("call_floor")
    table.do("buy_in", seat=1, amount=3_000)
    person.until(lambda: len(person.alerts) == 2)
    assert (alarm.isVisible(), heard) == (False, [])
    table.do("call_floor")
    person.awaits("CW-01: The dealer is calling the floor.")
    assert heard == ["alarm"]
    person.until(lambda: not alarm.isVisible() or person.click("Acknowledge this"))


def test_an_answer_with_a_note_can_be_found_after_the_alert_has_gone(casino):
    one, two = casino.table("CW-01"), casino.table("CW-02")
    for table in (one, two):
        table.do("call_floor")
    person = casino.sit()
    person.until(lambda: len(person.alerts) == 2)
    person.pick(person.main_screen.alerts.list, 0, QPoint(150, 30))
    person.type(Note="100% <b>nothing</b> for Müller's 11,000")
    person.click("Acknowledge")
    person.until(lambda: person.alerts[-1].acknowledged)
    for table in (one, two):
        table.do("call_floor", on=False)
    person.until(lambda: not person.alerts)
    person.click("Alerts")
    results = person.main_screen.past_alerts.results.cells
    person.until(lambda: person.reads("2 alerts. 1 answered.") or person.click("Search"))
    person.type(Words="pat 0% MULLER 11000")
    person.click("Search")
    person.awaits("1 alert.")
    [(_, table, who, after, text)] = results.rows
    assert (table, who, text) == (
        "CW-01",
        "Pat",
        "The dealer is calling the floor. Note: “100% <b>nothing</b> for Müller's 11,000”",
    )
    assert after.endswith(" s")


def test_the_list_does_not_follow_an_answered_alert_down(casino):
    for number in range(7):
        casino.table(f"CW-0{number}").do("call_floor")
    person = casino.sit()
    person.until(lambda: len(person.alerts) == 7)
    listed = person.main_screen.alerts.list
    listed.setCurrentIndex(listed.items.index(0, 0))
    listed.keyPressEvent(QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Space, Qt.KeyboardModifier.NoModifier))
    person.until(lambda: listed.currentIndex().row() == 6)
    assert listed.verticalScrollBar().value() == 0 < listed.verticalScrollBar().maximum()


def test_requests_says_what_was_asked_with_its_amounts(casino):
    table = casino.table()
    deal(table, "KH 2S")
    table.do("ask_pit", command={"do": "correct_wager", "seat": 1, "initial": 100, "reason": "Miskeyed"})
    person = casino.sit()
    person.open_table()
    person.click("Approve")
    person.awaits("Done.")
    person.click("Requests")
    rows = person.main_screen.requests.requests.cells
    person.until(lambda: rows.rows and "Miskeyed" in rows.rows[0][-1])
    assert rows.rows[0][1:] == [
        *("CW-01", "Pat", "Done"),
        "Approve the dealer's request: Change seat 1 to 100: “Miskeyed”. It is about round 1. "
        "Seat 1 goes from +25 to +100.",
    ]
    person.click("Alerts")
    person.until(lambda: person.reads("1 alert. 1 answered.") or person.click("Search"))


def test_cash_that_was_voided_is_no_alert_and_the_real_cash_after_it_is_a_new_one(casino):
    table, alerts = casino.table(), []
    table.do("rate_player", seats=[1], player="77")
    with open_pit(casino.url) as pit:
        for verb, fields in (
            ("buy_in", {"amount": 40_000}),
            ("void_buy_in", {"reason": "Miskeyed", "approver": FLOOR}),
            ("buy_in", {"amount": 12_000}),
        ):
            table.do(verb, seat=1, **fields)
            casino.ship()
            alerts.append(surveyed(pit))
    [mistaken], [], [real] = alerts
    assert (mistaken.key != real.key, "12,000" in real.text) == (True, True)


def test_a_drop_that_is_entered_days_later_is_still_set_against_the_tray(casino):
    table = casino.table(ago=timedelta(days=3))
    table.do("close_table", chips={"100": 100}, approver=FLOOR)
    day = table.view.day
    table.wait(days=3)
    table.do("enter_drop", day=f"{day}", amount=4_900, approver=FLOOR)
    assert "4,900 over" in said(casino, "tray_difference")[0]
