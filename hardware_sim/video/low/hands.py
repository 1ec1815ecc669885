"""A hand and its arm as rounded limbs in space. They move, so they are drawn small and come out blurred."""

from itertools import pairwise

import cv2
import numpy as np

from hardware_sim.felt import DEALER
from hardware_sim.video.artwork import Colour
from hardware_sim.video.layout import MILLIMETRES, Picture, Pose, placing
from hardware_sim.video.low.lamps import WARMTH, brightness
from hardware_sim.video.low.layers import Box, Layer
from hardware_sim.video.low.optics import FOCUS, NEAREST, LowCamera
from hardware_sim.video.motion import Hand

_SHRINK, _STRIP_ROWS = 4, 48
_SKINS: tuple[Colour, ...] = ((132, 164, 214), (150, 178, 228), (70, 96, 142), (108, 146, 196), (52, 70, 104))
SLEEVES: tuple[Colour, ...] = ((36, 29, 28), (96, 62, 44), (150, 148, 146), (44, 40, 110), (60, 74, 66))
_CUFF = 238, 236, 236
_SHADES = ((1, 0.56), (0.86, 0.72), (0.68, 0.87), (0.42, 1))
"""A limb is drawn over itself, each time narrower, higher and lighter."""

_Joint = tuple[float, float, float, float]
"""Millimetres to the side of the fingertips, back from them and above them; and the limb's radius there."""
_FINGERS: list[list[_Joint]] = [
    [
        (side * 0.85, short, 7, thick),
        (side, short + 14, 28, thick + 0.8),
        (side * 1.1, short / 2 + 40, 46, thick + 1.6),
        (side, 78, 54, thick + 4),
        (side * 0.45, 150, 58, 20),
    ]
    for side, short, thick in ((-27, 6, 7.2), (-9, 0, 7.5), (9, 4, 7.2), (27, 18, 6.4))
]
_THUMB: list[_Joint] = [(-42, 44, 8, 8.5), (-50, 72, 22, 10), (-40, 108, 38, 14), (-14, 148, 54, 20)]
_WRIST: list[_Joint] = [(0, 150, 58, 25), (0, 196, 70, 26)]
_AT_CUFF: list[_Joint] = [(0, 212, 75, 31), (0, 226, 80, 32)]
_ARM: list[_Joint] = [(0, 246 + 50 * step, 87 + 14 * step, 35 + 2 * step) for step in range(9)]
_DEALERS_SLOPE = 32
"""The dealer stands, so reaches down this many degrees more steeply than a player."""


def hand_layers(camera: LowCamera, hand: Hand, whole: Box) -> list[Layer]:
    """In strips, since an arm crosses the picture from corner to corner and covers little of it."""
    skin, sleeve = _SKINS[hand.seat % len(_SKINS)], SLEEVES[hand.seat % len(SLEEVES)]
    limbs = [(joints, skin) for joints in (*_FINGERS, _THUMB, _WRIST)]
    limbs += [(_AT_CUFF, _CUFF if hand.seat == DEALER else sleeve), (_ARM, sleeve)]
    bones = [
        (np.array(ends), colour)
        for joints, colour in limbs
        for ends in pairwise(_seen(camera, hand, np.array(joints, float)))
        if min(ends[0][2], ends[1][2]) > NEAREST
    ]
    if not bones:
        return []
    joints = np.concatenate([ends for ends, _ in bones])
    reach = joints[:, 3:] + 4 * _SHRINK
    if not (box := Box.around(np.concatenate([joints[:, :2] - reach, joints[:, :2] + reach])).within(whole)):
        return []
    size = (box.bottom - box.top) // _SHRINK + 1, (box.right - box.left) // _SHRINK + 1
    small = np.zeros((*size, 4), np.uint8)
    light = WARMTH * brightness(hand.at.x * MILLIMETRES, hand.at.y * MILLIMETRES)
    bones.sort(key=lambda bone: -bone[0][:, 2].sum())
    # Limbs of one colour are shaded together, so that they join without a crease.
    for colour in dict.fromkeys(colour for _, colour in bones):
        own = np.array([ends for ends, each in bones if each == colour])
        own = (own[..., [0, 1, 3]] - (box.left, box.top, 0)) / _SHRINK
        for width, shade in _SHADES:
            _draw(small, own, width, (*(light * shade * colour).tolist(), 255))
    return _strips(cv2.GaussianBlur(small, (7, 5), 1.3, sigmaY=0.9), box)


def hand_shadow(camera: LowCamera, hand: Hand, whole: Box) -> list[Layer]:
    palm = placing(hand.at) @ [[-80, 80, -80, 80], [-10, -10, 280, 280], [1, 1, 1, 1]]
    corners = camera.see(np.column_stack([palm[:2].T * MILLIMETRES, np.zeros(4)]))
    if corners[:, 2].min() < 3 * NEAREST or not (box := Box.around(corners, 60).within(whole)):
        return []
    scale = 4 * _SHRINK
    small = np.full(
        ((box.bottom - box.top) // scale + 1, (box.right - box.left) // scale + 1, 3), 255, np.uint8
    )
    outline = ((corners[[0, 1, 3, 2], :2] - box[:2]) / scale).astype(np.int32)
    cv2.fillConvexPoly(small, outline, (min(160 + hand.height, 230),) * 3)
    clear = cv2.resize(cv2.GaussianBlur(small, (0, 0), 1.5), None, fx=scale, fy=scale)
    return [Layer(box.left, box.top, np.zeros_like(clear), clear)]


def _seen(camera: LowCamera, hand: Hand, joints: Picture) -> Picture:
    """Each joint's column, row, depth, and radius in pixels."""
    if hand.seat == DEALER:
        joints[:, 1:3] = joints[:, 1:3] @ placing(Pose(0, 0, _DEALERS_SLOPE))[:2, :2].T
    on_cloth = placing(hand.at) @ np.vstack([joints[:, :2].T / MILLIMETRES, np.ones(len(joints))])
    seen = camera.see(np.column_stack([on_cloth[:2].T * MILLIMETRES, joints[:, 2] + hand.height]))
    return np.column_stack([seen, FOCUS * joints[:, 3] / np.maximum(seen[:, 2], 1)])


def _draw(picture: Picture, bones: Picture, width: float, colour: tuple[float, ...]) -> None:
    radii = bones[..., 2:]
    ends = bones[..., :2] - radii * (1 - width) * (0.25, 0.7)
    run = ends[:, 1:] - ends[:, :1]
    aside = run[..., ::-1] * (1, -1) / (np.linalg.norm(run, axis=2, keepdims=True) + 1e-6) * radii * width
    sides = np.concatenate([ends + aside, (ends - aside)[:, ::-1]], axis=1).round().astype(np.int32)
    for outline in sides:
        cv2.fillConvexPoly(picture, outline, colour)
    for x, y, radius in np.dstack([ends, radii * width]).round().astype(int).reshape(-1, 3).tolist():
        cv2.circle(picture, (x, y), radius, colour, cv2.FILLED)


def _strips(small: Picture, box: Box) -> list[Layer]:
    layers = []
    for top in range(0, len(small), _STRIP_ROWS):
        # A row more on each side is enlarged too, so that the strips meet without a step.
        spare = min(top, 1)
        strip = small[top - spare : top + _STRIP_ROWS + 1]
        if len(columns := np.flatnonzero(strip[..., 3].any(axis=0))):
            left = max(int(columns[0]) - 1, 0)
            large = cv2.resize(strip[:, left : columns[-1] + 2], None, fx=_SHRINK, fy=_SHRINK)
            kept = large[_SHRINK * spare :][: _SHRINK * _STRIP_ROWS]
            layers.append(Layer.of(box.left + _SHRINK * left, box.top + _SHRINK * top, kept))
    return layers
