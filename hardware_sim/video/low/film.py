"""The simulated table as the low cameras see it. It loads OpenCV, so no process with a window may."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache, partial
from math import dist

import cv2
import numpy as np

from dealer_assist.game.cards import Card
from hardware_sim.chips import HouseChips
from hardware_sim.felt import DEALER
from hardware_sim.stacks import ChipStack
from hardware_sim.video import artwork
from hardware_sim.video.chip_designs import placed_chips
from hardware_sim.video.layout import CARD_HEIGHT, CARD_WIDTH, MILLIMETRES, Picture, Pose, foot_of, placing
from hardware_sim.video.low.hands import hand_layers, hand_shadow
from hardware_sim.video.low.lamps import WARMTH, brightness
from hardware_sim.video.low.layers import Box, Layer, Sensor
from hardware_sim.video.low.optics import NEAREST, SPOTS_ONLY, WHOLE, LowCamera, Rows
from hardware_sim.video.low.room import background, lit_cloth
from hardware_sim.video.low.stacks import shadow_layer, stack_layer
from hardware_sim.video.motion import Moment, Motion, StackAt
from hardware_sim.video.scene import Scene

_BEYOND_THE_EDGE = 300
"""A stack whose foot is further than this outside the picture has no part in it."""
_MOST_ENLARGED = 2.5

_lit_cloth = lru_cache(maxsize=1)(lit_cloth)


class LowFilm:
    def __init__(self, seats: int, seed: int, rows: Rows = WHOLE) -> None:
        self._seats, self._seed, self.rows, self._motion = seats, seed, rows, Motion(seats, seed)
        self._views: dict[int, _View] = {}

    def show(self, scene: Scene, now: float) -> None:
        self._motion.show(scene, now)

    def frame(self, side: int, now: float) -> Picture:
        """In BGR. Copy it to keep it: the same camera's third frame from now is drawn in its place."""
        scene = self._motion.scene
        camera, view = LowCamera.mounted(side, self.rows, scene.knocked[side]), self._views.get(side)
        if view is None or (view.camera, view.chips) != (camera, scene.chips):
            view = self._views[side] = _View(camera, self._seats, scene.chips, self._seed)
        return view.draw(self._motion.at(now))


class _View:
    """One camera's picture, with the layers of all that was in its last frame."""

    def __init__(self, camera: LowCamera, seats: int, chips: HouseChips, seed: int) -> None:
        self.camera, self.chips, self._seats = camera, chips, seats
        top = SPOTS_ONLY.top - camera.rows.top
        picture = background(camera, _lit_cloth(seats, seed), seats, seed)
        self._sensor = Sensor(picture, range(top, top + SPOTS_ONLY.height), seed)
        self._last: dict[Hashable, list[Layer]] = {}
        self._kept: dict[Hashable, list[Layer]] = {}

    def draw(self, moment: Moment) -> Picture:
        self._last, self._kept = self._kept, {}
        camera, whole = self.camera, self._sensor.whole
        flat, upright = [], []
        for lying, at in moment.cards:
            flat += self._keep((lying, at), partial(self._card, lying.card, at))
        for each in moment.stacks:
            if each.height:
                upright.append((self._distance(each.at), self._carried(each)))
            elif self._in_sight(each.at):
                shadow, body = self._keep(each.stack, partial(self._stack, each.stack))
                flat.append(shadow)
                upright.append((self._distance(each.at), [body]))
        for hand in moment.hands:
            flat += self._keep(("shadow", hand), partial(hand_shadow, camera, hand, whole))
            # The dealer's hand is on the cameras' side of whatever it holds.
            distance = self._distance(hand.at) - 60 * (hand.seat == DEALER)
            upright.append((distance, self._keep(hand, partial(hand_layers, camera, hand, whole))))
        upright.sort(key=lambda each: -each[0])
        return self._sensor.expose(flat + [layer for _, layers in upright for layer in layers])

    def _keep(self, what: Hashable, draw: Callable[[], list[Layer]]) -> list[Layer]:
        layers = self._kept[what] = self._last[what] if what in self._last else draw()
        return layers

    def _distance(self, at: Pose) -> float:
        return dist(self.camera.place[:2], (at.x * MILLIMETRES, at.y * MILLIMETRES))

    def _in_sight(self, at: Pose) -> bool:
        column, _ = self.camera.of_cloth(at.x, at.y, 0)
        return -_BEYOND_THE_EDGE < column < self.camera.size[0] + _BEYOND_THE_EDGE

    def _stack(self, stack: ChipStack) -> list[Layer]:
        chips, (x, y, _) = placed_chips(self.chips, stack), foot_of(self._seats, stack)
        return [
            draw(self.camera, chips, x * MILLIMETRES, y * MILLIMETRES) for draw in (shadow_layer, stack_layer)
        ]

    def _carried(self, carried: StackAt) -> list[Layer]:
        """It is blurred by its speed, so the picture of it at rest will do."""
        stack, at, height = carried
        if not self._in_sight(foot := foot_of(self._seats, stack)):
            return []
        _, body = self._keep(stack, partial(self._stack, stack))
        rest, now = self.camera.see(np.array([(*foot[:2], 0), (*at[:2], height / MILLIMETRES)]) * MILLIMETRES)
        if not 0 < (scale := rest[2] / max(now[2], 1)) < _MOST_ENLARGED:
            return []
        left, top = now[:2] + scale * (np.array((body.left, body.top)) - rest[:2])
        smear = (1 + int(height / 4),) * 2
        colour, clear = (
            cv2.blur(cv2.resize(p, None, fx=scale, fy=scale), smear) for p in (body.colour, body.clear)
        )
        return [Layer(round(left), round(top), colour, clear)]

    def _card(self, card: Card | None, at: Pose) -> list[Layer]:
        face = _face(card)
        height, width = face.shape[:2]
        onto = self.camera.from_cloth @ placing(at) @ placing(Pose(-width / 2, -height / 2, 0))
        corners = (onto @ [[0, width, 0, width], [0, 0, height, height], [1, 1, 1, 1]]).T
        if corners[:, 2].min() < NEAREST:
            return []
        if not (box := Box.around(corners[:, :2] / corners[:, 2:], 2).within(self._sensor.whole)):
            return []
        lit = cv2.multiply(
            face, np.array([*WARMTH * brightness(at.x * MILLIMETRES, at.y * MILLIMETRES), 1.0])
        )
        size = box.right - box.left, box.bottom - box.top
        return [
            Layer.of(*box[:2], cv2.warpPerspective(lit, placing(Pose(-box.left, -box.top, 0)) @ onto, size))
        ]


@cache
def _face(card: Card | None) -> Picture:
    """At its size on the cloth, with a hair of shadow round it."""
    face = (artwork.face(card) if card else artwork.back()).convert("RGBa").resize((CARD_WIDTH, CARD_HEIGHT))
    padded = np.pad(np.asarray(face)[..., [2, 1, 0, 3]], ((4, 4), (4, 4), (0, 0)))
    padded[..., 3] = np.maximum(padded[..., 3], cv2.GaussianBlur(padded[..., 3], (0, 0), 1.5))
    return cv2.GaussianBlur(padded, (0, 0), 0.4, sigmaY=0.8)
