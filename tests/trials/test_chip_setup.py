"""The whole job in the real windows, on film: calibrate seven seats, then pass `chips test`."""

from contextlib import closing

import pytest

from dealer_assist.game.cards import Card
from hardware_sim.video.overhead import calibration
from hardware_sim.video.scene import Lying
from tests.ui.camera.technician import FilmedTable, Technician
from tests.ui.camera.test_window import drag
from ui.calibration.chip_test import ChipTest
from ui.calibration.trial_window import open_trial
from ui.calibration.window import open_calibration
from ui.widgets.application import make_application

SEATS = 7


def calibrate(window, table, technician):
    table.lay({}, cards=(Lying(Card("KH"), (1, 0)),))
    technician.wait(lambda: not window.page.canvas.picture.isNull())
    drag(window, (200, 400), (200, 522))
    for area in calibration(SEATS)["areas"]:
        technician.tap(window.page.canvas, area["left"] + area["width"] / 2, area["top"] + area["height"] / 2)
    technician.cover_every_spot(5_00)
    for _ in table.config.cameras:
        technician.press(window.next)
        technician.mark_spots(window.page)
    technician.press(window.next)
    assert "is kept" in technician.show_felt(window)
    technician.press(window.next)
    while window.page.step:
        assert "is learnt" in technician.show_chips(window, window.page.step.cents)
    technician.press(window.next)
    assert "chips test" in technician.press_and_hear(window, window.save)


@pytest.mark.timeout(0)
def test_a_technician_calibrates_seven_seats_and_earns_their_trust(qtbot, tmp_path):
    make_application()
    with closing(FilmedTable(tmp_path, SEATS, (0, 1, 2))) as table:
        technician = Technician(qtbot, table)
        with open_calibration(table.config, for_chips=True) as window:
            window.resize(1024, 600)
            calibrate(window, table, technician)
        print(f"\nCalibrated in {technician.touches} touches and one drag.")
        technician.touches = 0
        with open_trial(table.config) as window:
            while not window.test.trial.verdict:
                technician.answer(window)
        print(f"Tested in {technician.touches} touches.", *ChipTest(table.config).standing(), sep="\n")
    assert ChipTest(table.config).why_untrusted is None
