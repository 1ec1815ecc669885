"""Finds chips that were left on the felt, before a low camera has seen it bare. It loads OpenCV."""

from collections.abc import Sequence

from drivers.camera.chips.finder import StackFinder
from drivers.camera.chips.from_the_side import TALLEST_STACK
from drivers.camera.chips.layout import SpotLayout
from drivers.camera.chips.perspective import THICKNESS
from drivers.camera.chips.reader import StackReader
from drivers.camera.chips.readings import Reading, SeenStack
from drivers.camera.chips.setup import ChipSpot
from drivers.camera.poses import Picture

_MOST_DOUBT = 0.06
"""A printed ring can pass for one chip, but with more doubt than nearly any real chip has."""


class WithoutTheFelt:
    def __init__(self, layout: SpotLayout) -> None:
        self._layout, self._finder, self._reader = layout, StackFinder(), StackReader()

    def read(self, picture: Picture, spots: Sequence[ChipSpot]) -> dict[ChipSpot, Reading]:
        """The spots are of one seat."""
        layout = self._layout
        box = layout.box(spots, 1, TALLEST_STACK * THICKNESS)
        counted: dict[ChipSpot, list[SeenStack]] = {spot: [] for spot in spots}
        for stack in self._finder.find(picture, box, layout.chip_width(spots)):
            spot = layout.standing(layout.perspective.on_felt(*stack.foot)).on
            if spot not in counted:
                continue
            read = self._reader.read_found(picture, stack)
            if read.count and read.doubt <= _MOST_DOUBT:
                counted[spot].append(
                    SeenStack(stack.foot, stack.top, stack.width, read.count, read.layers, None)
                )
        return {
            spot: Reading("some" if stacks else None, "no_felt", tuple(stacks))
            for spot, stacks in counted.items()
        }
