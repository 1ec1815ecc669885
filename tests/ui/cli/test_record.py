import json
import resource
import shutil
import sqlite3
from contextlib import closing
from hashlib import sha256

import pytest
from typer.testing import CliRunner

from dealer_assist.journal.entries import Broken
from dealer_assist.mistakes import Mistake
from drivers.camera.chips.setup import ChipSetup, load_setup, save_setup
from drivers.camera.chips.trust import with_trust
from tests.process import run
from tests.staged import Staged
from tests.ui.cli.in_process import dealer_assist
from ui.cli import build


@pytest.fixture
def table(tmp_path):
    table = Staged(tmp_path).start(seat1=10)
    table.draw("AH 2C 9D")
    yield table
    table.stop()


def command(table, *arguments):
    return dealer_assist(*arguments, "--config", table.config.path).stdout


def test_the_exported_journal_proves_itself_and_hides_what_is_hidden(table):
    exported, previous = command(table, "export", "journal"), "0" * 64
    for seq, line in enumerate(map(json.loads, exported.splitlines()), 1):
        previous = sha256((previous + line["entry"]).encode()).hexdigest()
        assert (line["seq"], line["hash"], json.loads(line["entry"])["seq"]) == (seq, previous, seq)
    assert previous == table.table.record.journal.head.hash
    assert not [secret for secret in ("QS", "9D", "argon2") if secret in exported]


def test_an_edited_entry_fails_every_report_and_export_and_the_journal_still_comes_out(table):
    table.sql("DROP TRIGGER entries_no_update")
    table.sql("UPDATE entries SET body = replace(body, '10.00', '90.00') WHERE kind = 'round_settled'")
    for line, lines in (
        ("report day --day 2030-03-01", 0),
        ("report batches --day 2030-03-01", 0),
        ("export rounds", 0),
        ("export journal", table.table.record.journal.head.seq),
    ):
        done = CliRunner().invoke(build(), [*line.split(), "--config", str(table.config.path)])
        assert (type(done.exception), len(done.stdout.splitlines())) == (Broken, lines)


def test_a_known_head_finds_a_tail_that_was_cut_off(table):
    table.do("call_floor")
    head = table.table.record.journal.head
    assert "whole" in command(table, "verify", "--head", head.hash[:16].upper())
    table.stop()
    with closing(sqlite3.connect(table.config.data / "journal.sqlite")) as database:
        database.executescript(f"DROP TRIGGER entries_no_delete; DELETE FROM entries WHERE seq = {head.seq}")
    cut = run("verify", "--head", head.hash, "--config", table.config.path)
    assert (cut.returncode, f"entry {head.seq}" in cut.stderr) == (1, True)


def test_a_backup_of_a_running_table_restores_under_a_new_id_and_plays_on(table, tmp_path):
    backup, parent = tmp_path / "monday.backup", table.table.state.house.journal
    command(table, "backup", backup)
    assert backup.stat().st_mode & 0o077 == 0
    with pytest.raises(Mistake, match="never overwritten"):
        command(table, "backup", backup)
    head = table.table.record.journal.head
    table.stop()
    with pytest.raises(Mistake, match="already holds a journal"):
        command(table, "restore", backup)

    shutil.rmtree(table.config.data)
    with pytest.raises(Mistake, match="not a database"):
        command(table, "restore", table.config.path)
    command(table, "restore", backup)
    table.restart()
    [restored] = table.entries("journal_restored")
    assert (restored.data["parent"], restored.data["parent_hash"]) == (parent, head.hash)
    assert restored.journal != parent
    table.do("deal")
    table.draw("KD")
    assert table.nets(2) == {1: "-10.00"}


def test_a_restore_takes_nothing_from_one_that_was_killed(table, tmp_path):
    backup, data = tmp_path / "monday.backup", table.config.data
    command(table, "backup", backup)
    head = table.table.record.journal.head
    table.draw("KD 3C")
    killed = tmp_path / "killed"
    killed.mkdir()
    for suffix in ("", "-wal"):
        shutil.copy(data / f"journal.sqlite{suffix}", killed / f"restoring.sqlite{suffix}")
    table.stop()
    shutil.rmtree(data)
    killed.rename(data)

    command(table, "restore", backup)
    table.restart()
    [restored] = table.entries("journal_restored")
    assert restored.data["parent_hash"] == head.hash
    assert not list(data.glob("restoring*"))


def test_a_backup_that_does_not_fit_names_its_own_disk_and_leaves_nothing_there(table, tmp_path):
    stick = tmp_path / "stick"
    stick.mkdir()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, limits[1]))
    try:
        with pytest.raises(Mistake, match=r"Cannot copy the journal to .*stick/monday\.backup: "):
            command(table, "backup", stick / "monday.backup")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not list(stick.iterdir())


def test_a_backup_into_a_missing_folder_names_the_file_that_was_asked_for(table, tmp_path):
    with pytest.raises(Mistake, match=r"Cannot write .*nowhere/monday: No such file"):
        command(table, "backup", tmp_path / "nowhere" / "monday")


def test_a_backup_sets_up_a_bare_computer_and_overwrites_nothing(tmp_path):
    (old := tmp_path / "old").mkdir()
    (old / "maps").mkdir()
    files = {"maps/ours.csv": "code,card", "ca.pem": "the authority", "data/camera.json": "{}"}
    files |= {"data/chips.json": "{}", "data/camera-felt.json": "the felt as calibrated"}
    shoe = {"driver": "barcode", "map": "maps/ours.csv"}
    table = Staged(
        old, shoe=shoe, pit={"url": "postgresql://cw01@localhost/pit?sslrootcert=ca.pem&passfile=pgpass"}
    )
    for name, text in (files | {"pgpass": "secret"}).items():
        (old / name).write_text(text)
    command(table, "backup", backup := tmp_path / "monday")
    table.stop()

    (new := tmp_path / "new").mkdir()
    (new / "ca.pem").write_text("a newer authority")
    said = dealer_assist("restore", backup, "--without-pit", "--config", new / "table.toml").stdout
    assert f"Kept {new / 'ca.pem'}" in said
    expected = files | {"ca.pem": "a newer authority", "table.toml": table.config.path.read_text()}
    assert {name: (new / name).read_text() for name in expected} == expected
    assert not (new / "pgpass").exists()
    assert not (new / "table.toml").stat().st_mode & 0o077


def test_a_backup_brings_back_the_chip_cameras_marks_but_not_their_trust(table, tmp_path):
    config, marked = table.config, ChipSetup(cameras=[{"number": 1, "width": 3840, "height": 2160}])
    save_setup(with_trust(marked, config.cameras, config.rules.chips, "USD", table.now), config.data)
    command(table, "backup", backup := tmp_path / "monday")
    said = dealer_assist("restore", backup, "--config", tmp_path / "new" / "table.toml").stdout
    restored = load_setup(tmp_path / "new" / "data")
    assert restored.cameras == marked.cameras
    assert ("restored" in restored.trust.ended, "chips test again" in said) == (True, True)


def test_a_backup_cannot_write_outside_the_tables_folder(table, tmp_path):
    command(table, "backup", backup := tmp_path / "monday")
    with closing(sqlite3.connect(backup)) as file, file:
        file.executemany(
            "INSERT INTO carried_files VALUES (?, x'00')", [("../out",), (str(tmp_path / "out"),)]
        )
    dealer_assist("restore", backup, "--config", tmp_path / "new" / "table.toml")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("index", ["entries_by_day", "entries_by_round"])
def test_a_zeroed_index_page_fails_verify_backup_and_restore(table, tmp_path, index):
    table.stop()
    path = table.config.data / "journal.sqlite"
    with closing(sqlite3.connect(path)) as file:
        [(page,)] = file.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [index])
        [(size,)] = file.execute("PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    for line in (["verify"], ["backup", tmp_path / "monday"]):
        with pytest.raises(Mistake, match=r"journal\.sqlite is damaged"):
            command(table, *line)
    assert not list(tmp_path.glob("monday*"))
    shutil.copy(path, tmp_path / "monday")
    table.lose_computer()
    with pytest.raises(Mistake, match=r"monday is damaged"):
        command(table, "restore", tmp_path / "monday")
