"""The files that the cameras keep in the data folder. It runs in `apart.camera_process`, for OpenCV."""

from datetime import UTC, datetime

from dealer_assist.config import load_config
from drivers.camera.calibration import load_calibration
from drivers.camera.chips.setup import load_setup, save_setup
from drivers.camera.chips.trust import with_trust
from drivers.camera.deck_score import SCORE_FILE


def set_up(path):
    from drivers.camera.felt_check import FeltCheck
    from tests.drivers.camera.chip_cameras import Cameras

    config = load_config(path)
    cameras, rules = Cameras(config.table.seats, seed=1, numbers=tuple(config.cameras)), config.rules
    setup = cameras.set_up(rules.chips, (5_00, 25_00))
    passed_at = datetime(2025, 3, 1, tzinfo=UTC)
    save_setup(with_trust(setup, config.cameras, rules.chips, rules.currency, passed_at), config.data)
    FeltCheck(load_calibration(config.data), config.data).see(cameras.picture(0, 0), 0)
    (config.data / SCORE_FILE.name).write_text('{"cards": ["right", "right", "unsure", "wrong"]}')


def felts_remembered(data):
    """By the overhead camera for its cards, and then by each camera for its chips."""
    from drivers.camera.felt_check import remembered
    from drivers.camera.movement import recall

    for_chips = (recall(each.felt, each.width / each.height) for each in load_setup(data).cameras)
    return [felt is not None for felt in (remembered(load_calibration(data), data), *for_chips)]
