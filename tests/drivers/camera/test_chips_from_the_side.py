"""A low camera on film, with a finder that makes mistakes."""

from dealer_assist.game.money import Money
from drivers.camera.chips.setup import ChipSpot
from hardware_sim.stacks import ChipStack
from hardware_sim.video.scene import Scene
from tests.drivers.camera import apart, chip_studio


def test_a_spot_is_not_sure_when_the_finder_misses_one_of_its_stacks():
    stacks = ChipStack(3, "paid", (5_00,) * 3, along=-20), ChipStack(3, "paid", (25_00,), along=20)
    with apart.camera_process() as process:
        scene = Scene(stacks=stacks, busy=False)
        read = process.submit(chip_studio.read_with_a_stack_missed, scene, ChipSpot(3, "paid")).result()
    assert read == (Money(40_00), ["some", "some"])
