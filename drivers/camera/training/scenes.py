"""Synthetic photographs: a card, its neighbours, chips and fingers on a table, seen from some angle."""

from collections import deque
from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np

from drivers.camera.poses import Floats, Picture, compose, pose, size_of
from drivers.camera.training.clutter import chip, finger, table_top
from drivers.camera.training.faces import MM, Face, Index, Printer
from drivers.camera.training.glyphs import Glyphs
from drivers.camera.training.lens import photograph

_GRID = np.array([(x, y) for x in np.linspace(-0.42, 0.42, 5) for y in (0.15, 0.5, 0.85)])


@dataclass(frozen=True)
class Shown:
    """An index as it came out in a photograph."""

    index: Index
    layer: int
    """Which of the things on the table it is printed on."""
    rank_seen: float
    suit_seen: float

    @property
    def legible(self) -> bool:
        return self.rank_seen >= 0.7 and self.suit_seen >= 0.3

    @property
    def whole(self) -> bool:
        return self.rank_seen > 0.9 and self.suit_seen >= 0.6


@dataclass(frozen=True)
class TrainingScene:
    picture: Picture
    indices: list[Shown]


def _square(affine: Floats) -> Floats:
    return np.vstack([affine, (0, 0, 1)])


class Studio:
    def __init__(self, glyphs: Glyphs, rng: Random) -> None:
        self.printer, self._rng = Printer(glyphs, rng), rng
        self._tops = [table_top(glyphs, rng) for _ in range(600)]
        self._things = [Face(rng.choice((chip(glyphs, rng), finger(rng)))) for _ in range(80)]
        self._blanks = [self.printer.blank() for _ in range(150)]
        self._recent = deque((self.printer.face() for _ in range(40)), 40)

    def next_face(self) -> Face:
        """Drawing a face costs as much as photographing it, so each is used for about two pictures."""
        if self._rng.random() < 0.5:
            self._recent.append(self.printer.face())
        return self._recent[-1]

    def around_index(self, side: int, index_size: float, stray: float) -> TrainingScene:
        """An index of that size, up to `stray` pixels from the middle. It is the scene's first."""
        rng, face = self._rng, self.next_face()
        first = rng.randrange(len(face.indices))
        face = replace(face, indices=face.indices[first:] + face.indices[:first])
        x, y = (side / 2 + rng.uniform(-stray, stray) for _ in "xy")
        return self.shoot(face, face.indices[0].pose, pose(x, y, index_size), side)

    def anywhere(self, side: int, index_size: float) -> TrainingScene:
        """Some part of a card that may have no index at all, at the scale of an index of that size."""
        rng = self._rng
        face = rng.choice(self._blanks) if rng.random() < 0.3 else self.next_face()
        size = float(size_of(face.indices[0].pose)) if face.indices else 18 * MM
        subject = pose(rng.uniform(-40, 290), rng.uniform(-40, 390), size)
        return self.shoot(face, subject, pose(side / 2, side / 2, index_size), side)

    def shoot(self, face: Face, subject: Floats, framing: Floats, side: int) -> TrainingScene:
        """Brings `subject`, a pose on the face, to the place and size of `framing`, at any angle."""
        view = (
            _square(framing) @ self._angle(float(size_of(framing)) / side) @ np.linalg.inv(_square(subject))
        )
        canvas, owner = self._top(side), np.full((side, side), -1, np.int8)
        layers = self._arrange(face)
        for layer, (thing, place) in enumerate(layers):
            self._lay(canvas, owner, layer, thing.sprite, view @ _square(place))
        first = next(layer for layer, (thing, _) in enumerate(layers) if thing is face)
        shown = [
            _shown(index, layer, view @ _square(compose(place, index.pose)), owner)
            for layer, (thing, place) in enumerate(layers)
            for index in thing.indices
        ]
        shown.sort(key=lambda one: one.layer != first)
        return TrainingScene(photograph(canvas, float(size_of(framing)), self._rng), shown)

    def _angle(self, share: float) -> Floats:
        """A turn and a tilt that keep an index's height. `share` is that height over the picture's."""
        rng = self._rng
        squeeze = rng.choice((1, rng.uniform(0.75, 1), rng.uniform(0.42, 1)))
        turn = rng.choice((rng.uniform(0, 2 * np.pi), rng.gauss(0, 0.15) + rng.randrange(4) * np.pi / 2))
        tilt = pose(0, 0, 1, turn)[:, :2] @ np.diag((1, squeeze)) @ pose(0, 0, 1, rng.uniform(0, 7))[:, :2]
        if rng.random() < 0.3:
            # Seen from the card's foot or from its side.
            tilt = pose(0, 0, 1, turn)[:, :2] @ np.diag(rng.choice(((1, squeeze), (squeeze, 1))))
        angle = np.eye(3)
        angle[:2, :2] = tilt / np.hypot(*tilt[:, 1])
        angle[2, :2] = [rng.uniform(-1, 1) * (1.1 - squeeze) * min(0.03, share * 0.4) for _ in "xy"]
        return angle

    def _arrange(self, face: Face) -> list[tuple[Face, Floats]]:
        """What lies on the table, from the bottom up."""
        rng, layers = self._rng, [(face, pose(0, 0, 1))]
        others = [replace(other) for other in rng.sample(self._recent, 3)]
        kind = rng.random()
        if kind < 0.2:
            step = pose(MM * rng.uniform(8, 22), MM * rng.uniform(-4, 7), 1, rng.uniform(-0.05, 0.25))
            under = np.linalg.inv(_square(step))[:2]
            layers = [(others[0], under), *layers, (others[1], step), (others[2], compose(step, step))]
        elif kind < 0.55:
            for other in others[: rng.randint(1, 2)]:
                turn = rng.choice((rng.gauss(0, 0.2), rng.uniform(0, 7)))
                middle = pose(126 + rng.uniform(-320, 320), 176 + rng.uniform(-360, 360), 1, turn)
                thing = rng.choice(self._blanks) if rng.random() < 0.15 else other
                layers.insert(rng.choice((0, 0, len(layers))), (thing, compose(middle, pose(-126, -176, 1))))
        for _ in range(rng.choice((0, 0, 0, 1, 2))):
            place = pose(rng.uniform(-200, 450), rng.uniform(-200, 550), 1, rng.uniform(0, 7))
            layers.insert(rng.choice((0, len(layers))), (rng.choice(self._things), place))
        return layers

    def _top(self, side: int) -> Picture:
        rng = self._rng
        part = compose(pose(160, 160, rng.uniform(0.5, 1.3), rng.uniform(0, 7)), pose(0, 0, 1))
        part[:, 2] += (rng.uniform(-100, 100), rng.uniform(-100, 100))
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(rng.choice(self._tops), part, (side, side), None, flags, cv2.BORDER_REFLECT)

    def _lay(self, canvas: Picture, owner: Picture, layer: int, sprite: Picture, view: Floats) -> None:
        rng, side = self._rng, len(canvas)
        height, width = sprite.shape[:2]
        corners = cv2.perspectiveTransform(
            np.array([[(0, 0), (width, 0), (width, height), (0, height)]], float), view
        )[0]
        if (corners.max(axis=0) < 0).any() or (corners.min(axis=0) > side).any():
            return
        scale = np.sqrt(cv2.contourArea(corners.astype(np.float32)) / (width * height))
        while scale < 0.62:
            half = (sprite.shape[1] // 2, sprite.shape[0] // 2)
            sprite = cv2.resize(sprite, half, interpolation=cv2.INTER_LINEAR)
            view, scale = view @ _square(pose(0.5, 0.5, 2)), scale * 2
        warped = cv2.warpPerspective(sprite, view, (side, side))
        cover = cv2.extractChannel(warped, 3) * np.float32(1 / 255)
        soft = rng.choice((3, 3, 5, 7))
        fall = (rng.randrange(soft), rng.randrange(soft))
        shadow = cv2.blur(cover, (soft, soft), anchor=fall) * np.float32(rng.uniform(0, 0.6))
        shaded = cv2.blendLinear(np.zeros_like(canvas), canvas, shadow, 1 - shadow)
        canvas[:] = cv2.blendLinear(cv2.cvtColor(warped, cv2.COLOR_BGRA2BGR), shaded, cover, 1 - cover)
        owner[cover > 0.5] = layer


def _shown(index: Index, layer: int, view: Floats, owner: Picture) -> Shown:
    """`view` takes the index's own plane to pixels, with perspective."""
    view = view / view[2, 2]
    at = view[:2].copy()
    at[:, :2] -= np.outer(view[:2, 2], view[2, :2])
    placed = replace(index, pose=at)
    if not (0 <= at[0, 2] < len(owner) and 0 <= at[1, 2] < len(owner)):
        return Shown(placed, layer, 0, 0)
    rank = _GRID * (index.width, index.rank_share) - (0, 0.5)
    suit = _GRID * (0.3, index.rank_share - 0.92) + (0, 0.5)
    points = (np.vstack([rank, suit]) @ at[:, :2].T + at[:, 2]).round().astype(int)
    inside = points.clip(0, len(owner) - 1)
    seen = (owner[inside[:, 1], inside[:, 0]] == layer) & (inside == points).all(axis=1)
    return Shown(placed, layer, *seen.reshape(2, -1).mean(axis=1))
