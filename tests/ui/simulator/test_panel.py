"""The panel of the equipment alone, as `simulate` shows it."""

from contextlib import closing

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from hardware_sim.equipment.live import LiveRig
from hardware_sim.equipment.rig import Rig
from hardware_sim.faults import Fault
from hardware_sim.simulator import Simulator
from tests.hardware_sim.test_rig import PENNSYLVANIA
from ui.simulator.panel import SimulatorPanel


def test_each_fault_of_the_equipment_has_a_button_that_stages_it_and_calls_it_off(qtbot):
    with closing(LiveRig(Rig(PENNSYLVANIA, 1), None)) as live, closing(Simulator(live)) as simulator:
        simulator.start()
        qtbot.addWidget(panel := SimulatorPanel(simulator))
        buttons = {button.text(): button for button in panel.findChildren(QPushButton)}

        def press(text, condition):
            qtbot.mouseClick(buttons[text], Qt.MouseButton.LeftButton)
            qtbot.waitUntil(lambda: bool(condition(simulator.glance)), timeout=30_000)

        assert {fault for fault in Fault if fault.label in buttons} == {
            fault for fault in Fault if not fault.needs_a_dealer
        }
        press("Noise", lambda glance: glance.staged == {Fault.NOISE})
        qtbot.waitUntil(buttons["Noise"].isChecked, timeout=30_000)
        press("Noise", lambda glance: not glance.staged)
        press("Draw a card", lambda glance: "no cards in the shoe" in glance.news)
        press("Next shoe", lambda glance: "has not finished" in glance.news)
