"""Finds the stacks of chips in part of a picture, and what else hides the felt there."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import NamedTuple

import numpy as np

from drivers.camera import MODELS
from drivers.camera.chips.networks import Network, chance, cut
from drivers.camera.poses import Floats, Picture

CHIP_WIDTH = 30
"""The picture is scaled until a chip is this many pixels wide."""
CELL = 4
"""The network answers once for each square of this many pixels."""
USUAL_PITCH = 0.07
"""Of a chip's width."""

# The planes of the network's answer.
FOOT, CHIPS, OTHER = range(3)
SHAPE = slice(3, 10)

_COARSEST = 16
_MOST_PIXELS = 2_000_000
_MOST_STACKS = 100
_FAINTEST = 0.2
_LEAST_COVER = 0.06
"""The share of a patch that must be hidden for it to count as covered."""

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, width and height."""


class Ellipse(NamedTuple):
    """Upright, by its middle and its whole width and height."""

    x: float
    y: float
    width: float
    height: float


Patch = Ellipse | Box


def _within(patch: Patch, x: Floats | float, y: Floats | float) -> Floats:
    left, top, width, height = _bounds(patch)
    across, down = 2 * np.subtract(x, left) / width - 1, 2 * np.subtract(y, top) / height - 1
    reach = np.hypot(across, down) if isinstance(patch, Ellipse) else np.maximum(abs(across), abs(down))
    return np.asarray(reach <= 1)


def _bounds(patch: Patch) -> Box:
    x, y, width, height = patch
    width, height = max(width, 1), max(height, 1)
    return (
        (x - width / 2, y - height / 2, width, height)
        if isinstance(patch, Ellipse)
        else (x, y, width, height)
    )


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

    def hides(self, x: Floats | float, y: Floats | float, slack: float = 0) -> Floats:
        """Whether these places are inside its outline, widened by `slack` of a chip's width."""
        radii = np.array([self.width / 2, self.depth]) + slack * self.width
        rise = np.subtract(self.top, self.foot) / radii
        across, down = (x - self.foot[0]) / radii[0], (y - self.foot[1]) / radii[1]
        along = np.clip((across * rise[0] + down * rise[1]) / (rise @ rise + 1e-9), 0, 1)
        return np.asarray(np.hypot(across - along * rise[0], down - along * rise[1]) <= 1)


@dataclass(frozen=True, eq=False)
class Found:
    stacks: tuple[Stack, ...]
    """The likeliest first. One whose foot is hidden may be left out, and then it covers what it hides."""
    _corner: Point
    _cell: float
    _not_felt: Floats
    _beyond: Floats

    def standing_in(self, patch: Patch) -> list[Stack]:
        return [stack for stack in self.stacks if _within(patch, *stack.foot)]

    def covered(self, patch: Patch, own: Sequence[Stack] | None = None) -> bool:
        """Whether the patch is hidden by anything but its `own` stacks, by default those standing in it.

        Print, shadow and glare hide nothing. What lies outside the box that was searched is hidden.
        """
        left, top, width, height = _bounds(patch)
        steps = (np.arange(24) + 0.5) / 24
        x, y = np.meshgrid(left + steps * width, top + steps * height)
        inside = _within(patch, x, y)
        x, y = x[inside], y[inside]
        rows, columns = np.floor(np.array([y - self._corner[1], x - self._corner[0]]) / self._cell).astype(
            int
        )
        cells = rows.clip(0, self._beyond.shape[0] - 1), columns.clip(0, self._beyond.shape[1] - 1)
        strange = self._not_felt[cells]
        for stack in self.standing_in(patch) if own is None else own:
            strange &= ~stack.hides(x, y, slack=0.15)
        hidden = strange | self._beyond[cells] | (rows != cells[0]) | (columns != cells[1])
        return bool(hidden.mean() > _LEAST_COVER)


class StackFinder:
    def __init__(self, models: Path = MODELS) -> None:
        self._network = Network(models / "stack-finder.onnx")

    def find(self, picture: Picture, box: Box, chip_width: float) -> Found:
        """`box` needs room for the stacks' tops. `chip_width` is in pixels there, right to about 25%."""
        left, top, step = box[0], box[1], chip_width / CHIP_WIDTH
        across, down = (max(2, ceil(side / step / _COARSEST)) * _COARSEST for side in box[2:])
        if across * down > _MOST_PIXELS:
            raise ValueError(f"a box of {box[2]:.0f} by {box[3]:.0f} is too large for chips so small")
        left, top = left - (across * step - box[2]) / 2, top - (down * step - box[3]) / 2
        answer = self._network.ask(cut(picture, np.array([[step, 0, left], [0, step, top]]), (across, down)))
        cell = CELL * step
        rows, columns = np.ogrid[: down // CELL, : across // CELL]
        whole = (0, 0, picture.shape[1], picture.shape[0])
        beyond = ~_within(whole, left + (columns + 0.5) * cell, top + (rows + 0.5) * cell)
        stacks = _stacks(answer, (left, top), step)
        return Found(stacks, (left, top), cell, chance(answer[[CHIPS, OTHER]]).sum(axis=0) > 0.5, beyond)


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
