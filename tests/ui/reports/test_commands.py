import json
import re
import resource
from datetime import UTC, datetime

import pytest

from dealer_assist.mistakes import Mistake
from tests.dealer_assist.reports.books import deal
from tests.staged import FLOOR, write_config
from tests.ui.cli.in_process import dealer_assist
from tests.ui.reports.texts import (
    FORMULA,
    MARKUP,
    NOT_LATIN,
    as_json,
    as_rows,
    on_paper,
    on_terminal,
    pages_of,
)
from ui.reports.output import save

REPORTS = ["day", "shift", "dealer", "player", "batches"]
INTERFACE = ["opener", "closer", "fills", "credits", "drop", "win", "card_win"]


def test_the_day_has_the_interfaces_fields_as_money_in_json_and_csv(worked):
    day, [row] = as_json(worked, "day"), as_rows(worked, "day")
    expected = ["10000.00", "10260.00", "4000.00", "200.00", "3500.00", "-40.00", "0.00"]
    assert [day[name] for name in INTERFACE] == [row[name] for name in INTERFACE] == expected
    assert (day["difference"], day["drop_is_estimate"], day["voids"], day["corrected"]) == (
        "-40.00",
        True,
        1,
        1,
    )


def test_with_no_day_named_it_is_the_current_one_and_what_is_not_known_is_null(stage):
    table = stage()
    table.now = datetime.now(UTC)
    table.do("close_table", chips={}, approver=FLOOR)
    table.do("open_table", chips={}, approver=FLOOR)
    deal(table.start(seat1=25), "2C 9S", seconds=0)
    day = json.loads(
        dealer_assist("report", "day", "-c", table.folder / "table.toml", "--format", "json").stdout
    )
    assert [day[name] for name in INTERFACE] == ["0.00", None, "0.00", "0.00", "0.00", None, "25.00"]


def test_shifts_dealers_players_and_batches_say_the_same_as_json_and_as_csv(worked):
    for by, names, expected in (
        ("shift", ("win", "difference"), [("40.00", "0.00"), ("-80.00", "-40.00"), ("0.00", "0.00")]),
        ("dealer", ("actual_win", "difference"), [("40.00", "0.00"), ("-40.00", "-40.00"), ("0.00", "0.00")]),
        ("player", ("actual_win", "cash", "cash_notice"), [("10.00", "3500.00", "log")]),
    ):
        for rows in (as_json(worked, by)[f"{by}s"], as_rows(worked, by)):
            assert [tuple(row[name] for name in names) for row in rows] == expected
    [fault] = as_json(worked, "batches")["batches"][0]["faults"]
    assert [[wager["net"] for wager in round["wagers"]] for round in fault["rounds"]] == [
        ["-30.00", "-10.00"],
        ["20.00", "20.00"],
        [],
    ]
    doubted = [(row["round"], row["net"]) for row in as_rows(worked, "batches") if row["what"] == "in doubt"]
    assert doubted == [("1", "-30.00"), ("1", "-10.00"), ("2", "20.00"), ("2", "20.00"), ("3", "")]


@pytest.mark.parametrize("by", REPORTS)
def test_no_csv_cell_is_a_formula_and_a_loss_is_still_a_number(worked, by):
    cells = [cell for row in as_rows(worked, by) for cell in row.values()]
    assert cells
    assert all(re.fullmatch(r"-\d+\.\d+", cell) for cell in cells if cell.startswith(("=", "+", "-", "@")))


def test_names_stay_text_everywhere(worked):
    assert [row["name"] for row in as_rows(worked, "dealer")] == [MARKUP, NOT_LATIN, f"'{FORMULA}"]
    assert [row["name"] for row in as_json(worked, "dealer")["dealers"]] == [MARKUP, NOT_LATIN, FORMULA]
    terminal, paper = on_terminal(worked, "dealer"), on_paper(worked, "dealer")
    assert all(name in terminal for name in (MARKUP, FORMULA, NOT_LATIN))
    assert all(name in paper for name in (MARKUP, FORMULA, NOT_LATIN))


@pytest.mark.parametrize("read", [on_terminal, on_paper])
@pytest.mark.parametrize(
    ("by", "said"),
    [
        ("day", ["Win from the tray -40.00", "The tray is 40.00 short", "Fill 1 VOID", "Void round"]),
        ("shift", ["The tray is 40.00 short. These counts bracket the turn of"]),
        ("dealer", ["40.00 short"]),
        ("player", ["+7", "3,500.00 Log"]),
        ("batches", ["last known good when registered", "1 (+7): 25 + tie 5; 2: 10"]),
    ],
)
def test_people_read_the_same_on_the_terminal_and_on_paper(worked, read, by, said):
    text = read(worked, by)
    assert [words for words in said if words not in text] == []
    assert "PRACTICE" not in text


@pytest.mark.parametrize("by", REPORTS)
def test_a_practice_table_is_marked_in_every_form(stage, by):
    table = stage()
    table.do("rate_player", seats=[1], player="P7")
    deal(table.start(seat1=25), "2C 9S")
    assert "PRACTICE TABLE" in on_terminal(table, by)
    assert "PRACTICE TABLE" in on_paper(table, by)
    assert (as_json(table, by)["practice"], as_rows(table, by)[0]["practice"]) == (True, "true")


@pytest.mark.parametrize("by", REPORTS)
@pytest.mark.parametrize("format", ["table", "csv", "json", "pdf"])
def test_a_day_on_which_nothing_happened_still_has_its_report(worked, tmp_path, by, format):
    out = tmp_path / f"report.{format}"
    dealer_assist("report", by, "-c", worked.folder / "table.toml", "--day", "2029-01-01", "--out", out)
    text = pages_of(out.read_bytes())[0] if format == "pdf" else out.read_text(encoding="utf-8")
    assert ('"table","day","practice"' if format == "csv" else "2029-01-01") in text


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        (["opener"], ["Opener 1", "100 Black 100 10,000.00", "2030-03-01", "12:00:00 EST", "Fay Ward (f)"]),
        (["count", 1], ["Count 1", "10,540.00", MARKUP]),
        (["fill"], ["Fill 2", "INTO THE TRAY 4,000.00"]),
        (["fill", 1], ["VOID", "Fill 1 is void and keeps its number", f"by Fay Ward (f): {MARKUP}"]),
        (["credit"], ["Credit 1", "OUT OF THE TRAY 200.00"]),
    ],
)
def test_each_slip_is_fit_to_sign(worked, slip, said):
    paper = on_paper(worked, "slip", *slip)
    assert [words for words in [*said, "Dealer", "Floor", "Page 1 of 1"] if words not in paper] == []
    assert ("VOID" in paper) == ("VOID" in said) == as_json(worked, "slip", *slip)["void"]


def test_the_hash_on_the_closer_is_the_one_that_verify_takes(worked):
    printed = re.search(r"(?:[0-9a-f]{8} ){8}", on_paper(worked, "slip", "closer"))[0]
    assert printed.replace(" ", "") == worked.table.record.journal.head.hash
    assert "whole" in dealer_assist("verify", "-c", worked.folder / "table.toml", "--head", printed).stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["day", "--day", "03/04/2030"], "--day is a date"),
        (["day", "--day", "0001-01-01"], "--day is a date"),
        (["day", "--day", "today", "--from", "today"], "not both"),
        (["day", "--from", "2030-03-02", "--to", "2030-03-01"], "before it begins"),
        (["day", "--from", "2029-01-01", "--to", "2030-03-01"], "at most 366 days"),
        (["day", "--to", "2030-03-01"], "goes with --from"),
        (["day", "--table", "CW-01"], "goes with --pit"),
        (["day", "--out", "{folder}/day.xls"], "cannot be written as .xls"),
        (["day", "--out", "{folder}/day.xlsx", "--format", "csv"], "cannot hold --format csv"),
        (["day", "--out", "{folder}/table.toml"], "already exists"),
        (["day", "--out", "{folder}/nowhere/day.pdf"], "Cannot write"),
        (["slip", "fill", "3"], "There is no fill 3: the latest is fill 2"),
        (["slip", "closer", "0"], "There is no closer 0"),
    ],
)
def test_a_mistake_names_its_cause(worked, arguments, cause):
    arguments = [each.format(folder=worked.folder) for each in arguments]
    with pytest.raises(Mistake, match=cause):
        dealer_assist("report", *arguments, "-c", worked.folder / "table.toml")


def test_a_report_that_does_not_fit_on_the_disk_leaves_no_part_of_itself(tmp_path):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1_000, limits[1]))
    try:
        with pytest.raises(Mistake, match="Cannot write"):
            save(b"25.00," * 500, tmp_path / "day.csv")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not list(tmp_path.iterdir())


def test_a_table_with_no_journal_or_no_such_slip_says_so(stage, tmp_path):
    with pytest.raises(Mistake, match="has not been started"):
        dealer_assist("report", "day", "-c", write_config(tmp_path))
    with pytest.raises(Mistake, match="has had no credit"):
        dealer_assist("report", "slip", "credit", "-c", stage().folder / "table.toml")
