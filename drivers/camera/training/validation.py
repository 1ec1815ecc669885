"""Runs the whole recogniser on new scenes, in unseen typefaces, to show what each threshold costs."""

import logging
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import cv2

from dealer_assist.game.cards import Card
from drivers.camera.labels import score
from drivers.camera.poses import pose
from drivers.camera.readings import SURE_OF_RANK, Reading
from drivers.camera.recogniser import Recogniser
from drivers.camera.training.detector import between
from drivers.camera.training.faces import HEIGHT, LAYOUTS, MM
from drivers.camera.training.scenes import Studio

log = logging.getLogger(__name__)

_SCENES = 300
_THRESHOLDS = (0.7, 0.8, 0.9, 0.95, 0.97, 0.98, 0.99)


class _Trial(NamedTuple):
    due: list[Card]
    in_sight: list[Card]
    readings: list[Reading]


def validate(studio: Studio, rng: Random, effort: float, recogniser: Recogniser) -> None:
    """A card should be read if one of its indices is whole, and may be if any of it is in sight."""
    trials = {
        layout: [_trial(studio, rng, recogniser, layout) for _ in range(round(_SCENES * effort))]
        for layout in LAYOUTS
    }
    for layout, some in trials.items():
        _report(layout, some, SURE_OF_RANK)
    for threshold in _THRESHOLDS:
        _report("all", [each for some in trials.values() for each in some], threshold)


def _trial(studio: Studio, rng: Random, recogniser: Recogniser, layout: str) -> _Trial:
    """One picture in four is mirrored."""
    size = between(rng, 18, 40)
    side, face = round(size * 8), studio.printer.face(layout)
    middle = pose(face.sprite.shape[1] / 2, HEIGHT / 2, 17 * MM)
    scene = studio.shoot(face, middle, pose(side / 2, side / 2, size), side)
    due = {each.layer: each.index.card for each in scene.indices if each.whole}
    in_sight = {each.layer: each.index.card for each in scene.indices if each.rank_seen > 0}
    picture = cv2.flip(scene.picture, 1) if rng.random() < 0.25 else scene.picture
    return _Trial(list(due.values()), list(in_sight.values()), recogniser.read(picture))


def _report(name: str, trials: Sequence[_Trial], threshold: float) -> None:
    right = rank_only = wrong = 0
    for due, in_sight, readings in trials:
        read = [reading.code for reading in readings if reading.confidence >= threshold]
        right += len(score(due, read).right)
        rank_only += len(score(due, read).rank_only)
        wrong += len(score(in_sight, read).wrong)
    cards = sum(len(each.due) for each in trials)
    log.info(
        "%s, from %.2f: of %d, %d right, %d by rank only, %d wrong",
        name,
        threshold,
        cards,
        right,
        rank_only,
        wrong,
    )
