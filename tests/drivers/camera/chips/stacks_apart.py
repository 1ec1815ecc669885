"""Films stacks and reads them in a process of its own, since OpenCV would upset the other tests' Qt.

The simulator's chips and lens owe nothing to the drawings that the networks learnt from.
"""

from dataclasses import replace
from functools import cache
from math import hypot

from hardware_sim.stacks import ChipStack
from hardware_sim.video.low.optics import SPOTS_ONLY
from hardware_sim.video.marks import marks
from hardware_sim.video.scene import Scene

SEATS = 7
RED, GREEN, BLACK, WHITE = 5_00, 25_00, 100_00, 1_00


@cache
def spot(seat, kind="initial"):
    """Its place in the left camera's picture, and a chip's width there."""
    (mark,) = (
        m for m in marks(SEATS, SPOTS_ONLY)["low"][0]["spots"] if (m["seat"], m["kind"]) == (seat, kind)
    )
    return mark["x"], mark["y"], mark["chip_width"]


@cache
def _parts():
    import cv2

    from drivers.camera.chips.finder import StackFinder
    from drivers.camera.chips.reader import StackReader
    from hardware_sim.video.low.film import LowFilm

    cv2.setNumThreads(1)
    return LowFilm(SEATS, 1, SPOTS_ONLY), iter(range(0, 10_000, 10)), StackFinder(), StackReader()


def film(stacks):
    camera, times, *_ = _parts()
    camera.show(Scene(stacks=tuple(stacks), busy=False), now := next(times))
    return camera.frame(0, now + 5).copy()


def photographs(seat, *stacks):
    """Of each of those lists of chips in turn, cropped with a margin, in RGB."""
    x, y, width = spot(seat)
    crops = []
    for seed, chips in enumerate(stacks):
        picture = film([ChipStack(seat, "initial", tuple(chips), seed=seed)])
        top = y - round(width * (0.4 + 0.085 * len(chips)))
        crops.append(picture[top : y + width * 2 // 5, x - width * 3 // 4 : x + width * 3 // 4, ::-1].copy())
    return crops


def look(seat, stacks, hint=1):
    """Each stack on the wager's spot, left to right, as (x, y, width, count)."""
    *_, finder, reader = _parts()
    picture, (x, y, width) = film(stacks), spot(seat)
    found = finder.find(picture, (x - 2.5 * width, y - 2.5 * width, 5 * width, 4 * width), width * hint)
    on_it = [each for each in found if hypot((each.foot[0] - x) / 0.8, (each.foot[1] - y) / 0.15) <= width]
    return sorted((*each.foot, each.width, reader.read_found(picture, each).count) for each in on_it)


def counts_when_misfound(seat, stacks):
    """Of each as found, of the front one with the other's top, and of the back one with its foot too near."""
    *_, finder, reader = _parts()
    picture, (x, y, width) = film(stacks), spot(seat)
    found = finder.find(picture, (x - 2.5 * width, y - 2.5 * width, 5 * width, 4 * width), width)
    behind, front = sorted(found[:2], key=lambda each: each.foot[1])
    forward = behind.foot[0], behind.foot[1] + 2.5 * behind.pitch
    misfound = front, behind, replace(front, top=behind.top), replace(behind, foot=forward)
    return [reader.read_found(picture, each).count for each in misfound]


def counts(*pictures):
    """Of loose photographs in RGB."""
    return [_parts()[-1].read(picture[..., ::-1].copy()).count for picture in pictures]
