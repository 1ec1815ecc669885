"""Seen amounts, mispays and late bets in every form of a report."""

import pytest

from tests.dealer_assist.reports.books import FLOAT, count, deal, live_table
from tests.staged import Staged
from tests.ui.reports.texts import as_json, as_rows, on_paper, on_terminal


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """Seat 1 is seen, overpaid by 50 and then late. Seat 2 is keyed, then carried. The tray is 57 short."""
    table = live_table(lambda **sections: Staged(tmp_path_factory.mktemp("chips"), **sections))
    table.start(seat2=10).do("rate_player", seats=[1], player="77")
    table.do("chips_seen", seat=1, initial=25)
    deal(table, "KH 2D 9C")
    table.do("chips_seen", seat=1, initial=35, paid=75)
    table.do("deal")
    table.do("chips_seen", seat=1, initial=135)
    table.draw("KH 2D 9C")
    count(table, FLOAT - 40 - 57, "close_table")
    return table


def test_json_and_csv_agree_and_the_new_columns_come_last(table):
    expected = {"carried_wagers": "10.00", "seen_wagers": "60.00", "keyed_wagers": "10.00"}
    expected |= {"mispaid": "-50.00", "unexplained": "-7.00"}
    for by in ("day", "shift", "dealer"):
        whole, row = as_json(table, by), as_rows(table, by)[0]
        for record in (whole if by == "day" else whole[f"{by}s"][0], row):
            assert expected.items() <= record.items()
        assert list(row).index("seen_wagers") == list(row).index("markers_unpaid") + 1
    assert (row["mispays_stood"], row["late_bets_stood"]) == ("1", "1")
    [mispay], [late] = whole["mispays"], whole["late_bets"]
    names = ("round", "seat", "spot", "seen", "due", "dealer", "player", "moved")
    assert [mispay[name] for name in names] == [1, 1, "paid", "75.00", "25.00", "ann", "77", "-50.00"]
    assert [late[name] for name in names] == [2, 1, "initial", "135.00", "35.00", "ann", "77", "0.00"]
    assert as_rows(table, "player")[0]["seen_wagers"] == "60.00"


def test_people_read_the_same(table):
    day, dealers = on_paper(table, "day"), on_terminal(table, "dealer")
    assert "of it, seen 75.0% of it, keyed 12.5% of it, carried 12.5%" in day
    assert "The tray is 57.00 short. But for the mispays that stood, it would be 7.00 short." in day
    assert "Ann Lee (ann) 57.00 short 50.00 short 7.00 short" in dealers
    for page in (day, dealers):
        assert "1 1 Ann Lee (ann) 75.00 25.00 -50.00" in page
        assert "2 1 Ann Lee (ann) Initial Wager 135.00 35.00" in page
