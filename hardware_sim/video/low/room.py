"""What a low camera sees with nothing on the table: the felt, the rail, and the room out of focus beyond."""

from itertools import pairwise
from random import Random

import cv2
import numpy as np

from hardware_sim.video.cloth import MARGIN, printed_felt
from hardware_sim.video.layout import (
    MILLIMETRES,
    RAIL_AXES,
    RAIL_MIDDLE,
    RAIL_WIDTH,
    Picture,
    Pose,
    placing,
    spot_of,
)
from hardware_sim.video.low.hands import SLEEVES
from hardware_sim.video.low.lamps import LAMPS, WARMTH, brightness
from hardware_sim.video.low.layers import Box, Layer
from hardware_sim.video.low.optics import FOCUS, NEAREST, LowCamera

_SHRINK = 8
_RAIL_HEIGHT, _LEATHER = 38, np.array([30, 40, 62])
_SIGNS = ((90, 190, 255), (200, 90, 220), (240, 180, 70), (80, 90, 250), (170, 220, 250))


def lit_cloth(seats: int, seed: int) -> Picture:
    """With the unevenness of a felt that has been played on."""
    printed = cv2.cvtColor(np.asarray(printed_felt(seats)), cv2.COLOR_RGB2BGR)
    height, width = printed.shape[:2]
    y, x = (np.mgrid[:height:_SHRINK, :width:_SHRINK].astype(np.float32) - MARGIN) * MILLIMETRES
    worn = cv2.GaussianBlur(np.random.default_rng(seed).normal(1, 0.09, x.shape), (0, 0), 2)
    light = (128 * 1.1 * (worn * brightness(x, y))[..., None] * WARMTH).astype(np.uint8)
    return cv2.multiply(printed, cv2.resize(light, (width, height)), scale=1 / 128)


def background(camera: LowCamera, felt: Picture, seats: int, seed: int) -> Picture:
    onto = camera.from_cloth @ placing(Pose(-MARGIN, -MARGIN, 0))
    picture = cv2.warpPerspective(felt, onto, camera.size, borderMode=cv2.BORDER_REPLICATE)
    width, height = camera.size
    nap = cv2.GaussianBlur(np.random.default_rng(seed).normal(128, 16, (256, 256)), (0, 0), 1.1, sigmaY=0.6)
    tiles = np.tile(nap.astype(np.uint8), (height // 256 + 1, width // 256 + 1))[:height, :width]
    cv2.multiply(picture, cv2.cvtColor(tiles, cv2.COLOR_GRAY2BGR), picture, 1 / 128)
    cv2.add(picture, cv2.resize(_glare(camera), camera.size), picture)
    _beyond_the_felt(camera, seats, seed).paint(picture, Box(0, 0, width, height))
    return picture


def _glare(camera: LowCamera) -> Picture:
    """Cloth has a sheen where it is seen edge on, most of all towards a lamp."""
    east, south, fall = camera.rays(0, 0, *camera.size, 1 / 32, 1 / 32)
    to_x, to_y = LAMPS[1][0] - camera.place[0], LAMPS[1][1] - camera.place[1]
    facing = (east * to_x + south * to_y) / np.hypot(to_x, to_y)
    sheen = np.exp(-3 * fall.clip(0)) * (14 + 52 * np.exp(40 * (facing - 1)))
    glare: Picture = (sheen[..., None] * WARMTH).astype(np.uint8)
    return glare


def _beyond_the_felt(camera: LowCamera, seats: int, seed: int) -> Layer:
    width, height = camera.size
    edge = _round_the_rail(camera, 0, 0)
    rows = int(np.clip(edge[(edge[:, 0] > -200) & (edge[:, 0] < width + 200), 1].max() + 40, 16, height))
    picture = cv2.resize(_room(camera, seats, seed, rows), (width // 2, rows // 2))
    picture = cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA)

    def fill(far: Picture, near: Picture, colour: tuple[float, ...]) -> None:
        outline = (np.concatenate([far, near[::-1]]) * 8).astype(np.int32)
        cv2.fillPoly(picture, [outline], colour, cv2.LINE_AA, shift=4)

    # The padding is half an ellipse in section, and is drawn from its far side over the top to the felt.
    turns = np.linspace(0.7 * np.pi, 0, 28)
    rings = [_round_the_rail(camera, (1 - np.cos(t)) / 2, _RAIL_HEIGHT * np.sin(t)) for t in turns]
    for turn, (far, near) in zip(turns, pairwise(rings), strict=False):
        shine = 58 * np.exp(-(((turn - 1.05) / 0.2) ** 2))
        fill(far, near, (*(_LEATHER * (0.25 + 0.85 * np.sin(turn)) + shine * WARMTH).tolist(), 255))
    fill(edge, edge + np.array((0, 2 * height)), (0, 0, 0, 0))
    for step in range(6):
        inner = _round_the_rail(camera, -0.03 * (step + 1), 0)
        fill(_round_the_rail(camera, -0.03 * step, 0), inner, (0, 0, 0, 150 * 0.62**step))
    return Layer.of(0, 0, cv2.resize(cv2.GaussianBlur(picture, (0, 0), 1.5), None, fx=2, fy=2))


def _round_the_rail(camera: LowCamera, across: float, height: float) -> Picture:
    """A line along it in the picture, that part of the way from its inner edge to its outer."""
    turns, out = np.linspace(np.pi, 2 * np.pi, 200), across * RAIL_WIDTH
    x, y = (RAIL_MIDDLE[n] + (RAIL_AXES[n] + out) * f(turns) for n, f in enumerate((np.cos, np.sin)))
    seen = camera.see(np.column_stack([x * MILLIMETRES, y * MILLIMETRES, np.full(len(turns), height)]))
    return seen[seen[:, 2] > NEAREST, :2]


def _room(camera: LowCamera, seats: int, seed: int, rows: int) -> Picture:
    chance = Random(f"room {seed}")
    room = np.full((rows // _SHRINK + 1, camera.size[0] // _SHRINK, 3), (26, 22, 32), np.uint8)

    def ball(x: float, y: float, z: float, radius: float, colour: tuple[float, ...]) -> None:
        column, row, depth = camera.see((x, y, z))
        if depth > NEAREST:
            middle = round(column / _SHRINK), round(row / _SHRINK)
            cv2.circle(room, middle, round(FOCUS * radius / depth / _SHRINK), colour, cv2.FILLED)

    for radius, count, glow, softness in ((420, 90, 0.2, 9), (60, 120, 0.9, 1.5)):
        for _ in range(count):
            x, y, _ = Pose(650, 700, chance.uniform(-80, 80)).along(0, -chance.uniform(4000, 7000))
            colour = np.array(chance.choice(_SIGNS)) * glow * chance.uniform(0.4, 1)
            ball(x, y, chance.uniform(-500, 2400), radius, tuple(colour.tolist()))
        cv2.GaussianBlur(room, (0, 0), softness, room)
    for seat in range(1, seats + 1, 1 + (seats > 4)):
        body, clothes = spot_of(seats, seat, "initial").along(0, -620), SLEEVES[seat % len(SLEEVES)]
        ball(body.x * MILLIMETRES, body.y * MILLIMETRES, 520, 70, (52, 68, 96))
        for aside, width, shade in (
            (-230, 52, 0.5),
            (230, 52, 0.5),
            (0, 160, 0.45),
            (-20, 110, 0.6),
            (-30, 50, 0.7),
        ):
            for z in range(-200, 340, 25):
                x, y, _ = body.along(aside * (1 - z / 1100) + chance.gauss(0, 5), 0)
                ball(
                    x * MILLIMETRES, y * MILLIMETRES, z, width, tuple(0.7 * shade * part for part in clothes)
                )
    return cv2.GaussianBlur(room, (0, 0), 3)
