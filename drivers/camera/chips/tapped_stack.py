"""Finds the stack that a technician tapped, before anything says how large a chip looks. It loads OpenCV."""

from math import hypot

from drivers.camera.chips.finder import Stack, StackFinder
from drivers.camera.poses import Picture
from drivers.camera.preview_messages import Foot, Point

_CHIPS_ACROSS = (72, 48, 32, 21, 14, 9)
"""How many chips might fit across the picture. The finder copes with what lies between these."""
_MISS = 0.3
"""How far outside a stack a tap may land, in chip widths."""
_FORESHORTENING = 2.5
"""From low down, a step up the picture is about this many times as far on the felt as a step across."""


def foot_at(finder: StackFinder, picture: Picture, tap: Point) -> Foot | None:
    def tapped(width: float) -> list[Stack]:
        box = (tap[0] - 2.5 * width, tap[1] - 2.5 * width, 5 * width, 4.5 * width)
        stacks = finder.find(picture, box, width)
        return [each for each in stacks if each.hides(*tap, _MISS) and 0.7 < each.width / width < 1.4]

    def miss(stack: Stack) -> float:
        across, down = ((stack.foot[axis] + stack.top[axis]) / 2 - tap[axis] for axis in (0, 1))
        return hypot(across, _FORESHORTENING * down) / stack.width - stack.confidence / 2

    rough = [stack for across in _CHIPS_ACROSS for stack in tapped(picture.shape[1] / across)]
    # Looked at again at its own size, which measures it best and which a chance likeness seldom survives.
    for guess in sorted(rough, key=miss)[:2]:
        if stack := min(tapped(guess.width), key=miss, default=None):
            return Foot(*stack.foot, stack.width)
    return None
