"""Names each chip of a stack after the examples that it looks like. It needs no OpenCV."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import combinations
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

Layer = tuple[float, ...]
"""A chip's body and then its edge spots, each in CIELAB, and the body's lightness as if evenly lit."""
LAYER_NUMBERS = 7

Name = TypeVar("Name", bound=Hashable)

_FURTHEST = 14
"""A chip that is further than this from every example is of a colour that was never shown."""
_CLEAR_LEAD = 1.3
"""The next nearest colour must be this many times as far."""
_ALIKE = 9
_SPOTS = 0.15
"""How much the spots count beside the body, since few of them may be in sight."""


def _colours(layers: NDArray[Any]) -> NDArray[Any]:
    """A shadow moves the lightness that is measured, and the other is only an estimate, so both count."""
    colours = layers[:, :6].reshape(-1, 2, 3).copy()
    colours[:, 0, 0] = (layers[:, 0] + layers[:, 6]) / 2
    return colours


def _apart(these: NDArray[Any], those: NDArray[Any]) -> NDArray[Any]:
    """From each layer to each. As in CIE94, hue counts for most, since lamps change it least."""
    first, second = _colours(these)[:, None], _colours(those)[None]
    chromas = np.hypot(first[..., 1], first[..., 2]), np.hypot(second[..., 1], second[..., 2])
    chroma, gap = (chromas[0] + chromas[1]) / 2, first - second
    duller = (chromas[0] - chromas[1]) ** 2
    turned = (gap[..., 1] ** 2 + gap[..., 2] ** 2 - duller).clip(0)
    squares = (
        (gap[..., 0] / 1.6) ** 2 + duller / (1 + 0.03 * chroma) ** 2 + turned / (1 + 0.012 * chroma) ** 2
    )
    return np.asarray(np.sqrt(squares[..., 0] + _SPOTS * squares[..., 1]))


class Palette(Generic[Name]):
    def __init__(self, examples: Mapping[Name, Sequence[Sequence[float]]]) -> None:
        """`examples` has the layers of every chip that was shown for each name."""
        self._examples = {name: np.array(layers, float) for name, layers in examples.items() if len(layers)}

    def name(self, layers: Sequence[Sequence[float]]) -> list[Name] | None:
        """None unless every chip is near one colour, and clearly further from the rest."""
        if not len(layers) or not self._examples:
            return None
        chips = np.array(layers, float)
        distances = np.array([self._distances(chips, name) for name in self._examples])
        nearest, next_nearest = np.sort(np.vstack([distances, np.full(len(chips), np.inf)]), axis=0)[:2]
        known = (nearest < _FURTHEST) & (next_nearest > _CLEAR_LEAD * nearest + 2)
        names = list(self._examples)
        return [names[each] for each in distances.argmin(axis=0)] if known.all() else None

    def look_alikes(self) -> list[tuple[Name, Name]]:
        """The pairs whose examples are too close for a chip to be safely named."""

        def near(one: Name, other: Name) -> bool:
            return bool(np.median(self._distances(self._examples[one], other)) < _ALIKE)

        return [(a, b) for a, b in combinations(self._examples, 2) if near(a, b) or near(b, a)]

    def _distances(self, chips: NDArray[Any], name: Name) -> NDArray[Any]:
        """To the nearer examples, but not the very nearest, so that one stray among them names nothing."""
        return np.asarray(np.quantile(_apart(chips, self._examples[name]), 0.12, axis=1))
