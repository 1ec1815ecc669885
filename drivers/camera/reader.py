"""Reads corner indices. Each is looked at from several slightly different poses, which must agree."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from dealer_assist.game.cards import RANKS, SUITS
from drivers.camera.placings import PLACINGS, Placing
from drivers.camera.poses import Floats, Picture, compose, crop, ink_of, pose

# The parts of the network's answer. The rank's last class is "not an index".
NO_INDEX = len(RANKS)
RANK = slice(0, NO_INDEX + 1)
SUIT = slice(RANK.stop, RANK.stop + len(SUITS))
PLACING = slice(SUIT.stop, SUIT.stop + len(PLACINGS))
CORRECTION = slice(PLACING.stop, PLACING.stop + 6)
CORRECTION_UNIT = 0.1

_HOPELESS, _SETTLED = 0.95, 0.98
_LEAST_SHARPNESS = 0.13
"""The network is taught nothing much more blurred, and there it takes a 5 for a 3 and is sure."""
_CLOSER, _FURTHER = pose(0.02, -0.015, 0.94, 0.05), pose(-0.02, 0.015, 1.08, -0.06)
# The corners of the rank and the middle of the suit. An 8 cut by the picture's edge looks like a 3.
_VITALS = np.array([(-0.16, -0.46, 1), (0.16, -0.46, 1), (-0.16, 0, 1), (0.16, 0, 1), (0, 0.3, 1)])


@dataclass(frozen=True, eq=False)
class Sighting:
    """One corner index. The chances of the ranks leave room for its being no index at all."""

    pose: Floats
    ranks: Floats
    suits: Floats
    placings: Floats

    @property
    def placing(self) -> Placing:
        return PLACINGS[int(self.placings.argmax())]

    @property
    def no_index(self) -> float:
        # Rounding can take the ranks' sum past 1.
        return max(0.0, 1 - float(self.ranks.sum()))


def _chances(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def _shared(*looks: Floats) -> tuple[Floats, Floats]:
    """The chances of each rank and suit, averaged so that one look that dissents halves them."""
    answers = np.array(looks)
    return _chances(answers[..., RANK]).mean(axis=0)[:, :NO_INDEX], _chances(answers[..., SUIT]).mean(axis=0)


def _corrected(poses: Floats, answers: Floats) -> Floats:
    return compose(poses, np.eye(2, 3) + answers[:, CORRECTION].reshape(-1, 2, 3) * CORRECTION_UNIT)


def _is_inside(picture: Picture, at: Floats) -> bool:
    points = _VITALS @ at.T
    return bool(((points >= 0) & (points < picture.shape[1::-1])).all())


def _sharpness(picture: Picture, at: Floats) -> float:
    """The steepest edges in the index, as a share of its ink's depth for each pixel of its crop."""
    ink = crop(picture, at)[6:42, 6:26, 1].astype(np.float32)
    return float(np.percentile(np.hypot(*np.gradient(ink)), 95) / (np.ptp(ink) + 1))


class Reader:
    def __init__(self, model: Path) -> None:
        self._network = cv2.dnn.readNetFromONNX(np.fromfile(model, np.uint8))

    def read(self, picture: Picture, candidates: Sequence[Floats]) -> list[Sighting]:
        """The first look squares each candidate up and drops the hopeless. The second reads it.

        Unless those two are sure and agree, a third look takes the place of the first.
        """
        if not candidates:
            return []
        looks = self._ask(picture, np.array(candidates))
        hopeful = _chances(looks[:, RANK])[:, NO_INDEX] < _HOPELESS
        if not hopeful.any():
            return []
        poses, looks = _corrected(np.array(candidates), looks)[hopeful], looks[hopeful]
        closer = compose(poses, _CLOSER)
        second = self._ask(picture, closer)
        poses = _corrected(closer, second)
        ranks, suits = _shared(looks, second)
        if (doubted := ranks.max(axis=1) * suits.max(axis=1) < _SETTLED).any():
            looks[doubted] = self._ask(picture, compose(poses[doubted], _FURTHER))
            ranks, suits = _shared(looks, second)
        placings = _chances((looks + second)[:, PLACING] / 2)
        sightings = [Sighting(*parts) for parts in zip(poses, ranks, suits, placings, strict=True)]
        whole = (each for each in sightings if _is_inside(picture, each.pose))
        return [each for each in whole if _sharpness(picture, each.pose) >= _LEAST_SHARPNESS]

    def _ask(self, picture: Picture, poses: Floats) -> Floats:
        self._network.setInput(ink_of(np.array([crop(picture, at) for at in poses])))
        return self._network.forward()
