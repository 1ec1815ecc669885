"""The simulated table's video, judged by what the real camera code makes of it."""

from dealer_assist.game.presets import house_rules
from hardware_sim.equipment.rig import Rig
from hardware_sim.faults import Fault
from hardware_sim.house import HouseRules
from hardware_sim.video.scene import Lying, scene_of
from tests.drivers.camera import apart, studio
from ui.simulator.camera import SimulatedCamera
from ui.simulator.monitor import Monitor
from ui.simulator.windows import open_demo
from ui.widgets.application import make_application

PATIENCE_MS = 120_000


def test_a_face_down_card_is_filmed_without_its_value():
    rig = Rig(HouseRules.from_json(house_rules("pennsylvania").model_dump(mode="json")), 1, shuffler="manual")
    rig.run(600)
    rig.change_shoe()
    _burn, dealt = rig.draw(), rig.draw()
    dealt.lies = 3, 0
    assert scene_of(rig).cards == (Lying(None, None), Lying(dealt.card, (3, 0)))
    rig.clear_felt()
    assert scene_of(rig).cards == ()


def test_filmed_mistakes_are_flagged_and_honest_rounds_confirmed(tmp_path):
    with apart.camera_process() as process:
        tally, amiss = process.submit(studio.deal, tmp_path, 1, 3, 0.5).result()
    assert (amiss, tally["rounds"]) == ([], 3)
    assert tally["flagged"] > 0
    assert tally["confirmed"] == tally["honest cards"] > 0


def test_the_demos_camera_catches_a_card_that_the_shoe_misread(qtbot):
    make_application()
    with SimulatedCamera(7, 3) as camera, open_demo(house_rules(), 3, camera=camera) as (console, panel):

        def wait(condition):
            qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

        wait(lambda: console.view.devices.get("camera") == "online" and panel.simulator.glance.news == "")
        panel.simulator.stage(Fault.MISREAD_CARD)
        for _card in range(2):
            drawn = console.view.cards_drawn
            panel.simulator.draw()
            wait(lambda drawn=drawn: console.view.cards_drawn > drawn)
        wait(lambda: [card.mark for card in console.view.round.draws[-2:]] == ["mismatch", "confirmed"])
        assert not panel.findChild(Monitor).picture.isNull()
