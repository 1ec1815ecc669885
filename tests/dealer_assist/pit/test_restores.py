"""What a restore leaves behind stays in the pit, and the pit says so."""

import pytest

from dealer_assist.pit.pit import open_pit
from dealer_assist.pit.round_search import Search
from dealer_assist.table.storage.backup import back_up
from dealer_assist.table.storage.restore import restore
from tests.pit import Shipping, sqlite_pit
from tests.staged import APPROVED


@pytest.fixture
def url(tmp_path):
    return sqlite_pit(tmp_path)


def ship(table, url):
    with Shipping(table, url) as shipping:
        shipping.ship()


def start_from(backup, table):
    table.stop()
    table.config.data.rename(table.folder / table.table.state.house.journal)
    restore(table.config, backup, [], table.now)
    table.restart()


def test_a_second_restore_of_one_backup_tells_of_what_was_dealt_in_between(stage, url, tmp_path):
    table, backup = stage().start(seat1=25), tmp_path / "backup"
    ship(table, url)
    kept = back_up(table.config, backup).seq
    start_from(backup, table)
    table.do("confirm_felt")
    table.draw("KS 2D 3C 9H")
    ship(table, url)
    lost = table.table.record.journal.head.seq - kept
    start_from(backup, table)
    ship(table, url)
    with open_pit(url) as pit:
        (alert,) = (alert for alert in pit.watch().look().alerts if alert.code == "entries_lost")
    assert f"its last {lost} entries" in alert.text


def test_a_settlement_is_replaced_only_by_a_journal_that_knew_of_it(stage, url, tmp_path):
    table, backup = stage().start(seat1=25, seat2=25), tmp_path / "backup"
    table.draw("3C 4C 9H KS QD")
    back_up(table.config, backup)
    table.draw("2D")
    ship(table, url)
    start_from(backup, table)
    table.do("void_round", **APPROVED)
    table.do("void_round", round=1, **APPROVED)
    ship(table, url)
    with open_pit(url) as pit:
        found = sorted((each.round, each.void, each.win.cents) for each in pit.search(Search()))
    assert found == [(1, True, 0), (2, False, -50_00), (2, True, 0)]
