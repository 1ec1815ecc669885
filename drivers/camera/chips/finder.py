"""Finds the stacks of chips in part of a picture."""

from dataclasses import dataclass
from math import ceil
from pathlib import Path

import cv2
import numpy as np

from drivers.camera import MODELS
from drivers.camera.chips.networks import BEYOND, Network, chance, halved
from drivers.camera.poses import Floats, Picture

CHIP_WIDTH = 30
"""The picture is scaled until a chip is this many pixels wide."""
CELL = 4
"""The network answers once for each square of this many pixels."""
USUAL_PITCH = 0.07
"""Of a chip's width."""

# The planes of the network's answer. CHIPS and OTHER say what hides the felt, which only helps it to learn.
FOOT, CHIPS, OTHER = range(3)
SHAPE = slice(3, 10)

_COARSEST = 16
_MOST_PIXELS = 2_000_000
_MOST_STACKS = 100
_FAINTEST = 0.2

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, width and height."""


@dataclass(frozen=True)
class Stack:
    """In the picture's pixels."""

    foot: Point
    """The middle of its bottom chip, on the felt."""
    width: float
    top: Point
    """The middle of its top chip's face."""
    depth: float
    """How far below `foot` the front of the bottom chip meets the felt."""
    pitch: float
    """How far each chip is above the last."""
    confidence: float = 1
    tilt: float = 0
    """How far a rim falls for each pixel to the right. Only the reader can measure it."""

    @property
    def shape(self) -> Floats:
        return np.array([*self.foot, self.width, *self.top, self.depth, self.pitch, self.tilt])

    def hides(self, x: Floats | float, y: Floats | float, slack: float = 0) -> Floats:
        """Whether these places are inside its outline, widened by `slack` of a chip's width."""
        radii = np.array([self.width / 2, self.depth]) + slack * self.width
        rise = np.subtract(self.top, self.foot) / radii
        across, down = (x - self.foot[0]) / radii[0], (y - self.foot[1]) / radii[1]
        along = np.clip((across * rise[0] + down * rise[1]) / (rise @ rise + 1e-9), 0, 1)
        return np.asarray(np.hypot(across - along * rise[0], down - along * rise[1]) <= 1)


class StackFinder:
    def __init__(self, models: Path = MODELS) -> None:
        self._network = Network(models / "stack-finder.onnx")

    def find(self, picture: Picture, box: Box, chip_width: float) -> tuple[Stack, ...]:
        """The likeliest first. One whose foot is hidden may be left out.

        `box` needs room for the stacks' tops. `chip_width` is in pixels there, right to about 25%.
        """
        left, top, step = box[0], box[1], chip_width / CHIP_WIDTH
        across, down = (max(2, ceil(side / step / _COARSEST)) * _COARSEST for side in box[2:])
        if across * down > _MOST_PIXELS:
            raise ValueError(f"a box of {box[2]:.0f} by {box[3]:.0f} is too large for chips so small")
        left, top = left - (across * step - box[2]) / 2, top - (down * step - box[3]) / 2
        answer = self._network.ask(_cut(picture, (left, top), step, (across, down)))
        return _stacks(answer, (left, top), step)


def _cut(picture: Picture, corner: Point, step: float, size: tuple[int, int]) -> Picture:
    matrix = np.column_stack([np.eye(2) * step / 2, np.add(corner, step / 4 - 0.5)])
    flags, double = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, (2 * size[0], 2 * size[1])
    return halved(cv2.warpAffine(picture, matrix, double, flags=flags, borderValue=(BEYOND,) * 3))


def _stacks(answer: Floats, corner: Point, step: float) -> tuple[Stack, ...]:
    heats = chance(answer[FOOT])
    rows, columns = np.nonzero(heats > _FAINTEST / 2)
    heat, unit = heats[rows, columns], CHIP_WIDTH * step
    right, down, width, lean, height, depth, pitch = answer[SHAPE][:, rows, columns]
    x, y = corner[0] + (columns + 0.5 + right) * CELL * step, corner[1] + (rows + 0.5 + down) * CELL * step
    width = np.exp(width.clip(-2, 2)) * unit
    pitch = USUAL_PITCH * np.exp(pitch.clip(-3, 2)) * width
    shapes = np.array([x, y, width, x + lean * unit, y - height * unit, depth.clip(0.02) * unit, pitch])
    stacks: list[Stack] = []
    while len(stacks) < _MOST_STACKS and heat.max(initial=0) > _FAINTEST:
        best = heat.argmax()
        # Two feet cannot overlap on the felt, so answers closer than that are of one stack.
        apart = np.hypot((x - x[best]) / width[best], (y - y[best]) / max(2 * shapes[5, best], 0.3 * unit))
        mean = np.average(shapes, axis=1, weights=(apart < 0.3) * heat**2).tolist()
        foot, top = (mean[0], mean[1]), (mean[3], mean[4])
        stacks.append(Stack(foot, mean[2], top, depth=mean[5], pitch=mean[6], confidence=float(heat[best])))
        heat = np.where(apart < 0.6, 0, heat)
    return tuple(stacks)
