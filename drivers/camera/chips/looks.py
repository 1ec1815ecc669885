"""One look at a stack: its crop, and what the reader's network says of each row. It loads OpenCV."""

from dataclasses import replace
from math import ceil, copysign
from typing import NamedTuple

import cv2
import numpy as np

from drivers.camera.chips.counting import Placings
from drivers.camera.chips.finder import Stack
from drivers.camera.chips.framing import CROP_WIDTH, PITCH, Framing
from drivers.camera.chips.networks import BEYOND, Network, chance, halved
from drivers.camera.chips.rims import body_and_spots
from drivers.camera.poses import Floats, Picture

ROWS_AT_ONCE = 4
"""The network answers for this many rows at a time."""

# What the network says of each row.
MIDDLE, HIDDEN, LIGHTNESS = range(3)
RIM = slice(3, 7)
"""The framing's errors: in the rim's place and radius, in radii, and in its tilt and depth, in chips."""
LOG_PITCH = 7
"""The logarithm of the true pitch over the framing's."""
ANSWERS = 8

_MOST_ROWS = 480
_ROOM_BELOW, _ROOM_ABOVE = 0.2, 0.5
"""In chips. A measured stack is framed loosely, so that the next look can find a chip that was missed."""
_WIDEST_STEP = 1.7
"""From one chip to the next, in chips."""
_BEARINGS = np.radians(np.linspace(-56, 56, 25))
"""The places along a rim whose colours are taken."""


class Variation(NamedTuple):
    """Frames a stack a little differently."""

    mirrored: bool = False
    wider: float = 1
    taller: float = 1
    shift: float = 0
    """In chip widths."""


class Look:
    def __init__(self, network: Network, picture: Picture, stack: Stack, variation: Variation) -> None:
        mirrored, wider, taller, shift = variation
        framing = Framing.of(*replace(stack, width=stack.width / wider, pitch=stack.pitch / taller).shape)
        self._stack, self._size = stack, picture.shape[:2]
        self._framing = framing._replace(
            bottom_x=framing.bottom_x + shift * stack.width,
            pixel_width=-framing.pixel_width if mirrored else framing.pixel_width,
            rows=min(_MOST_ROWS, ceil(framing.rows / 8) * 8),
        )
        self._crop = _crop(picture, self._framing)
        answer = network.ask(self._crop).reshape(ANSWERS, ROWS_AT_ONCE, -1)
        self._answer = answer.swapaxes(1, 2).reshape(ANSWERS, -1)
        self._placings = Placings(self._answer[MIDDLE])
        self.chances = self._placings.chances
        """Of each count, from none."""
        self.hidden = float(chance(np.logaddexp.reduce(self._answer[HIDDEN])))
        """The chance that part of the stack is hidden. The network may see the cause on any row."""

    def measured(self) -> Stack:
        """The stack's shape by this look, which sees far more of it than the finder did.

        The pitch is the network's own estimate. One taken from the chips that were counted would frame the
        next look so that a miscount seemed right.
        """
        count = int(self.chances.argmax())
        if not count:
            return self._stack
        rows = self._placings.rows(count)
        aside, radius, tilt, depth = self._rims(rows)
        x, y = self._fronts(rows)
        middles, level = x + aside, np.arange(count) - (count - 1) / 2
        lean = float(middles @ level / max(level @ level, 1)) * (count - 1)
        pitch = self._pitch(rows)
        return replace(
            self._stack,
            foot=(middles.mean() - lean / 2, y[0] + (0.5 + _ROOM_BELOW) * pitch - depth),
            top=(middles.mean() + lean / 2, y[-1] - (0.5 + _ROOM_ABOVE) * pitch - depth),
            width=2 * radius,
            depth=depth,
            pitch=pitch,
            tilt=tilt,
        )

    def places(self, count: int) -> Floats:
        """The front of each of `count` chips in the picture, bottom first."""
        return np.transpose(self._fronts(self._placings.rows(count)))

    def has_a_gap(self, count: int) -> bool:
        """Whether two chips are too far apart: one was missed, or the upper is in a stack behind."""
        rows = self._placings.rows(count)
        return bool((-np.diff(rows) * self._framing.pixel_height > _WIDEST_STEP * self._pitch(rows)).any())

    def runs_off_the_picture(self, count: int) -> bool:
        """Whether the picture cuts the lowest chip, too much of the top face, or a quarter of any chip."""
        rows = self._placings.rows(count)
        (x, y), pitch, (_, radius, _, depth) = self._fronts(rows), self._pitch(rows), self._rims(rows)
        height, width = self._size
        margins = (
            height - y[0] - pitch / 2,
            y[-1] - pitch - depth / 2,
            np.minimum(x, width - x).min() - radius / 2,
        )
        return bool(min(margins) < 0)

    def colours(self, count: int) -> Floats:
        """A `Layer` for each of `count` chips, bottom first."""
        framing, rows = self._framing, self._placings.rows(count)
        aside, radius, tilt, depth = self._rims(rows)
        right = aside[:, None] + radius * np.sin(_BEARINGS)
        drop = (tilt - framing.tilt) * right + (depth - framing.depth) * (np.cos(_BEARINGS) - 1)
        x = (CROP_WIDTH / 2 + right / framing.pixel_width).astype(int).clip(0, CROP_WIDTH - 1)
        y = (rows[:, None] + 0.5 + drop / framing.pixel_height).astype(int).clip(0, framing.rows - 1)
        rims = cv2.cvtColor(cv2.blur(self._crop, (1, 3))[y, x] / np.float32(255), cv2.COLOR_BGR2Lab)
        return np.column_stack([body_and_spots(rims), self._answer[LIGHTNESS, rows] * 100])

    def _pitch(self, rows: Floats) -> float:
        return float(PITCH * self._framing.pixel_height * np.exp(self._answer[LOG_PITCH, rows].mean()))

    def _fronts(self, rows: Floats) -> tuple[Floats, Floats]:
        return self._framing.in_picture(np.zeros(len(rows)), self._framing.rows - rows - 0.5)

    def _rims(self, rows: Floats) -> tuple[Floats, float, float, float]:
        """How far each of those chips is right of the crop's middle, and their radius, tilt and depth."""
        framing, errors = self._framing, self._answer[RIM][:, rows]
        mirror, pitch = copysign(1, framing.pixel_width), PITCH * framing.pixel_height
        _, wider, tilted, deeper = errors.mean(axis=1).tolist()
        return (
            errors[0] * framing.radius * mirror,
            framing.radius * max(1 + wider, 0.5),
            framing.tilt + tilted * pitch / framing.radius * mirror,
            max(framing.depth + deeper * pitch, 0),
        )


def _crop(picture: Picture, framing: Framing) -> Picture:
    right = np.arange(0.25, CROP_WIDTH, 0.5, dtype=np.float32) - CROP_WIDTH / 2
    up = framing.rows - np.arange(0.25, framing.rows, 0.5, dtype=np.float32)[:, None]
    x, y = Framing(*map(np.float32, framing)).in_picture(right, up)
    return halved(cv2.remap(picture, x - 0.5, y - 0.5, cv2.INTER_LINEAR, borderValue=(BEYOND,) * 3))
