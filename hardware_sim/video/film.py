"""The simulated table as an overhead camera sees it. It loads OpenCV, so no process with a window may."""

from dataclasses import dataclass
from functools import cache
from math import atan2, cos, degrees, inf, radians, sin
from random import Random
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from dealer_assist.game.cards import Card
from hardware_sim.chips import HouseChips
from hardware_sim.video import artwork
from hardware_sim.video.cloth import MARGIN, WAGER_ABOVE, cloth
from hardware_sim.video.overhead import (
    CARD_HEIGHT,
    DISCARDS,
    HEIGHT,
    LENS,
    SHOE,
    WIDTH,
    Lying,
    OverheadScene,
    Pose,
    place_of,
)

Picture = NDArray[Any]

DEAL_SECONDS, SWEEP_SECONDS = 0.35, 0.5
_WITHDRAW_SECONDS, _REACH_SECONDS = 0.3, 1.6
_SHOULDER = WIDTH / 2 + 160, HEIGHT + 420
_GRAIN, _GRAIN_SLACK = 7, 64


@dataclass(slots=True)
class _Moving:
    lying: Lying
    start: Pose
    end: Pose
    began: float
    seconds: float

    def at(self, now: float) -> Pose:
        return _between(self.start, self.end, (now - self.began) / self.seconds)


class Film:
    """Cards slide out under the dealer's hand and are swept away, and players reach over the felt."""

    def __init__(self, seats: int, seed: int) -> None:
        self._seats, self._chance = seats, Random(f"film {seed}")
        self._scene, self._reach_at, self._reach_to = OverheadScene(), -inf, Pose(0, 0, 0)
        self._cards: list[_Moving] = []
        self._leaving: list[_Moving] = []
        noise = np.random.default_rng(seed)
        self._grain = noise.integers(0, _GRAIN, (HEIGHT + _GRAIN_SLACK, WIDTH, 3), np.uint8)
        self._light, self._glare = _lighting()
        self._nap = cv2.GaussianBlur(
            noise.normal(1, 0.07, (HEIGHT, WIDTH, 1)).astype(np.float32), (0, 0), 0.9
        )
        self._felt = self._lit_felt(self._scene.chips)

    def show(self, scene: OverheadScene, now: float) -> None:
        if scene.chips != self._scene.chips:
            self._felt = self._lit_felt(scene.chips)
        # A card that lay face down may since have been dealt. Any other change means a new round.
        pairs = zip(self._cards, scene.cards, strict=False)
        same_round = all(card.lying == lying or card.lying.lies is None for card, lying in pairs)
        kept = len(self._cards) if same_round and len(scene.cards) >= len(self._cards) else 0
        rack = Pose(*DISCARDS, 0)
        self._leaving += [
            _Moving(card.lying, card.at(now), rack, now, SWEEP_SECONDS) for card in self._cards[kept:]
        ]
        del self._cards[kept:]
        for index, lying in enumerate(scene.cards):
            if index >= kept:
                self._cards.append(_Moving(lying, Pose(*SHOE, 90), self._landing(lying), now, DEAL_SECONDS))
            elif (card := self._cards[index]).lying != lying:
                self._cards[index] = _Moving(lying, card.at(now), self._landing(lying), now, DEAL_SECONDS)
        self._scene = scene

    def frame(self, now: float) -> Picture:
        """In BGR, as OpenCV has it."""
        picture = self._felt.copy()
        self._leaving = [card for card in self._leaving if now < card.began + card.seconds]
        for seat, cents in self._scene.stakes:
            stack = _chips(self._scene.chips, cents)
            self._paint(picture, stack, place_of(self._seats, seat, 0).along(0, -WAGER_ABOVE))
        for card in self._leaving + self._cards:
            self._paint(picture, _card(card.lying.card), card.at(now), glossy=True)
        for hand in filter(None, (self._dealers_hand(now), self._players_hand(now))):
            self._paint(picture, _arm(), hand.along(0, _arm().shape[0] / 2 - 40))
        top = self._chance.randrange(_GRAIN_SLACK)
        return cv2.add(picture, self._grain[top : top + HEIGHT], picture)

    def _lit_felt(self, chips: HouseChips) -> Picture:
        onto = np.array(LENS) @ _matrix(Pose(-MARGIN, -MARGIN, 0))
        felt = cv2.warpPerspective(np.asarray(cloth(self._seats, chips))[..., ::-1], onto, (WIDTH, HEIGHT))
        lit: Picture = felt * self._light * self._nap[..., None] + self._glare / 3
        return lit.clip(0, 255).astype(np.uint8)

    def _landing(self, lying: Lying) -> Pose:
        place = place_of(self._seats, *lying.lies) if lying.lies else Pose(SHOE[0] - 220, SHOE[1] - 20, 0)
        stray = self._chance.uniform
        return Pose(place.x + stray(-9, 9), place.y + stray(-7, 7), place.turn + stray(-9, 9))

    def _dealers_hand(self, now: float) -> Pose | None:
        card = max(self._leaving + self._cards, key=lambda each: each.began, default=None)
        if card is None or (late := now - card.began - card.seconds) > _WITHDRAW_SECONDS:
            return None
        x, y, _ = _between(card.at(now), Pose(SHOE[0], HEIGHT + 80, 0), late / _WITHDRAW_SECONDS)
        return Pose(x, y, degrees(atan2(x - _SHOULDER[0], _SHOULDER[1] - y)))

    def _players_hand(self, now: float) -> Pose | None:
        if now > self._reach_at + _REACH_SECONDS:
            seat = place_of(self._seats, self._chance.randint(1, self._seats), 0)
            self._reach_at = now + self._chance.uniform(1, 6)
            self._reach_to = seat.along(self._chance.uniform(-40, 40), 30)._replace(turn=seat.turn + 180)
        if now < self._reach_at:
            return None
        return self._reach_to.along(0, 640 * (2 * (now - self._reach_at) / _REACH_SECONDS - 1) ** 2)

    def _paint(self, picture: Picture, sprite: Picture, at: Pose, *, glossy: bool = False) -> None:
        height, width = sprite.shape[:2]
        onto = np.array(LENS) @ _matrix(at) @ _matrix(Pose(-width / 2, -height / 2, 0))
        corners = onto @ [[0, width, 0, width], [0, 0, height, height], [1, 1, 1, 1]]
        reach = (corners[:2] / corners[2]).clip(0, [[WIDTH], [HEIGHT]]).astype(int)
        (left, top), (right, bottom) = reach.min(axis=1), reach.max(axis=1)
        if right > left and bottom > top:
            box = np.s_[top:bottom, left:right]
            layer = cv2.warpPerspective(
                sprite, _matrix(Pose(-left, -top, 0)) @ onto, (right - left, bottom - top)
            )
            colour, cover = cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR), layer[..., 3].astype(np.float32)
            if glossy:
                lit = colour * self._light[box]
                colour = (lit + (255 - lit) * self._glare[box] / 160).astype(np.uint8)
            picture[box] = cv2.blendLinear(colour, picture[box], cover, 255 - cover)


def _between(start: Pose, end: Pose, part: float) -> Pose:
    eased = 1 - (1 - min(max(part, 0), 1)) ** 2
    return Pose(*(a + (b - a) * eased for a, b in zip(start, end, strict=True)))


def _matrix(at: Pose) -> Picture:
    c, s = cos(radians(at.turn)), sin(radians(at.turn))
    return np.array([[c, -s, at.x], [s, c, at.y], [0, 0, 1]])


def _lighting() -> tuple[Picture, Picture]:
    """A warm lamp that falls off towards the corners, and its glare over the right-hand seats."""
    y, x = np.mgrid[:HEIGHT, :WIDTH].astype(np.float32)[..., None]
    light = (1 - ((x - 1000) / 1900) ** 2 - ((y - 520) / 1700) ** 2) * np.array([0.92, 0.97, 1], np.float32)
    return light, 52 * np.exp(-(((x - 1290) / 230) ** 2) - ((y - 350) / 140) ** 2)


def _sprite(image: Image.Image, height: int) -> Picture:
    """At its size on the cloth, as soft as a lens leaves it, and with its shadow."""
    image = image.resize((round(image.width * height / image.height), height), Image.Resampling.LANCZOS)
    sprite = np.pad(np.asarray(image)[..., [2, 1, 0, 3]], ((10, 10), (10, 10), (0, 0))).astype(np.float32)
    body = sprite[..., 3:] / 255
    shadow = 0.45 * cv2.GaussianBlur(np.roll(body, (3, 2), (0, 1)), (0, 0), 2.5)[..., None]
    cover = body + shadow * (1 - body)
    sprite = np.dstack([sprite[..., :3] * body / np.maximum(cover, 1e-3), cover * 255])
    return cv2.GaussianBlur(sprite, (0, 0), 0.45).astype(np.uint8)


@cache
def _card(card: Card | None) -> Picture:
    return _sprite(artwork.face(card) if card else artwork.back(), CARD_HEIGHT)


@cache
def _chips(house: HouseChips, cents: int) -> Picture:
    return _sprite(artwork.chips(house, cents), 84)


@cache
def _arm() -> Picture:
    return _sprite(artwork.arm(), 1100)
