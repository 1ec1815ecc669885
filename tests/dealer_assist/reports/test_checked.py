"""An entry that was tampered with stops a report, and never just changes its figures."""

import pytest

from dealer_assist.journal.entries import Broken, chain
from dealer_assist.reports.books import Books
from dealer_assist.reports.day import read_day
from tests.dealer_assist.reports.books import DAY, NEXT_DAY, deal
from tests.staged import APPROVED, FLOOR


@pytest.fixture
def table(stage):
    """Two days' play. The first day's round is voided in the middle of the second."""
    table = stage().start(seat1=25)
    deal(table, "KS 2D")
    table.do("close_table", chips={}, approver=FLOOR)
    table.wait(hours=20)
    table.do("open_table", chips={}, approver=FLOOR)
    deal(table.start(seat1=25), "KS 2D")
    table.do("void_round", round=1, **APPROVED)
    deal(table, "KS 2D")
    for change in ("update", "delete", "replace"):
        table.sql(f"DROP TRIGGER entries_no_{change}")
    table.sql("CREATE TABLE whole AS SELECT * FROM entries")
    yield table
    mend(table)


def mend(table):
    table.sql("REPLACE INTO entries SELECT * FROM whole")


def report(table, day):
    return read_day(Books.of(table.table.record.journal), day)


def test_a_whole_journal_gives_the_same_report_checked_or_not(table):
    for day in (DAY, NEXT_DAY):
        assert report(table, day) == read_day(Books.of(table.table.record.journal, checked=False), day)


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE entries SET body = body || ' '",
        "UPDATE entries SET body = body || ' ', hash = '{fitting}'",
        "UPDATE entries SET kind = 'felt_checked'",
        "UPDATE entries SET day = '2001-01-01'",
        "DELETE FROM entries",
    ],
)
def test_every_entry_of_the_day_is_checked(table, change):
    rows = list(table.table.record.journal.rows())
    of_the_day = [row for row in rows if row.day == f"{DAY}"]
    assert of_the_day[-1].seq > len(of_the_day)
    for row in of_the_day:
        fitting = chain(rows[row.seq - 2].hash if row.seq > 1 else "0" * 64, f"{row.body} ")
        table.sql(f"{change.format(fitting=fitting)} WHERE seq = {row.seq}")
        with pytest.raises(Broken) as broken:
            report(table, DAY)
        assert broken.value.seq == row.seq + ("fitting" in change)
        mend(table)


def test_another_days_entry_is_checked_only_if_the_report_reads_it(table):
    card, staff = table.entries("card_drawn")[1].seq, table.entries("staff_added")[0].seq
    table.sql(f"UPDATE entries SET body = body || ' ' WHERE seq = {card}")
    assert report(table, NEXT_DAY).play.rounds == 2
    table.sql(f"UPDATE entries SET body = body || ' ' WHERE seq = {staff}")
    with pytest.raises(Broken, match=f"entry {staff}:"):
        report(table, NEXT_DAY)
