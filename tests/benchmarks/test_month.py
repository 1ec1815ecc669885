"""A month's reports from the pit beside one day's, and whether the window keeps answering meanwhile.

Tables are read one after another, so the ratio is the same for 1 as for 50. Set MONTH_TABLES to try more.
Each takes three minutes and a gigabyte to make.
"""

import os
import shutil
import time
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from itertools import groupby, pairwise

import pytest
from PySide6.QtCore import Qt, QTimer

from dealer_assist.journal.database import reading
from dealer_assist.pit.address import PitAddress
from dealer_assist.pit.database import PitDatabase
from dealer_assist.pit.kept_days import summaries_of
from dealer_assist.pit.pit import Pit, open_pit
from dealer_assist.pit.shipping.shipper import Shipper
from dealer_assist.pit.shipping.table_side import Reporter
from dealer_assist.reports.compilation import LISTS
from dealer_assist.reports.summaries import days_from
from tests.benchmarks.test_reports import LAST_DAY, days_of, really_dealt, write_journal
from tests.pit import PASSWORD, login, postgres_pit
from tests.postgres import running_postgres
from tests.staged import Staged
from tests.ui.cli.in_process import dealer_assist
from tests.ui.pit.sitting import Casino

TABLES, DAYS = int(os.environ.get("MONTH_TABLES", "1")), 31
TODAY = LAST_DAY.date()
FIRST = TODAY - timedelta(days=DAYS - 1)
MOST_TIMES, LONGEST_STALL = 2, 0.5


def with_new_cards_daily(set_up, entries):
    registered = next(each for each in set_up if each["kind"] == "cards_registered")
    for day, of_the_day in groupby(entries, lambda each: each["day"]):
        first, *rest = of_the_day
        yield from (first, registered | {"day": day, "at": first["at"]}, *rest)


def ship_a_month(folder, url, name, set_up, run, status):
    """The last day is whole, but its tray is not counted yet. So the month has to read it too."""
    started = set_up[0] | {"data": set_up[0]["data"] | {"table": name, "practice": False}}
    later = with_new_cards_daily(
        set_up, (each for each in days_of(run, DAYS) if each["kind"] != "table_closed")
    )
    _, entries = write_journal(folder, [started, *set_up[1:]], later)
    status = replace(
        status, view=replace(status.view, table=name, practice=False), last_entry=entries, day=TODAY
    )
    with (
        closing(PitDatabase(PitAddress.parse(login(url, name, table=name)), 60)) as database,
        reading(folder / "data") as journal,
        closing(Shipper(database, journal)) as shipper,
    ):
        while shipper.ship(status, LAST_DAY).more:
            pass
        days = days_from(FIRST, TODAY)[:-1]
        list(summaries_of(Pit(database), name, days, ["day"], status.cash_logging_level))
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    set_up, run = really_dealt(tmp_path_factory.mktemp("dealt"))
    staged = Staged(tmp_path_factory.mktemp("status"))
    status = Reporter(staged.table).status(LAST_DAY)
    staged.stop()
    with running_postgres(fsync="off") as server:
        owner = postgres_pit(server)
        for number in range(TABLES):
            ship_a_month(tmp_path_factory.mktemp("month"), owner, f"CW-{number:02}", set_up, run, status)
        with open_pit(owner, patience=None) as pit, pit.database.transaction() as connection:
            connection.exec_driver_sql("ANALYZE entries")
        yield login(owner, "audrey", "auditor")


def seconds(url, by, *days):
    began = time.perf_counter()
    dealer_assist("report", by, "--pit", url, "--format", "xlsx", *days)
    return time.perf_counter() - began


@pytest.mark.timeout(0)
def test_a_months_workbook_takes_at_most_twice_a_days(url):
    ratios = {}
    for by in LISTS:
        day = min(seconds(url, by, "--day", TODAY - timedelta(days=1)) for _ in range(2))
        month = min(seconds(url, by, "--from", FIRST, "--to", TODAY) for _ in range(2))
        ratios[by] = month / day
        print(
            f"\n{by:11}{TABLES} tables: a day {day:.2f} s, {DAYS} days {month:.2f} s, {month / day:.2f}×",
            end="",
        )
    assert max(ratios.values()) <= MOST_TIMES


@pytest.mark.timeout(0)
def test_the_window_answers_while_it_reads_a_month(url, qtbot):
    with Casino(None, qtbot, url) as casino:
        person, ticks = casino.sit("audrey", PASSWORD), []
        person.click("Reports")
        person.type(Gaming_day=f"{FIRST}", Last_day=f"{TODAY}")
        clock = QTimer(interval=16, timerType=Qt.TimerType.PreciseTimer)
        clock.timeout.connect(lambda: ticks.append(time.perf_counter()))
        clock.start()
        for report in ("Day", "Shifts", "Cash"):
            person.click(report)
            person.until(lambda: "Save PDF…" in person.offered)
        qtbot.wait(500)
        clock.stop()
    stall = max(later - earlier for earlier, later in pairwise(ticks))
    print(f"\nThe longest wait between ticks of a 16 ms timer: {stall * 1000:.0f} ms")
    assert stall < LONGEST_STALL
