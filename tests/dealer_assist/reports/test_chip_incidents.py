"""Seen amounts, mispays and late bets in the books."""

from datetime import timedelta

import pytest

from dealer_assist.game.money import Money
from dealer_assist.reports.settlements import Origins
from tests.dealer_assist.reports.books import (
    APPROVED,
    FLOAT,
    NEXT_DAY,
    books,
    count,
    deal,
    live_table,
    written,
)


@pytest.fixture
def table(stage):
    return live_table(stage).start()


def win_25(table, *paid):
    table.do("chips_seen", seat=1, initial=25, paid=0)
    deal(table, "KH 2C")
    for amount in paid:
        table.do("chips_seen", seat=1, paid=amount)


def stood(day):
    incidents = (each.incident for each in day.chip_incidents)
    return [(each.round, each.code, str(each.seen), str(each.due)) for each in incidents]


def test_seen_keyed_and_carried_are_kept_apart_and_add_up(table):
    table.do("rate_player", seats=[1], player="77")
    table.do("chips_seen", seat=1, initial=100, tie="some")
    table.do("wager", seat=2, initial=20, for_dealer=5)
    table.do("chips_seen", seat=3, initial="some")
    deal(table, "9H 2C KD 9S")
    table.do("chips_seen", seat=1, war=100)
    table.draw("3C 4C")
    day = books(table)
    assert day.play.origins == Origins(Money(100_00), Money(25_00), Money(6_00))
    assert written(day.tray, "card_win", "seen_win", "keyed_win", "carried_win") == [
        "210.00",
        "200.00",
        "25.00",
        "-15.00",
    ]
    [rating] = day.ratings
    assert (rating.average_wager, rating.play.seen) == (Money(100_00), Money(100_00))


@pytest.mark.parametrize(("then", "seen", "keyed"), [(None, 30, 0), ("decide", 25, 10), ("correct", 25, 10)])
def test_a_tie_wager_on_the_war_is_seen_until_the_dealer_changes_it(stage, then, seen, keyed):
    table = live_table(stage, rules={"preset": "pennsylvania"}).start()
    table.do("chips_seen", seat=1, initial=25, tie=0)
    deal(table, "9H 9S")
    table.do("chips_seen", seat=1, tie=5, war=25)
    table.restart()
    if then == "decide":
        table.do("decide", seat=1, choice="war", tie=10)
    table.draw("2C 2C 2C 3C 4C")
    if then == "correct":
        table.do("correct_decision", seat=1, choice="war", tie=10, **APPROVED)
    day = books(table)
    assert day.play.origins == Origins(Money(seen * 100), Money(keyed * 100))
    assert written(day.tray, "seen_win", "keyed_win") == [f"{seen + 25}.00", f"{keyed}.00"]


def test_only_what_stood_is_listed_and_a_mispay_explains_the_tray(table):
    win_25(table, 10, 30, 25)
    win_25(table, 50, 75, 0)
    win_25(table, 20)
    table.do("chips_seen", seat=1, initial=25, paid=0)
    table.do("deal")
    table.do("chips_seen", seat=1, initial=125)
    table.draw("KH 2C")
    count(table, FLOAT - 100 - 50 + 5 - 7)
    day = books(table)
    assert stood(day) == [
        (2, "mispay", "75.00", "25.00"),
        (3, "mispay", "20.00", "25.00"),
        (4, "late_bet", "125.00", "25.00"),
    ]
    for whose in (day.shifts[0], day.dealers[0]):
        assert written(whose, "difference", "mispaid", "unexplained") == ["-52.00", "-45.00", "-7.00"]


@pytest.mark.parametrize(
    ("on_the_war", "mispays"),
    [
        ((0, 10, 25), [("100.00", "50.00")]),
        ((0, 30), [("100.00", "50.00"), ("30.00", "25.00")]),
        ((25, 30), [("100.00", "50.00"), ("30.00", "25.00")]),
        ((125,), [("125.00", "75.00")]),
    ],
)
def test_a_tie_wagers_mispay_is_booked_once_whatever_the_war_is_paid(table, on_the_war, mispays):
    table.do("chips_seen", seat=1, initial=25, tie=5)
    deal(table, "9H 9S")
    table.do("chips_seen", seat=1, war=25, paid=100)
    table.draw("KC 4C")
    for paid in on_the_war:
        table.do("chips_seen", seat=1, paid=paid)
    assert [each[2:] for each in stood(books(table))] == mispays


def test_a_deal_that_is_undone_lists_a_mispay_once_and_it_can_still_be_put_right(table):
    win_25(table, 50)
    for _ in range(2):
        table.do("deal")
        table.do("undo")
    assert len(stood(books(table))) == 1
    table.do("chips_seen", seat=1, paid=25)
    assert stood(books(table)) == []


def test_a_mispay_that_a_later_correction_accounts_for_is_not_counted_twice(table):
    win_25(table, 50)
    win_25(table, 25)
    table.do("correct_wager", round=1, seat=1, initial=50, paid="felt", **APPROVED)
    count(table, FLOAT - 75)
    day = books(table)
    assert [each.corrected for each in day.chip_incidents] == [True]
    assert written(day.shifts[0], "difference", "mispaid") == ["0.00", "0.00"]


def test_a_mispay_just_after_the_roll_belongs_to_its_rounds_day(table):
    table.now += timedelta(hours=17, minutes=59, seconds=50)
    win_25(table, 50)
    win_25(table, 30)
    assert [entry.day for entry in table.entries("chips_alert_raised")] == [NEXT_DAY] * 2
    assert [each[0] for each in stood(books(table))] == [1]
    assert [each[0] for each in stood(books(table, NEXT_DAY))] == [2]
