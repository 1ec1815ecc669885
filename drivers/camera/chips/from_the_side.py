"""A seat's spots as a low camera sees them: the stacks, and what they are worth. It loads OpenCV."""

from collections.abc import Sequence

import numpy as np

from dealer_assist.game.chips import ChipSet
from dealer_assist.game.money import total
from drivers.camera.chips.colours import LAYER_NUMBERS, Palette
from drivers.camera.chips.finder import Ellipse, Found, Stack, StackFinder
from drivers.camera.chips.layout import SpotLayout, radius
from drivers.camera.chips.perspective import THICKNESS, Point
from drivers.camera.chips.reader import StackReader
from drivers.camera.chips.readings import Reading, SeenStack, Unsure
from drivers.camera.chips.setup import CameraSetup, ChipSpot
from drivers.camera.poses import Floats, Picture

TALLEST_STACK = 25
"""In chips. The top of a taller one is out of sight, so it is unsure."""

_MOST_HIDDEN = 0.8
"""Of a chip that lies behind other stacks, above which the rest of it could be overlooked."""
_TOUCHING = 0.9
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
        self._patches = {spot: _patch_of(spot, layout) for spot in layout.middles}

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
        patch, places, rims = self._patches[spot]
        near = [stack for stack in feet if abs(stack.foot[0] - patch.x) < patch.width / 2 + stack.width]
        if found.covered(patch, near):
            return True
        if not near:
            return False
        apart = np.linalg.norm(places[:, None] - np.array([feet[stack] for stack in near]), axis=2)
        behind = np.any([stack.hides(rims[..., 0], rims[..., 1]) for stack in near], axis=0).mean(axis=1)
        return bool(((apart.min(axis=1) > _TOUCHING) & (behind > _MOST_HIDDEN)).any())


def _patch_of(spot: ChipSpot, layout: SpotLayout) -> tuple[Ellipse, Floats, Floats]:
    """The spot in the picture, the places on its felt where a chip could lie, and each one's rim."""
    lens, places = layout.perspective, layout.places(spot)
    edge = np.array(lens.outline(layout.middles[spot], radius(spot) + 0.1))
    rims = [lens.outline(place, 0.42, THICKNESS / 2) for place in places]
    return Ellipse(*edge.mean(axis=0), *np.ptp(edge, axis=0)), np.array(places), np.array(rims)
