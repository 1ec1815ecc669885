"""Names each chip of a stack after the examples that it looks like. It needs no OpenCV."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import accumulate, combinations, pairwise
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from drivers.camera.chips import LAYER_NUMBERS

Layer = tuple[float, ...]
"""A chip's body and then its edge spots, each in CIELAB, and the body's lightness as if evenly lit."""

Name = TypeVar("Name", bound=Hashable)

_FURTHEST = 14
"""A chip that is further than this from every example is of a colour that was never shown."""
_CLEAR_LEAD = 1.3
"""The next nearest colour must be this many times as far."""
_ALIKE = 9
_SPOTS = 0.15
"""How much the spots count beside the body, since few of them may be in sight."""
_STRAYS = 0.12
"""The nearest share of a colour's examples is passed over, so that a stray among them names nothing."""


def _colours(layers: Sequence[Sequence[float]]) -> NDArray[Any]:
    """Lightness, a, b and chroma, each for the bodies and then the spots."""
    numbers = np.array(layers, np.float32).reshape(-1, LAYER_NUMBERS).T
    # A shadow moves the lightness that is measured, and the other is only an estimate, so both count.
    numbers[0] = (numbers[0] + numbers[6]) / 2
    lightness, a, b = numbers[:6].reshape(2, 3, -1).swapaxes(0, 1)
    return np.array([lightness, a, b, np.hypot(a, b)])


def _apart(these: NDArray[Any], those: NDArray[Any]) -> NDArray[Any]:
    """From each chip to each. As in CIE94, hue counts for most, since lamps change it least."""
    darker, a, b, duller = (these[..., None] - those[:, :, None]) ** 2
    chroma = (these[3, :, :, None] + those[3, :, None]) / 2
    turned = np.maximum(a + b - duller, 0)
    body, spots = darker / 1.6**2 + duller / (1 + 0.03 * chroma) ** 2 + turned / (1 + 0.012 * chroma) ** 2
    return np.asarray(np.sqrt(body + _SPOTS * spots))


class Palette(Generic[Name]):
    def __init__(self, examples: Mapping[Name, Sequence[Sequence[float]]]) -> None:
        """`examples` has the layers of every chip that was shown for each name."""
        self._names = [name for name, layers in examples.items() if len(layers)]
        self._examples = _colours([layer for name in self._names for layer in examples[name]])
        ends = accumulate((len(examples[name]) for name in self._names), initial=0)
        self._spans = [slice(*pair) for pair in pairwise(ends)]

    def name(self, layers: Sequence[Sequence[float]]) -> list[Name] | None:
        """None unless every chip is near one colour, and clearly further from the rest."""
        if not len(layers) or not self._names:
            return None
        distances = self._distances(_colours(layers))
        nearest, next_nearest = np.sort(np.vstack([distances, np.full(len(layers), np.inf)]), axis=0)[:2]
        known = (nearest < _FURTHEST) & (next_nearest > _CLEAR_LEAD * nearest + 2)
        return [self._names[each] for each in distances.argmin(axis=0)] if known.all() else None

    def look_alikes(self) -> list[tuple[Name, Name]]:
        """The pairs whose examples are too close for a chip to be safely named."""
        apart = [np.median(self._distances(self._examples[..., span]), axis=1) for span in self._spans]
        pairs = combinations(enumerate(self._names), 2)
        return [(one, other) for (a, one), (b, other) in pairs if min(apart[a][b], apart[b][a]) < _ALIKE]

    def _distances(self, chips: NDArray[Any]) -> NDArray[Any]:
        """From each name to each chip."""
        apart = _apart(chips, self._examples)
        ranked = (np.sort(apart[:, span]) for span in self._spans)
        return np.array([each[:, int(_STRAYS * each.shape[1])] for each in ranked])
