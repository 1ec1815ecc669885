"""The overhead camera alone, on film: which spots hold chips, and whether it still hangs where it did."""

import pytest

from dealer_assist.game.cards import DECK
from dealer_assist.game.money import ZERO
from hardware_sim.stacks import ChipStack
from hardware_sim.video.scene import Lying, Scene
from tests.drivers.camera import apart, chip_studio

STACKS = (
    ChipStack(4, "initial", (25_00,)),
    ChipStack(4, "own", (5_00,) * 6),
    ChipStack(5, "tie", (100_00, 100_00)),
    ChipStack(5, "initial", (5_00,) * 3, along=-20),
    ChipStack(5, "initial", (1_00,) * 8, along=20, lean=1),
    ChipStack(6, "war", (500_00,)),
    ChipStack(6, "paid", (20_00,) * 4),
)
CARDS = tuple(Lying(DECK[seat + 8 * deal], (seat, deal)) for deal in (0, 1) for seat in range(8))
SAME = 1, 1, 1
CHANGES = {
    "dim and warm": ((0.55, 0.6, 0.7), 0, 0),
    "a third hidden": (SAME, 640, 0),
    "knocked": (SAME, 0, 12),
}
"""The gain in blue, green and red, the width that something hides, and a shift that is later undone."""


@pytest.fixture(scope="module")
def seen():
    scene = Scene(CARDS, STACKS, covered=((7, "initial"),), busy=False)
    with apart.camera_process() as process:
        return process.submit(chip_studio.overhead_readings, scene, CHANGES).result()


@pytest.mark.parametrize("change", ["dim and warm", "a third hidden"])
def test_spots_are_empty_or_hold_chips_or_are_hidden_and_the_camera_is_not_thought_moved(seen, change):
    lying, has_moved = seen[change]
    assert not has_moved
    assert {spot for spot, lies in lying.items() if lies == "some"} == {
        (stack.seat, stack.spot) for stack in STACKS if stack.spot != "own"
    }
    assert (lying[4, "tie"], lying[6, "initial"], lying[7, "initial"]) == (ZERO, ZERO, None)
    assert lying[1, "initial"] == (None if change == "a third hidden" else ZERO)


def test_a_camera_that_has_moved_is_not_believed_even_when_it_is_put_back(seen):
    lying, has_moved = seen["knocked"]
    assert (has_moved, set(lying.values())) == (True, {None})
