"""Counts a stack's chips and measures their colours. It is looked at in several ways, which must agree."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from statistics import fmean

import cv2
import numpy as np

from drivers.camera import MODELS
from drivers.camera.chips.colours import Layer
from drivers.camera.chips.finder import Point, Stack, StackFinder
from drivers.camera.chips.framing import CROP_WIDTH, PITCH
from drivers.camera.chips.looks import Look, Variation
from drivers.camera.chips.networks import Network
from drivers.camera.poses import Picture

MOST_DOUBT = 0.2
"""With this, 1 in 40 held-out drawings was sure and wrong, often for a chip that is hidden by an overhang."""
_MOST_DOUBT_AT_TABLE = 0.15
"""Above this, a green chip at the foot is sometimes taken for felt."""
_SETTLED = 0.12
_MOST_HIDDEN = 0.1
_OFF_THE_FOOT = 1.5
"""How far above or below the finder's foot the lowest chip may be, in chips."""
_TALLEST = 30
_PHOTO_SIDE = 640
_VARIATIONS = (
    Variation(),
    Variation(mirrored=True),
    Variation(wider=1.04, taller=0.95, shift=0.02),
    Variation(mirrored=True, wider=0.96, taller=1.1, shift=-0.02),
    Variation(wider=0.97, taller=1.05, shift=-0.015),
    Variation(mirrored=True, wider=1.03, shift=0.015),
)
_PITCHES_TRIED = 0.7, 1, 1.35
"""Times the finder's. It sees too few pixels to be sure of the pitch, and a photograph may be stretched."""
_ROUGH_LOOKS = 2
"""The first looks at a photograph, which only frame the rest."""
_LOOKS_AT_TABLE = 4


@dataclass(frozen=True)
class StackReading:
    count: int | None
    """None unless it is sure, which needs the foot and the top in plain sight."""
    layers: tuple[Layer, ...] = ()
    """Each chip's colour, bottom first. While `count` is None, they are of the likeliest count."""
    places: tuple[tuple[float, float], ...] = ()
    """The front of each of those chips, in the picture."""
    found: bool = False
    """Whether there is a stack at all."""
    doubt: float = 1
    """About the chance that the likeliest count is wrong."""
    hidden: bool = False
    """Its foot, its top or a chip between them is out of sight."""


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
        # Blurred first, because the crop skips pixels of a close-up.
        steps = stack.width / CROP_WIDTH, stack.pitch / PITCH
        small = cv2.blur(small, [2 * round(step / 4) + 1 for step in steps])
        starts = (replace(stack, pitch=stack.pitch * share) for share in _PITCHES_TRIED)
        looks = [look for start in starts for look in islice(self._looks(small, start), _ROUGH_LOOKS, None)]
        return _reading(looks, coloured_by=3, scale=shrink)

    def read_found(self, picture: Picture, stack: Stack) -> StackReading:
        """It stops looking as soon as the stack is plainly seen, or plainly hidden."""
        looks: list[Look] = []
        for look in islice(self._looks(picture, stack), _LOOKS_AT_TABLE):
            looks.append(look)
            if _is_settled(looks):
                break
        read = _reading(looks, coloured_by=1)
        is_sure = read.count and read.doubt <= _MOST_DOUBT_AT_TABLE and _is_at_the_foot(read.places[0], stack)
        return read if is_sure else replace(read, count=None)

    def _looks(self, picture: Picture, stack: Stack) -> Iterator[Look]:
        """Each is framed by what the one before it measured."""
        for variation in _VARIATIONS:
            yield (look := Look(self._network, picture, stack, variation))
            stack = look.measured()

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
                for stack in self._finder.find(picture, box, chip_width)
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


def _judged(looks: list[Look]) -> tuple[int, float, bool]:
    """The likeliest count, the doubt of it, and whether the stack is partly hidden."""
    chances = sum(look.chances for look in looks) / len(looks)
    hidden = fmean(look.hidden for look in looks) > _MOST_HIDDEN
    return int(np.argmax(chances)), float(1 - np.max(chances)), hidden


def _is_settled(looks: list[Look]) -> bool:
    """Whether more looks are needless. One look alone is allowed half the doubt that several are."""
    _, doubt, hidden = _judged(looks)
    return len(looks) > 1 if hidden else doubt <= _SETTLED * min(len(looks) / 2, 1)


def _is_at_the_foot(lowest_chip: Point, stack: Stack) -> bool:
    """A lowest chip that is far from the foot that the finder saw belongs to another stack."""
    (x, y), front = stack.foot, stack.depth - stack.pitch / 2
    aside, below = abs(lowest_chip[0] - x), abs(lowest_chip[1] - y - front)
    return aside <= stack.width / 2 and below <= _OFF_THE_FOOT * stack.pitch


def _reading(looks: list[Look], coloured_by: int, scale: float = 1) -> StackReading:
    """Colours are the median of the `coloured_by` surest looks. `scale` undoes a picture's shrinking."""
    count, doubt, hidden = _judged(looks)
    if not count:
        return StackReading(None, found=True, hidden=hidden)
    ranked = sorted((look for look in looks if look.chances[count]), key=lambda look: -look.chances[count])
    layers = np.median([look.colours(count) for look in ranked[:coloured_by]], axis=0)
    best = ranked[0]
    hidden = hidden or best.runs_off_the_picture(count) or best.has_a_gap(count)
    return StackReading(
        count if not hidden and doubt <= MOST_DOUBT and count <= _TALLEST else None,
        tuple(map(tuple, layers.astype(float).round(1).tolist())),
        tuple((x, y) for x, y in (best.places(count) * scale).tolist()),
        True,
        doubt,
        hidden,
    )
