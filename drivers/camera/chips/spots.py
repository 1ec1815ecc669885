"""The one reader of spots: frames and a set-up in, a reading of each spot out. Importing it loads OpenCV."""

from collections.abc import Callable
from math import inf

import cv2
import numpy as np

from dealer_assist.config import OVERHEAD, camera_name
from dealer_assist.game.chips import ChipSet
from drivers.camera.capture import Frame
from drivers.camera.chips.from_above import FromAbove
from drivers.camera.chips.from_the_side import TALLEST_STACK, FromTheSide
from drivers.camera.chips.layout import Box, SpotLayout
from drivers.camera.chips.perspective import THICKNESS
from drivers.camera.chips.readings import Reading, SeenStack, Unsure
from drivers.camera.chips.setup import CALIBRATE, CameraSetup, ChipSpot
from drivers.camera.chips.without_the_felt import WithoutTheFelt
from drivers.camera.health import differ
from drivers.camera.movement import FEWEST_LANDMARKS, MovementCheck, Placement, recall
from drivers.camera.poses import Picture

REST_SECONDS = 0.15
"""Two frames at least this far apart must agree."""
UNSEEN_SECONDS = 10
"""Someone may lean across a camera for this long before it is reported."""

_LONGEST_GAP_SECONDS = 2
_PLACE_SECONDS = 1
_CELLS_A_CHIP = 14
"""Across its width. One more chip on a stack then fills a whole row of them."""
_FELT_BEHIND = 3
_LOW_TOLERANCE, _OVERHEAD_TOLERANCE = 0.05, 0.1
"""How far the picture may shift, in chip widths. From low down, a little is a long way on the felt."""
_DEEPEST_SHADE, _LEAST_DETAIL = 0.6, 0.12
"""Natural logarithms of the ratio between two pictures."""

_Test = Callable[[Picture, Picture], bool]


def _differ_but_for_shade(one: Picture, other: Picture) -> bool:
    """The shadow of a passing arm has no colour and no sharp edge."""
    ratio = np.log((one + np.float32(30)) / (other + np.float32(30)))
    shade = cv2.blur(ratio.mean(axis=2), (5, 3))[..., None]
    return bool(abs(shade).max() > _DEEPEST_SHADE or abs(ratio - shade).max() > _LEAST_DETAIL)


class CameraSpots:
    """One camera's. A spot is read when it has come to rest, and only if it has changed since it last was."""

    def __init__(self, camera: CameraSetup, chips: ChipSet) -> None:
        self.camera, self.layout = camera, SpotLayout(camera)
        self.readings = self._all("no_picture")
        self.has_moved = camera.moved
        self.trouble: str | None = None
        layout, felt = self.layout, recall(camera.felt, camera.width / camera.height)
        narrowest = min(mark.chip_width for mark in camera.spots)
        is_low = camera.number != OVERHEAD
        self._view: FromTheSide | FromAbove | WithoutTheFelt | None
        self._movement: MovementCheck | None = None
        if felt is None:
            self._view = WithoutTheFelt(layout) if is_low else None
        else:
            self._view = FromTheSide(camera, layout, chips, felt) if is_low else FromAbove(layout, felt)
            tolerance = narrowest * (_LOW_TOLERANCE if is_low else _OVERHEAD_TOLERANCE)
            top = layout.box(layout.middles, _FELT_BEHIND)[1] if is_low else 0
            self._movement = MovementCheck(felt, camera.width, tolerance, top)
        self._region = layout.box(layout.middles, 1.5, (TALLEST_STACK + 5) * THICKNESS)
        self._cell = max(1, int(narrowest / _CELLS_A_CHIP))
        self._areas = {spot: self._cells(layout.box([spot], above=THICKNESS)) for spot in layout.middles}
        self._surroundings = {spot: self._cells(layout.box([spot], 0.8, 0.5)) for spot in layout.middles}
        self._last_read: dict[ChipSpot, tuple[Picture | None, Reading]] = {}
        self._before: Frame | None = None
        self._placement: Placement = "in_place"
        self._placed_at, self._in_place_at = -inf, inf

    def fits(self, picture: Picture) -> bool:
        return bool(picture.shape[:2] == (self.camera.height, self.camera.width))

    @property
    def seen_at(self) -> float:
        """When the frame behind the readings was taken."""
        return self._before.taken if self._before else 0

    def lose_sight(self, why: Unsure = "no_picture") -> None:
        self.readings, self._before = self._all(why), None

    def see(self, frame: Frame) -> None:
        picture, taken = frame
        self.trouble = self._fault(picture)
        if self.trouble or self._view is None:
            self.lose_sight("moved" if self.has_moved else "no_picture")
            return
        if self._before and 0 <= taken - self._before.taken < REST_SECONDS:
            return
        small, before = self._shrunk(picture), self._before
        self._before = Frame(small, taken)
        earlier = before.picture if before and taken - before.taken < _LONGEST_GAP_SECONDS else None
        changed = [spot for spot in self._areas if self._has_changed(spot, small)]
        due = [spot for spot in changed if self._looks_the_same(spot, small, earlier, differ)]
        if not self._is_in_place(frame, must_check=bool(due)):
            self.readings = self._all("moved")
            return
        for seat in dict.fromkeys(spot.seat for spot in due):
            read = self._view.read(picture, [spot for spot in due if spot.seat == seat])
            self._last_read |= {spot: (small, reading) for spot, reading in read.items()}
        for spot in due:
            # Only now is it known how high its stacks reach.
            if not self._looks_the_same(spot, small, earlier, differ):
                self._last_read[spot] = None, self._last_read[spot][1]
        moving = [spot for spot in changed if not self._is_as_last_read(spot, small, _differ_but_for_shade)]
        self.readings = self._all("moving") | {
            spot: reading for spot, (_, reading) in self._last_read.items() if spot not in moving
        }

    def _fault(self, picture: Picture) -> str | None:
        name = camera_name(self.camera.number)
        if self.has_moved:
            return f"{name} has moved: {CALIBRATE}{', then chips test' * (self.camera.number != OVERHEAD)}."
        if not self.fits(picture):
            return f"{name}'s picture is now {picture.shape[1]} by {picture.shape[0]}: {CALIBRATE}."
        if self.camera.felt and (self._movement is None or len(self._movement.landmarks) < FEWEST_LANDMARKS):
            return f"{name} saw too little of the felt's print to tell if it moves: {CALIBRATE}."
        return None

    def _is_in_place(self, frame: Frame, must_check: bool) -> bool:
        if self._movement and (must_check or frame.taken - self._placed_at >= _PLACE_SECONDS):
            self._placement, self._placed_at = self._movement.see(*frame), frame.taken
        if self._placement == "in_place":
            self._in_place_at = frame.taken
            return True
        self.has_moved, self._in_place_at = self._placement == "moved", min(self._in_place_at, frame.taken)
        if self.has_moved:
            self.trouble = self._fault(frame.picture)
        elif frame.taken - self._in_place_at >= UNSEEN_SECONDS:
            self.trouble = (
                f"{camera_name(self.camera.number)} cannot see the felt: clear its view, or {CALIBRATE}."
            )
        return False

    def _has_changed(self, spot: ChipSpot, small: Picture) -> bool:
        """What made a reading unsure may have been beside the spot, and have gone."""
        if not self._is_as_last_read(spot, small, differ):
            return True
        (last, reading), around = self._last_read[spot], self._surroundings[spot]
        return last is None or (reading.why not in (None, "overhead") and differ(small[around], last[around]))

    def _is_as_last_read(self, spot: ChipSpot, small: Picture, test: _Test) -> bool:
        return spot in self._last_read and self._looks_the_same(spot, small, self._last_read[spot][0], test)

    def _looks_the_same(self, spot: ChipSpot, small: Picture, other: Picture | None, test: _Test) -> bool:
        """Only the spot and its stacks count, so that a player may fidget behind them."""
        stacks = self._last_read[spot][1].stacks if spot in self._last_read else ()
        parts = [self._areas[spot], *(self._cells(self._around(stack)) for stack in stacks)]
        return other is not None and not any(test(small[part], other[part]) for part in parts)

    def _around(self, stack: SeenStack) -> Box:
        """With room for another chip or two on top."""
        half = stack.width / 2
        ends = (stack.foot, -half / 3), (stack.top, 0.6 * half)
        return self.layout.bounds([(x + side, y - rise) for (x, y), rise in ends for side in (-half, half)])

    def _shrunk(self, picture: Picture) -> Picture:
        left, top, width, height = self._region
        across, down = max(1, width // self._cell), max(1, height // self._cell)
        part = picture[top : top + down * self._cell, left : left + across * self._cell]
        # Sixteen of a cell's pixels are enough to average the noise away, at a fraction of the cost.
        return cv2.resize(
            cv2.resize(part, (2 * across, 2 * down)), (across, down), interpolation=cv2.INTER_AREA
        )

    def _cells(self, box: Box) -> tuple[slice, slice]:
        """The rows and columns of the shrunk picture, and at least one of each."""

        def span(axis: int) -> slice:
            start, last = box[axis] - self._region[axis], self._region[2 + axis] // self._cell - 1
            first = max(0, min(start // self._cell, last))
            return slice(first, max(first, (start + box[2 + axis]) // self._cell) + 1)

        return span(1), span(0)

    def _all(self, why: Unsure) -> dict[ChipSpot, Reading]:
        return dict.fromkeys(self.layout.middles, Reading(None, why))
