"""A seat's spots as a low camera sees them: the stacks, and what they are worth. It loads OpenCV."""

from collections.abc import Sequence
from math import dist

import numpy as np

from dealer_assist.game.chips import ChipSet
from dealer_assist.game.money import total
from drivers.camera.chips.colours import LAYER_NUMBERS, Palette
from drivers.camera.chips.finder import Ellipse, Found, Stack, StackFinder
from drivers.camera.chips.layout import SpotLayout
from drivers.camera.chips.perspective import THICKNESS, Point
from drivers.camera.chips.reader import StackReader
from drivers.camera.chips.readings import Reading, SeenStack, Unsure
from drivers.camera.chips.setup import CameraSetup, ChipSpot
from drivers.camera.poses import Picture

TALLEST_STACK = 25
"""In chips. The top of a taller one is out of sight, so it is unsure."""

_MOST_HIDDEN = 0.8
"""Of a chip that lies behind other stacks, above which the rest of it could be overlooked."""
_WIDTH_ERROR = 0.25


class FromTheSide:
    def __init__(self, camera: CameraSetup, layout: SpotLayout, chips: ChipSet) -> None:
        self._layout, self._finder, self._reader = layout, StackFinder(), StackReader()
        self._palette = Palette(
            {
                example.value: [layer for layer in example.layers if len(layer) == LAYER_NUMBERS]
                for example in camera.examples
                if chips.colours.get(example.value) == example.colour
            }
        )
        self._places = {spot: layout.places(spot) for spot in layout.middles}

    def read(self, picture: Picture, spots: Sequence[ChipSpot]) -> dict[ChipSpot, Reading]:
        """Some of one seat's."""
        layout, lens = self._layout, self._layout.perspective
        width = float(np.mean([lens.chip_width(*lens.in_picture(*layout.middles[spot])) for spot in spots]))
        found = self._finder.find(picture, layout.box(spots, 1, TALLEST_STACK * THICKNESS), width)
        feet = {stack: lens.on_felt(*stack.foot) for stack in found.stacks if self._is_on_the_felt(stack)}
        standing = {stack: layout.standing(foot) for stack, foot in feet.items()}
        readings = {}
        for spot in spots:
            own = sorted((stack for stack in feet if standing[stack].on == spot), key=lambda each: each.foot)
            stacks = tuple(self._seen(picture, stack) for stack in own)
            why: Unsure | None = None
            if any(spot in each.between for each in standing.values()):
                why = "between"
            elif self._may_hide_chips(spot, found, feet):
                why = "hidden"
            elif any(stack.count is None for stack in stacks):
                why = "count"
            elif any(stack.chips is None for stack in stacks):
                why = "colour"
            worth = total(chip for stack in stacks for chip in stack.chips or ())
            readings[spot] = Reading(worth if why is None else "some" if stacks else None, why, stacks)
        return readings

    def _is_on_the_felt(self, stack: Stack) -> bool:
        """A stack that is held up is wider than one that stood on the felt behind it would be."""
        return abs(stack.width / self._layout.perspective.chip_width(*stack.foot) - 1) < _WIDTH_ERROR

    def _seen(self, picture: Picture, stack: Stack) -> SeenStack:
        read = self._reader.read_found(picture, stack)
        names = self._palette.name(read.layers) if read.count else None
        chips = tuple(names) if names else None
        return SeenStack(stack.foot, stack.top, stack.width, read.count, read.layers, chips)

    def _may_hide_chips(self, spot: ChipSpot, found: Found, feet: dict[Stack, Point]) -> bool:
        """Whether there is room on the spot for a chip that would not be seen there."""
        lens, stacks = self._layout.perspective, list(feet)
        for place in self._places[spot]:
            rim = np.array(lens.outline(place, 0.42, THICKNESS / 2))
            (x, y), (width, height) = rim.mean(axis=0).tolist(), np.ptp(rim, axis=0).tolist()
            if found.covered(Ellipse(x, y, width, height), stacks):
                return True
            if all(dist(place, foot) > 0.9 for foot in feet.values()):
                behind = np.any([stack.hides(*rim.T) for stack in stacks], axis=0)
                if behind.mean() > _MOST_HIDDEN:
                    return True
        return False
