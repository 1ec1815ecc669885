"""A stack of chips in true perspective: each ray is followed to the chip that it meets, and then lit."""

from math import radians, tau
from typing import NamedTuple

import cv2
import numpy as np

from hardware_sim.video.chip_designs import FACE_SIZE, RIM_LENGTH, PlacedChip
from hardware_sim.video.layout import Picture
from hardware_sim.video.low.lamps import LAMPS, WARMTH, brightness, towards
from hardware_sim.video.low.layers import Box, Layer
from hardware_sim.video.low.optics import LowCamera

_FINENESS = 2
"""Rays down a pixel. The seams lie level, so one across it is enough."""
_SOFTNESS = 0.8
_BEVEL = 0.45
"""In millimetres."""
_OFF_THE_FELT = np.array([0.05, 0.09, 0], np.float32)
"""The green light that the felt throws up on the lowest chips."""
_SQUARE = np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)])


class _Hits(NamedTuple):
    """For each ray that meets a chip: which one, and where, from the middle of that chip's underside."""

    chip: Picture
    x: Picture
    y: Picture
    z: Picture


def stack_layer(camera: LowCamera, chips: list[PlacedChip], x: float, y: float) -> Layer:
    """Its foot is at that point of the felt."""
    boxes = [Box.around(camera.see(_corners(chip, x, y)), 4) for chip in chips]
    box = Box.around(np.array(boxes).reshape(-1, 2))
    rays = camera.rays(*box, 1, _FINENESS)
    found = np.full((4, *rays[0].shape), -1, np.float32)
    for index, (chip, own) in enumerate(zip(chips, boxes, strict=True)):
        rows = slice(_FINENESS * (own.top - box.top), _FINENESS * (own.bottom - box.top))
        _meet(camera, [each[rows] for each in rays], chip, (x, y), index, found[:, rows])
    met = found[0] >= 0
    hits = _Hits(found[0][met].astype(np.intp), *(each[met] for each in found[1:]))
    planes = np.zeros((4, *met.shape), np.uint8)
    for plane, values in zip(planes, (*_lit(camera, chips, hits, x, y).clip(0, 255), 255), strict=True):
        plane[met] = values
    picture = cv2.merge(list(planes))
    small = cv2.resize(picture, None, fx=1, fy=1 / _FINENESS, interpolation=cv2.INTER_AREA)
    return Layer.of(box.left, box.top, cv2.GaussianBlur(small, (5, 5), _SOFTNESS))


def shadow_layer(camera: LowCamera, chips: list[PlacedChip], x: float, y: float) -> Layer:
    """The dark line where it touches the felt, and the soft shadow that each lamp casts."""
    radius, top = chips[0].design.width / 2, chips[-1]
    height = top.bottom + top.design.thickness
    tips = [(top.x, top.y) - (lamp := towards(each, x, y))[:2] * height / lamp[2] for each in LAMPS]
    outline = np.concatenate([tip + _SQUARE * (radius + 12) for tip in (*tips, np.zeros(2))])
    outline += x, y
    box = Box.around(camera.see(np.column_stack([outline, np.zeros(len(outline))])))
    east, south, fall = camera.rays(*box, 1, 1)
    reach = camera.place[2] / fall
    across, down = camera.place[0] - x + east * reach, camera.place[1] - y + south * reach
    clear = 1 - 0.7 * np.exp(-np.maximum(_length(across, down) - radius, 0) / 3)
    for tip_x, tip_y in (map(float, tip) for tip in tips):
        part = ((across * tip_x + down * tip_y) / (tip_x**2 + tip_y**2 + 0.01)).clip(0, 1)
        beyond = _length(across - part * tip_x, down - part * tip_y) - radius
        clear *= 1 - 0.36 * (0.5 - beyond / (4 + 0.2 * height * part)).clip(0, 1)
    shade = cv2.cvtColor((255 * clear + 0.5).astype(np.uint8), cv2.COLOR_GRAY2BGR)
    return Layer(box.left, box.top, np.zeros_like(shade), shade)


def _corners(chip: PlacedChip, x: float, y: float) -> Picture:
    level = _SQUARE * chip.design.width / 2 + (x + chip.x, y + chip.y)
    return np.array([(*at, z) for at in level for z in (chip.bottom, chip.bottom + chip.design.thickness)])


def _meet(
    camera: LowCamera,
    rays: list[Picture],
    chip: PlacedChip,
    foot: tuple[float, float],
    index: int,
    found: Picture,
) -> None:
    """The camera looks down, so a chip hides any that is lower in its stack."""
    east, south, fall = rays
    x, y = foot[0] + chip.x - camera.place[0], foot[1] + chip.y - camera.place[1]
    above = camera.place[2] - chip.bottom
    nearest = east * x + south * y
    inside = (chip.design.width / 2) ** 2 - (east * y - south * x) ** 2
    half = np.sqrt(np.maximum(inside, 0))
    reach = np.maximum(nearest - half, (above - chip.design.thickness) / fall)
    z = above - fall * reach
    met = (inside > 0) & (reach <= nearest + half) & (z >= 0)
    for into, value in zip(found, (index, east * reach - x, south * reach - y, z), strict=True):
        np.copyto(into, value, where=met)


def _lit(camera: LowCamera, chips: list[PlacedChip], hits: _Hits, x: float, y: float) -> Picture:
    table = [(c.x, c.y, c.bottom, radians(c.turn), c.design.width / 2, c.design.thickness) for c in chips]
    own_x, own_y, bottom, turn, radius, thickness = np.array(table, np.float32).T.take(hits.chip, 1)
    out = np.maximum(_length(hits.x, hits.y), 0.01)
    on_face = hits.z > thickness - 0.01
    # The surface turns from the face, round a bevel, down the rim, and under a second bevel.
    up = np.where(
        on_face,
        1 - 0.3 * (1 - (radius - out) / _BEVEL).clip(0, 1),
        0.7 * ((1 - (thickness - hits.z) / _BEVEL).clip(0, 1) - (1 - hits.z / _BEVEL).clip(0, 1)),
    )
    level = np.sqrt(1 - up**2) / out
    normal = np.stack([hits.x * level, hits.y * level, up])
    eye, light, shine = towards(camera.place, x, y), 0.5 + 0.1 * up, np.zeros_like(up)
    for lamp in (towards(each, x, y) for each in LAMPS):
        light += 0.25 * (lamp @ normal).clip(0)
        halfway = (lamp + eye) / np.linalg.norm(lamp + eye)
        shine += 44 * np.exp(9 * (halfway @ normal - 1))
    light += 0.24 * (eye @ normal).clip(0) * ~on_face

    # Little light gets into a seam, or under the edge of the next chip up.
    following = np.array([*table[1:], (1e3, 1e3, 0, 0, 0, 0)], np.float32).T.take(hits.chip, 1)
    clearance = _length(own_x + hits.x - following[0], own_y + hits.y - following[1]) - following[4]
    below_next = (thickness - hits.z) + np.abs(clearance) * (1 - 0.85 * (clearance < 0).astype(np.float32))
    open_air = (1 - 0.55 * np.exp(-hits.z / 0.3)) * (1 - 0.5 * np.exp(-below_next / 0.35))
    bounce = np.exp(-(bottom + hits.z) / 14) * ~on_face
    lamplight = np.outer(WARMTH, light * open_air) + np.outer(_OFF_THE_FELT, bounce)
    colour = _colours(chips, hits, np.arctan2(hits.y, hits.x) - turn, out / radius, on_face)
    lit: Picture = (colour * lamplight + shine * open_air) * np.float32(1.08 * brightness(x, y))
    return lit


def _colours(chips: list[PlacedChip], hits: _Hits, angle: Picture, out: Picture, on_face: Picture) -> Picture:
    """Each chip's own, with the grime that its rim has picked up."""
    column, row = (((1 + out * f(angle)) * (FACE_SIZE - 1) / 2).astype(np.intp) for f in (np.cos, np.sin))
    round_rim = (angle * (RIM_LENGTH / tau)).astype(np.intp) % RIM_LENGTH
    drawn = [chip.design.pixels for chip in chips]
    within = np.where(on_face, RIM_LENGTH + FACE_SIZE * row + column, round_rim)
    colour = np.concatenate(drawn).take(hits.chip * (RIM_LENGTH + FACE_SIZE**2) + within, 0)
    wear = np.random.default_rng(round(100 * chips[0].turn)).normal(1, 0.025, (len(chips), 61))
    grime = (
        (wear[:, :60] * wear[:, 60:]).astype(np.float32).take(60 * hits.chip + 60 * round_rim // RIM_LENGTH)
    )
    worn: Picture = np.ascontiguousarray(colour.T[::-1]) * grime
    return worn


def _length(x: Picture, y: Picture) -> Picture:
    """Several times faster than numpy's hypot."""
    length: Picture = np.sqrt(x * x + y * y)
    return length
