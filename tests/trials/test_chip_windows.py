"""One low camera over one seat, in the real windows: look-alike chips, and a stack that is built wrongly."""

from contextlib import closing
from random import Random

from drivers.camera.chips.setup import ChipSpot
from drivers.camera.chips.trial import PICTURES
from tests.ui.camera.technician import FilmedTable, Technician
from ui.calibration.chip_test import ChipTest
from ui.calibration.trial_window import open_trial
from ui.calibration.window import open_calibration
from ui.widgets.application import make_application

HOUSE = {"house": {"chips": {5: "red", 25: "green"}}, "rules": {"smallest_chip": 5}}


def test_a_low_camera_is_set_up_and_a_slip_in_its_test_is_set_aside(qtbot, tmp_path):
    make_application()
    with closing(FilmedTable(tmp_path, 1, [1], **HOUSE)) as table:
        technician = Technician(qtbot, table)
        technician.cover_every_spot(5_00)
        with open_calibration(table.config) as window:
            window.resize(1024, 600)
            technician.mark_spots(window.page)
            technician.press(window.next)
            assert "is kept" in technician.show_felt(window)
            technician.press(window.next)
            assert "red 5 is learnt" in technician.show_chips(window, 5_00)
            assert "green 25 and the red 5 look alike" in technician.press_and_hear(window, window.page.learn)
            assert "green 25 is learnt" in technician.show_chips(window, 25_00)
            technician.press(window.next)
            technician.wait(lambda: window.page.grid.keys[ChipSpot(1, "initial")].text() == "125")
            assert "chips test" in technician.press_and_hear(window, window.save)
            assert window.size().toTuple() == (1024, 600)

        ChipTest(table.config, Random(1)).start()
        with open_trial(table.config) as window:
            technician.answer(
                window, slip=lambda stacks: {spot: [[25_00, 5_00, 25_00]] for spot in list(stacks)[:1]}
            )
            assert window.heading.text().startswith("Count seat 1's")
            assert any((table.config.data / PICTURES).iterdir())
            while window.test.trial.to_count:
                technician.answer(window)
        trial = ChipTest(table.config).trial
        assert (trial.verdict, trial.sure) == (None, 0)
        assert 55_00 in [difference.counted.cents for difference in trial.differences]
