import sqlite3
from contextlib import closing

import pytest

from dealer_assist.journal.database import FILE_NAME, InUse, is_running
from dealer_assist.journal.entries import Broken
from dealer_assist.mistakes import Mistake
from dealer_assist.table.storage import record as record_module
from dealer_assist.table.storage.backup import back_up
from dealer_assist.table.storage.record import read_record
from dealer_assist.table.storage.verify import verify
from dealer_assist.table.table import open_table
from tests.staged import Staged, replayed_whole


def tamper(table, *statements):
    """As someone with the file would: triggers first."""
    with closing(sqlite3.connect(table.config.data / FILE_NAME)) as database, database:
        for (trigger,) in database.execute(
            "SELECT name FROM sqlite_master WHERE type = 'trigger'"
        ).fetchall():
            database.execute(f"DROP TRIGGER {trigger}")
        for statement in statements:
            database.execute(statement)


@pytest.fixture
def played(tmp_path):
    table = Staged(tmp_path).start(seat1=10)
    table.draw("AH 2C 9D")
    yield table
    table.stop()


def test_a_restart_and_a_recall_read_no_more_of_a_long_journal_than_of_a_short_one(stage):
    table, work = stage().start(seat1=10), []
    for rounds in (40, 80):
        table.draw("KS 2H " * rounds)
        table.wait(seconds=1)
        record, steps = table.table.record, []
        with record.journal.database.direct() as connection:
            connection.set_progress_handler(lambda steps=steps: steps.append(1), 1)
        assert (record.state(), record.round(2).number) == (table.table.state, 2)
        work.append(len(steps))
    assert 0 < work[1] <= work[0]


def test_a_failed_commit_shows_nothing_and_loses_no_card(stage):
    table = stage().start(seat1=10)
    table.do("deal")
    with table.failing_disk():
        table.draw("AH 2C")
        table.wait(seconds=1)
        assert (table.settled, table.view.cards_drawn, table.alerts["storage_failed"].blocking) == (
            {},
            1,
            True,
        )
        assert "Nothing can be recorded" in table.refusal("confirm_felt")
        assert "AH" not in table.published()
    table.wait(seconds=1)
    assert (table.nets(1), table.view.cards_drawn, table.alerts) == ({1: "10.00"}, 3, {})


def test_a_full_disk_refuses_a_command_whole(stage):
    table = stage().start()
    table.sql("PRAGMA max_page_count=1")
    amount = 0
    while not (refusal := table.ask("wager", seat=1, initial=amount + 1).refusal):
        amount += 1
    assert "full" in refusal
    table.sql("PRAGMA max_page_count=100000")
    table.wait(seconds=1)
    assert (table.alerts, table.view.seats[0].wager.initial.cents) == ({}, amount * 100)


def test_a_snapshot_and_its_tail_equal_a_full_replay(stage, monkeypatch):
    monkeypatch.setattr(record_module, "SNAPSHOT_EVERY", 5)
    table = stage().start(seat1=(10, 5))
    table.draw("7D 7C JH")
    table.wait(seconds=1)
    table.draw("KS")
    with read_record(table.config.data) as record:
        head, snapshot = record.journal.snapshot(record_module._code())
        assert head.seq < record.journal.head.seq
        assert "JH" not in snapshot
        assert record.state() == replayed_whole(record) == table.table.state

    table.sql("""UPDATE snapshot SET state = replace(state, '"10.00"', '"99.00"')""")
    with read_record(table.config.data) as record:
        assert record.state() == table.table.state


@pytest.mark.parametrize(
    ("statements", "entry", "how"),
    [
        (["UPDATE entries SET body = replace(body, '10.00', '90.00') WHERE seq = 15"], 15, "changed"),
        (["DELETE FROM entries WHERE seq = 9"], 9, "missing"),
        (
            [f"UPDATE entries SET seq = {new} WHERE seq = {old}" for old, new in ((9, 0), (10, 9), (0, 10))],
            9,
            "moved",
        ),
        (["UPDATE entries SET day = '2001-01-01' WHERE seq = 3"], 3, "filed under"),
        (["UPDATE vault SET card = 'AS' WHERE draw = 1"], 13, "vault"),
        (["DELETE FROM entries WHERE seq > 15"], 16, "missing"),
    ],
)
def test_verify_names_the_first_bad_entry(played, statements, entry, how):
    tamper(played, *statements)
    with read_record(played.config.data) as record, pytest.raises(Broken, match=f"entry {entry}: .*{how}"):
        verify(record)


def test_a_table_does_not_start_on_a_broken_journal(played):
    tamper(played, "DELETE FROM entries WHERE seq = 9")
    with pytest.raises(Broken):
        played.restart()


def test_a_held_card_changed_in_the_vault_is_never_dealt(played):
    tamper(played, "UPDATE vault SET card = 'AS' WHERE card = '9D'")
    played.draw("KD")
    assert (list(played.settled), list(played.alerts)) == ([1], ["unread_card"])


def test_a_second_table_on_the_same_folder_is_refused(played):
    assert is_running(played.config.data)
    with pytest.raises(InUse, match="already running"), open_table(played.config, played.now):
        pass
    played.stop()
    assert not is_running(played.config.data)


@pytest.mark.parametrize(
    ("table", "cause"), [({"practice": False}, "practice journal"), ({"id": "CW-02"}, "CW-01")]
)
def test_a_journal_opens_only_as_the_table_it_was_made_for(played, table, cause):
    played.stop()
    with pytest.raises(Mistake, match=cause):
        Staged(played.folder, table=table)


def test_a_result_reached_while_catching_up_is_still_called(stage):
    table = stage().start(seat1=10)
    table.do("deal")
    with table.failing_disk():
        table.draw("AH 2C 3D 9C")
    table.wait(seconds=1)
    assert (list(table.settled), table.alerts["check_felt"].cause) == ([1], "unseen_result")
    table.do("confirm_felt")
    assert (table.calls(table.view.earlier), table.calls()) == ({1: "pay initial 10"}, {1: "take initial 10"})


def test_a_failing_disk_gives_no_free_guess_at_a_pin(stage):
    table = stage()
    with table.failing_disk():
        answers = {
            table.refusal("resume", approver={"badge": "floor", "pin": pin}) for pin in ("0000", "1111")
        }
    assert len(answers) == 1


def test_a_backup_that_cannot_be_written_says_why(played):
    with pytest.raises(Mistake, match=r"Cannot write .*monday: Not a directory"):
        back_up(played.config, played.config.path / "monday")
