"""Sets part of a picture against the bare felt as it was when it was marked. Importing this loads OpenCV."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from drivers.camera.chips.layout import Box
from drivers.camera.chips.perspective import Point
from drivers.camera.poses import Picture

Plane = NDArray[Any]

CHIP = 24
"""Both pictures are scaled until a chip is this many pixels wide."""
SQUARE = np.ones((3, 3), np.uint8)

_SHIFTS = 0, -1, 1, -2, 2
# These are natural logarithms of the ratio between the two pictures.
_OTHER_HUE, _TINT, _BRIGHTER, _DARKER, _OTHER_DETAIL = 0.2, 0.1, 0.45, -0.9, 0.2


class Comparison:
    def __init__(self, picture: Picture, felt: Picture, box: Box, chip_width: float) -> None:
        """`felt` may be scaled down."""
        self._corner, self._step = box[:2], chip_width / CHIP
        self.now = _part(picture, box, 1, self._step)
        bare = _aligned(_part(felt, box, felt.shape[1] / picture.shape[1], self._step), self.now)
        self.ratio = self.now - bare
        self.changed = _changed(self.ratio, bare)
        """Where there is something other than felt, in whatever light."""

    def in_picture(self, x: float, y: float) -> Point:
        return self._corner[0] + x * self._step, self._corner[1] + y * self._step

    def within(self, *outlines: ArrayLike) -> Plane:
        """True inside any of those outlines, each some points of the picture."""
        area = np.zeros(self.changed.shape, np.uint8)
        for points in outlines:
            corners = np.rint(np.subtract(points, self._corner) / self._step - 0.5).astype(np.int32)
            cv2.fillConvexPoly(area, cv2.convexHull(corners), (1,))
        return area > 0

    def changed_at(self, points: Plane) -> Plane:
        """For points of the picture, with x and y along the last axis."""
        cells = ((points - self._corner) / self._step).astype(int)
        rows, columns = self.changed.shape
        return np.asarray(self.changed[cells[..., 1].clip(0, rows - 1), cells[..., 0].clip(0, columns - 1)])

    def share_changed(self, outline: ArrayLike, but_for: Plane | None = None) -> float:
        inside = (self.changed if but_for is None else self.changed & ~but_for)[self.within(outline)]
        return float(inside.mean()) if inside.size else 1


def _part(picture: Picture, box: Box, scale: float, step: float) -> Plane:
    """In logarithms, so that more or less light only adds a constant."""
    left, top, width, height = box
    size = max(1, round(width * scale)), max(1, round(height * scale))
    middle = (left + width / 2) * scale - 0.5, (top + height / 2) * scale - 0.5
    part = picture[top : top + height, left : left + width]
    if scale != 1:
        part = cv2.getRectSubPix(picture, size, middle)
    across, down = (max(CHIP, round(side / step)) for side in (width, height))
    # Shrinking by a whole number is several times faster.
    small = cv2.resize(cv2.resize(part, (3 * across, 3 * down)), (across, down), interpolation=cv2.INTER_AREA)
    return np.log(cv2.GaussianBlur(small.astype(np.float32), (0, 0), 0.7) + 20)


def _aligned(bare: Plane, now: Plane) -> Plane:
    """A camera that counts as in place may still be a pixel or two out."""
    then, seen = (each[..., 1] - cv2.blur(each[..., 1], (7, 7)) for each in (bare, now))
    (height, width), inner = seen.shape, seen[2:-2, 2:-2]

    def misfit(shift: tuple[int, int]) -> float:
        """Chips and hands differ at any shift, so no pixel may count for much."""
        shifted = then[2 - shift[0] : height - 2 - shift[0], 2 - shift[1] : width - 2 - shift[1]]
        return float(np.minimum(cv2.absdiff(inner, shifted), _OTHER_DETAIL).sum())

    down, _ = min(((step, 0) for step in _SHIFTS), key=misfit)
    return np.roll(bare, min(((down, step) for step in _SHIFTS), key=misfit), (0, 1))


def _changed(ratio: Plane, bare: Plane) -> Plane:
    """A shadow darkens every colour alike, and has no sharp detail."""
    blue, green, red = cv2.split(ratio)
    light = (blue + green + red) / 3
    # A lamp of another colour tints the whole felt a little. A hand over most of it must not pass for one.
    hues = [colour - light for colour in (blue, green, red)]
    hue = np.max([abs(each - np.median(each[::4, ::4]).clip(-_TINT, _TINT)) for each in hues], axis=0)
    detail = abs(light - cv2.GaussianBlur(light, (0, 0), CHIP / 10))
    # The two pictures are never quite as sharp as each other, which shows at the edges of the print.
    slack = 0.35 * cv2.morphologyEx(bare[..., 1], cv2.MORPH_GRADIENT, SQUARE)
    other = (hue > _OTHER_HUE + slack) | (detail > _OTHER_DETAIL + slack)
    return np.asarray(other | (light > _BRIGHTER + slack) | (light < _DARKER - slack))
