"""Chips laid out by hand, at the prompt and on the panel."""

from contextlib import closing
from datetime import UTC, datetime
from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QPushButton

from dealer_assist.game.chips import PENNSYLVANIA as CHIPS
from dealer_assist.game.money import Money
from drivers.camera.chips.setup import ChipSpot
from drivers.camera.chips.trial import TRIAL_FILE, Scope, Trial
from hardware_sim.equipment.live import LiveRig
from hardware_sim.equipment.rig import Rig
from hardware_sim.simulator import Simulator
from hardware_sim.spots import RealSpots
from tests.hardware_sim.test_rig import PENNSYLVANIA
from ui.simulator.laying_out import ChipLayer
from ui.simulator.panel import SimulatorPanel
from ui.simulator.prompt import obey


class Felt:
    def __init__(self, qtbot, simulator, data):
        self.qtbot, self.simulator, self.layer = qtbot, simulator, ChipLayer(simulator, 3, CHIPS, data)
        self.scenes = []
        simulator.on_scene = self.scenes.append

    def shows(self, *stacks):
        def filmed():
            return [(each.seat, each.spot, each.chips) for each in self.scenes[-1].stacks]

        self.qtbot.waitUntil(lambda: bool(self.scenes) and sorted(filmed()) == sorted(stacks), timeout=30_000)


@pytest.fixture
def felt(qtbot, tmp_path):
    rig = Rig(PENNSYLVANIA, 1)
    rig.spots = RealSpots(rig.house.chips, 1)
    with closing(LiveRig(rig, None)) as live, closing(Simulator(live)) as simulator:
        felt = Felt(qtbot, simulator, tmp_path)
        simulator.start()
        yield felt
        felt.layer.follow_test(on=False)


def test_typed_stacks_are_filmed_and_a_mistake_names_its_cause(felt, capsys):
    wrong = {
        "chips 4 tie 5": "from 1 to 3",
        "chips 1 tye 5": "did you mean tie?",
        "chips 1 tie 7": "chip",
        "chips 1 tie snan": "chip",
        "chips 1 tie 5*": "bottom first",
        "chips 1 tie 5*21": "20 chips at most",
        "chips 1 tie 5/5/5": "room for 2",
        "knock 3": "1 or 2",
        "chips": "SEAT SPOT",
    }
    obey(felt.simulator, [*wrong, "chips 2 paid 25 * 2 RED / 2.50", "knock 2"], felt.layer)
    said = capsys.readouterr().out.splitlines()
    assert [line for line, cause in zip(said, wrong.values(), strict=False) if cause not in line] == []
    felt.shows((2, "paid", (25_00, 25_00, 5_00)), (2, "paid", (2_50,)))
    felt.qtbot.waitUntil(lambda: felt.scenes[-1].knocked[1] > 0)


def test_the_panel_lays_a_denomination_typed_stacks_and_what_the_test_asks(felt, qtbot, tmp_path):
    qtbot.addWidget(panel := SimulatorPanel(felt.simulator, layer=felt.layer))
    keys = {key.text(): key for key in panel.findChildren(QPushButton)}
    qtbot.mouseClick(keys["At every seat"], Qt.MouseButton.LeftButton)
    felt.shows(*[(seat, "initial", (1_00,) * 5) for seat in (1, 2, 3)])

    scope = Scope(
        digests={}, cameras=(1,), spots=(ChipSpot(2, "war"), ChipSpot(3, "tie")), values=(Money(5_00),)
    )
    qtbot.mouseClick(keys["Lay what the test asks"], Qt.MouseButton.LeftButton)
    TRIAL_FILE.save(trial := Trial.begun(scope, None, datetime.now(UTC), Random(1)), tmp_path)
    felt.shows(
        *[(each.seat, each.spot, (5_00,) * len(stack)) for each in trial.asked for stack in each.stacks]
    )

    qtbot.mouseClick(keys["Clear the felt"], Qt.MouseButton.LeftButton)
    qtbot.keyClicks(panel.findChild(QLineEdit), "black 5\r")
    felt.shows((1, "initial", (100_00, 5_00)))
    assert not keys["Lay what the test asks"].isChecked()
