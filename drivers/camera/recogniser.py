"""Which cards lie face up in a picture. Importing this loads OpenCV: see the package's own note."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import dist
from pathlib import Path

import numpy as np

from dealer_assist.game.cards import RANKS, SUITS
from drivers.camera.detector import LARGEST, Detector
from drivers.camera.pairing import USUAL_STRIDE, by_card, inwards, rank_evidence, without_repeats
from drivers.camera.poses import Floats, Picture, size_of
from drivers.camera.reader import Reader, Sighting

MODELS = Path(__file__).with_name("models")

SURE_OF_RANK = 0.9
SURE_OF_SUIT = 0.9

# At this height every index from small to jumbo is of a size that the detector finds.
_SEARCHED_CARD_HEIGHT = 92
_LONGEST_SEARCHED_SIDE = 2600
_MOST_ENLARGED, _SCALE_STEP = 1.4, 1.7
# These bound the work that a busy picture can cause.
_CANDIDATES_A_SCALE, _CANDIDATES_AN_AREA = 300, 16
_FAINTEST_INDEX = 0.3
_DOUBT_A_WARNING = 10

Point = tuple[float, float]
Box = tuple[int, int, int, int]
"""Left, top, width and height, in pixels."""


@dataclass(frozen=True)
class Reading:
    """One card. Unless it is `sure`, its rank is only the best guess and must not be acted on."""

    rank: str
    suit: str | None
    """None where the suit is in doubt."""
    confidence: float
    """From 0 to 1, that this is a card and of this rank."""
    centre: Point
    """Of the whole card. It is an estimate where only one index shows."""
    indices: tuple[tuple[Point, ...], ...]
    """The four corners of each index that was read."""

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE_OF_RANK

    @property
    def code(self) -> str:
        return self.rank + (self.suit or "?")


class Recogniser:
    """Holds the two networks. One thread may use it at a time."""

    def __init__(self, models: Path = MODELS) -> None:
        self._detector = Detector(models / "detector.onnx")
        self._reader = Reader(models / "reader.onnx")

    def read(self, picture: Picture) -> list[Reading]:
        """Every card in a BGR picture, of whatever size, from left to right."""
        scale = min(_MOST_ENLARGED, _LONGEST_SEARCHED_SIDE / max(picture.shape[:2]))
        candidates = []
        while min(picture.shape[:2]) * scale >= LARGEST:
            candidates += self._detector.find(picture, scale, _CANDIDATES_A_SCALE)
            scale /= _SCALE_STEP
        return self._cards(picture, candidates, None)

    def read_areas(self, frame: Picture, areas: Iterable[Box], card_height: float) -> list[Reading]:
        """The cards with an index in any area of the frame. A card's long side is about `card_height`."""
        candidates = []
        for left, top, width, height in areas:
            part = frame[top : top + height, left : left + width]
            found = self._detector.find(part, _SEARCHED_CARD_HEIGHT / card_height, _CANDIDATES_AN_AREA)
            candidates += [at + np.array([[0, 0, left], [0, 0, top]]) for at in found]
        return self._cards(frame, candidates, card_height)

    def _cards(
        self, picture: Picture, candidates: Sequence[Floats], card_height: float | None
    ) -> list[Reading]:
        sightings = [
            each for each in self._reader.read(picture, candidates) if each.ranks.sum() > _FAINTEST_INDEX
        ]
        cards = by_card(without_repeats(sightings))
        readings = [_reading(indices, _is_out_of_scale(indices, cards), card_height) for indices in cards]
        return sorted(readings, key=lambda reading: reading.centre)


def _is_out_of_scale(indices: Sequence[Sighting], cards: Sequence[Sequence[Sighting]]) -> bool:
    """Whether a likelier card lies near, with indices far larger or smaller. A table plays with one deck."""
    first = indices[0]
    size = float(size_of(first.pose))
    for other, *partners in cards:
        other_size = float(size_of(other.pose))
        if (
            (partners or other.ranks.sum() > first.ranks.sum())
            and not 0.6 < size / other_size < 1 / 0.6
            and dist(first.pose[:, 2], other.pose[:, 2]) < 2 * USUAL_STRIDE * max(size, other_size)
        ):
            return True
    return False


def _pooled(chances: Sequence[Floats]) -> Floats:
    """A card's indices share a typeface and a light, so together they count for less than their number."""
    odds = np.prod(np.array(chances, float) + 1e-9, axis=0) ** (len(chances) ** -0.5)
    return np.asarray(odds / odds.sum())


def _reading(indices: Sequence[Sighting], out_of_scale: bool, card_height: float | None) -> Reading:
    ranks, suits = (
        _pooled([rank_evidence(each) for each in indices]),
        _pooled([each.suits for each in indices]),
    )
    has_suit = suits.max() >= SURE_OF_SUIT
    is_none = np.prod([each.no_index for each in indices])
    # Ornament that passes for an index is seldom paired, in scale and of a clear suit as well.
    warnings = (len(indices) == 1) * (2 * out_of_scale + (not has_suit))
    is_card = (1 - is_none) / (1 - is_none + is_none * _DOUBT_A_WARNING**warnings)
    outline = np.array([(-0.3, -0.55, 1), (0.3, -0.55, 1), (0.3, 0.55, 1), (-0.3, 0.55, 1)])
    return Reading(
        rank=RANKS[ranks.argmax()],
        suit=SUITS[suits.argmax()] if has_suit else None,
        confidence=float(min(ranks.max(), is_card)),
        centre=_centre(indices, card_height),
        indices=tuple(tuple((x, y) for x, y in (outline @ each.pose.T).tolist()) for each in indices),
    )


def _centre(indices: Sequence[Sighting], card_height: float | None) -> Point:
    places = np.array([each.pose[:, 2] for each in indices])
    steps = np.array([inwards(each.pose, each.on_right > 0.5) for each in indices])
    spread = steps - steps.mean(axis=0)
    if len(indices) > 1:
        stride = np.clip(-(places * spread).sum() / ((spread**2).sum() + 1e-9), 0, 2 * USUAL_STRIDE)
    elif card_height:
        # The margins above and below the indices take about a tenth of the card.
        stride = 0.9 * card_height / size_of(indices[0].pose) - 1
    else:
        stride = USUAL_STRIDE
    x, y = (places + stride * steps).mean(axis=0).tolist()
    return x, y
