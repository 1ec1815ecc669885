import json
import shutil
import sqlite3
from contextlib import closing
from hashlib import sha256

import pytest

from tests.process import run
from tests.staged import Staged


@pytest.fixture
def table(tmp_path):
    table = Staged(tmp_path).start(seat1=10)
    table.draw("AH 2C 9D")
    yield table
    table.stop()


def command(table, *arguments):
    return run(*arguments, "--config", table.config.path)


def test_the_exported_journal_proves_itself_and_hides_what_is_hidden(table):
    exported, previous = command(table, "export", "journal").stdout, "0" * 64
    for seq, line in enumerate(map(json.loads, exported.splitlines()), 1):
        previous = sha256((previous + line["entry"]).encode()).hexdigest()
        assert (line["seq"], line["hash"], json.loads(line["entry"])["seq"]) == (seq, previous, seq)
    assert previous == table.table.record.journal.head.hash
    assert not [secret for secret in ("QS", "9D", "argon2") if secret in exported]


def test_a_known_head_finds_a_tail_that_was_cut_off(table):
    table.do("call_floor")
    head = table.table.record.journal.head
    assert command(table, "verify", "--head", head.hash[:16].upper()).returncode == 0
    table.stop()
    with closing(sqlite3.connect(table.config.data / "journal.sqlite")) as database:
        database.executescript(f"DROP TRIGGER entries_no_delete; DELETE FROM entries WHERE seq = {head.seq}")
    cut = command(table, "verify", "--head", head.hash)
    assert (cut.returncode, f"entry {head.seq}" in cut.stderr) == (1, True)


def test_a_backup_of_a_running_table_restores_under_a_new_id_and_plays_on(table, tmp_path):
    backup, parent = tmp_path / "monday.backup", table.table.state.house.journal
    assert command(table, "backup", backup).returncode == 0
    assert backup.stat().st_mode & 0o077 == 0
    assert "never overwritten" in command(table, "backup", backup).stderr
    head = table.table.record.journal.head
    table.stop()
    assert "already holds a journal" in command(table, "restore", backup).stderr

    shutil.rmtree(table.config.data)
    assert "not a database" in command(table, "restore", table.config.path).stderr
    assert command(table, "restore", backup).returncode == 0
    table.restart()
    [restored] = table.entries("journal_restored")
    assert (restored.data["parent"], restored.data["parent_hash"]) == (parent, head.hash)
    assert restored.journal != parent
    table.do("deal")
    table.draw("KD")
    assert table.nets(2) == {1: "-10.00"}
