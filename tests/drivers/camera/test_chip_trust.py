"""Trust holds only for the set-up that passed the test, and once it ends only a test brings it back."""

from datetime import UTC, datetime
from errno import EIO
from pathlib import Path
from shutil import copytree
from unittest.mock import Mock, patch

import pytest

from dealer_assist.config import CHIP_SETUP, OVERHEAD, load_config
from drivers.camera import MODELS
from drivers.camera.calibration import FollowedFile
from drivers.camera.chips.kept_trust import KeptTrust
from drivers.camera.chips.setup import (
    CHIP_SETUP_FILE,
    CameraSetup,
    ChipSetup,
    Example,
    load_setup,
    save_setup,
)
from drivers.camera.chips.trust import with_trust
from tests.staged import IN_EUROS, write_config

MARK = {"seat": 1, "kind": "initial", "x": 900, "y": 400, "chip_width": 120}
ABOVE, LOW = (
    CameraSetup(number=number, width=3840, height=720, spots=[MARK], felt="felt") for number in (0, 1)
)
SECTIONS = {"camera": {"source": 0}, "chip_cameras": [{"source": "rtsp://cam:hunter2@127.0.0.1/left"}]}


def start(folder, **sections):
    config = load_config(write_config(folder, **SECTIONS | sections))
    kept = KeptTrust(config)
    kept.follow(config.rules.chips, config.rules.currency)
    return kept


def edit(folder, camera=LOW, **changes):
    save_setup(load_setup(folder / "data").with_camera(camera.model_copy(update=changes)), folder / "data")
    return start(folder)


def upgrade(folder):
    (copytree(MODELS, folder / "models") / "stack-reader.onnx").write_text("another network")
    with patch("drivers.camera.chips.trust.MODELS", folder / "models"):
        start(folder)


@pytest.fixture(autouse=True)
def _tested(tmp_path):
    config, setup = load_config(write_config(tmp_path, **SECTIONS)), ChipSetup(cameras=[ABOVE, LOW])
    passed = with_trust(setup, config.cameras, config.rules.chips, "USD", datetime.now(UTC))
    save_setup(passed, config.data)
    assert start(tmp_path).trust.trusted
    assert "hunter2" not in (config.data / CHIP_SETUP).read_text()


CHANGES = {
    "has moved": lambda folder: start(folder).upset(1, "moved"),
    "changed size": lambda folder: start(folder).upset(1, "resized"),
    "marked again": lambda folder: edit(folder, felt="another felt"),
    "shown again": lambda folder: edit(folder, examples=(Example(value=5, colour="red", layers=[[1] * 7]),)),
    "table.toml": lambda folder: start(folder, chip_cameras=[{"source": "rtsp://127.0.0.1/right"}]),
    "house's chips": lambda folder: start(folder, house={"chips": IN_EUROS["house"]["chips"]}),
    "upgrade": upgrade,
}


@pytest.mark.parametrize("why", CHANGES)
def test_a_change_ends_it_with_its_reason_and_undoing_that_brings_none_back(tmp_path, why):
    CHANGES[why](tmp_path)
    assert load_setup(tmp_path / "data").camera(1).moved == (why == "has moved")
    trust = edit(tmp_path).trust
    assert not trust.trusted
    assert why in trust.why


def test_a_new_password_keeps_it_and_so_does_whatever_befalls_the_overhead_camera(tmp_path):
    start(tmp_path).upset(OVERHEAD, "moved")
    assert load_setup(tmp_path / "data").camera(OVERHEAD).moved
    edit(tmp_path, ABOVE, felt="another felt")
    assert start(tmp_path, chip_cameras=[{"source": "rtsp://cam:another@127.0.0.1/left"}]).trust.trusted


def test_a_pass_with_new_chips_waits_while_the_table_plays_on_with_the_old(tmp_path):
    kept, old = start(tmp_path), load_config(tmp_path / "table.toml").rules
    new = load_config(write_config(tmp_path, **SECTIONS, house={"chips": IN_EUROS["house"]["chips"]}))
    save_setup(
        with_trust(load_setup(new.data), new.cameras, new.rules.chips, "USD", datetime.now(UTC)), new.data
    )
    kept.follow(old.chips, "USD")
    assert (kept.trust.trusted, "has yet to take up" in kept.trust.why) == (False, True)
    kept.follow(new.rules.chips, "USD")
    assert kept.trust.trusted


def test_a_read_that_fails_once_is_tried_again(tmp_path, monkeypatch):
    file = FollowedFile(CHIP_SETUP_FILE, tmp_path / "data")
    with monkeypatch.context() as failing:
        failing.setattr(Path, "read_bytes", Mock(side_effect=OSError(EIO, "Input/output error")))
        assert [file.refresh(), file.refresh(), file.form] == [True, False, None]
    assert [file.refresh(), file.refresh(), file.mistake] == [True, False, None]


def test_its_end_is_saved_once_the_disk_allows(tmp_path):
    kept, config = start(tmp_path), load_config(tmp_path / "table.toml")
    (in_the_way := config.data / f"{CHIP_SETUP}.new").mkdir()
    kept.upset(1, "moved")
    assert not kept.trust.trusted
    in_the_way.rmdir()
    kept.follow(config.rules.chips, "USD")
    assert not start(tmp_path).trust.trusted


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ('"cameras"', "", "Invalid JSON"),
        ('"x": 900.0', '"x": 9000', "seat 1's Initial Wager is outside the picture"),
        ('"number": 0', '"number": 1', "listed twice"),
    ],
)
def test_a_damaged_file_has_none_and_says_why(tmp_path, right, wrong, cause):
    file = tmp_path / "data" / CHIP_SETUP
    file.write_text(file.read_text().replace(right, wrong))
    trust = start(tmp_path).trust
    assert (trust.trusted, trust.why.startswith("chips.json is damaged"), cause in trust.why) == (
        False,
        True,
        True,
    )
