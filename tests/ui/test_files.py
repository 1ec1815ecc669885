"""What a real table's process does about its files: who may read them, and what if they go."""

import json
import logging
import os
import resource
import shutil
import sqlite3
import stat
import subprocess
from contextlib import closing, contextmanager
from datetime import UTC, datetime

import pytest

from dealer_assist.config import load_config
from dealer_assist.journal.database import FILE_NAME, copy_to, reading, reading_file
from dealer_assist.journal.journal import Journal
from dealer_assist.mistakes import Mistake
from dealer_assist.table.api.commands import LoadShoe
from dealer_assist.table.api.signals import CardRead, CardUnread
from dealer_assist.table.storage.record import read_record
from dealer_assist.table.storage.stills import Stills
from drivers.camera.calibration import calibrating, is_being_calibrated
from tests.process import Headless, wait_until
from tests.staged import write_config
from tests.ui.cli.in_process import dealer_assist
from ui import wiring
from ui.console.console import open_console
from ui.reports.output import save
from ui.wiring import running_table

STDERR = {"stderr": subprocess.PIPE}


def play_a_round(table):
    table.do("load_shoe")
    table.draw("QS")
    table.do("wager", seat=1, initial=25)
    table.do("deal")
    table.draw("AH 2C")


def failing(line):
    return next((alert["text"] for alert in line.get("alerts", ()) if alert["code"] == "storage_failed"), "")


def test_a_table_whose_folder_is_removed_stops_saves_its_record_and_is_restored_from_it(tmp_path):
    with Headless(tmp_path, popen=STDERR) as table:
        play_a_round(table)
        shutil.rmtree(tmp_path / "data")
        table.until(lambda line: "restore" in failing(line))
        [rescued] = tmp_path.glob("rescued-*")
        assert str(rescued) in table.send(b'{"do": "deal"}')[-1]["reason"]
        table.process.terminate()
        assert table.process.wait() == 1
        assert str(rescued) in table.process.stderr.read().decode().splitlines()[-1]
    assert not (tmp_path / "data").exists()
    dealer_assist("restore", rescued, "--config", table.config)
    assert json.loads(dealer_assist("export", "rounds", "--config", table.config).stdout) in table.said


def test_nothing_beside_the_table_brings_a_removed_folder_back(tmp_path):
    assert not is_being_calibrated(tmp_path / "data")
    with pytest.raises(FileNotFoundError):
        Stills(tmp_path / "data", days=1).keep(b"picture", 1, datetime.now(UTC))
    assert not list(tmp_path.iterdir())


def test_the_file_alone_becomes_whole_while_the_shipper_reads_it(tmp_path):
    url, alone = f"sqlite:///{tmp_path}/pit.sqlite", tmp_path / "alone.sqlite"
    dealer_assist("pit", "init", "--pit", url)

    def rounds_alone():
        shutil.copy(tmp_path / "data" / FILE_NAME, alone)
        try:
            with reading_file(alone) as database:
                return sum(row.kind == "round_settled" for row in Journal(database).rows())
        except Mistake:
            return None

    with (
        Headless(tmp_path, pit={"url": url}) as table,
        closing(sqlite3.connect(tmp_path / "pit.sqlite")) as pit,
    ):
        play_a_round(table)
        wait_until(lambda: pit.execute("SELECT count(*) FROM entries").fetchall() != [(0,)])
        table.do("deal")
        table.draw("KH 3C")
        wait_until(lambda: rounds_alone() == 2)
        table.process.terminate()
        assert table.process.wait() == 0
    assert [path.name for path in (tmp_path / "data").glob("journal*")] == [FILE_NAME]


@pytest.mark.parametrize("recovers", [False, True])
def test_a_stop_tries_a_full_disk_once_more_and_fails_if_cards_are_still_unrecorded(tmp_path, recovers):
    with Headless(tmp_path, popen=STDERR) as table:
        play_a_round(table)
        _, most = resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE, (0, most))
        table.send_cards("KH")
        table.until(failing)
        if recovers:
            resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE, (most, most))
        table.process.terminate()
        status, said = table.process.wait(), table.process.stderr.read().decode()
    with read_record(tmp_path / "data") as record:
        drawn = record.state().play.last_draw
    if recovers:
        assert (status, said, drawn) == (0, "", 4)
    else:
        assert (status, drawn, len(said.splitlines())) == (1, 3, 1)
        assert "stopped with 1 card unrecorded" in said


@contextmanager
def full_disk():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    try:
        yield lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_the_console_too_fails_at_its_end_if_cards_are_unrecorded(tmp_path, qapp):
    config = load_config(write_config(tmp_path))
    stops = pytest.raises(Mistake, match="2 cards unrecorded")
    with stops, full_disk() as fill, open_console(config) as console:
        console.submit(LoadShoe()).result()
        fill()
        console.table.report(CardRead("QS"))
        console.table.report(CardUnread())


@contextmanager
def umask(mask):
    before = os.umask(mask)
    try:
        yield
    finally:
        os.umask(before)


def not_private(folder):
    modes = {path: stat.S_IMODE(path.stat().st_mode) for path in folder.rglob("*")}
    return [path.name for path, mode in modes.items() if mode != (0o700 if path.is_dir() else 0o600)]


def test_settings_and_saved_reports_are_private(tmp_path):
    with umask(0):
        dealer_assist("init", tmp_path)
        save(b"a player's number and cash", tmp_path / "day.csv")
    assert (len(list(tmp_path.iterdir())), not_private(tmp_path)) == (2, [])


@pytest.mark.parametrize("mask", [0, 0o277])
def test_every_file_is_private_from_its_first_moment_and_older_ones_become_so(tmp_path, monkeypatch, mask):
    # With no port, no other thread logs, and so rotates the log.
    (tmp_path / "table.toml").write_text(write_config(tmp_path).read_text().replace("beetek", "manual"))
    config = load_config(tmp_path / "table.toml")
    config.data.mkdir()
    config.data.chmod(0o755)
    monkeypatch.setattr(wiring, "LOG_BYTES", 100)
    with umask(mask), monkeypatch.context() as patch:
        if not mask:
            # With no chmod, a file that is private must have been made so.
            patch.setattr("pathlib.Path.chmod", lambda *_: None)
        with (
            running_table(config, lambda _: None),
            calibrating(config.data),
            reading(config.data) as database,
        ):
            for _ in range(3):
                logging.getLogger(__name__).info("A line that is long enough to rotate the log")
            Stills(config.data, days=1).keep(b"picture", 1, datetime.now(UTC))
            copy_to(database, config.data / "monday.backup")
            assert not_private(config.data) == []
            killed = shutil.copytree(config.data, tmp_path / "killed")
    assert {f"{FILE_NAME}-wal", f"{FILE_NAME}-shm", "table.log.2"} < {path.name for path in killed.iterdir()}

    shutil.rmtree(config.data)
    killed.rename(config.data)
    (config.data / "monday.backup").rename(config.data / "not ours")
    subprocess.run(["chmod", "-R", "a+rwX", config.data], check=True)
    with running_table(config, lambda _: None):
        assert not_private(config.data) == ["not ours"]
