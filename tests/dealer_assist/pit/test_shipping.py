"""The copy, on both databases."""

import shutil
import sqlite3
from contextlib import closing, contextmanager
from datetime import timedelta

import pytest

from dealer_assist.journal.database import FILE_NAME
from dealer_assist.journal.entries import Broken, chain
from dealer_assist.pit.database import PitError
from dealer_assist.pit.maintenance import reindex, verify_copies
from dealer_assist.pit.round_search import Search
from dealer_assist.pit.schema import entries
from dealer_assist.pit.shipping import shipper
from dealer_assist.pit.shipping.delivery import Delivery
from dealer_assist.pit.shipping.table_side import Reporter
from dealer_assist.reports.books import Books
from dealer_assist.reports.day import read_day
from dealer_assist.table.api.commands import Pause
from dealer_assist.table.storage.backup import back_up
from dealer_assist.table.storage.restore import restore
from tests.dealer_assist.reports.books import rounds_in
from tests.pit import as_owner, as_shipped, own_rows
from tests.staged import APPROVED, FLOOR, Staged
from tests.ui.cli.in_process import dealer_assist


def played(table, rounds=2):
    for _ in range(rounds):
        table.draw("KS 2D")
    return table


def alerts_of(watcher):
    return {alert.code: alert for alert in watcher.look().alerts if alert.code != "check_felt"}


@contextmanager
def tampering(table):
    with closing(sqlite3.connect(table.config.data / FILE_NAME)) as file, file:
        file.execute("DROP TRIGGER IF EXISTS entries_no_update")
        yield file


def test_the_copy_is_identical_whatever_the_text(stage, shipping, pit):
    table = played(stage().start(seat1=25))
    name = 'Zoë "O\'Neil" \\ 100% {a,b} 龍 🂡 ,"data":'
    table.do("add_staff", badge="NULL", name=name, role="dealer", approver=FLOOR)
    table.do("sign_in", badge="NULL")
    table.draw("3C KS 2D")
    table.do("void_round", round=1, **APPROVED)
    shipping(table).ship()
    assert list(pit.copy("CW-01").rows()) == own_rows(table)
    assert rounds_in(pit.books("CW-01")) == rounds_in(Books.of(table.table.record.journal))
    assert pit.search(Search(dealer="NULL"))[0].dealer_name == name


def test_it_goes_in_batches_in_order_and_says_how_far_behind_it_is(
    stage, shipping, pit, watcher, monkeypatch
):
    monkeypatch.setattr(shipper, "BATCH", 10)
    table = played(stage().start(seat1=25))
    ships, rows = shipping(table), own_rows(table)
    assert ships.once().more
    assert list(pit.copy("CW-01").rows()) == rows[:10]
    assert watcher.look().tiles["CW-01"].behind == len(rows) - 10
    ships.ship()
    assert (list(pit.copy("CW-01").rows()), watcher.look().tiles["CW-01"].behind) == (rows, 0)


def test_a_new_shipper_repeats_nothing_and_an_old_one_is_not_misled(stage, shipping, pit, watcher):
    table = played(stage().start(seat1=25))
    old = shipping(table)
    old.ship()
    shipping(played(table)).ship()
    with pytest.raises(PitError):
        old.ship()
    played(table)
    old.ship()
    assert list(pit.copy("CW-01").rows()) == own_rows(table)
    assert [found.round for found in pit.search(Search())] == [6, 5, 4, 3, 2, 1]
    assert (watcher.look().tiles["CW-01"].totals.rounds, alerts_of(watcher)) == (6, {})


@pytest.mark.parametrize("committed", [False, True])
def test_a_commit_whose_answer_is_lost_is_shipped_once(stage, shipping, pit, watcher, monkeypatch, committed):
    table = played(stage().start(seat1=25))
    ships = shipping(table)
    ships.ship()

    deliver = Delivery.deliver

    def cut_off(*shipment):
        if committed:
            deliver(*shipment)
        raise PitError("cut off")

    played(table)
    with monkeypatch.context() as patch:
        patch.setattr(Delivery, "deliver", cut_off)
        with pytest.raises(PitError, match="cut off"):
            ships.ship()
    assert len(pit.search(Search())) == (4 if committed else 2)
    ships.ship()
    assert list(pit.copy("CW-01").rows()) == own_rows(table)
    assert (len(pit.search(Search())), watcher.look().tiles["CW-01"].totals.rounds) == (4, 4)


@pytest.mark.parametrize("wrong", ["hash", "gap", "journal"])
def test_the_database_itself_refuses_an_entry_that_does_not_chain(stage, shipping, pit, wrong):
    shipping(stage()).ship()
    copy = pit.copy("CW-01")
    row = {"table_id": "CW-01", "journal": copy.journal, "seq": copy.head.seq + 1, "day": "", "kind": ""}
    row |= {"body": "{}", "hash": chain(copy.head.hash, "{}")}
    changed = {"hash": {"body": "{ }"}, "gap": {"seq": row["seq"] + 1}, "journal": {"journal": "other"}}
    with pytest.raises(PitError, match="does not follow"), pit.database.transaction() as connection:
        connection.execute(entries.insert().values(row | changed[wrong]))
    with pit.database.transaction() as connection:
        connection.execute(entries.insert().values(row))


@pytest.mark.parametrize("statement", ["UPDATE entries SET body = ''", "DELETE FROM entries"])
def test_not_even_the_owner_changes_an_entry_by_accident(stage, shipping, pit, statement):
    shipping(stage()).ship()
    with pytest.raises(PitError, match="append-only"):
        as_owner(pit, statement)


def test_a_rewritten_history_is_an_alert_and_both_are_kept(tmp_path, shipping, pit, watcher):
    table = played(Staged(tmp_path).start(seat1=25))
    shipping(table).ship()
    true_rows, first = own_rows(table), pit.copy("CW-01").journal
    table.stop()
    at = next(row.seq for row in true_rows if row.kind == "wagers_set")
    with tampering(table) as file:
        last = true_rows[at - 2].hash
        for row in true_rows[at - 1 :]:
            body = row.body.replace('"25.00"', '"95.00"')
            last = chain(last, body)
            file.execute("UPDATE entries SET body = ?, hash = ? WHERE seq = ?", (body, last, row.seq))
    table.now += timedelta(minutes=1)
    table.restart()
    shipping(table).ship()
    [alert] = alerts_of(watcher).values()
    assert (alert.code, f"From entry {at}," in alert.text) == ("history_changed", True)
    assert list(pit.copy("CW-01", first).rows()) == true_rows
    table.do("confirm_felt")
    shipping(played(table)).ship()
    assert list(pit.copy("CW-01").rows()) == own_rows(table)
    assert alerts_of(watcher) == {"history_changed": alert}
    # What was sent first stands in the books, once.
    assert [round.wagers[1].initial.cents for round in rounds_in(pit.books("CW-01"))][:2] == [25_00, 25_00]
    assert [round.number for round in rounds_in(pit.books("CW-01"))] == [1, 2, 3, 4]
    table.stop()


def test_an_older_copy_of_the_file_put_back_is_a_changed_history(tmp_path, shipping, watcher):
    table = played(Staged(tmp_path).start(seat1=25))
    table.stop()
    shutil.copy(table.config.data / FILE_NAME, tmp_path / "older")
    table.restart()
    with shipping(played(table)) as ships:
        ships.ship()
    table.stop()
    shutil.copy(tmp_path / "older", table.config.data / FILE_NAME)
    table.now += timedelta(minutes=1)
    table.restart()
    shipping(table).ship()
    assert list(alerts_of(watcher)) == ["history_changed"]
    table.stop()


@pytest.mark.parametrize("already_shipped", [False, True])
@pytest.mark.parametrize("edit", ["body = body || ' '", "kind = 'shoe_warned'"])
def test_an_edited_entry_is_an_alert_and_is_never_copied(
    tmp_path, shipping, pit, watcher, already_shipped, edit
):
    table = played(Staged(tmp_path).start(seat1=25))
    ships, true_rows = shipping(table), own_rows(table)
    if already_shipped:
        ships.ship()
    with tampering(table) as file:
        file.execute(f"UPDATE entries SET {edit} WHERE seq = 12")
    ships.ship()
    ships.ship()
    assert "broken at entry 12" in alerts_of(watcher)["history_changed"].text
    assert list(pit.copy("CW-01").rows()) == (true_rows if already_shipped else true_rows[:11])
    assert watcher.look().tiles["CW-01"].status.view == as_shipped(table.view)
    table.stop()


def test_two_tables_with_one_id_are_an_alert_and_the_first_keeps_its_tile(stage, shipping, pit, watcher):
    first, second = shipping(played(stage().start(seat1=25))), shipping(stage())
    for ships in (first, second, first, second):
        ships.ship()
    assert list(alerts_of(watcher)) == ["two_tables"]
    assert watcher.look().tiles["CW-01"].status.view == as_shipped(first.staged.view)
    assert {end.seq for _, end in verify_copies(pit)} == {len(own_rows(s.staged)) for s in (first, second)}


def test_a_replaced_data_folder_is_an_alert_unless_a_practice_table_went_live(stage, shipping, watcher):
    shipping(stage()).ship()
    shipping(stage(table={"practice": False})).ship()
    assert (alerts_of(watcher), watcher.look().tiles["CW-01"].status.view.practice) == ({}, False)
    shipping(stage(table={"practice": False})).ship()
    assert list(alerts_of(watcher)) == ["two_tables"]


def restored(table, backup, folder):
    folder.mkdir()
    again = Staged(folder)
    again.stop()
    shutil.rmtree(again.config.data)
    again.now = table.now + timedelta(hours=1)
    restore(again.config, backup, [], again.now)
    again.restart()
    again.do("confirm_felt")
    return again


@pytest.mark.parametrize("the_pit_had", ["nothing", "less", "the same", "more"])
def test_a_restore_goes_on_from_its_parent(stage, shipping, pit, watcher, tmp_path, the_pit_had):
    table = stage().start(seat1=25)
    for moment in ("less", "the same", "more"):
        played(table)
        if moment == "the same":
            head = back_up(table.config, tmp_path / "backup")
        if moment == the_pit_had:
            shipping(table).ship()
    again = played(restored(table, tmp_path / "backup", tmp_path / "again"), 1)
    shipping(again).ship()
    shipping(again).ship()

    copy = pit.copy("CW-01")
    assert (copy.journal, list(copy.rows())) == (again.table.state.house.journal, own_rows(again))
    in_pit, at_table = pit.books("CW-01"), Books.of(again.table.record.journal)
    assert pit.round("CW-01", 1).round == again.table.record.round(1)
    if the_pit_had == "more":
        [alert] = alerts_of(watcher).values()
        assert (alert.code, f"last {len(own_rows(table)) - head.seq} " in alert.text) == (
            "entries_lost",
            True,
        )
        assert sorted(found.round for found in pit.search(Search())) == [1, 2, 3, 4, 5, 5, 6]
        assert [round.number for round in rounds_in(in_pit)] == [1, 2, 3, 4, 5, 6, 5]
    else:
        assert rounds_in(in_pit) == rounds_in(at_table)
        assert read_day(in_pit, day := table.now.date()) == read_day(at_table, day)
        assert alerts_of(watcher) == {}
    again.stop()


def test_a_backup_restored_beside_its_running_parent_is_two_tables(stage, shipping, watcher, tmp_path):
    table = stage().start(seat1=25)
    back_up(table.config, tmp_path / "backup")
    again = restored(table, tmp_path / "backup", tmp_path / "again")
    for staged in (table, again, table):
        shipping(staged).ship()
    assert list(alerts_of(watcher)) == ["two_tables"]
    again.stop()


def test_verify_finds_what_was_changed_in_the_pit_itself(stage, shipping, url, pit, watcher):
    table = played(stage().start(seat1=25))
    shipping(table).ship()
    assert [end for _, end in verify_copies(pit)] == [table.table.record.journal.head]
    on_sqlite = pit.database.address.file
    as_owner(pit, "DROP TRIGGER entries_no_update" if on_sqlite else "DROP TRIGGER append_only ON entries")
    as_owner(
        pit, """UPDATE entries SET body = replace(body, '25.00', '95.00') WHERE kind = 'round_settled'"""
    )
    [(_, end)] = verify_copies(pit)
    assert end.seq == table.entries("round_settled")[0].seq
    assert "own copy has been altered" in alerts_of(watcher)["history_changed"].text
    with pytest.raises(Broken):
        pit.round("CW-01", 1)
    with pytest.raises(Broken):
        dealer_assist("export", "rounds", "--pit", url, "--table", "CW-01")
    with pytest.raises(Broken):
        dealer_assist("report", "day", "--pit", url, "--table", "CW-01", "--day", table.view.day)


def test_the_indexes_can_be_rebuilt_from_the_entries(stage, shipping, pit):
    table = played(stage().start(seat1=(25, 5)))
    table.do("void_round", round=1, **APPROVED)
    ships = shipping(table)
    ships.ship()
    pit.send("CW-01", Pause(reason="count"), round=None)
    ships.ship()
    before = pit.search(Search()), pit.requests()
    for statement in ("DELETE FROM answers", "DELETE FROM hands", "UPDATE rounds SET dealer_name = ''"):
        as_owner(pit, statement)
    assert reindex(pit) == 1
    assert (pit.search(Search()), pit.requests()) == before


def test_an_alert_that_went_and_came_back_between_two_statuses_is_a_new_one(stage):
    table = stage()
    reporter = Reporter(table.table)
    table.do("call_floor")
    [called_at] = reporter.status(table.now).raised.values()
    table.wait(seconds=5)
    assert list(reporter.status(table.now, [table.view]).raised.values()) == [called_at]
    table.do("call_floor", on=False)
    without = table.view
    table.do("call_floor")
    assert list(reporter.status(table.now, [without, table.view]).raised.values()) == [table.now]
