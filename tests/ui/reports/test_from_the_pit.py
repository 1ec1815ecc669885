"""Reports from the pit's command line, exceptions, cash and workbooks."""

import csv
import json
from datetime import datetime
from io import BytesIO, StringIO

import pytest
from openpyxl import load_workbook

from dealer_assist.mistakes import Mistake
from dealer_assist.pit.pit import open_pit
from dealer_assist.reports.compilation import LISTS
from tests.dealer_assist.reports.books import APPROVED, DEALERS_PIN, FLOAT, FLOOR, count, deal, live_table
from tests.pit import Shipping, as_owner, sqlite_pit
from tests.staged import Staged
from tests.ui.cli.in_process import dealer_assist, squeezed
from tests.ui.reports.texts import FORMULA, MARKUP, pages_of

ONE_DAY, TWO_DAYS = ["--day", "2030-03-01"], ["--from", "2030-03-01", "--to", "2030-03-03"]


def troubled(table):
    table.do("rate_player", seats=[1], player="007")
    table.do("buy_in", seat=1, amount=2_000)
    for amount in (300, 50):
        table.do("buy_in", seat=2, amount=amount)
    table.do("void_buy_in", seat=2, approver=FLOOR, reason=FORMULA)
    table.do("fill", chips={"100": 5}, approver=FLOOR)
    table.do("void_slip", slip="fill", number=1, dealer_pin=DEALERS_PIN, approver=FLOOR, reason=MARKUP)
    deal(table.start(seat1=25), "KS 2D")
    table.do("correct_wager", seat=1, initial=40, **APPROVED)
    deal(table, "3H 9C")
    table.do("correct_wager", seat=1, initial=10)
    for _ in range(5):
        table.ask("sign_in", badge="bo", pin="000000")
    count(table, FLOAT - 2_300 - 40 + 10 - 15, "close_table")
    for amount in (3_200, 2_300):
        table.wait(minutes=1)
        table.do("enter_drop", amount=amount, approver=FLOOR, reason="recount")


@pytest.fixture(scope="module")
def floor(tmp_path_factory):
    """A troubled day at CW-01, two quiet ones at CW-02, and a practice table."""

    def stage(**sections):
        return Staged(tmp_path_factory.mktemp("table"), **sections)

    url, one, two = (
        sqlite_pit(tmp_path_factory.mktemp("pit")),
        live_table(stage),
        live_table(stage, table={"id": "CW-02"}),
    )
    troubled(one)
    two.do("rate_player", seats=[3], player="007")
    for cash, tray in ((1_500, FLOAT - 1_500), (100, FLOAT - 1_600)):
        two.do("buy_in", seat=3, amount=cash)
        two.wait(days=1)
        count(two, tray, "count_tray" if cash > 100 else "close_table")
    school = stage(table={"id": "SCHOOL"})
    school.do("buy_in", seat=1, amount=50_000)
    for table in (one, two, school):
        with Shipping(table, url) as shipping:
            shipping.ship()
        table.stop()
    return url, one.config.path


def from_pit(floor, *arguments):
    return dealer_assist("report", *arguments, "--pit", floor[0])


def as_json(floor, *arguments):
    return json.loads(from_pit(floor, *arguments, "--format", "json").stdout)


@pytest.mark.parametrize(
    "arguments", [*([by, *days] for by in LISTS for days in (ONE_DAY, TWO_DAYS)), ["slip", "closer"]]
)
def test_with_a_table_the_pit_gives_what_the_table_gives(floor, arguments):
    for format in ("json", "csv", "table"):
        own = dealer_assist("report", *arguments, "--format", format, "-c", floor[1]).stdout
        copied = from_pit(floor, *arguments, "--format", format, "--table", "CW-01").stdout
        assert copied.partition("Printed")[0] == own.partition("Printed")[0]


@pytest.mark.parametrize("by", LISTS)
def test_every_report_of_the_floor_comes_in_every_form_even_when_empty(floor, by):
    for days, has_rows in (
        (ONE_DAY, True),
        (TWO_DAYS, True),
        (["--from", "2029-01-01", "--to", "2029-01-02"], False),
    ):
        rows = list(csv.DictReader(StringIO(from_pit(floor, by, *days, "--format", "csv").stdout)))
        sheet = load_workbook(BytesIO(from_pit(floor, by, *days, "--format", "xlsx").stdout_bytes)).active
        assert (bool(rows), sheet.max_row) == (has_rows, len(rows) + 1)
        assert "SCHOOL" not in {row["table"] for row in rows}
        assert "1 practice table (SCHOOL)" in squeezed(from_pit(floor, by, *days).stdout)
    assert "All tables" in pages_of(from_pit(floor, by, *TWO_DAYS, "--format", "pdf").stdout_bytes)[0]


def test_the_exceptions_say_what_by_how_much_and_who(floor):
    found = as_json(floor, "exceptions", *TWO_DAYS)["exceptions"]
    assert [(each["table"], each["kind"], each["amount"], each["by"]) for each in found] == [
        ("CW-01", "buy_in_voided", "50.00", "f"),
        ("CW-01", "slip_voided", "500.00", "f"),
        ("CW-01", "late_change", "15.00", "f"),
        ("CW-01", "tray_difference", "-15.00", "ann"),
        ("CW-01", "badge_locked", None, "bo"),
        ("CW-01", "carried_lowered", "-30.00", "ann"),
        ("CW-01", "drop_changed", "-900.00", "f"),
    ]
    assert (found[2]["text"], found[2]["reason"]) == (
        "Round 1: seat 1 was changed from 25 to 40. The house loses 15.00.",
        "seen on video",
    )


def test_cash_adds_up_by_player_across_tables_and_by_day(floor):
    log = as_json(floor, "cash", *TWO_DAYS)
    assert [
        (each["table"], each["seat"], each["player"], each["amount"], each["void"]) for each in log["cash"]
    ] == [
        ("CW-01", 1, "007", "2000.00", False),
        ("CW-01", 2, None, "300.00", False),
        ("CW-01", 2, None, "50.00", True),
        ("CW-02", 3, "007", "1500.00", False),
        ("CW-02", 3, "007", "100.00", False),
    ]
    assert [(each["day"], each["tables"], each["cash"], each["cash_notice"]) for each in log["totals"]] == [
        ("2030-03-01", ["CW-01", "CW-02"], "3500.00", "log"),
        ("2030-03-02", ["CW-02"], "100.00", None),
    ]
    unrated = squeezed(from_pit(floor, "cash", *ONE_DAY).stdout).partition("Unrated buy-ins")[2]
    assert "CW-01 2 2030-03-01 12:00 ann 300.00" in unrated


def test_the_floors_day_has_each_tables_short_or_over(floor):
    said = squeezed(from_pit(floor, "day", *ONE_DAY).stdout)
    assert "CW-01 0.00 0.00 2,300.00 -45.00 -2.0% 15.00 short CW-02" in said.replace("−", "-")


def test_a_workbook_has_numbers_as_numbers_and_everyones_text_as_text(floor, tmp_path):
    from_pit(floor, "day", *ONE_DAY, "--out", tmp_path / "day.XLSX")
    from_pit(floor, "cash", *ONE_DAY, "--out", tmp_path / "cash.xlsx")
    day, cash = (load_workbook(BytesIO((tmp_path / name).read_bytes())) for name in ("day.XLSX", "cash.xlsx"))

    def first(sheet):
        return {heading.value: cell for heading, cell in zip(sheet[1], sheet[2], strict=True)}

    assert day.sheetnames[:5] == ["Days", "Totals", "Shifts", "Slips", "Corrections"]
    assert [first(day["Totals"])[name].value for name in ("drop", "win", "difference")] == [3_800, -45, -15]
    reason, buy_in = first(day["Voided buy ins"])["reason"], first(cash["Cash"])
    assert (reason.value, reason.data_type) == (FORMULA, "s")
    assert [buy_in[name].value for name in ("player", "amount", "void")] == ["007", 2_000, False]
    assert buy_in["at"].value == datetime.fromisoformat("2030-03-01 12:00")


def test_the_days_csv_is_still_one_row_and_has_its_slips_and_corrections(floor):
    [row] = csv.DictReader(
        StringIO(from_pit(floor, "day", *ONE_DAY, "--table", "CW-01", "--format", "csv").stdout)
    )
    assert [slip.partition(" at ")[0] for slip in row["slips"].split(" | ")] == [
        "opener 1: 10000.00",
        "fill 1: 500.00",
        "closer 1: 7655.00",
    ]
    assert "-15.00 to the house, approved by f (seen on video)" in row["corrections"]


def test_the_pit_in_the_environment_is_read_only_where_no_table_is_meant(floor, monkeypatch, tmp_path):
    monkeypatch.setenv("PIT_URL", floor[0])
    for folder, table in ((floor[1].parent, "CW-01"), (tmp_path, None)):
        monkeypatch.chdir(folder)
        assert (
            json.loads(dealer_assist("report", "day", *ONE_DAY, "--format", "json").stdout)["table"] == table
        )


def test_a_day_that_was_edited_in_the_pit_is_refused_by_name(stage, tmp_path):
    url, table = sqlite_pit(tmp_path), live_table(stage)
    deal(table.start(seat1=25), "KS 2D")
    count(table, FLOAT - 25, "close_table")
    with Shipping(table, url) as shipping, open_pit(url) as pit:
        shipping.ship()
        dealer_assist("report", "day", *TWO_DAYS, "--pit", url)
        as_owner(pit, "DROP TRIGGER entries_no_update")
        as_owner(
            pit, "UPDATE entries SET body = replace(body, '25.00', '95.00') WHERE kind = 'round_settled'"
        )
    with pytest.raises(Mistake, match="CW-01: The journal is broken at entry"):
        dealer_assist("report", "day", *ONE_DAY, "--pit", url)
