import pytest

from dealer_assist.reports.books import Books
from dealer_assist.reports.markers import Markers
from tests import staged
from tests.dealer_assist.pit.test_markers_restored import change_computer, lend
from tests.dealer_assist.reports.books import (
    APPROVED,
    DAY,
    DEALERS_PIN,
    FLOAT,
    FLOOR,
    NEXT_DAY,
    added_up,
    books,
    count,
    deal,
    live_table,
    written,
)
from tests.pit import sqlite_pit

SUMS = "markers_issued", "markers_repaid", "markers_unpaid", "win", "difference"


@pytest.fixture
def table(stage):
    """P1 has bought in for 100, and has taken marker 1 for 500."""
    table = live_table(stage)
    table.do("rate_player", seats=[1], player="P1", chips_in=40)
    table.do("buy_in", seat=1, amount=100)
    table.do("marker", seat=1, amount=500, approver=FLOOR)
    return table


def test_markers_are_in_the_win_and_the_hold_and_a_void_one_is_in_neither(table):
    table.do("marker", seat=1, amount=9_000, approver=FLOOR)
    table.do("void_slip", slip="marker", number=2, dealer_pin=DEALERS_PIN, **APPROVED)
    deal(table.start(seat1=50), "2C KD")
    table.do("repay_marker", number=1, amount=200, approver=FLOOR)
    count(table, FLOAT - 100 - 500 + 50 + 200, "close_table")
    day = books(table)
    for tray in (day.tray, *day.shifts):
        assert written(tray, *SUMS) == ["500.00", "200.00", "300.00", "50.00", "0.00"]
    assert {each.hold for each in (day.tray, *day.shifts, *day.dealers)} == {50 / 400}
    assert added_up("day", day)[0]["hold"] == 50 / 400
    assert [(marker.number, bool(marker.voided)) for marker in day.markers] == [(1, False), (2, True)]
    assert [(marker.number, str(marker.owed)) for marker in day.unpaid_markers] == [(1, "300.00")]
    assert written(day.ratings[0], "markers", "markers_repaid") == ["500.00", "200.00"]


def test_an_unpaid_marker_is_listed_each_day_and_repaying_it_takes_nothing_off_a_later_hold(table):
    count(table, FLOAT - 600, "close_table")
    table.wait(days=1)
    count(table, FLOAT - 600, "open_table")
    table.do("buy_in", seat=2, amount=100)
    deal(table.start(seat2=50), "2C KD")
    table.do("repay_marker", number=1, amount=400, approver=FLOOR)
    count(table, FLOAT - 250, "close_table")
    table.wait(days=1)
    table.do("pass_marker", number=1, approver=FLOOR)
    days = [books(table, day) for day in (DAY, NEXT_DAY, NEXT_DAY.replace(day=3))]
    assert written(days[1].tray, *SUMS) == ["0.00", "400.00", "0.00", "50.00", "0.00"]
    assert days[1].tray.hold == 50 / 100
    assert str(days[0].tray.markers_unpaid) == "500.00"
    owed = [[str(marker.owed_after(day.day)) for marker in day.unpaid_markers] for day in days]
    assert owed == [["500.00"], ["100.00"], []]
    assert [[each.kind for each in day.marker_payments] for day in days] == [[], ["repaid"], ["passed"]]
    assert not days[2].tray.markers_repaid
    assert Markers(Books.of(table.table.record.journal)).unpaid() == []


def test_a_marker_repaid_in_the_next_shift_is_unpaid_for_its_own_but_not_for_the_day(table):
    count(table, FLOAT - 600)
    table.do("repay_marker", number=1, amount=500, approver=FLOOR)
    count(table, FLOAT - 100, "close_table")
    day = books(table)
    assert [str(tray.markers_unpaid) for tray in (*day.shifts, day.tray)] == ["500.00", "0.00", "0.00"]


def test_a_players_chips_imply_a_win_once_they_have_left_even_with_nothing(table):
    table.do("rate_player", seats=[2], player="P2", chips_in=25)
    deal(table.start(seat1=50), "2C KD")
    table.do("repay_marker", number=1, amount=200, approver=FLOOR)
    assert [rating.implied_win for rating in books(table).ratings] == [None, None]
    table.do("rate_player", seats=[1], chips_out=3_850)
    table.do("correct_chips", seat=1, chips_out=385)
    table.do("rate_player", seats=[2], chips_out=0)
    day = books(table)
    assert [written(each, "player", "chips_out", "implied_win", "difference") for each in day.ratings] == [
        ["P1", "385.00", "55.00", "5.00"],
        ["P2", "0.00", "25.00", "25.00"],
    ]
    assert [str(each["implied_win"]) for each in added_up("player", day, day)] == ["110.00", "50.00"]


def test_tokes_are_what_is_left_for_the_dealer_as_each_round_was_last_settled(stage):
    table, seen = live_table(stage).start(), []

    def played(cards, choice=None, war=""):
        table.do("wager", seat=1, initial=20, for_dealer=10)
        deal(table, cards)
        if choice:
            table.do("decide", seat=1, choice=choice)
            table.draw(war)

    def noted():
        seen.append(books(table).play.tokes.cents // 100 - sum(seen))

    for round in (
        ["KC 2D"],
        ["3C QD"],
        ["5C 5D", "surrender"],
        ["6C 6D", "war", "AC 4D"],
        ["7C 7D", "war", "2H 9D"],
    ):
        played(*round)
        noted()
    played("JC 3D")
    table.do("correct_wager", seat=1, initial=20, for_dealer=15, **APPROVED)
    noted()
    table.do("void_round", **APPROVED)
    noted()
    assert seen == [20, 0, 5, 30, 0, 30, -30]
    assert books(table).dealers[0].play.tokes.cents == 55_00


def test_a_repayment_and_a_void_each_find_their_own_marker_among_namesakes(stage, tmp_path):
    table = stage(pit={"url": sqlite_pit(tmp_path)})
    lend(table, "A", 500)
    change_computer(table)
    lend(table, "B", 1_000)
    deal(table.start(seat1=25), "AH 2C")
    change_computer(table, "--from-pit")
    first = table.view.markers[0].issued_at.isoformat()
    table.do("repay_marker", number=1, issued_at=first, amount=100, approver=staged.FLOOR)
    table.do("void_slip", slip="marker", number=1, **staged.APPROVED)
    day = books(table)
    assert [written(marker, "number", "player", "owed") for marker in day.markers] == [
        ["1", "A", "400.00"],
        ["1", "B", "0.00"],
    ]
    assert written(day.tray, "markers_issued", "markers_repaid") == ["500.00", "100.00"]
