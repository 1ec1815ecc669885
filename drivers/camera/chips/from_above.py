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
from drivers.camera.chips.readings import Reading, SeenStack
from drivers.camera.chips.setup import CameraSetup, ChipSpot
from drivers.camera.poses import Picture

Plane = NDArray[Any]

_CHIP = 24
"""Both pictures are scaled until a chip is this many pixels wide."""
_DIRECTIONS = 24
_LEAST_RIM = 0.8
"""The share of its rim that must show, for a disc to be a chip."""
_LEAST_EDGE, _ASKEW, _LEAST_FILLED = 0.05, pi / 8, 0.5
# These are natural logarithms of the ratio between the two pictures.
_OTHER_HUE, _BRIGHTER, _DARKER, _OTHER_DETAIL = 0.2, 0.45, -0.9, 0.2
_OWN_SHADOW, _CLEAR_TO, _MOST_HEMMED = 0.65, 0.85, 0.3
_TINT = 0.1
_MOST_CHANGED = 0.04
_SQUARE = np.ones((3, 3), np.uint8)


class FromAbove:
    def __init__(self, camera: CameraSetup, layout: SpotLayout, felt: Picture) -> None:
        self._layout, self._felt, self._felt_scale = layout, felt, felt.shape[1] / camera.width

    def read(self, picture: Picture, spots: Sequence[ChipSpot]) -> dict[ChipSpot, Reading]:
        """Some of one seat's."""
        layout, lens = self._layout, self._layout.perspective
        left, top, _, _ = box = layout.box(spots, margin=1.2)
        step = lens.chip_width(*lens.in_picture(*layout.middles[spots[0]])) / _CHIP
        now, bare = _part(picture, box, 1, step), _part(self._felt, box, self._felt_scale, step)
        bare = _aligned(bare, now)
        ratio = now - bare
        changed = _changed(ratio, bare)
        discs = _on_bare_felt(_discs(now, ratio, changed), changed)
        middles = [(left + x * step, top + y * step) for x, y in discs]
        standing = {middle: layout.standing(lens.on_felt(*middle)) for middle in middles}
        # Chips that are known to be on the next spot hide nothing on this one.
        changed &= ~_round(discs, _OWN_SHADOW, changed)
        readings = {}
        for spot in spots:
            area = np.zeros(changed.shape, np.uint8)
            outline = (np.array(lens.outline(layout.middles[spot], 0.75 * radius(spot))) - (left, top)) / step
            cv2.fillConvexPoly(area, outline.round().astype(np.int32), (1,))
            is_bare = changed[area > 0].mean() <= _MOST_CHANGED
            if own := [middle for middle, each in standing.items() if each.on == spot]:
                stacks = tuple(SeenStack(middle, middle, step * _CHIP, None, (), None) for middle in own)
                readings[spot] = Reading("some", "overhead", stacks)
            elif any(spot in each.between for each in standing.values()):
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
    blue, green, red = cv2.split(ratio)
    light = (blue + green + red) / 3
    # A lamp of another colour tints the whole felt a little. A hand over most of it must not pass for one.
    hues = [colour - light for colour in (blue, green, red)]
    hue = np.max([abs(each - np.median(each[::4, ::4]).clip(-_TINT, _TINT)) for each in hues], axis=0)
    detail = abs(light - cv2.GaussianBlur(light, (0, 0), _CHIP / 10))
    # The two pictures are never quite as sharp as each other, which shows at the edges of the print.
    slack = 0.35 * cv2.morphologyEx(bare[..., 1], cv2.MORPH_GRADIENT, _SQUARE)
    other = (hue > _OTHER_HUE + slack) | (detail > _OTHER_DETAIL + slack)
    return np.asarray(other | (light > _BRIGHTER + slack) | (light < _DARKER - slack))


def _discs(now: Plane, ratio: Plane, changed: Plane) -> list[Point]:
    """The middles of round rims that are in the picture now, and were not printed on the felt."""
    (steepness, heading), (new, _) = _slopes(now), _slopes(ratio)
    is_edge = (steepness > _LEAST_EDGE) & (new > np.maximum(steepness * 0.6, _LEAST_EDGE))
    (height, width), half = changed.shape, _CHIP // 2
    rim = np.zeros((height + _CHIP, width + _CHIP), np.uint8)
    for turn in np.arange(_DIRECTIONS // 2) * 2 * pi / _DIRECTIONS:
        facing = is_edge & (abs(abs(heading - float(turn)) - pi / 2) > pi / 2 - _ASKEW)
        votes = cv2.dilate(facing.astype(np.uint8), _SQUARE)
        for way in (half, -half):
            x, y = half + round(way * cos(turn)), half + round(way * sin(turn))
            rim[y : y + height, x : x + width] += votes
    filled = cv2.blur(changed.astype(np.float32), (_CHIP * 2 // 3,) * 2) > _LEAST_FILLED
    shown = rim[half:-half, half:-half] * filled.astype(np.float32) / _DIRECTIONS
    ranked = (shown + cv2.blur(shown, (3, 3))) * (shown >= _LEAST_RIM)
    discs: list[Point] = []
    while ranked.any():
        x, y = cv2.minMaxLoc(ranked)[3]
        discs.append((x + 0.5, y + 0.5))
        cv2.circle(ranked, (x, y), round(0.7 * _CHIP), (0,), -1)
    return discs


def _on_bare_felt(discs: list[Point], changed: Plane) -> list[Point]:
    """A card's picture can pass for a rim, but has more card all round it."""
    others = changed & ~_round(discs, _OWN_SHADOW, changed)
    rings = [_round([disc], _CLEAR_TO, changed) & ~_round([disc], _OWN_SHADOW, changed) for disc in discs]
    return [
        disc
        for disc, ring in zip(discs, rings, strict=True)
        if others[ring].mean() < _MOST_HEMMED and changed[ring].mean() < 2 * _MOST_HEMMED
    ]


def _round(discs: list[Point], chips: float, like: Plane) -> Plane:
    """True within that many chip widths of any of their middles."""
    mask = np.zeros(like.shape, np.uint8)
    for x, y in discs:
        cv2.circle(mask, (int(x), int(y)), round(chips * _CHIP), (1,), -1)
    return mask > 0


def _slopes(colours: Plane) -> tuple[Plane, Plane]:
    """How steeply the colour changes at each pixel, and along which line, from 0 to pi."""
    dx, dy = (cv2.Sobel(colours, cv2.CV_32F, *way, scale=1 / 8) for way in ((1, 0), (0, 1)))
    # Each colour's slope is squared, so that one that rises and one that falls add up.
    xx, yy, xy = (cv2.transform(each, np.ones((1, 3))) for each in (dx * dx, dy * dy, dx * dy))
    return np.sqrt(xx + yy), cv2.phase(xx - yy, 2 * xy) / 2
