"""A low camera on film, where a stack is easy to miss or to misplace."""

from random import Random

import pytest

from dealer_assist.game.money import Money
from drivers.camera.chips.setup import ChipSpot
from hardware_sim.stacks import ChipStack, set_down
from hardware_sim.video.scene import Scene
from tests.drivers.camera import apart, chip_studio


@pytest.fixture(scope="module")
def ask():
    with apart.camera_process() as process:

        def ask(function, stacks, *more):
            return process.submit(function, Scene(stacks=tuple(stacks), busy=False), *more).result()

        yield ask


def test_a_spot_is_not_sure_when_the_finder_misses_one_of_its_stacks(ask):
    stacks = ChipStack(3, "paid", (5_00,) * 3, along=-20), ChipStack(3, "paid", (25_00,), along=20)
    read = ask(chip_studio.read_with_a_stack_missed, stacks, ChipSpot(3, "paid"))
    assert read == (Money(40_00), ["some", "some"])


def test_a_stack_left_on_the_felt_is_found_before_the_felt_is_known(ask):
    trouble, felt, taken = ask(chip_studio.offered_as_bare_felt, [ChipStack(3, "tie", (5_00,) * 4)])
    assert (trouble, bool(felt), taken) == (None, True, [ChipSpot(3, "tie")])


def test_the_next_seats_chips_at_the_edge_of_the_picture_are_no_payout(ask):
    stacks = [ChipStack(6, "tie", (5_00,) * 2, along=-8)]
    assert ask(chip_studio.read_by_the_left_camera, stacks, ChipSpot(5, "paid")) == [None]


def test_a_second_stack_behind_the_war_wager_is_counted_or_else_unsure(ask):
    chance, right, wrong = Random(1), 0, []
    spots = [ChipSpot(seat, kind) for seat in range(1, 5) for kind in ("initial", "paid")]

    def some_chips():
        return [chance.choice([5_00, 25_00])] * chance.randint(1, 3)

    for _ in range(12):
        laid = {spot: [some_chips(), some_chips()] for spot in spots}
        laid |= {ChipSpot(seat, "war"): [some_chips()] for seat in range(1, 5)}
        stacks = [stack for spot, chips in laid.items() for stack in set_down(*spot, chips, chance)]
        for spot, lies in zip(spots, ask(chip_studio.read_by_the_left_camera, stacks, *spots), strict=True):
            if lies == Money(sum(map(sum, laid[spot]))):
                right += 1
            elif lies not in ("some", None):
                wrong.append((spot, laid[spot], lies))
    assert wrong == []
    assert right > 0
