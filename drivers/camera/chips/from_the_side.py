"""A seat's spots as a low camera sees them: the stacks, and what they are worth. It loads OpenCV."""

from collections.abc import Sequence
from math import dist

import numpy as np

from dealer_assist.game.chips import ChipSet
from dealer_assist.game.money import ZERO, total
from drivers.camera.chips.bare_felt import Comparison
from drivers.camera.chips.colours import LAYER_NUMBERS, Palette
from drivers.camera.chips.finder import Ellipse, Found, Stack, StackFinder
from drivers.camera.chips.layout import SpotLayout, radius
from drivers.camera.chips.perspective import THICKNESS, Point
from drivers.camera.chips.reader import StackReader
from drivers.camera.chips.readings import Reading, SeenStack, Unsure, cross_checked
from drivers.camera.chips.setup import CameraSetup, ChipSpot
from drivers.camera.poses import Floats, Picture

TALLEST_STACK = 25
"""In chips. The top of a taller one is out of sight, so it is unsure."""

_MOST_HIDDEN, _MOST_HIDDEN_PAYOUT = 0.55, 0.8
"""Of a chip that lies behind other stacks, above which the rest of it could be overlooked."""
_MOST_DOUBT = 0.15
"""Stricter than for a photograph. Above it, a green chip at the foot is sometimes taken for felt."""
_BARE, _PRINT = 0.015, 0.3
"""Shares that differ from the bare felt: below these a spot is empty, and a stack is only its print."""
_UNEXPLAINED = 0.04
"""The share of a spot that may be neither felt nor a known stack. One missed chip is about twice this."""
_CIRCLE = np.array([(np.cos(turn), np.sin(turn)) for turn in np.arange(16) * np.pi / 8])
_UNDER_A_STACK = 0.1
"""Even green chips on green felt change more than this share of their spot's middle."""
_OVERLAPPING, _TOUCHING = 0.7, 0.9
_SECOND_SCALE = 0.87
_WIDTH_ERROR = 0.25


class FromTheSide:
    def __init__(self, camera: CameraSetup, layout: SpotLayout, chips: ChipSet, felt: Picture | None) -> None:
        self._felt = felt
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
        """Some of one seat's. Printed circles can pass for chips, so the bare felt has the first word."""
        layout, lens = self._layout, self._layout.perspective
        seen, bare = None, {}
        if self._felt is not None:
            seen = Comparison(picture, self._felt, layout.box(spots, 1, 0.5), layout.chip_width(spots))
            outlines = {spot: lens.outline(layout.middles[spot], radius(spot)) for spot in spots}
            bare = {spot: Reading(ZERO) for spot in spots if seen.share_changed(outlines[spot]) < _BARE}
        others = [spot for spot in spots if spot not in bare]
        readings = self._read_stacks(picture, others, seen, 1) if others else {}
        for spot in [spot for spot in others if _is_worth_another_look(spot, readings[spot])]:
            # The networks' doubts depend on how a picture is framed, so another framing is another view.
            again = self._read_stacks(picture, [spot], seen, _SECOND_SCALE)
            readings |= cross_checked([{spot: readings[spot]}, again])
        return bare | readings

    def _read_stacks(
        self, picture: Picture, spots: Sequence[ChipSpot], seen: Comparison | None, scale: float
    ) -> dict[ChipSpot, Reading]:
        layout = self._layout
        box = layout.box(spots, 1, TALLEST_STACK * THICKNESS)
        found = self._finder.find(picture, box, scale * layout.chip_width(spots))
        feet = self._feet(found, seen)
        bare = self._bare_in_the_middle(spots[0].seat, seen) if seen else []
        standing = {stack: layout.standing(foot, bare) for stack, foot in feet.items()}
        readings = {}
        for spot in spots:
            own = sorted((stack for stack in feet if standing[stack].on == spot), key=lambda each: each.foot)
            stacks = tuple(self._seen(picture, stack) for stack in own)
            why: Unsure | None = None
            if any(spot in each.between for each in standing.values()):
                why = "between"
            elif self._may_hide_chips(spot, found, feet, seen, has_stacks=bool(own)):
                why = "hidden"
            elif any(stack.count is None for stack in stacks):
                why = "count"
            elif any(stack.chips is None for stack in stacks):
                why = "colour"
            worth = total(chip for stack in stacks for chip in stack.chips or ())
            readings[spot] = Reading(worth if why is None else "some" if stacks else None, why, stacks)
        return readings

    def _bare_in_the_middle(self, seat: int, seen: Comparison) -> list[ChipSpot]:
        """Of a seat's wagers. A payout may lie round a bare middle."""
        layout = self._layout
        return [
            spot
            for spot in layout.seats[seat]
            if spot.kind != "paid"
            and seen.share_changed(layout.perspective.outline(layout.middles[spot], 0.42)) < _UNDER_A_STACK
        ]

    def _feet(self, found: Found, seen: Comparison | None) -> dict[Stack, Point]:
        """Where each real stack stands on the felt. What is left out still counts as covering a spot."""
        lens, feet = self._layout.perspective, dict[Stack, Point]()
        for stack in found.stacks:
            foot = lens.on_felt(*stack.foot)
            # A stack that is held up is wider than one that stood on the felt behind it would be.
            is_standing = abs(stack.width / lens.chip_width(*stack.foot) - 1) < _WIDTH_ERROR
            has_room = all(dist(foot, likelier) > _OVERLAPPING for likelier in feet.values())
            # By its top, since the side of a green stack can look much like green felt.
            face = np.add(lens.outline(foot, 0.3), np.subtract(stack.top, stack.foot))
            is_print = seen and seen.share_changed(face) < _PRINT
            if is_standing and has_room and not is_print:
                feet[stack] = foot
        # A foot behind another stack is a guess, and is often that same stack found again higher up.
        return {
            stack: foot
            for stack, foot in feet.items()
            if not any(front.foot[1] > stack.foot[1] and front.hides(*stack.foot, -0.05) for front in feet)
        }

    def _seen(self, picture: Picture, stack: Stack) -> SeenStack:
        read = self._reader.read_found(picture, stack)
        count = read.count if read.doubt <= _MOST_DOUBT else None
        names = self._palette.name(read.layers) if count else None
        chips = tuple(names) if names else None
        return SeenStack(stack.foot, stack.top, stack.width, count, read.layers, chips)

    def _may_hide_chips(
        self,
        spot: ChipSpot,
        found: Found,
        feet: dict[Stack, Point],
        seen: Comparison | None,
        *,
        has_stacks: bool,
    ) -> bool:
        """Whether there is room on the spot for a chip that would not be seen there."""
        patch, places, rims = self._patches[spot]
        layout = self._layout
        if seen and not has_stacks:
            # Some of any wager would lie here, even one that is nearly hidden by a stack in front.
            is_bare = seen.share_changed(layout.perspective.outline(layout.middles[spot], 0.42)) < 2 * _BARE
            if not is_bare or spot.kind != "paid":
                return not is_bare
        near = [stack for stack in feet if abs(stack.foot[0] - patch.x) < patch.width / 2 + stack.width]
        # The finder can miss a stack and take fingers for felt, so it is asked only until the felt is shown.
        if self._unexplained(spot, near, seen) > _UNEXPLAINED if seen else found.covered(patch, near):
            return True
        if not near:
            return False
        apart = np.linalg.norm(places[:, None] - np.array([feet[stack] for stack in near]), axis=2)
        behind = np.any([stack.hides(rims[..., 0], rims[..., 1]) for stack in near], axis=0).mean(axis=1)
        most = _MOST_HIDDEN_PAYOUT if spot.kind == "paid" else _MOST_HIDDEN
        return bool(((apart.min(axis=1) > _TOUCHING) & (behind > most)).any())

    def _unexplained(self, spot: ChipSpot, stacks: list[Stack], seen: Comparison) -> float:
        """The share of the spot that is neither bare felt nor one of those stacks."""
        explained = seen.within(*map(_outline_of, stacks))
        outline = self._layout.perspective.outline(self._layout.middles[spot], radius(spot) + 0.1)
        return seen.share_changed(outline, but_for=explained)


def _outline_of(stack: Stack) -> Floats:
    """With room for its own shadow."""
    rim = _CIRCLE * (np.array([stack.width / 2, stack.depth]) + 0.12 * stack.width)
    return np.vstack([rim + stack.foot, rim + stack.top])


def _is_worth_another_look(spot: ChipSpot, reading: Reading) -> bool:
    return reading.why is not None and (bool(reading.stacks) or spot.kind != "war")


def _patch_of(spot: ChipSpot, layout: SpotLayout) -> tuple[Ellipse, Floats, Floats]:
    """The spot in the picture, the places on its felt where a chip could lie, and each one's rim."""
    lens, places = layout.perspective, layout.places(spot)
    edge = np.array(lens.outline(layout.middles[spot], radius(spot) + 0.1))
    rims = [lens.outline(place, 0.42, THICKNESS / 2) for place in places]
    return Ellipse(*edge.mean(axis=0), *np.ptp(edge, axis=0)), np.array(places), np.array(rims)
