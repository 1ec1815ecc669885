"""Whether the picture is worth reading.

A quiet table gives the very same frame for minutes, so sameness alone is no fault. A picture is frozen when
nothing in it moves while cards are being dealt.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from dealer_assist.config import OVERHEAD, camera_name
from drivers.camera.expectation import Expectation

DARK = "picture is dark: check the light and the lens."
FROZEN = "picture is frozen: cards were dealt and nothing in it moved."
DARK_SECONDS, FROZEN_SECONDS = 2, 3

_OVERHEAD = camera_name(OVERHEAD)
_DARKEST_HIGHLIGHT = 32
_LEAST_CHANGE = 14
"""In grey levels of a thumbnail, where a sensor's noise has averaged out."""

Thumbnail = NDArray[Any]


def differ(one: Thumbnail, other: Thumbnail) -> bool:
    return one.shape != other.shape or bool(np.abs(one.astype(np.int16) - other).max() >= _LEAST_CHANGE)


class PictureHealth:
    def __init__(self, name: str = _OVERHEAD) -> None:
        self._name = name
        self._last_moved: Thumbnail | None = None
        self._progress = (0, 0)
        self._dealt_since_moved: list[float] = []
        self._dark_since: float | None = None

    def expect(self, expected: Expectation, now: float) -> None:
        # Cards are keyed once they lie still, so with those only a new round must have moved something.
        progress = expected.round, 0 if expected.keyed else len(expected.cards)
        if progress > self._progress:
            self._dealt_since_moved = [*self._dealt_since_moved, now][:2]
        self._progress = progress

    def trouble(self, thumbnail: Thumbnail, taken: float) -> str | None:
        if self._last_moved is None or differ(thumbnail, self._last_moved):
            self._last_moved, self._dealt_since_moved = thumbnail, []
        if np.percentile(thumbnail, 98) >= _DARKEST_HIGHLIGHT:
            self._dark_since = None
        elif self._dark_since is None:
            self._dark_since = taken
        if self._dark_since is not None:
            return f"{self._name}'s {DARK}" if taken - self._dark_since >= DARK_SECONDS else None
        # Count from the second card dealt: the first may have landed before the table heard of it.
        if len(self._dealt_since_moved) > 1 and taken - self._dealt_since_moved[1] >= FROZEN_SECONDS:
            return f"{self._name}'s {FROZEN}"
        return None
