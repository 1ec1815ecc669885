"""A table's folder is read as it arrived: whole, read-only or not, and with no file changed."""

import os
import shutil
import subprocess

import pytest

from dealer_assist.journal.database import FILE_NAME, reading, reading_file
from dealer_assist.journal.journal import Journal
from dealer_assist.mistakes import Mistake
from tests.process import run_bound_by_modes
from tests.staged import Staged, write_config

ARRIVALS = {"stopped": None, "killed": (), "killed, with no index": (f"{FILE_NAME}-shm",)}


def arrive(tmp_path, arrival):
    """The folder, and its head. Where the table was killed, the log has every entry."""
    table = Staged(tmp_path).start(seat1=10)
    table.draw("AH 2C")
    head = table.table.record.journal.head
    if (missing := ARRIVALS[arrival]) is None:
        table.stop()
    folder = tmp_path / "case 7?#%41 é"
    shutil.copytree(table.config.data, folder / "data", ignore=lambda *_: missing or ())
    table.stop()
    write_config(folder)
    return folder, head


def as_found(folder):
    return {path.name: (path.read_bytes(), path.stat().st_mtime_ns) for path in (folder / "data").iterdir()}


@pytest.mark.parametrize("arrival", ARRIVALS)
def test_reading_a_writable_folder_sees_everything_and_changes_nothing(tmp_path, arrival):
    folder, head = arrive(tmp_path, arrival)
    before = as_found(folder)
    with reading(folder / "data") as database:
        assert Journal(database).head == head
    assert as_found(folder) == before


@pytest.mark.parametrize(
    ("arrival", "locked", "command", "said"),
    [
        ("stopped", "-R data", "verify", "{head}"),
        ("stopped", f"data/{FILE_NAME}", "export rounds", '"net": "10.00"'),
        ("stopped", "data", "report day --day 2030-03-01 --format json", '"rounds": 1'),
        ("killed", "-R data", "verify", "{head}"),
        ("killed", "-R data", "doctor", "It is whole"),
        ("killed, with no index", "-R data", "backup copy", "{head}"),
    ],
)
def test_commands_work_on_a_read_only_folder(tmp_path, arrival, locked, command, said):
    folder, head = arrive(tmp_path, arrival)
    subprocess.run(["chmod", "a-w", *locked.split()], cwd=folder, check=True)
    before = as_found(folder)
    done = run_bound_by_modes(*command.split(), cwd=folder)
    assert said.format(head=head.hash) in done.stdout, done.stderr
    assert as_found(folder) == before


def test_a_log_that_cannot_be_read_is_never_passed_over(tmp_path):
    folder, _ = arrive(tmp_path, "killed")
    (folder / "data" / f"{FILE_NAME}-wal").chmod(0)
    done = run_bound_by_modes("verify", cwd=folder)
    assert (done.returncode, f"{FILE_NAME}-wal: it is its owner's alone" in done.stderr) == (1, True)


def test_the_log_of_an_emptied_journal_is_kept(tmp_path):
    folder, _ = arrive(tmp_path, "killed")
    os.truncate(folder / "data" / FILE_NAME, 0)
    before = as_found(folder)
    with pytest.raises(Mistake, match="holds no journal"), reading(folder / "data"):
        pass
    assert as_found(folder) == before


def test_a_file_that_is_read_with_no_lock_must_not_change_meanwhile(tmp_path):
    folder, _ = arrive(tmp_path, "stopped")
    path = folder / "data" / FILE_NAME
    path.with_name(f"{FILE_NAME}-shm").touch()
    with pytest.raises(Mistake, match="changed while it was being read"), reading_file(path):
        os.utime(path, (0, 0))
