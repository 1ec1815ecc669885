"""Which cards lie face up in a picture. Importing this loads OpenCV: see the package's own note.

The two or four corner indices of each card are gathered, so that a card counts once and its twin again.
Value cannot tell, since a shoe of several decks deals identical cards. Geometry can: each index points
inwards along its card's diagonal, and the indices of one card reach its centre at the same stride.
"""

from collections.abc import Iterable, Sequence
from itertools import product
from math import dist, hypot, inf, log, prod
from pathlib import Path

import cv2
import numpy as np

from dealer_assist.game.cards import RANKS, SUITS
from drivers.camera import MODELS
from drivers.camera.detector import LARGEST, Detector
from drivers.camera.mirror import better_way
from drivers.camera.placings import PLACINGS
from drivers.camera.poses import Floats, Picture, size_of
from drivers.camera.reader import Reader, Sighting
from drivers.camera.readings import SURE_OF_SUIT, Point, Reading

# How far a card's upper indices stand from its lower ones, in heights of an index: jumbo, then small.
_SHORTEST_STRIDE, _LONGEST_STRIDE = 0.8, 7.5
_SAME_INDEX = 0.42

# A misfit adds up how far the diagonals miss, and how unlikely it is that the two sit in the corners
# supposed and show one value. Exact geometry just outweighs two sure values that differ: one of them is
# then taken for a misread, and the card for unsure.
_WORST_MISFIT = 1.5
_PER_MISS, _PER_CORNER_DOUBT, _PER_VALUE_DOUBT = 3.0, 0.2, 0.15


def without_repeats(sightings: Sequence[Sighting]) -> list[Sighting]:
    """One sighting for each index, where several scales or areas have found it, or a pip beside its rank."""
    surest = sorted(sightings, key=lambda each: -each.ranks.max())
    kept: list[int] = []
    for n, distances in enumerate(_distances(surest)):
        if (distances[kept] > _SAME_INDEX).all():
            kept.append(n)
    return [surest[n] for n in kept]


def by_card(sightings: Sequence[Sighting]) -> list[list[Sighting]]:
    """Joins the best-fitting first, and only where every index of one group fits every one of the other."""
    near = np.argwhere(np.triu(_distances(sightings) < 1.5 * _LONGEST_STRIDE, 1))
    misfits = {(sightings[a], sightings[b]): _misfit(sightings[a], sightings[b]) for a, b in near}
    fitting = sorted((pair for pair in misfits if misfits[pair] <= _WORST_MISFIT), key=misfits.__getitem__)
    fits = set(map(frozenset, fitting))
    cards = {sighting: [sighting] for sighting in sightings}
    for pair in fitting:
        one, other = (cards[sighting] for sighting in pair)
        if one is other or len(one + other) > 4:
            continue
        if all(frozenset(across) in fits for across in product(one, other)):
            cards |= dict.fromkeys(one + other, one + other)
    return list({id(card): card for card in cards.values()}.values())


def _distances(sightings: Sequence[Sighting]) -> Floats:
    """From each one's rank to each other's, in lengths of the larger index."""
    poses = np.array([sighting.pose for sighting in sightings]).reshape(-1, 2, 3)
    ranks = poses @ (0, -0.25, 1)
    apart = np.linalg.norm(ranks[:, None] - ranks[None], axis=2)
    return np.asarray(apart / np.maximum.outer(size_of(poses), size_of(poses)))


def _misfit(one: Sighting, other: Sighting) -> float:
    alike = (rank_evidence(one) @ rank_evidence(other)) * (one.suits @ other.suits)
    value_doubt = -_PER_VALUE_DOUBT * log(alike + 1e-9)
    if value_doubt > _WORST_MISFIT:
        return inf
    size, other_size = float(size_of(one.pose)), float(size_of(other.pose))
    alignment = one.pose[:, 1] @ other.pose[:, 1] / (size * other_size)
    if abs(alignment) < 0.8 or not 0.55 < size / other_size < 1 / 0.55:
        return inf
    apart, best = other.pose[:, 2] - one.pose[:, 2], inf
    for (n, placing), (m, other_placing) in product(enumerate(PLACINGS), repeat=2):
        if not placing.shares_a_card(other_placing, same_end=alignment > 0):
            continue
        closing = placing.inwards(one.pose) - other_placing.inwards(other.pose)
        stride = apart @ closing / (closing @ closing)
        if _SHORTEST_STRIDE < stride < placing.longest_stride:
            miss = hypot(*(apart - stride * closing)) / (stride * (size + other_size) / 2)
            corners = one.placings[n] * other.placings[m]
            best = min(best, _PER_MISS * miss - _PER_CORNER_DOUBT * log(corners + 1e-9))
    return best + value_doubt


def rank_evidence(sighting: Sighting) -> Floats:
    """Each rank's chance, with the chance that this is no index at all shared evenly among them."""
    return np.asarray(sighting.ranks + sighting.no_index / len(sighting.ranks))


# At the first height the detector finds every index from small to jumbo, and at the second those as wide as
# their card.
_SEARCHED_CARD_HEIGHTS = 92, 44
_LONGEST_SEARCHED_SIDE = 2600
_MOST_ENLARGED, _SCALE_STEP = 1.4, 1.7
# These bound the work that a busy picture can cause.
_CANDIDATES_A_SCALE, _CANDIDATES_AN_AREA = 300, 16
_FAINTEST_INDEX = 0.3
_DOUBT_OUT_OF_SCALE = 100

Box = tuple[int, int, int, int]
"""Left, top, width and height, in pixels."""


class Recogniser:
    """Holds the two networks. One thread may use it at a time."""

    def __init__(self, models: Path = MODELS) -> None:
        self._detector = Detector(models / "detector.onnx")
        self._reader = Reader(models / "reader.onnx")

    def read(self, picture: Picture) -> list[Reading]:
        """Every card in a BGR picture, of whatever size, from left to right. It may be mirrored."""
        turned = [each.mirrored(picture.shape[1]) for each in self._read_whole(cv2.flip(picture, 1))]
        return better_way(self._read_whole(picture), turned[::-1])

    def _read_whole(self, picture: Picture) -> list[Reading]:
        scale = min(_MOST_ENLARGED, _LONGEST_SEARCHED_SIDE / max(picture.shape[:2]))
        candidates = []
        while min(picture.shape[:2]) * scale >= LARGEST:
            candidates += self._detector.find(picture, scale, _CANDIDATES_A_SCALE)
            scale /= _SCALE_STEP
        return self._cards(picture, candidates, None)

    def read_areas(
        self, frame: Picture, areas: Iterable[Box], card_height: float, *, mirrored: bool = False
    ) -> list[Reading]:
        """The cards with an index in any area of the frame. A card's long side is about `card_height`."""
        if mirrored:
            side = frame.shape[1]
            turned = [(side - left - width, top, width, height) for left, top, width, height in areas]
            return [each.mirrored(side) for each in self.read_areas(cv2.flip(frame, 1), turned, card_height)]
        candidates = []
        for (left, top, width, height), searched in product(areas, _SEARCHED_CARD_HEIGHTS):
            part = frame[top : top + height, left : left + width]
            found = self._detector.find(part, searched / card_height, _CANDIDATES_AN_AREA)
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
            and dist(first.pose[:, 2], other.pose[:, 2]) < _LONGEST_STRIDE * max(size, other_size)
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
    outline = np.array([(-0.3, -0.55, 1), (0.3, -0.55, 1), (0.3, 0.55, 1), (-0.3, 0.55, 1)])
    return Reading(
        rank=RANKS[ranks.argmax()],
        suit=SUITS[suits.argmax()] if has_suit else None,
        confidence=float(min(ranks.max(), _chance_of_a_card(indices, has_suit, out_of_scale))),
        centre=_centre(indices, card_height),
        indices=tuple(tuple((x, y) for x, y in (outline @ each.pose.T).tolist()) for each in indices),
    )


def _chance_of_a_card(indices: Sequence[Sighting], has_suit: bool, out_of_scale: bool) -> float:
    doubts = sorted(each.no_index for each in indices)
    if not has_suit:
        # Writing and the grain of wood pass for a rank, though not for a suit. So two must each be clear.
        return 1 - doubts[1] if len(doubts) > 1 else 0
    # A court card's ornament can pass for both, but it is seldom paired or in scale.
    is_none, weight = prod(doubts), _DOUBT_OUT_OF_SCALE if len(doubts) == 1 and out_of_scale else 1
    return (1 - is_none) / (1 - is_none + is_none * weight)


def _centre(indices: Sequence[Sighting], card_height: float | None) -> Point:
    places = np.array([each.pose[:, 2] for each in indices])
    steps = np.array([each.placing.inwards(each.pose) for each in indices])
    spread = steps - steps.mean(axis=0)
    first = indices[0]
    if len(indices) > 1:
        stride = np.clip(-(places * spread).sum() / ((spread**2).sum() + 1e-9), 0, _LONGEST_STRIDE)
    elif card_height:
        stride = first.placing.stride_on(card_height / float(size_of(first.pose)))
    else:
        stride = first.placing.usual_stride
    x, y = (places + stride * steps).mean(axis=0).tolist()
    return x, y
