"""Teaches the reader ranks and suits, how to square a crop up, and the detector's own mistakes."""

import logging
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from dealer_assist.game.cards import RANKS, SUITS
from drivers.camera.detector import Detector
from drivers.camera.placings import PLACINGS
from drivers.camera.poses import (
    CROP_HEIGHT,
    CROP_WIDTH,
    Floats,
    Picture,
    compose,
    crop,
    ink_of,
    pose,
    relative,
    size_of,
)
from drivers.camera.reader import CORRECTION, CORRECTION_UNIT, NO_INDEX, PLACING, RANK, SUIT
from drivers.camera.training.detector import between
from drivers.camera.training.fitting import export, fit, restore
from drivers.camera.training.networks import reader_network
from drivers.camera.training.scenes import Studio, TrainingScene

log = logging.getLogger(__name__)

_CLOSE_UPS, _SEARCHES, _STEPS = 120_000, 18_000, 20_000
# A batch is indices, then indices from a pose that must not be read, then mirrored ones, then things that are
# no index, and last some of those three kinds that have lately fooled the network.
_TRUE, _ASKEW, _MIRRORED, _FALSE, _HARD = 80, 9, 7, 20, 12


@dataclass(frozen=True, slots=True)
class _Example:
    picture: Picture
    pose: Floats
    label: tuple[int, int, int] = (NO_INDEX, 0, 0)
    is_mirrored: bool = False


def _close_ups(studio: Studio, rng: Random, count: int) -> tuple[list[_Example], list[_Example]]:
    """Indices that can be read, and those too far covered to be."""
    legible: list[_Example] = []
    covered: list[_Example] = []
    for _ in range(count):
        size = between(rng, 13, 52)
        scene = studio.around_index(round(size * 2.1), size, 0.5)
        shown = scene.indices[0]
        index = shown.index
        if shown.legible:
            if _is_washed_out(scene.picture, index.pose):
                continue
            label = (
                RANKS.index(index.card.rank),
                SUITS.index(index.card.suit),
                PLACINGS.index(index.placing),
            )
            legible.append(_Example(scene.picture, index.pose, label))
        elif max(shown.rank_seen, shown.suit_seen) > 0.1 and (shown.rank_seen < 0.6 or shown.suit_seen < 0.1):
            covered.append(_Example(scene.picture, index.pose))
    return legible, covered


def _is_washed_out(picture: Picture, at: Floats) -> bool:
    """To call these indices would teach the network to see one in any smudge."""
    return bool(crop(picture, at)[8:24, 10:22, 1].std() < 5)


def _is_near_index(scene: TrainingScene, at: Floats) -> bool:
    for shown in scene.indices:
        seen = relative(shown.index.pose, at)
        if shown.rank_seen > 0.3 and np.hypot(*seen[:, 2]) < 0.35 and 0.55 < seen[1, 1] < 1.7:
            return True
    return False


def _false_finds(studio: Studio, rng: Random, detector: Detector, count: int) -> list[_Example]:
    """What the detector takes for an index and is not, with some places picked at random."""
    finds = []
    for _ in range(count):
        scene = studio.anywhere(128, rng.choice((between(rng, 14, 100), between(rng, 5, 100))))
        poses = detector.find(scene.picture, between(rng, 0.45, 1.4), 10)
        poses.append(pose(64, 64, between(rng, 14, 70), rng.uniform(0, 7)))
        finds += [_Example(scene.picture, at) for at in poses if not _is_near_index(scene, at)]
    return finds


def _roughly(at: Floats, rng: Random) -> Floats:
    """A pose as the detector gives it, blind to tilt, or as a first look has corrected it."""
    slack = 0.5
    if rng.random() < 0.45:
        at, slack = pose(at[0, 2], at[1, 2], float(size_of(at)), np.arctan2(-at[0, 1], at[1, 1])), 1.2
    x, y, growth, turn, stretch, shear = (
        rng.gauss(0, slack * s) for s in (0.06, 0.06, 0.11, 0.15, 0.1, 0.06)
    )
    slip = pose(x, y, np.exp(growth), turn)
    slip[0, :2] += (stretch, shear)
    return compose(at, slip)


def _askew(at: Floats, rng: Random) -> Floats:
    """Upside down or sideways, where a 6 is a 9; on the rank or the suit alone; or on the rank and a pip."""
    slips = (
        pose(0, 0, 1, np.pi),
        pose(rng.uniform(-0.8, 0.8), rng.uniform(-0.6, 0.6), rng.uniform(0.6, 1.6), rng.uniform(2, 4.3)),
        pose(0, rng.uniform(-0.6, 0.6), 1, rng.uniform(1.1, 2 * np.pi - 1.1)),
        pose(0, rng.choice((-0.22, 0.3)), rng.uniform(0.35, 0.5), rng.choice((0, 0, np.pi))),
        pose(0, rng.choice((-1, 1)) * rng.uniform(0.55, 0.8), 1),
        compose(pose(0, -0.24, rng.uniform(0.8, 1.5), rng.choice((-1, 1)) * np.pi / 2), pose(0, 0.27, 1)),
    )
    return compose(at, rng.choice(slips))


def _differs_in_a_mirror(example: _Example) -> bool:
    """The others read rightly in a mirror, and to refuse them would be to refuse the real thing too."""
    rank, suit, placing = example.label
    if PLACINGS[placing].is_stacked:
        return RANKS[rank] not in "A8"
    return RANKS[rank] not in "38KT" or SUITS[suit] != "D"


def _crop(example: _Example, at: Floats) -> Picture:
    return crop(example.picture, at)[:, :: -1 if example.is_mirrored else 1]


def _loss(answer: Tensor, labels: Tensor, corrections: Tensor) -> Tensor:
    true = answer[:_TRUE]
    return (
        functional.cross_entropy(answer[:, RANK], labels[:, 0], label_smoothing=0.002)
        + 0.8 * functional.cross_entropy(true[:, SUIT], labels[:_TRUE, 1], label_smoothing=0.002)
        + 0.2 * functional.cross_entropy(true[:, PLACING], labels[:_TRUE, 2])
        + 0.5 * functional.smooth_l1_loss(true[:, CORRECTION], corrections, beta=0.3)
    )


def train_reader(
    studio: Studio, rng: Random, effort: float, deadline: float, detector: Detector, model: Path, resume: bool
) -> None:
    legible, false = _close_ups(studio, rng, round(_CLOSE_UPS * effort))
    log.info("%d legible and %d covered indices drawn", len(legible), len(false))
    false += _false_finds(studio, rng, detector, round(_SEARCHES * effort))
    log.info("%d false indices in all", len(false))
    mirrored = [
        _Example(each.picture, each.pose, is_mirrored=True) for each in legible if _differs_in_a_mirror(each)
    ]
    network, hard = reader_network(), deque(rng.choices(false, k=_HARD), 3_000)

    def next_loss() -> Tensor:
        true = rng.choices(legible, k=_TRUE)
        askew = [_Example(each.picture, _askew(each.pose, rng)) for each in rng.choices(legible, k=_ASKEW)]
        batch = true + askew + rng.choices(mirrored, k=_MIRRORED)
        batch += rng.choices(false, k=_FALSE) + rng.choices(hard, k=_HARD)
        poses = np.array([_roughly(each.pose, rng) for each in batch])
        crops = np.array([_crop(each, at) for each, at in zip(batch, poses, strict=True)])
        # Four-colour decks have blue diamonds, so colour must not settle the suit alone.
        crops[:2] = crops[:2, ..., ::-1]
        slips = relative(poses[:_TRUE], np.array([each.pose for each in true])) - np.eye(2, 3)
        answer = network(torch.tensor(ink_of(crops)).contiguous(memory_format=torch.channels_last))
        refusals = answer[_TRUE:-_HARD, RANK].softmax(dim=1)[:, NO_INDEX].tolist()
        hard.extend(each for each, sure in zip(batch[_TRUE:-_HARD], refusals, strict=True) if sure < 0.9)
        return _loss(
            answer,
            torch.tensor([each.label for each in batch]),
            torch.tensor(slips / CORRECTION_UNIT).float().flatten(1),
        )

    if resume:
        restore(network, model, next_loss)
    fit(network, next_loss, round(_STEPS * effort), deadline, fastest=0.3 if resume else 1)
    export(network, (1, 3, CROP_HEIGHT, CROP_WIDTH), {0: "crops"}, model)
