"""Counts a stack's chips and measures their colours. It is looked at in several ways, which must agree."""

from dataclasses import dataclass, replace
from math import ceil
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from drivers.camera import MODELS
from drivers.camera.chips.colours import Layer
from drivers.camera.chips.counting import Placings
from drivers.camera.chips.finder import Stack, StackFinder
from drivers.camera.chips.networks import Network, chance, cut
from drivers.camera.chips.rims import rim_colours
from drivers.camera.poses import Floats, Picture

CROP_WIDTH = 64
PITCH = 7
"""The rows that a chip takes in the crop."""
ROWS_AT_ONCE = 4
"""The network answers for this many rows at a time."""

# What the network says of each row.
MIDDLE, HIDDEN, MISCOUNT = range(3)
COLOUR = slice(3, 9)
"""The body and the spots in CIELAB. Only the first is read, as the rims tell the rest better."""
COLOUR_DOUBT = 9
ANSWERS = 10

MOST_DOUBT = 0.24
"""Up to this, 1 in 65 held-out drawings was miscounted, though many are too dim or steep to count."""
_SETTLED = 0.12
_MOST_HIDDEN = 0.15
_TALLEST = 30
_MOST_ROWS = 480
_PHOTO_SIDE = 640
# Each look's width and height in proportion, and its shift in chip widths. A negative width is a mirror.
_LOOKS = (
    (1, 1, 0),
    (-1, 1.12, 0),
    (1.08, 0.9, 0.04),
    (-0.94, 0.95, -0.04),
    (0.94, 1.18, -0.03),
    (-1.08, 1.05, 0.03),
    (1, 1.08, 0.05),
    (-1, 0.86, -0.05),
)
_LOOKS_AT_TABLE = 4


@dataclass(frozen=True)
class StackReading:
    count: int | None
    """None unless it is sure, which needs the foot and the top in plain sight."""
    layers: tuple[Layer, ...] = ()
    """Each chip's colour, bottom first. While `count` is None, they are of the likeliest count."""
    places: tuple[tuple[float, float], ...] = ()
    """The front of each of those chips, in the picture."""
    stack: Stack | None = None
    doubt: float = 1
    """About the chance that the likeliest count is wrong."""
    hidden: bool = False
    """Its foot, its top or a chip between them is out of sight."""


def framing(x: Any, y: Any, width: Any, top_x: Any, top_y: Any, depth: Any, pitch: Any) -> tuple[Any, ...]:
    """A crop's pixel width, pixel height and lean, the middle of its bottom edge, and its rows.

    It takes NumPy's numbers or PyTorch's, so that training frames a stack just as reading does.
    """
    pitch = (pitch / width).clip(0.028, 0.2) * width
    height = (y - top_y).clip(0)
    lean = ((top_x - x) / (height + 0.6 * depth + 2 * pitch)).clip(-0.6, 0.6)
    bottom = y + 1.1 * depth + 2.5 * pitch
    middle = (x + top_x) / 2 - lean * (bottom - (y - height / 2 + 0.4 * depth))
    span = bottom - (y - 1.08 * height - 0.4 * depth - 2 * pitch)
    return 1.4 * width / CROP_WIDTH, pitch / PITCH, lean, middle, bottom, span * PITCH / pitch


@dataclass(frozen=True, eq=False)
class _Look:
    crop: Picture
    to_picture: Floats
    answer: Floats
    placings: Placings

    def chance_of(self, fault: int) -> float:
        """Of one that the network may see on any row."""
        return float(chance(np.logaddexp.reduce(self.answer[fault])))

    @property
    def clarity(self) -> float:
        """How boldly the network marks the chips that it marks at all."""
        heat = chance(self.answer[MIDDLE])
        return float((heat**3).sum() / (heat.sum() + 1))

    def refined(self, stack: Stack) -> Stack:
        """With a pitch nearer to that of this look's chips."""
        count = int(self.placings.chances.argmax())
        if count < 2:
            return stack
        rows = self.placings.rows(count)
        measured = float((rows[0] - rows[-1]) * self.to_picture[1, 1] / (count - 1))
        # Only part of the way, so that a miscount cannot squeeze the crop until it looks right.
        return replace(stack, pitch=stack.pitch * (measured / stack.pitch) ** 0.6)

    def colours(self, stack: Stack, rows: Floats) -> Floats:
        (across, sideways, _), (_, down, _) = self.to_picture
        pitch = (rows[0] - rows[-1] + stack.pitch / down) / len(rows)
        rims = rim_colours(
            self.crop, rows + 0.5, stack.width / 2 / abs(across), stack.depth / down, sideways / across, pitch
        )
        return np.column_stack([rims, self.answer[COLOUR.start, rows] * 100])


class StackReader:
    def __init__(self, models: Path = MODELS) -> None:
        self._network = Network(models / "stack-reader.onnx")
        self._finder = StackFinder(models)

    def read(self, picture: Picture) -> StackReading:
        """A photograph of one stack with a margin. Others may show at its edges."""
        shrink = max(1, max(picture.shape[:2]) / _PHOTO_SIDE)
        size = [max(1, round(side / shrink)) for side in picture.shape[1::-1]]
        small = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
        if (stack := self._subject(small)) is None:
            return StackReading(None)
        # The finder sees too few pixels to be sure of the pitch, in a picture that may have been stretched.
        trials = [self._look(small, stack, 1, taller, 0) for taller in (0.7, 1, 1.4)]
        stack = max(trials, key=lambda look: look.clarity).refined(stack)
        looks = [self._look(small, stack, *way) for way in _LOOKS]
        return _reading(looks, stack, shrink)

    def read_found(self, picture: Picture, stack: Stack) -> StackReading:
        """It stops looking as soon as the stack is plainly seen, or plainly hidden."""
        looks = [self._look(picture, stack, *_LOOKS[0])]
        stack = looks[0].refined(stack)
        for way in _LOOKS[1:_LOOKS_AT_TABLE]:
            _, doubt, hidden = _judged(looks)
            # One look alone must be twice as sure.
            if (hidden and len(looks) > 1) or (not hidden and doubt <= _SETTLED * min(len(looks) / 2, 1)):
                break
            looks.append(self._look(picture, stack, *way))
        return _reading(looks, stack)

    def _subject(self, picture: Picture) -> Stack | None:
        """The stack in the middle, found at each of a range of sizes and then again at its own."""
        height, width = picture.shape[:2]
        if max(height, width) > 8 * min(height, width):
            return None

        def central(chip_width: float) -> list[Stack]:
            margin = 0.3 * chip_width
            box = (-margin, -margin, width + 2 * margin, height + 2 * margin)
            return [
                stack
                for stack in self._finder.find(picture, box, chip_width).stacks
                if stack.hides(width / 2, height / 2, slack=0.1) and 0.6 < stack.width / chip_width < 1.6
            ]

        def likeliest(stacks: list[Stack]) -> Stack | None:
            def merit(stack: Stack) -> float:
                middle = np.add(stack.foot, stack.top) / 2 - (width / 2, height / 2)
                return stack.confidence - float(np.hypot(*middle)) / stack.width

            return max(stacks, key=merit, default=None)

        first = likeliest(
            [stack for share in (0.8, 0.55, 0.38, 0.26, 0.18) for stack in central(share * width)]
        )
        return first and (likeliest(central(first.width)) or first)

    def _look(self, picture: Picture, stack: Stack, wider: float, taller: float, shift: float) -> _Look:
        shape = np.array([*stack.foot, stack.width, *stack.top, stack.depth, stack.pitch])
        across, down, lean, middle, bottom, rows = framing(*shape)
        across, down = across / wider, down / taller
        rows = min(_MOST_ROWS, ceil(rows * taller / 8) * 8)
        left = middle + shift * stack.width - across * CROP_WIDTH / 2 + lean * down * rows
        to_picture = np.array([[across, -lean * down, left], [0, down, bottom - down * rows]])
        crop = cut(picture, to_picture, (CROP_WIDTH, rows))
        answer = (
            self._network.ask(crop)
            .reshape(ANSWERS, ROWS_AT_ONCE, -1)
            .transpose(0, 2, 1)
            .reshape(ANSWERS, rows)
        )
        return _Look(crop, to_picture, answer, Placings(answer[MIDDLE]))


def _judged(looks: list[_Look]) -> tuple[int, float, bool]:
    """The likeliest count, the doubt of it, and whether the stack is partly hidden."""
    chances = np.mean([look.placings.chances for look in looks], axis=0)
    hidden = np.mean([look.chance_of(HIDDEN) for look in looks]) > _MOST_HIDDEN
    # The network's own fear of a miscount knows what the rows cannot, such as a rim lost in shadow.
    clear = 1 - np.mean([look.chance_of(MISCOUNT) for look in looks])
    return int(chances.argmax()), float(1 - chances.max() * clear**0.5), bool(hidden)


def _reading(looks: list[_Look], stack: Stack, scale: float = 1) -> StackReading:
    """`scale` takes the places back to a picture that was shrunk."""
    count, doubt, hidden = _judged(looks)
    foot, top = (stack.foot[0] * scale, stack.foot[1] * scale), (stack.top[0] * scale, stack.top[1] * scale)
    scaled = Stack(foot, stack.width * scale, top, stack.depth * scale, stack.pitch * scale, stack.confidence)
    if not count:
        return StackReading(None, stack=scaled, hidden=hidden)
    # Colours are the median of the three best looks, where there are enough to choose from.
    ranked = sorted(looks, key=lambda look: -look.placings.chances[count])[
        : 3 if len(looks) > _LOOKS_AT_TABLE else 1
    ]
    agreed = [(look, look.placings.rows(count)) for look in ranked if look.placings.chances[count]]
    layers = np.median([look.colours(stack, rows) for look, rows in agreed], axis=0)
    best, rows = agreed[0]
    places = best.to_picture @ [np.full(count, CROP_WIDTH / 2), rows + 0.5, np.ones(count)] * scale
    return StackReading(
        count if not hidden and doubt <= MOST_DOUBT and count <= _TALLEST else None,
        tuple(map(tuple, layers.astype(float).round(1).tolist())),
        tuple((x, y) for x, y in places.T.tolist()),
        scaled,
        doubt,
        hidden,
    )
