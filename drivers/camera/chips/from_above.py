"""A seat's spots as the overhead camera sees them: empty, holding chips, or hidden. It loads OpenCV.

A spot is empty if it looks like the bare felt, but for the light on it. It holds chips if a disc of a chip's
size lies there. Anything else, such as a hand or a card, hides it.
"""

from collections.abc import Sequence
from math import cos, pi, sin
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from dealer_assist.game.money import ZERO
from drivers.camera.chips.layout import Box, SpotLayout, radius
from drivers.camera.chips.perspective import Point
from drivers.camera.chips.readings import Reading
from drivers.camera.chips.setup import CameraSetup, ChipSpot
from drivers.camera.poses import Picture

Plane = NDArray[Any]

_CHIP = 24
"""Both pictures are scaled until a chip is this many pixels wide."""
_DIRECTIONS = 24
_LEAST_RIM = 0.8
"""The share of its rim that must show, for a disc to be a chip."""
_LEAST_EDGE = 0.045
# These are natural logarithms of the ratio between the two pictures.
_OTHER_HUE, _BRIGHTER, _DARKER, _OTHER_DETAIL = 0.2, 0.45, -0.9, 0.2
_MOST_CHANGED = 0.04


class FromAbove:
    def __init__(self, camera: CameraSetup, layout: SpotLayout, felt: Picture) -> None:
        self._layout, self._felt, self._felt_scale = layout, felt, felt.shape[1] / camera.width

    def read(self, picture: Picture, spots: Sequence[ChipSpot]) -> dict[ChipSpot, Reading]:
        """Some of one seat's."""
        layout, lens = self._layout, self._layout.perspective
        left, top, _, _ = box = layout.box(spots, margin=1.4)
        step = lens.chip_width(*lens.in_picture(*layout.middles[spots[0]])) / _CHIP
        now, bare = _part(picture, box, 1, step), _part(self._felt, box, self._felt_scale, step)
        bare = _aligned(bare, now)
        ratio = now - bare
        changed = _changed(ratio, bare)
        discs = [lens.on_felt(left + x * step, top + y * step) for x, y in _discs(now, ratio, changed)]
        standing = [layout.standing(disc) for disc in discs]
        readings = {}
        for spot in spots:
            area = np.zeros(changed.shape, np.uint8)
            outline = (np.array(lens.outline(layout.middles[spot], 0.75 * radius(spot))) - (left, top)) / step
            cv2.fillConvexPoly(area, outline.round().astype(np.int32), (1,))
            is_bare = changed[area > 0].mean() <= _MOST_CHANGED
            if any(each.on == spot for each in standing):
                readings[spot] = Reading("some", "overhead")
            elif any(spot in each.between for each in standing):
                readings[spot] = Reading(None, "between")
            else:
                readings[spot] = Reading(ZERO) if is_bare else Reading(None, "hidden")
        return readings


def _part(picture: Picture, box: Box, scale: float, step: float) -> Plane:
    """In logarithms, so that more or less light only adds a constant."""
    left, top, width, height = box
    size = max(1, round(width * scale)), max(1, round(height * scale))
    middle = (left + width / 2) * scale - 0.5, (top + height / 2) * scale - 0.5
    part = cv2.getRectSubPix(picture, size, middle)
    small = cv2.resize(part, (round(width / step), round(height / step)), interpolation=cv2.INTER_AREA)
    return np.log(cv2.GaussianBlur(small.astype(np.float32), (0, 0), 0.7) + 20)


def _aligned(bare: Plane, now: Plane) -> Plane:
    """A camera that counts as in place may still be a pixel or two out."""
    scores = cv2.matchTemplate(now[..., 1], bare[2:-2, 2:-2, 1], cv2.TM_CCOEFF_NORMED)
    _, best, _, (x, y) = cv2.minMaxLoc(scores)
    return np.roll(bare, (y - 2, x - 2), (0, 1)) if best > 0.5 else bare


def _changed(ratio: Plane, bare: Plane) -> Plane:
    """A shadow darkens every colour alike, and has no sharp detail."""
    light = ratio.mean(axis=2)
    hue = ratio - light[..., None]
    # A lamp of another colour tints the whole felt a little. A hand over most of it must not pass for one.
    hue -= np.median(hue[::3, ::3], axis=(0, 1)).clip(-_OTHER_HUE / 2, _OTHER_HUE / 2)
    detail = np.abs(light - cv2.GaussianBlur(light, (0, 0), _CHIP / 10))
    print_edges = cv2.morphologyEx(bare[..., 1], cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    allowed = 0.35 * print_edges
    other = (np.abs(hue).max(axis=2) > _OTHER_HUE + allowed) | (detail > _OTHER_DETAIL + allowed)
    return np.asarray(other | (light > _BRIGHTER + allowed) | (light < _DARKER - allowed))


def _discs(now: Plane, ratio: Plane, changed: Plane) -> list[Point]:
    """The middles of round rims that are in the picture now, and were not printed on the felt."""
    slopes = [
        [cv2.Sobel(each, cv2.CV_32F, *way, scale=1 / 8) for way in ((1, 0), (0, 1))] for each in (now, ratio)
    ]
    rim: Plane = np.zeros(changed.shape, np.float32)
    for turn in range(_DIRECTIONS):
        c, s = cos(2 * pi * turn / _DIRECTIONS), sin(2 * pi * turn / _DIRECTIONS)
        outward = np.minimum(*(_strongest(np.abs(c * dx + s * dy)) for dx, dy in slopes))
        along = _strongest(np.abs(c * slopes[0][1] - s * slopes[0][0]))
        edge = ((outward > _LEAST_EDGE) & (outward > along)).astype(np.uint8)
        radii = [np.roll(edge, (-round(s * r), -round(c * r)), (0, 1)) for r in _CHIP / 2 + np.arange(-1, 2)]
        rim += np.any(radii, axis=0)
    rim = rim / _DIRECTIONS * (cv2.blur(changed.astype(np.float32), (_CHIP * 2 // 3,) * 2) > 0.25)
    ranked = rim + cv2.blur(rim, (3, 3))
    discs: list[Point] = []
    while (rim >= _LEAST_RIM).any():
        x, y = cv2.minMaxLoc(ranked * (rim >= _LEAST_RIM))[3]
        discs.append((x + 0.5, y + 0.5))
        cv2.circle(rim, (x, y), round(0.7 * _CHIP), (0,), -1)
    return discs


def _strongest(colours: Plane) -> Plane:
    return np.asarray(np.maximum(np.maximum(colours[..., 0], colours[..., 1]), colours[..., 2]))
