"""A table that played in dollars, in won and then in euros, as its reports and exports tell it."""

import json
import re
from io import BytesIO

import pytest
from pypdf import PdfReader

from dealer_assist.game.money import ZERO, Money
from dealer_assist.reports.house import CashLevels
from tests.dealer_assist.reports.books import FLOAT, FLOOR, NEXT_DAY, added_up, books, count, deal, live_table
from tests.staged import IN_EUROS, IN_WON, Staged
from tests.ui.cli.in_process import dealer_assist
from tests.ui.reports.texts import FORMULA, as_json, as_rows, on_terminal, pages_of, report


def change_to(table, money, **house):
    rules = {"preset": "even-money", "second_tie": "pays_double", "war_burn": 0, "card_hours": 100}
    table.reconfigure(rules=rules, table=money["table"] | {"practice": False}, house=money["house"] | house)


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    """Dollars and then won on the first day, and euros on the next, when the won's drop is entered."""
    table = live_table(lambda **sections: Staged(tmp_path_factory.mktemp("changed"), **sections))
    table.do("rate_player", seats=[1], player="P1")
    table.do("buy_in", seat=1, amount=3_500)
    table.do("marker", seat=1, amount=500, approver=FLOOR)
    deal(table.start(seat1=25), "2C KD")
    count(table, FLOAT - 4_000 + 25, "close_table")
    table.do("calls_done")
    change_to(table, IN_WON)
    table.do("enter_drop", amount=3_500, approver=FLOOR)

    table.do("open_table", chips={"1000000": 50}, approver=FLOOR)
    table.do("rate_player", seats=[1], player="P1")
    table.do("buy_in", seat=1, amount=2_000_000)
    table.do("marker", seat=1, amount=3_000_000, approver=FLOOR)
    table.do("repay_marker", number=2, amount=1_000_000, approver=FLOOR)
    deal(table.start(seat1=1_000_000), "3C QD")
    table.do("close_table", chips={"1000000": 47}, approver=FLOOR)
    table.do("calls_done")

    table.wait(days=1)
    change_to(table, IN_EUROS, name=FORMULA)
    table.do("open_table", chips={"2.50": 501}, approver=FLOOR)
    table.do("enter_drop", day="2030-03-01", amount=2_000_000, currency="KRW", approver=FLOOR)
    yield table
    table.stop()


def test_a_day_in_two_currencies_is_two_days_that_each_balance(changed):
    won = as_json(changed, "day")
    [dollars] = won["earlier"]
    names = "currency", "drop", "drop_is_estimate", "markers_issued", "win", "difference", "rounds"
    assert [dollars[name] for name in names] == ["USD", "3500.00", False, "500.00", "25.00", "0.00", 1]
    assert [won[name] for name in names] == [
        "KRW",
        "2000000.00",
        False,
        "3000000.00",
        "1000000.00",
        "0.00",
        1,
    ]
    assert [(slip["slip"], slip["number"]) for slip in won["slips"]] == [("opener", 2), ("closer", 2)]
    owed = [(marker["currency"], marker["owed"]) for marker in won["unpaid_markers"]]
    assert owed == [("USD", "500.00"), ("KRW", "2000000.00")]
    assert [(part.currency, part.drops) for part in books(changed, NEXT_DAY).parts] == [("EUR", [])]


@pytest.mark.parametrize("by", ["day", "shift", "dealer", "player"])
def test_each_row_of_a_csv_is_of_one_currency_and_the_houses_name_stays_text(changed, by):
    said = [(row["house"], row["currency"], row["actual_win"]) for row in as_rows(changed, by)]
    assert said == [(f"'{FORMULA}", "USD", "25.00"), (f"'{FORMULA}", "KRW", "1000000.00")]


def test_cash_is_flagged_by_the_levels_of_its_own_day_and_currency(changed):
    assert [row["cash_notice"] for row in as_rows(changed, "player")] == ["log", ""]
    assert CashLevels(ZERO, ZERO).notice(Money(10**12)) is None
    assert CashLevels(ZERO, Money(9)).stricter(CashLevels(Money(5), ZERO)) == (Money(5), Money(9))


def test_the_floors_totals_and_ratings_keep_currencies_apart(changed):
    day = books(changed)
    wins = {each["currency"]: str(each["win"]) for each in added_up("day", day)}
    assert wins == {"KRW": "1000000.00", "USD": "25.00"}
    assert [(each["currency"], str(each["cash"])) for each in added_up("player", day)] == [
        ("KRW", "2000000.00"),
        ("USD", "3500.00"),
    ]


def test_people_get_each_part_in_turn_in_todays_notation_and_on_todays_paper(changed):
    dollars, won = on_terminal(changed, "day").split("Daily summary, part 2 of 2")
    assert f"{FORMULA} · Amounts in USD" in dollars
    assert "Win from the tray 25,00 " in dollars
    assert "Win from the tray 1.000.000 " in won
    assert not re.search(r"\d,\d\d\b(?!%)", won.partition("Markers unpaid")[0])
    pdf = report(changed, "day", "pdf").stdout_bytes
    assert round(PdfReader(BytesIO(pdf)).pages[0].mediabox.width) == 595
    first, *_, last = pages_of(pdf)
    assert ("Amounts in USD" in first, "Amounts in KRW" in last) == (True, True)


def test_an_earlier_slip_keeps_its_currency_and_its_chips_colours(changed):
    assert "100 Black 100 10.000,00" in on_terminal(changed, "slip", "opener", "1")
    assert "1.000.000 #7a1fa2 50 50.000.000" in on_terminal(changed, "slip", "opener", "2")
    assert [as_json(changed, "slip", "opener", number)["currency"] for number in "123"] == [
        "USD",
        "KRW",
        "EUR",
    ]


def test_a_markers_slip_has_what_is_owed_and_three_lines_to_sign(changed):
    slip, [row] = as_json(changed, "slip", "marker"), as_rows(changed, "slip", "marker")
    names = "player", "currency", "amount", "repaid", "owed"
    expected = ["P1", "KRW", "3000000.00", "1000000.00", "2000000.00"]
    assert [slip[name] for name in names] == [row[name] for name in names] == expected
    [page] = pages_of(report(changed, "slip", "pdf", "marker", "2").stdout_bytes)
    assert all(text in page for text in ("Marker 2", "2.000.000", "Player", "Ann Lee", "Fay Ward"))


def test_exported_rounds_name_the_currency_and_the_house_that_they_were_dealt_in(changed):
    lines = dealer_assist("export", "rounds", "-c", changed.folder / "table.toml").stdout.splitlines()
    said = [(line["currency"], line["house"]) for line in map(json.loads, lines)]
    assert said == [("USD", ""), ("KRW", IN_WON["house"]["name"])]


def test_a_game_for_points_is_reported_in_points_though_its_currency_changes_with_no_count(stage):
    rules = {"preset": "pennsylvania", "points": True}
    table = stage(rules=rules)
    table.start(seat1=25).do("deal")
    table.do("cover_card")
    table.draw("2C KD")
    table.do("calls_done")
    table.reconfigure(rules=rules, **IN_EUROS)
    deal(table.start(seat1=10), "3C QD")
    assert [(row["currency"], row["points"], row["card_win"]) for row in as_rows(table, "day")] == [
        ("USD", "true", "25.00"),
        ("EUR", "true", "10.00"),
    ]
    assert "Amounts in points" in (text := on_terminal(table, "day"))
    assert "USD" not in text
