"""A seat's spots as a low camera sees them: the stacks, and what they are worth. It loads OpenCV."""

from collections.abc import Sequence
from math import dist

import numpy as np

from dealer_assist.game.chips import ChipSet
from dealer_assist.game.money import ZERO, total
from drivers.camera.chips.bare_felt import Comparison
from drivers.camera.chips.colours import Palette
from drivers.camera.chips.finder import Stack, StackFinder
from drivers.camera.chips.hiding import SpotOutlines
from drivers.camera.chips.layout import SpotLayout
from drivers.camera.chips.perspective import THICKNESS, Point
from drivers.camera.chips.reader import StackReader
from drivers.camera.chips.readings import Reading, SeenStack, Unsure, cross_checked
from drivers.camera.chips.setup import CameraSetup, ChipSpot
from drivers.camera.poses import Picture

TALLEST_STACK = 25
"""In chips. The top of a taller one is out of sight, so it is unsure."""

_PRINT = 0.3
"""A stack whose top differs from the bare felt by less than this share is only the felt's print."""
_OVERLAPPING = 0.7
_SECOND_SCALE = 0.87
_WIDTH_ERROR, _FROM_THE_EDGE = 0.25, 0.55
"""Each is a share of a stack's width."""


class FromTheSide:
    def __init__(self, camera: CameraSetup, layout: SpotLayout, chips: ChipSet, felt: Picture) -> None:
        self._felt, self._width = felt, camera.width
        self._layout, self._finder, self._reader = layout, StackFinder(), StackReader()
        examples = camera.current_examples(chips)
        self._palette = Palette({value: example.layers for value, example in examples.items()})
        self._outlines = {spot: SpotOutlines(spot, layout) for spot in layout.middles}

    def read(self, picture: Picture, spots: Sequence[ChipSpot]) -> dict[ChipSpot, Reading]:
        """The spots are of one seat. Print can pass for chips, so the bare felt is compared first."""
        layout = self._layout
        seen = Comparison(picture, self._felt, layout.box(spots, 1, 0.5), layout.chip_width(spots))
        others = [spot for spot in spots if not self._outlines[spot].is_bare(seen)]
        readings = self._read_stacks(picture, others, seen, 1) if others else {}
        for spot in [spot for spot in others if _is_worth_another_look(spot, readings[spot])]:
            # The networks' doubts depend on how a picture is framed, so another framing is another view.
            again = self._read_stacks(picture, [spot], seen, _SECOND_SCALE)
            readings |= cross_checked([{spot: readings[spot]}, again])
        return dict.fromkeys(spots, Reading(ZERO)) | readings

    def _read_stacks(
        self, picture: Picture, spots: Sequence[ChipSpot], seen: Comparison, scale: float
    ) -> dict[ChipSpot, Reading]:
        layout = self._layout
        box = layout.box(spots, 1, TALLEST_STACK * THICKNESS)
        feet = self._feet(self._finder.find(picture, box, scale * layout.chip_width(spots)), seen)
        bare = self._bare_in_the_middle(spots[0].seat, seen)
        standing = {stack: layout.standing(foot, bare) for stack, foot in feet.items()}
        readings = {}
        for spot in spots:
            own = sorted((stack for stack in feet if standing[stack].on == spot), key=lambda each: each.foot)
            stacks = tuple(self._seen(picture, stack) for stack in own)
            why: Unsure | None = None
            if any(spot in each.between for each in standing.values()):
                why = "between"
            elif self._outlines[spot].may_hide_chips(own, feet, seen):
                why = "hidden"
            elif any(stack.count is None for stack in stacks):
                why = "count"
            elif any(stack.chips is None for stack in stacks):
                why = "colour"
            elif self._outlines[spot].has_room_behind(own, feet):
                why = "behind"
            worth = total(chip for stack in stacks for chip in stack.chips or ())
            readings[spot] = Reading(worth if why is None else "some" if stacks else None, why, stacks)
        return readings

    def _bare_in_the_middle(self, seat: int, seen: Comparison) -> list[ChipSpot]:
        """Of a seat's wagers. A payout may lie round a bare middle."""
        return [
            spot
            for spot in self._layout.seats[seat]
            if spot.kind != "paid" and self._outlines[spot].is_bare_in_the_middle(seen)
        ]

    def _feet(self, found: Sequence[Stack], seen: Comparison) -> dict[Stack, Point]:
        """Where each real stack stands on the felt. What is left out still counts as covering a spot."""
        lens, feet = self._layout.perspective, dict[Stack, Point]()
        for stack in found:
            foot = lens.on_felt(*stack.foot)
            # A stack that is held up is wider than one that stood on the felt behind it would be.
            is_standing = abs(stack.width / lens.chip_width(*stack.foot) - 1) < _WIDTH_ERROR
            # One that runs off the picture may stand on a spot that this camera could not mark.
            is_whole = min(stack.foot[0], self._width - stack.foot[0]) > _FROM_THE_EDGE * stack.width
            has_room = all(dist(foot, likelier) > _OVERLAPPING for likelier in feet.values())
            # By its top, since the side of a green stack can look much like green felt.
            face = lens.outline(foot, 0.3) + np.subtract(stack.top, stack.foot)
            if is_standing and is_whole and has_room and seen.share_changed(face) >= _PRINT:
                feet[stack] = foot
        # A foot behind another stack is a guess, and is often that same stack found again higher up.
        return {
            stack: foot
            for stack, foot in feet.items()
            if not any(front.foot[1] > stack.foot[1] and front.hides(*stack.foot, -0.05) for front in feet)
        }

    def _seen(self, picture: Picture, stack: Stack) -> SeenStack:
        read = self._reader.read_found(picture, stack)
        names = self._palette.name(read.layers) if read.count else None
        chips = tuple(names) if names else None
        return SeenStack(stack.foot, stack.top, stack.width, read.count, read.layers, chips)


def _is_worth_another_look(spot: ChipSpot, reading: Reading) -> bool:
    return reading.why is not None and (bool(reading.stacks) or spot.kind != "war")
