"""The low cameras' film, held to the optics that the manual gives and to a picture drawn afresh."""

from dataclasses import replace
from itertools import combinations
from math import dist
from random import Random

import pytest

from hardware_sim.chips import PENNSYLVANIA
from hardware_sim.spots import RealSpots
from hardware_sim.stacks import CHIP_THICKNESS, CHIP_WIDTH, SPOTS, ChipStack
from hardware_sim.video.layout import MILLIMETRES, spot_of
from hardware_sim.video.low.optics import SPOTS_ONLY, LowCamera
from hardware_sim.video.marks import marks
from hardware_sim.video.motion import Motion
from hardware_sim.video.scene import Scene
from tests.drivers.camera import apart


@pytest.mark.parametrize("seats", range(1, 10))
def test_every_spot_has_room_for_a_chip_and_a_low_camera_with_eight_pixels_on_it(seats):
    spots = {(seat, kind): spot_of(seats, seat, kind)[:2] for seat in range(1, seats + 1) for kind in SPOTS}
    assert min(dist(*pair) for pair in combinations(spots.values(), 2)) * MILLIMETRES > CHIP_WIDTH
    marked, readable = marks(seats, SPOTS_ONLY), set()
    for side, camera in enumerate(marked["low"]):
        see = LowCamera.mounted(side, SPOTS_ONLY).of_cloth
        for mark in camera["spots"]:
            at = spots[spot := (mark["seat"], mark["kind"])]
            is_whole = (
                see(*at, 20 * CHIP_THICKNESS)[1] > 0 and mark["y"] + mark["chip_width"] < camera["height"]
            )
            if is_whole and dist(see(*at, 0), see(*at, CHIP_THICKNESS)) >= 8:
                readable.add(spot)
    assert readable == spots.keys() == {(mark["seat"], mark["kind"]) for mark in marked["overhead"]["spots"]}


def test_whatever_is_put_on_a_spot_is_worth_that_and_stands_in_at_most_two_stacks():
    spots, chance = RealSpots(PENNSYLVANIA, 1), Random(1)
    for _ in range(300):
        spots.put(1, "initial", amount := 2_50 * chance.randrange(2_000))
        assert sum(chip for stack in spots.stacks for chip in stack.chips) == amount
        assert len(spots.stacks) <= 2


def test_a_hand_brings_a_new_stack_and_is_gone_within_a_second():
    motion, stack = Motion(7, 1), ChipStack(3, "tie", (5_00,))
    motion.show(Scene(stacks=(stack,), busy=False), 10)
    coming, rested = motion.at(10.2), motion.at(11)
    assert ([hand.seat for hand in coming.hands], coming.stacks[0].height > 0) == ([3], True)
    assert (rested.hands, rested.stacks) == ([], [(stack, spot_of(7, 3, "tie"), 0)])


def film_some_changes():
    """Gives how far a frame is from the first once all is put back, and the heights of two stacks."""
    import cv2
    import numpy as np

    from hardware_sim.video.low.film import LowFilm

    def differs(one, other):
        return cv2.blur(cv2.absdiff(one, other), (3, 3)).max(axis=2) > 24

    film, tall = LowFilm(7, 1, SPOTS_ONLY), ChipStack(2, "initial", (5_00,) * 12)
    bare = Scene(busy=False)
    film.show(bare, 0)
    first, heights = film.frame(0, 0).copy(), []
    for began, stack in ((1, replace(tall, chips=tall.chips[:2])), (3, tall)):
        film.show(replace(bare, stacks=(stack,), by_dealer=((2, "initial"),)), began)
        film.frame(0, began + 0.3)
        rows, _ = np.nonzero(differs(first, film.frame(0, began + 1)))
        heights.append(int(np.ptp(rows)))
    film.show(bare, 5)
    film.frame(0, 5.6)
    return [int(differs(first, film.frame(0, now)).sum()) for now in (6, 7, 8)], heights


def test_a_stack_is_as_high_as_the_optics_say_and_nothing_that_has_gone_leaves_a_trace():
    with apart.camera_process() as process:
        traces, (short, tall) = process.submit(film_some_changes).result()
    see, at = LowCamera.mounted(0).of_cloth, spot_of(7, 2, "initial")[:2]
    assert traces == [0, 0, 0]
    assert tall - short == pytest.approx(
        see(*at, 2 * CHIP_THICKNESS)[1] - see(*at, 12 * CHIP_THICKNESS)[1], abs=12
    )
