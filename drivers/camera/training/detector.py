"""Teaches the detector where indices are, which way up and how large."""

import logging
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from drivers.camera.detector import CELL, LARGEST, SMALLEST, USUAL_SIZE, relief_of
from drivers.camera.poses import Floats, size_of
from drivers.camera.training.fitting import export, fit
from drivers.camera.training.networks import detector_network
from drivers.camera.training.scenes import Studio, TrainingScene

log = logging.getLogger(__name__)

_SIDE = 96
_SCENES, _STEPS, _BATCH = 24_000, 4_000, 32
_ROWS, _COLUMNS = np.mgrid[: _SIDE // CELL, : _SIDE // CELL]


def between(rng: Random, low: float, high: float) -> float:
    """Sizes are drawn evenly by ratio."""
    return float(low * (high / low) ** rng.random())


def _scene(studio: Studio, rng: Random) -> TrainingScene:
    if rng.random() < 0.78:
        return studio.around_index(_SIDE, between(rng, SMALLEST, LARGEST), _SIDE * 0.33)
    return studio.anywhere(_SIDE, between(rng, SMALLEST / 2, LARGEST * 3))


def _target(scene: TrainingScene) -> Floats:
    """The network's six planes as they should be, and a seventh that is 0 where either answer will do."""
    target = np.zeros((7, *_ROWS.shape), np.float32)
    target[6] = 1
    for shown in scene.indices:
        if shown.rank_seen < 0.4:
            continue
        at, size = shown.index.pose, float(size_of(shown.index.pose))
        right, down = at[0, 2] / CELL - _COLUMNS, at[1, 2] / CELL - _ROWS
        distance = (right**2 + down**2) / (2 * max(0.5, 0.2 * size / CELL) ** 2)
        heat = np.exp(distance.min() - distance)
        if shown.legible and SMALLEST * 0.9 < size < LARGEST * 1.1:
            nearest = heat > np.maximum(target[0], 0.02)
            planes = (heat, right, down, at[1, 1] / size, -at[0, 1] / size, np.log(size / USUAL_SIZE))
            target[:6, nearest] = np.array(np.broadcast_arrays(*planes))[:, nearest]
        elif size < LARGEST * 1.6:
            target[6, heat > 0.1] = 0
    return target


def _loss(answer: Tensor, target: Tensor) -> Tensor:
    heat, wanted = answer[:, 0], target[:, 0]
    misplaced = functional.binary_cross_entropy_with_logits(heat, wanted, reduction="none")
    focus = (heat.sigmoid() - wanted).abs() * torch.maximum(target[:, 6], wanted) * (1 + wanted)
    error = functional.smooth_l1_loss(answer[:, 1:], target[:, 1:6], reduction="none", beta=0.1)
    weights = torch.tensor([0.5, 0.5, 1, 1, 1.5]).view(5, 1, 1) * (wanted * (wanted > 0.25))[:, None]
    return ((misplaced * focus).sum() + 0.7 * (error * weights).sum()) / len(answer)


def train_detector(studio: Studio, rng: Random, effort: float, deadline: float, model: Path) -> None:
    count = round(_SCENES * effort)
    reliefs, targets = torch.empty(count, 1, _SIDE, _SIDE), torch.empty(count, 7, *_ROWS.shape)
    for n in range(count):
        scene = _scene(studio, rng)
        reliefs[n, 0], targets[n] = torch.tensor(relief_of(scene.picture)), torch.tensor(_target(scene))
    log.info("%d scenes drawn", count)
    network = detector_network()

    def next_loss() -> Tensor:
        batch = torch.randint(count, (_BATCH,))
        return _loss(network(reliefs[batch].contiguous(memory_format=torch.channels_last)), targets[batch])

    fit(network, next_loss, round(_STEPS * effort), deadline)
    export(network, (1, 1, _SIDE, _SIDE), {2: "height", 3: "width"}, model)
