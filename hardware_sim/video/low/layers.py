"""A picture made of layers over a background, of which only what changed is drawn again."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import cv2
import numpy as np

from hardware_sim.video.layout import Picture

FRAMES_KEPT = 3
"""A frame's memory is used again after this many, since 4K takes longer to allocate than to draw."""

_NOISE, _NOISE_ROWS = 2.2, 96
_BAND = 64


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, points: Picture, margin: float = 0) -> Self:
        columns, rows = points[..., 0], points[..., 1]
        edges = columns.min() - margin, rows.min() - margin, columns.max() + margin, rows.max() + margin
        return cls(*(int(edge) for edge in edges))

    def within(self, other: "Box") -> "Box | None":
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(left, top, right, bottom) if left < right and top < bottom else None

    def of(self, picture: Picture, left: int = 0, top: int = 0) -> Picture:
        """This part of a picture that has its corner there."""
        return picture[self.top - top : self.bottom - top, self.left - left : self.right - left]


@dataclass(frozen=True, slots=True, eq=False)
class Layer:
    left: int
    top: int
    colour: Picture
    """Added to what is left of the picture behind."""
    clear: Picture
    """How much of the picture behind is left, out of 255, in each channel."""

    @classmethod
    def of(cls, left: int, top: int, picture: Picture) -> Self:
        """From BGRA whose colours are already multiplied by their cover."""
        clear = cv2.cvtColor(255 - picture[..., 3], cv2.COLOR_GRAY2BGR)
        return cls(left, top, cv2.cvtColor(picture, cv2.COLOR_BGRA2BGR), clear)

    @property
    def box(self) -> Box:
        height, width = self.colour.shape[:2]
        return Box(self.left, self.top, self.left + width, self.top + height)

    def paint(self, picture: Picture, only: Box) -> None:
        if box := self.box.within(only):
            part = box.of(picture)
            cv2.multiply(part, box.of(self.clear, self.left, self.top), part, 1 / 255)
            cv2.add(part, box.of(self.colour, self.left, self.top), part)


class Sensor:
    """Holds the picture, and gives it with fresh noise each time over `watched`, the rows of the spots."""

    def __init__(self, background: Picture, watched: range, seed: int) -> None:
        height, width = background.shape[:2]
        self.whole = Box(0, 0, width, height)
        self._background, self._clean, self._watched = background, background.copy(), watched
        self._layers: Sequence[Layer] = ()
        self._chance = np.random.default_rng(seed)
        grain = self._chance.standard_normal((2 * _NOISE_ROWS, width, 4), np.float32)
        noise = _NOISE * (2.5 + 0.8 * grain[..., 3:] + 0.6 * grain[..., :3])
        self._noise = noise.clip(0, 255).round().astype(np.uint8)
        self._frames = [(np.empty_like(background), np.ones(height, bool)) for _ in range(FRAMES_KEPT)]

    def expose(self, layers: Sequence[Layer]) -> Picture:
        """The layers go from back to front. One that is the very object of last time has not changed."""
        changed = _merged(layer.box for layer in set(layers).symmetric_difference(self._layers))
        edges = np.array([layer.box for layer in layers]).reshape(-1, 4)
        for box in filter(None, map(self.whole.within, changed)):
            box.of(self._clean)[:] = box.of(self._background)
            for _, stale in self._frames:
                stale[box.top : box.bottom] = True
            overlap = ((edges[:, :2] < box[2:]) & (edges[:, 2:] > box[:2])).all(axis=1)
            for index in np.flatnonzero(overlap).tolist():
                layers[index].paint(self._clean, box)
        self._layers = layers
        self._frames.append(self._frames.pop(0))
        frame, stale = self._frames[-1]
        stale[max(self._watched.start, 0) : self._watched.stop] = True
        for top in range(0, len(frame), _NOISE_ROWS):
            if stale[rows := slice(top, top + _NOISE_ROWS)].any():
                noise = self._noise[self._chance.integers(_NOISE_ROWS) :][: len(frame[rows])]
                cv2.add(self._clean[rows], noise, frame[rows])
        stale[:] = False
        return frame


def _merged(boxes: Iterable[Box]) -> list[Box]:
    """Boxes that cover those and do not overlap, so that nothing is drawn twice."""
    spans = sorted(
        (row, box.left, box.right)
        for box in boxes
        for row in range(box.top // _BAND, box.bottom // _BAND + 1)
    )
    merged: list[Box] = []
    for row, left, right in spans:
        if merged and merged[-1].top == row * _BAND and left <= merged[-1].right:
            merged[-1] = merged[-1]._replace(right=max(right, merged[-1].right))
        else:
            merged.append(Box(left, row * _BAND, right, (row + 1) * _BAND))
    return merged
