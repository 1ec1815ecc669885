"""From a technician's taps to the felt, against the simulator's own optics."""

from math import dist
from random import Random

import pytest

from drivers.camera.chips.layout import SpotLayout
from drivers.camera.chips.setup import CameraSetup, ChipSpot
from hardware_sim.stacks import CHIP_WIDTH, SPOTS, ChipStack, set_down
from hardware_sim.video.layout import MILLIMETRES, foot_of, spot_of
from hardware_sim.video.low.optics import SPOTS_ONLY, WHOLE, LowCamera
from hardware_sim.video.marks import marks


def layout_of(seats, rows=WHOLE):
    """Every width is a little out, and one is of two stacks taken for one."""
    marked, chance = marks(seats, rows)["low"][0], Random(1)
    for mark in marked["spots"]:
        mark["chip_width"] *= chance.gauss(1, 0.03)
    marked["spots"][5]["chip_width"] *= 2
    return SpotLayout(CameraSetup(number=1, **marked))


def standing(layout, stack):
    seen = LowCamera.mounted(0).of_cloth(*foot_of(7, stack)[:2], 0)
    return layout.standing(layout.perspective.on_felt(*seen))


@pytest.mark.parametrize("rows", [WHOLE, SPOTS_ONLY], ids=["whole", "cropped"])
def test_lengths_on_the_felt_come_from_the_taps_alone(rows):
    layout = layout_of(9, rows)
    for seat in (1, 3, 5):
        for kind in ("tie", "war", "paid"):
            real = dist(spot_of(9, seat, "initial")[:2], spot_of(9, seat, kind)[:2]) * MILLIMETRES
            found = dist(layout.middles[seat, "initial"], layout.middles[seat, kind]) * CHIP_WIDTH
            assert found == pytest.approx(real, rel=0.12)


def test_a_stack_belongs_to_its_own_spot_and_a_players_own_chips_to_none():
    layout, chance = layout_of(7), Random(2)
    for seat in range(1, 5):
        for kind in (*SPOTS, "own"):
            for stack in set_down(seat, kind, [[500]] * (1 if kind in ("tie", "war") else 2), chance):
                assert standing(layout, stack) == (None if kind == "own" else (seat, kind), ())


def test_a_stack_between_spots_or_off_the_edge_of_one_is_on_neither():
    layout = layout_of(7)
    on, between = standing(layout, ChipStack(2, "initial", (500,), along=-30))
    assert (on, set(between)) == (None, {ChipSpot(2, "initial"), ChipSpot(2, "tie")})
    assert standing(layout, ChipStack(2, "initial", (500,), out=40)) == (None, (ChipSpot(2, "initial"),))


def test_a_stack_just_off_a_wager_is_not_the_payouts():
    layout = layout_of(7)
    on, between = standing(layout, ChipStack(2, "initial", (500,), along=36, out=10))
    assert (on, between[0]) == (None, ChipSpot(2, "initial"))


def test_a_spot_whose_middle_is_bare_has_no_claim_to_a_stack_at_its_edge():
    layout, war, paid = layout_of(7), ChipSpot(4, "war"), ChipSpot(4, "paid")
    edge = [
        0.55 * one + 0.45 * other for one, other in zip(*map(layout.middles.get, (war, paid)), strict=True)
    ]
    assert (layout.standing(edge).on, layout.standing(edge, [war]).on) == (war, paid)
    assert layout.standing(layout.middles[war], [war]).on == war
