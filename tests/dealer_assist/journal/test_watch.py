import os
import shutil
import sqlite3
import subprocess
from contextlib import ExitStack, closing, contextmanager, suppress
from queue import SimpleQueue

import pytest

from dealer_assist.journal import watch
from dealer_assist.journal.database import (
    FILE_NAME,
    StorageError,
    check_database,
    copy_to,
    reading,
    reading_file,
)
from dealer_assist.journal.journal import Journal
from dealer_assist.journal.watch import JournalWatch
from dealer_assist.table.api.inputs import StorageLost
from dealer_assist.table.storage.record import Record
from dealer_assist.table.storage.verify import verify
from tests.process import wait_until
from tests.staged import Staged


@pytest.fixture
def table(tmp_path):
    table = Staged(tmp_path).start(seat1=10)
    table.draw("AH 2C")
    copy_to(table.table.record.journal.database, tmp_path / "old.sqlite")
    shutil.copy(table.config.data / f"{FILE_NAME}-wal", tmp_path / "old-wal")
    shutil.copy(table.config.data / f"{FILE_NAME}-shm", tmp_path / "old-shm")
    play(table)
    yield table
    table.stop()


def play(table):
    table.do("deal")
    table.draw("KD 3C")


@contextmanager
def watched(table, seconds, rescue_folders=None):
    told = SimpleQueue()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(watch, "LOOK_SECONDS", seconds)
        with JournalWatch(table.table.record.journal, told.put, rescue_folders or [table.folder]) as watching:
            watching.told = told
            yield watching


def head_of(path):
    with reading_file(path) as database:
        check_database(database)
        return verify(Record(Journal(database)))


def head_of_the_file_alone(table):
    # By another process, since closing the file here would drop the table's locks.
    subprocess.run(["cp", table.config.data / FILE_NAME, table.folder / "alone"], check=True)
    with suppress(Exception):
        return head_of(table.folder / "alone")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*") if not path.name.endswith("-shm")}


J = f"data/{FILE_NAME}"
MOVES = [
    "rm -r data",
    "mv data elsewhere",
    "mv data elsewhere; mkdir data",
    "cp -r data copy; rm -r data; mv copy data",
    f"rm {J}",
    f"mv {J} elsewhere",
    f"mv old.sqlite {J}",
    f"rm {J}-wal",
    f"mv old-wal {J}-wal",
    f"rm {J}-shm",
    "rm data/table.lock",
]
OVERWRITES = [
    f": > {J}-wal",
    f"cp old-wal {J}-wal",
    f"dd if=/dev/zero of={J}-wal bs=32 count=1 conv=notrunc",
    f"cp old.sqlite {J}; rm {J}-wal",
]


def shell(table, script):
    subprocess.run(script, shell=True, cwd=table.folder, check=True, capture_output=True)


@pytest.mark.parametrize("script", MOVES + OVERWRITES)
def test_every_loss_is_told_and_stands_and_all_that_was_committed_is_saved(table, script):
    with watched(table, seconds=600) as watching:
        shell(table, script)
        if script in MOVES:
            play(table)
    head = table.table.record.journal.head
    [rescued] = table.folder.glob("rescued-*")
    assert (head_of(rescued), rescued.stat().st_mode & 0o777) == (head, 0o600)
    assert f"restore {rescued}" in watching.trouble

    table.signal(StorageLost(watching.trouble))
    table.draw("5S")
    table.wait(seconds=5)
    assert watching.trouble in table.alerts["storage_failed"].text
    assert (table.table.record.journal.head, len(table.table.unrecorded)) == (head, 1)
    found = contents(table.config.data)
    table.stop()
    assert contents(table.config.data) == found


@pytest.mark.parametrize("script", [f"rm {J}-wal", f"mv old-wal {J}-wal", f"rm {J}-shm"])
def test_a_journal_that_is_still_in_place_starts_again_whole(table, script):
    with watched(table, seconds=600):
        shell(table, script)
        play(table)
    head = table.table.record.journal.head
    table.stop()
    assert head_of(table.config.data / FILE_NAME) == head


def test_a_file_that_takes_the_journals_name_is_not_given_our_log(table):
    old = head_of(table.folder / "old.sqlite")
    with watched(table, seconds=600):
        shell(table, f"mv old.sqlite {J}")
    table.stop()
    assert head_of(table.config.data / FILE_NAME) == old


@pytest.mark.parametrize(
    "script",
    [f"cp old.sqlite {J}", f"echo nonsense > {J}", f": > {J}", f"dd if=old-shm of={J}-shm conv=notrunc"],
)
def test_whatever_is_written_over_a_quiet_table_is_found(table, script):
    with watched(table, seconds=0.01) as watching:
        wait_until(lambda: head_of_the_file_alone(table) == table.table.record.journal.head)
        shell(table, script)
        assert "overwritten" in watching.told.get(timeout=30)


def test_a_folder_that_is_put_back_records_the_cards_that_waited(table):
    with watched(table, seconds=0.01) as watching:
        table.do("deal")
        shell(table, "mv data elsewhere")
        table.signal(StorageLost(watching.told.get(timeout=30)))
        table.draw("5S 4S")
        assert 3 not in table.settled
        shell(table, "mv elsewhere data")
        wait_until(lambda: table.wait(seconds=1) and "storage_failed" not in table.alerts)
    assert (table.nets(3), watching.trouble) == ({1: "10.00"}, None)


def test_the_copy_goes_to_the_first_folder_that_can_take_it_or_it_says_that_there_is_none(table):
    for rescue_folders, said in ((["gone", "."], "rescued-"), (["gone"], "No copy could be saved")):
        with watched(table, 600, [table.folder / name for name in rescue_folders]) as watching:
            shell(table, "rm -r data")
        assert said in watching.trouble
        assert not (table.folder / "gone").exists()
        table.restart()


def test_files_that_went_while_the_table_was_starting_stop_the_start(table):
    shell(table, f"mv old.sqlite {J}")
    with pytest.raises(StorageError, match="replaced while the table was starting"), watched(table, 600):
        pass


def test_play_readers_and_harmless_tools_raise_no_alarm_and_the_file_alone_is_whole(table, monkeypatch):
    monkeypatch.setattr(watch, "LONGEST_LOG", 10)
    path = table.config.data / FILE_NAME
    with ExitStack() as opened:
        watching = opened.enter_context(watched(table, seconds=0.001))
        report = Journal(opened.enter_context(reading(table.config.data))).rows()
        next(report)
        other = opened.enter_context(closing(sqlite3.connect(path)))
        for turn in range(60):
            play(table)
            table.wait(seconds=1)
            if turn % 10 == 0:
                os.utime(path)
                other.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        wait_until(lambda: head_of_the_file_alone(table) == table.table.record.journal.head)
    assert watching.told.empty()
