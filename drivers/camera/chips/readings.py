"""What one camera makes of a spot, and what all of them make of it together. It has no pictures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from dealer_assist.game.money import Money, total
from dealer_assist.table.api.signals import SpotReading
from drivers.camera.chips.setup import ChipSpot

Unsure = Literal[
    "no_picture", "no_felt", "moved", "moving", "hidden", "behind", "between", "count", "colour",
    "overhead", "disagree",
]  # fmt: skip

WHY_UNSURE: dict[Unsure, str] = {
    "no_picture": "no camera has a picture of it",
    "no_felt": "the bare felt has not been shown",
    "moved": "the camera does not see the felt as it was marked",
    "moving": "something is moving there",
    "hidden": "something hides part of the spot",
    "behind": "a chip could lie out of sight behind a stack",
    "between": "a stack stands between two spots",
    "count": "a stack cannot be counted",
    "colour": "a chip's colour is not known",
    "overhead": "only the overhead camera sees it",
    "disagree": "the cameras disagree",
}


@dataclass(frozen=True, slots=True)
class SeenStack:
    """In the pixels of the camera that saw it."""

    foot: tuple[float, float]
    top: tuple[float, float]
    width: float
    count: int | None
    """None unless it is sure."""
    layers: tuple[tuple[float, ...], ...]
    """Each chip's colour, bottom first, as an `Example` keeps them."""
    chips: tuple[Money, ...] | None
    """Bottom first. None unless every one is known."""


@dataclass(frozen=True, slots=True)
class Reading:
    lies: SpotReading
    why: Unsure | None = None
    """Why `lies` is no amount."""
    stacks: tuple[SeenStack, ...] = ()

    @property
    def at_least(self) -> Money:
        """What the stacks that could be read are worth."""
        return total(chip for stack in self.stacks for chip in stack.chips or ())


def cross_checked(cameras: Sequence[Mapping[ChipSpot, Reading]]) -> dict[ChipSpot, Reading]:
    """A camera that cannot see a spot yields to one that can, and a disagreement is unsure."""
    spots = sorted({spot for camera in cameras for spot in camera})
    return {spot: _agreed([camera[spot] for camera in cameras if spot in camera]) for spot in spots}


def _agreed(readings: Sequence[Reading]) -> Reading:
    # The fullest account first, so that it is the one whose reason and stacks are given.
    ranked = sorted(readings, key=_rank)
    best, seeing = ranked[0], [reading for reading in ranked if reading.lies is not None]
    if isinstance(best.lies, Money) and any(_contradicts(other, best) for other in seeing[1:]):
        return replace(best, lies="some" if all(each.lies for each in seeing) else None, why="disagree")
    return best


def _rank(reading: Reading) -> tuple[bool, bool, bool, int, int]:
    # Of two that see nothing, one that sees movement matters more: the chips may be changing.
    cause = 0 if reading.why == "moving" else 2 if reading.why in ("no_picture", "moved") else 1
    is_unsure, is_blind = not isinstance(reading.lies, Money), reading.lies is None
    return is_unsure, is_blind, reading.why == "overhead", -len(reading.stacks), cause


def _contradicts(other: Reading, sure: Reading) -> bool:
    if isinstance(other.lies, Money):
        return other.lies != sure.lies
    return not sure.lies or len(other.stacks) > len(sure.stacks) or other.at_least > sure.at_least
