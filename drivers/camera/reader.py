"""Reads corner indices. Each is looked at from several slightly different poses, which must agree."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from dealer_assist.game.cards import RANKS, SUITS
from drivers.camera.poses import Floats, Picture, compose, crop, ink_of, pose

# The parts of the network's answer. The rank's last class is "not an index".
NO_INDEX = len(RANKS)
RANK = slice(0, NO_INDEX + 1)
SUIT = slice(RANK.stop, RANK.stop + len(SUITS))
ON_RIGHT = SUIT.stop
CORRECTION = slice(ON_RIGHT + 1, ON_RIGHT + 7)
CORRECTION_UNIT = 0.1

_HOPELESS = 0.97
_VIEWS = np.array([pose(0.015, -0.01, 0.95, 0.04), pose(-0.015, 0.01, 1.07, -0.04)])


@dataclass(frozen=True, eq=False)
class Sighting:
    """One corner index. The chances of the ranks leave room for its being no index at all."""

    pose: Floats
    ranks: Floats
    suits: Floats
    on_right: float
    """The chance that it is in the card's top right corner, as only four-corner cards have."""


def _chances(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def _corrected(poses: Floats, answers: Floats) -> Floats:
    return compose(poses, np.eye(2, 3) + answers[:, CORRECTION].reshape(-1, 2, 3) * CORRECTION_UNIT)


class Reader:
    def __init__(self, model: Path) -> None:
        self._network = cv2.dnn.readNetFromONNX(np.fromfile(model, np.uint8))

    def read(self, picture: Picture, candidates: Sequence[Floats]) -> list[Sighting]:
        """The first look squares each candidate up and drops the hopeless. Later looks do the reading."""
        if not candidates:
            return []
        first = self._ask(picture, np.array(candidates))
        poses = _corrected(np.array(candidates), first)[_chances(first[:, RANK])[:, NO_INDEX] < _HOPELESS]
        if not len(poses):
            return []
        looks = []
        for view in _VIEWS:
            seen_from = compose(poses, view)
            looks.append(self._ask(picture, seen_from))
            poses = (poses + _corrected(seen_from, looks[-1])) / 2
        answers = np.array(looks)
        ranks = _chances(answers[..., RANK]).mean(axis=0)[:, :NO_INDEX]
        suits = _chances(answers[..., SUIT]).mean(axis=0)
        on_right = (1 + np.tanh(answers[..., ON_RIGHT].mean(axis=0) / 2)) / 2
        return [Sighting(*parts) for parts in zip(poses, ranks, suits, on_right, strict=True)]

    def _ask(self, picture: Picture, poses: Floats) -> Floats:
        self._network.setInput(ink_of(np.array([crop(picture, at) for at in poses])))
        return self._network.forward()
