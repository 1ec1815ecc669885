"""The simulated table as an overhead camera sees it. It loads OpenCV, so no process with a window may."""

from functools import cache, lru_cache
from random import Random

import cv2
import numpy as np
from PIL import Image

from dealer_assist.game.cards import Card
from hardware_sim.chips import HouseChips
from hardware_sim.stacks import ChipStack
from hardware_sim.video import artwork
from hardware_sim.video.chip_designs import FROM_ABOVE, from_above
from hardware_sim.video.cloth import MARGIN, cloth
from hardware_sim.video.layout import CARD_HEIGHT, HEIGHT, MILLIMETRES, WIDTH, Picture, Pose, foot_of, placing
from hardware_sim.video.motion import Motion
from hardware_sim.video.overhead import LENS
from hardware_sim.video.scene import Scene

_GRAIN, _GRAIN_SLACK = 7, 64
_CAMERA = WIDTH / 2, 700, 2200
"""Where it hangs over the cloth, and how high, in the cloth's pixels."""


class Film:
    def __init__(self, seats: int, seed: int) -> None:
        self._seats, self._motion, self._chance = seats, Motion(seats, seed), Random(f"grain {seed}")
        noise = np.random.default_rng(seed)
        self._grain = noise.integers(0, _GRAIN, (HEIGHT + _GRAIN_SLACK, WIDTH, 3), np.uint8)
        self._light, self._glare = _lighting()
        self._nap = cv2.GaussianBlur(
            noise.normal(1, 0.07, (HEIGHT, WIDTH, 1)).astype(np.float32), (0, 0), 0.9
        )
        self._felt = self._lit_felt(self._motion.scene.chips)

    def show(self, scene: Scene, now: float) -> None:
        if scene.chips != self._motion.scene.chips:
            self._felt = self._lit_felt(scene.chips)
        self._motion.show(scene, now)

    def frame(self, now: float) -> Picture:
        """In BGR, as OpenCV has it."""
        picture, moment = self._felt.copy(), self._motion.at(now)
        for lying, at in moment.cards:
            self._paint(picture, _card(lying.card), at, glossy=True)
        for stack, at, _ in sorted(moment.stacks, key=lambda each: each.height):
            self._paint(picture, _stack(self._seats, self._motion.scene.chips, stack), at._replace(turn=0))
        for hand in moment.hands:
            self._paint(picture, _arm(), hand.at.along(0, _arm().shape[0] / 2 - 40))
        top = self._chance.randrange(_GRAIN_SLACK)
        return cv2.add(picture, self._grain[top : top + HEIGHT], picture)

    def _lit_felt(self, chips: HouseChips) -> Picture:
        onto = np.array(LENS) @ placing(Pose(-MARGIN, -MARGIN, 0))
        felt = cv2.warpPerspective(np.asarray(cloth(self._seats, chips))[..., ::-1], onto, (WIDTH, HEIGHT))
        lit: Picture = felt * self._light * self._nap[..., None] + self._glare / 3
        return lit.clip(0, 255).astype(np.uint8)

    def _paint(self, picture: Picture, sprite: Picture, at: Pose, *, glossy: bool = False) -> None:
        height, width = sprite.shape[:2]
        onto = np.array(LENS) @ placing(at) @ placing(Pose(-width / 2, -height / 2, 0))
        corners = onto @ [[0, width, 0, width], [0, 0, height, height], [1, 1, 1, 1]]
        reach = (corners[:2] / corners[2]).clip(0, [[WIDTH], [HEIGHT]]).astype(int)
        (left, top), (right, bottom) = reach.min(axis=1), reach.max(axis=1)
        if right > left and bottom > top:
            box = np.s_[top:bottom, left:right]
            layer = cv2.warpPerspective(
                sprite, placing(Pose(-left, -top, 0)) @ onto, (right - left, bottom - top)
            )
            colour, cover = cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR), layer[..., 3].astype(np.float32)
            if glossy:
                lit = colour * self._light[box]
                colour = (lit + (255 - lit) * self._glare[box] / 160).astype(np.uint8)
            picture[box] = cv2.blendLinear(colour, picture[box], cover, 255 - cover)


def _lighting() -> tuple[Picture, Picture]:
    """A warm lamp that falls off towards the corners, and its glare over the right-hand seats."""
    y, x = (axis.astype(np.float32)[..., None] for axis in np.ogrid[:HEIGHT, :WIDTH])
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


@lru_cache(maxsize=128)
def _stack(seats: int, house: HouseChips, stack: ChipStack) -> Picture:
    x, y, _ = foot_of(seats, stack)
    slant = (x - _CAMERA[0]) / _CAMERA[2], (y - _CAMERA[1]) / _CAMERA[2]
    drawn = from_above(house, stack, slant)
    return _sprite(drawn, round(drawn.height / FROM_ABOVE / MILLIMETRES))


@cache
def _arm() -> Picture:
    return _sprite(artwork.arm(), 1100)
