"""Trains either network, drawing fresh pictures as it goes."""

import logging
from collections import Counter
from itertools import count
from pathlib import Path
from random import Random

from torch import Tensor

from drivers.camera.chips.framing import CROP_WIDTH
from drivers.camera.training.fitting import export, fit, restore
from drivers.camera.training.stacks import finder, reader
from drivers.camera.training.stacks.draws import DEVICE
from drivers.camera.training.stacks.networks import finder_network, reader_network
from drivers.camera.training.stacks.pictures import Pool

log = logging.getLogger(__name__)

# The pictures drawn at once, the number of such batches that are kept, and the pictures in a step.
_DRAWN, _KEPT, _LEARNT = (256, 200, 384) if DEVICE == "cuda" else (8, 1600, 24)
_STEPS_A_DRAWING = 4
_STAGES = {
    "stack-finder": (finder.STYLE, finder_network, finder.loss, 20_000, {2: "height", 3: "width"}),
    "stack-reader": (reader.STYLE, reader_network, reader.loss, 30_000, {2: "height"}),
}


def train(stage: str, rng: Random, effort: float, deadline: float, models: Path, resume: bool) -> None:
    style, build, loss, steps, free = _STAGES[stage]
    model, network = models / f"{stage}.onnx", build().to(DEVICE)
    # A small pool would be learnt by heart.
    pool = Pool(style, rng, _DRAWN, _KEPT, at_first=max(1, round(_KEPT * min(1, effort) / 8)))
    if resume:
        restore(network, model, lambda: loss(network, pool, _LEARNT))
    log.info("%d pictures drawn on the %s", pool.drawn, DEVICE)
    taken, sums = count(1), Counter[str]()

    def next_loss() -> Tensor:
        if (step := next(taken)) % _STEPS_A_DRAWING == 0:
            pool.refresh()
        parts = loss(network, pool, _LEARNT)
        sums.update({name: part.detach() for name, part in parts.items()})
        if step % 200 == 0:
            log.info(", ".join(f"{name} {total / 200:.4f}" for name, total in sums.items()))
            sums.clear()
        return sum(parts.values())

    fit(network, next_loss, round(steps * effort), deadline, fastest=0.2 if resume else 0.5)
    log.info("%d pictures drawn in all", pool.drawn)
    export(network.cpu(), (1, 3, 96, CROP_WIDTH), free, model)
