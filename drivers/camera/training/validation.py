"""Runs the whole recogniser on new scenes, in unseen typefaces, to show what each threshold costs."""

import logging
from random import Random

from drivers.camera.labels import score
from drivers.camera.poses import pose
from drivers.camera.recogniser import Recogniser
from drivers.camera.training.detector import between
from drivers.camera.training.faces import HEIGHT, MM
from drivers.camera.training.scenes import Studio

log = logging.getLogger(__name__)

_SCENES = 1_200
_THRESHOLDS = (0.5, 0.7, 0.8, 0.9, 0.95, 0.98)


def validate(studio: Studio, rng: Random, effort: float, recogniser: Recogniser) -> None:
    """A card should be read if one of its indices is whole, and may be if any of it is in sight."""
    trials = []
    for _ in range(round(_SCENES * effort)):
        size = between(rng, 18, 40)
        side, face = round(size * 8), studio.printer.face()
        middle = pose(face.sprite.shape[1] / 2, HEIGHT / 2, 17 * MM)
        scene = studio.shoot(face, middle, pose(side / 2, side / 2, size), side)
        due = {each.layer: each.index.card for each in scene.indices if each.whole}
        in_sight = {each.layer: each.index.card for each in scene.indices if each.rank_seen > 0}
        trials.append((list(due.values()), list(in_sight.values()), recogniser.read(scene.picture)))
    log.info("%d cards with a whole index", sum(len(cards) for cards, _, _ in trials))
    for threshold in _THRESHOLDS:
        right = rank_only = wrong = 0
        for cards, allowed, readings in trials:
            read = [reading.code for reading in readings if reading.confidence >= threshold]
            right += len(score(cards, read).right)
            rank_only += len(score(cards, read).rank_only)
            wrong += len(score(allowed, read).wrong)
        log.info("from %.2f: %d right, %d by rank only, %d wrong", threshold, right, rank_only, wrong)
