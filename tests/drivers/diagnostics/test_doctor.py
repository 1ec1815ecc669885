import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from dealer_assist.config import load_config
from dealer_assist.game.cards import DECK
from dealer_assist.mistakes import Mistake
from dealer_assist.table.table import open_table
from drivers.camera.chips.setup import CameraSetup, ChipSetup, save_setup
from drivers.camera.chips.trust import with_trust
from drivers.diagnostics import devices, doctor
from drivers.diagnostics.cameras import check_cameras
from drivers.shuffler import lamp, serial
from hardware_sim.video.marks import marks
from tests.drivers.bench import configure, loaded_shuffler, on, spoken
from tests.staged import FLOOR, Staged, write_config
from tests.ui.cli.in_process import dealer_assist


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(devices, "LISTEN_S", 0.05)
    monkeypatch.setattr(doctor, "LEAST_FREE_BYTES", 1)


def failures(config):
    return {found.subject: found.text for found in doctor.examine(config.path) if found.verdict == "FAIL"}


def start_once(config, now=None):
    with open_table(config, now or datetime.now(UTC)):
        pass


def test_a_sound_table_passes_and_nothing_is_made_or_ordered(cable, kind, lay, tmp_path):
    (machine, port), shuffler = loaded_shuffler(), lay(kind)
    shuffler.answer = port.receive
    config = configure(tmp_path, on(cable, "beetek"), on(shuffler, "serial"))
    report = dealer_assist("doctor", "--config", config.path).stdout
    passed = {line.split()[1] for line in report.splitlines() if line.startswith("ok")}
    assert passed == {"configuration", "shoe", "shuffler", "disk", "clock"}
    assert "is loaded" in report
    assert (config.data.exists(), machine.state, cable.written) == (False, "LOADED", b"")


def test_a_bad_setting_fails_the_command(tmp_path):
    config = configure(tmp_path, {"port": "socket://127.0.0.1"})
    assert "needs a host and a port number" in failures(config)["configuration"]
    with pytest.raises(Mistake, match="failed: configuration"):
        dealer_assist("doctor", "--config", config.path)


def test_another_tables_journal_fails(tmp_path):
    config = configure(tmp_path, {"driver": "manual"})
    start_once(config)
    config.path.write_text(config.path.read_text().replace(f'"{config.table.id}"', '"OTHER"'))
    assert "not OTHER's" in failures(config)["journal"]


def test_a_missing_shoe_and_a_silent_shuffler(lay, tmp_path, monkeypatch):
    monkeypatch.setattr(serial, "MOST_TRIES", 2)
    found = failures(configure(tmp_path, {"port": str(tmp_path / "gone")}, on(lay("pty"), "serial")))
    assert "does not exist: plug the cable in" in found["shoe"]
    assert found["shuffler"] == serial.SILENT


def test_a_shuffler_with_a_fault(lay, tmp_path):
    (machine, port), cable = loaded_shuffler(), lay("pty")
    cable.answer = port.receive
    machine.stop("SORT_MODE")
    assert (
        "from sorting to shuffling" in failures(configure(tmp_path, shuffler=on(cable, "serial")))["shuffler"]
    )
    assert machine.state == "FAULT"


@pytest.mark.parametrize("red", [False, True])
def test_a_lamp_shuffler(red, lay, tmp_path, monkeypatch):
    monkeypatch.setattr(lamp, "GOOD_NEWS_S", 0.1)
    cable = lay("rfc2217")
    cable.line.dsr = red
    assert ("shuffler" in failures(configure(tmp_path, shuffler=on(cable, "lamp")))) == red


def test_cards_drawn_during_the_check_are_not_shown(lay, tmp_path):
    cable = lay("pty")
    cable.answer = lambda request: spoken("beetek", DECK[-1:])
    found = failures(configure(tmp_path, on(lay("pty"), "beetek"), on(cable, "serial")))
    assert found == {"shuffler": serial.SWAPPED}


def test_a_running_tables_ports_are_left_alone_and_its_trouble_is_told(lay, start_table, tmp_path):
    cable = lay("socket")
    config = configure(tmp_path, on(cable, "beetek"))
    table = start_table(config)
    report = dealer_assist("doctor", "--config", config.path).stdout
    assert "The running table has it online" in report
    assert "It is whole" in report
    assert cable.connections == 1

    cable.pull()
    table.until_device("shoe", "offline")
    assert cable.url in failures(config)["shoe"]


def test_a_full_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(doctor, "LEAST_FREE_BYTES", 10**18)
    assert "free at least" in failures(configure(tmp_path))["disk"]


def test_a_data_folder_that_cannot_be_made(tmp_path):
    assert "set `data` under [table]" in failures(configure(tmp_path, data="table.toml/data"))["disk"]


def test_a_data_folder_open_to_everyone(tmp_path):
    config = configure(tmp_path)
    start_once(config)
    assert "chmod" not in dealer_assist("doctor", "--config", config.path).stdout
    config.data.chmod(0o755)
    (config.data / "journal.sqlite").chmod(0o640)
    said = dealer_assist("doctor", "--config", config.path).stdout
    assert ("chmod 700" in said, "chmod 600" in said) == (True, True)


def test_a_clock_that_is_behind_the_journal(tmp_path):
    config = configure(tmp_path)
    start_once(config, datetime.now(UTC) + timedelta(days=2))
    assert "set the time" in failures(config)["clock"]


def test_a_journal_that_was_changed(tmp_path):
    config = configure(tmp_path)
    start_once(config)
    assert failures(config) == {}
    with closing(sqlite3.connect(config.data / "journal.sqlite")) as database, database:
        for (trigger,) in database.execute(
            "SELECT name FROM sqlite_master WHERE type = 'trigger'"
        ).fetchall():
            database.execute(f"DROP TRIGGER {trigger}")
        database.execute("UPDATE entries SET body = body || ' ' WHERE seq = 2")
    assert "broken at entry 2" in failures(config)["journal"]


def test_it_says_whose_name_has_no_font_and_what_to_install(tmp_path):
    unwritten = "\N{CJK UNIFIED IDEOGRAPH-30000}"
    table = Staged(tmp_path, house={"name": f"Casino {unwritten}", "currency": "THB", "cash_report_level": 0})
    for badge, name in {"b1": "陳大文", "b2": "น้ำทิพย์ علاء", "b3": f"Lee {unwritten}"}.items():
        table.do("add_staff", badge=badge, name=name, role="dealer", approver=FLOOR)
    table.stop()
    findings = list(doctor.examine(tmp_path / "table.toml"))
    house, dealer = (found for found in findings if found.subject == "fonts")
    assert "Its currency is THB" in findings[0].text
    assert "the house's name" in house.text
    assert all(words in dealer.text for words in (f"badge b3, Lee {unwritten}", "fonts-noto-cjk"))


def test_chip_cameras_are_checked_for_their_marks_their_pixels_and_their_trust(tmp_path):
    config = load_config(write_config(tmp_path, table={"seats": 7}, chip_cameras=[{"source": 1}]))

    def said(setup):
        save_setup(setup, config.data)
        return "\n".join(map(str, check_cameras(config, running=True)))

    assert "FAIL  chips         Chip camera 1 has no spots marked." in said(ChipSetup())
    marked = marks(7)["low"][0]
    at_1080p = [
        mark | {name: mark[name] / 2 for name in ("x", "y", "chip_width")} for mark in marked["spots"]
    ]
    small = ChipSetup(cameras=[CameraSetup(number=1, width=1920, height=1080, spots=at_1080p, felt="felt")])
    for words in ("as few as 4 pixels a chip", "Not shown yet", "have not passed"):
        assert words in said(small)
    passed = with_trust(small, config.cameras, config.rules.chips, "USD", datetime.now(UTC))
    assert "ok    chips         The chip cameras are trusted" in said(passed)
    assert "FAIL  chips         The spots have been marked again" in said(
        passed.with_camera(CameraSetup(number=1, **marked))
    )


def test_a_chips_example_that_was_cut_short_is_reported_as_damage(tmp_path):
    config = load_config(write_config(tmp_path, chip_cameras=[{"source": 1}]))
    camera = {"number": 1, "examples": [{"value": 5, "colour": "red", "layers": [[1] * 6]}]}
    config.data.mkdir()
    (config.data / "chips.json").write_text(json.dumps({"cameras": [camera | marks(7)["low"][0]]}))
    assert "chips.json is damaged" in next(check_cameras(config, running=True)).text
