"""A real table, its chip camera's real process, and filmed chips over a real socket."""

from contextlib import closing
from datetime import UTC, datetime

import numpy as np
from PIL import Image

from dealer_assist.config import load_config
from dealer_assist.game.cards import Card
from dealer_assist.table.storage.stills import kept_in
from drivers.camera.calibration import calibrating
from drivers.camera.chips.setup import save_setup
from drivers.camera.chips.trust import with_trust
from hardware_sim.stacks import ChipStack
from hardware_sim.video.scene import Lying, Scene
from tests.drivers.camera import apart, chip_studio
from tests.process import Headless
from tests.ui.camera.conftest import Feed
from tests.ui.camera.test_at_the_table import alert, wait_for
from tests.waiting import until

WAGER = ChipStack(3, "initial", (25_00, 5_00, 5_00))
OVERPAID = ChipStack(3, "paid", (25_00, 25_00))
CARDS = Lying(Card("KH"), (3, 0)), Lying(Card("5C"), (0, 0))
SCENES = {"bare": Scene(stacks=(WAGER,), busy=False), "paid": Scene(CARDS, (WAGER, OVERPAID), busy=False)}


def test_a_wager_is_read_and_an_overpayment_is_caught_with_a_still_that_shows_no_card(tmp_path):
    with apart.camera_process() as process:
        setup, pictures = process.submit(chip_studio.chip_pictures, SCENES).result()
    with closing(Feed(pictures)) as feed, Headless(tmp_path, chip_cameras=[{"source": feed.url}]) as table:
        config = load_config(table.config)
        save_setup(
            with_trust(setup, config.cameras, config.rules.chips, "USD", datetime.now(UTC)), config.data
        )
        table.do("load_shoe")
        table.draw("2C")
        wait_for(table, lambda view: view["seats"][2]["wager"])
        wait_for(table, lambda view: view["seats"][2]["wager"]["initial_origin"] == "seen")
        assert table.view["seats"][2]["wager"]["initial"] == "35.00"
        table.draw("KH 5C")
        feed.showing = "paid"
        wait_for(table, lambda view: alert(view, "mispay").get("seat") == 3)
        until(lambda: kept_in(config.data))
        with calibrating(config.data):
            wait_for(
                table, lambda view: "being calibrated" in alert(view, "chip_cameras_offline").get("text", "")
            )
    with Image.open(*kept_in(config.data)) as still:
        colourful = np.ptp(np.asarray(still), axis=2) > 40
    # The card lies below the chips in the picture.
    assert colourful.any()
    assert not colourful[-len(colourful) // 12 :].any()
    kept = b"".join(path.read_bytes() for path in config.data.iterdir() if path.is_file())
    assert b"hunter2" not in kept
