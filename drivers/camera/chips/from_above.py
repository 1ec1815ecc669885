"""A seat's spots as the overhead camera sees them: empty, holding chips, or hidden. It loads OpenCV.

A spot is empty if it looks like the bare felt, but for the light on it. It holds chips if a disc of a chip's
size lies there. Anything else, such as a hand or a card, hides it.
"""

from collections.abc import Sequence
from math import cos, pi, sin

import cv2
import numpy as np

from dealer_assist.game.money import ZERO
from drivers.camera.chips.bare_felt import CHIP, SQUARE, Comparison, Plane
from drivers.camera.chips.layout import SpotLayout, radius
from drivers.camera.chips.perspective import Point
from drivers.camera.chips.readings import Reading, SeenStack
from drivers.camera.chips.setup import ChipSpot
from drivers.camera.poses import Picture

_DIRECTIONS = 24
_LEAST_RIM = 0.8
"""The share of its rim that must show, for a disc to be a chip."""
_LEAST_EDGE, _ASKEW, _LEAST_FILLED = 0.05, pi / 8, 0.5
_OWN_SHADOW, _CLEAR_TO, _MOST_HEMMED = 0.65, 0.85, 0.3
_MOST_CHANGED = 0.04


class FromAbove:
    def __init__(self, layout: SpotLayout, felt: Picture) -> None:
        self._layout, self._felt = layout, felt

    def read(self, picture: Picture, spots: Sequence[ChipSpot]) -> dict[ChipSpot, Reading]:
        """The spots are of one seat."""
        layout, lens = self._layout, self._layout.perspective
        width = layout.chip_width(spots)
        seen = Comparison(picture, self._felt, layout.box(spots, margin=1.2), width)
        discs = _on_bare_felt(_discs(seen.now, seen.ratio, seen.changed), seen.changed)
        middles = [seen.in_picture(*disc) for disc in discs]
        standing = {middle: layout.standing(lens.on_felt(*middle)) for middle in middles}
        # Chips that are known to be on the next spot hide nothing on this one.
        chips = _around(discs, _OWN_SHADOW, seen.changed)
        readings = {}
        for spot in spots:
            outline = lens.outline(layout.middles[spot], 0.75 * radius(spot))
            if own := [middle for middle, each in standing.items() if each.on == spot]:
                stacks = tuple(SeenStack(middle, middle, width, None, (), None) for middle in own)
                readings[spot] = Reading("some", "overhead", stacks)
            elif any(spot in each.between for each in standing.values()):
                readings[spot] = Reading(None, "between")
            elif seen.share_changed(outline, but_for=chips) > _MOST_CHANGED:
                readings[spot] = Reading(None, "hidden")
            else:
                readings[spot] = Reading(ZERO)
        return readings


def _discs(now: Plane, ratio: Plane, changed: Plane) -> list[Point]:
    """The middles of round rims that are in the picture now, and were not printed on the felt."""
    (steepness, heading), (new, _) = _slopes(now), _slopes(ratio)
    is_edge = (steepness > _LEAST_EDGE) & (new > np.maximum(steepness * 0.6, _LEAST_EDGE))
    (height, width), half = changed.shape, CHIP // 2
    rim = np.zeros((height + CHIP, width + CHIP), np.uint8)
    for turn in np.arange(_DIRECTIONS // 2) * 2 * pi / _DIRECTIONS:
        facing = is_edge & (abs(abs(heading - float(turn)) - pi / 2) > pi / 2 - _ASKEW)
        votes = cv2.dilate(facing.astype(np.uint8), SQUARE)
        for way in (half, -half):
            x, y = half + round(way * cos(turn)), half + round(way * sin(turn))
            rim[y : y + height, x : x + width] += votes
    filled = cv2.blur(changed.astype(np.float32), (CHIP * 2 // 3,) * 2) > _LEAST_FILLED
    shown = rim[half:-half, half:-half] * filled.astype(np.float32) / _DIRECTIONS
    ranked = (shown + cv2.blur(shown, (3, 3))) * (shown >= _LEAST_RIM)
    discs: list[Point] = []
    while ranked.any():
        x, y = cv2.minMaxLoc(ranked)[3]
        discs.append((x + 0.5, y + 0.5))
        cv2.circle(ranked, (x, y), round(0.7 * CHIP), (0,), -1)
    return discs


def _on_bare_felt(discs: list[Point], changed: Plane) -> list[Point]:
    """A card's picture can pass for a rim, but has more card all round it."""
    others = changed & ~_around(discs, _OWN_SHADOW, changed)
    rings = [_around([disc], _CLEAR_TO, changed) & ~_around([disc], _OWN_SHADOW, changed) for disc in discs]
    return [
        disc
        for disc, ring in zip(discs, rings, strict=True)
        if others[ring].mean() < _MOST_HEMMED and changed[ring].mean() < 2 * _MOST_HEMMED
    ]


def _around(discs: list[Point], chips: float, like: Plane) -> Plane:
    """True within that many chip widths of any of their middles."""
    mask = np.zeros(like.shape, np.uint8)
    for x, y in discs:
        cv2.circle(mask, (int(x), int(y)), round(chips * CHIP), (1,), -1)
    return mask > 0


def _slopes(colours: Plane) -> tuple[Plane, Plane]:
    """How steeply the colour changes at each pixel, and along which line, from 0 to pi."""
    dx, dy = (cv2.Sobel(colours, cv2.CV_32F, *way, scale=1 / 8) for way in ((1, 0), (0, 1)))
    # Each colour's slope is squared, so that one that rises and one that falls add up.
    xx, yy, xy = (cv2.transform(each, np.ones((1, 3))) for each in (dx * dx, dy * dy, dx * dy))
    return np.sqrt(xx + yy), cv2.phase(xx - yy, 2 * xy) / 2
