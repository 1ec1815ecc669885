"""One camera's spots as they lie on the felt, and which of them a stack stands on. Lengths are in chips."""

from collections.abc import Collection, Iterable
from math import cos, dist, pi, sin
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from drivers.camera.chips.perspective import Perspective, Point
from drivers.camera.chips.setup import CameraSetup, ChipSpot

ON_A_WAGER, ON_A_PAYOUT = 0.72, 1.7
"""How far from its mark a stack surely stands on a spot. A payout may be several stacks."""

_AT_THE_EDGE = 0.4
_NEAR_A_WAGER, _NEAR_A_PAYOUT = 1.3, 1.9
_CLEARLY_NEARER = 0.85

Box = tuple[int, int, int, int]
"""Left, top, width and height, in pixels."""


class Standing(NamedTuple):
    on: ChipSpot | None
    between: tuple[ChipSpot, ...] = ()
    """If it is surely on none, those that it may belong to."""


class SpotLayout:
    def __init__(self, camera: CameraSetup) -> None:
        self.perspective, self._size = Perspective.of(camera), (camera.width, camera.height)
        self.middles = {mark.spot: self.perspective.on_felt(mark.x, mark.y) for mark in camera.spots}
        self.seats = {
            seat: [spot for spot in self.middles if spot.seat == seat]
            for seat in sorted({spot.seat for spot in self.middles})
        }

    def standing(self, foot: Point, bare: Collection[ChipSpot] = ()) -> Standing:
        """Of a stack whose foot is there on the felt. A player's own chips are on no spot, and near none.

        From low down, how far off a foot stands is only roughly known. So a spot whose middle is seen to be
        `bare` has no claim to a stack at its edge.
        """
        every = {spot: dist(foot, middle) for spot, middle in self.middles.items()}
        apart = {spot: far for spot, far in every.items() if spot not in bare or far < _AT_THE_EDGE}
        near = sorted(
            (spot for spot in apart if apart[spot] < (_NEAR_A_PAYOUT if _is_paid(spot) else _NEAR_A_WAGER)),
            key=apart.__getitem__,
        )
        if not near:
            return Standing(None)
        nearest, rivals = near[0], near[1:]
        is_on_it = apart[nearest] <= (ON_A_PAYOUT if _is_paid(nearest) else ON_A_WAGER)
        if is_on_it and all(apart[nearest] < _CLEARLY_NEARER * apart[rival] for rival in rivals):
            return Standing(nearest)
        return Standing(
            None, tuple(spot for spot in near if _CLEARLY_NEARER**3 * apart[spot] <= apart[near[0]])
        )

    def places(self, spot: ChipSpot) -> list[Point]:
        """Over the spot, where the foot of a stack could be."""
        x, y = self.middles[spot]
        rings = (0.5, 1) if _is_paid(spot) else (0.5,)
        around = [
            (x + r * cos(turn * pi / 4), y + r * sin(turn * pi / 4)) for r in rings for turn in range(8)
        ]
        return [(x, y), *(place for place in around if self.standing(place).on == spot)]

    def chip_width(self, spots: Iterable[ChipSpot]) -> float:
        """In pixels, on average over those spots."""
        lens = self.perspective
        return fmean(lens.chip_width(*lens.in_picture(*self.middles[spot])) for spot in spots)

    def box(self, spots: Iterable[ChipSpot], margin: float = 0, above: float = 0) -> Box:
        """Round the felt that those spots' chips may stand on, and up to that height above it."""
        outline, middles = self.perspective.outline, self.middles
        outlines = [outline(middles[spot], radius(spot) + margin, up) for spot in spots for up in {0, above}]
        return self.bounds(np.vstack(outlines))

    def bounds(self, points: ArrayLike) -> Box:
        """Within the picture."""
        inside = np.clip(points, 0, np.subtract(self._size, 1)).astype(int)
        (left, top), (right, bottom) = inside.min(axis=0).tolist(), (inside.max(axis=0) + 1).tolist()
        return left, top, right - left, bottom - top


def radius(spot: ChipSpot) -> float:
    """Some of any stack on the spot is within this of its middle."""
    return ON_A_PAYOUT - 0.5 if _is_paid(spot) else ON_A_WAGER - 0.1


def _is_paid(spot: ChipSpot) -> bool:
    return spot.kind == "paid"
