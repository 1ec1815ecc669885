"""The colour and the slope of the table and of a chip, at any place on them."""

from math import pi
from random import Random
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor

from drivers.camera.training.stacks.designs import Designs, spots_at
from drivers.camera.training.stacks.draws import (
    DEVICE,
    any_colour,
    by_ratio,
    either,
    even,
    fused,
    happens,
    near_one_of,
    normal,
)
from drivers.camera.training.stacks.layouts import AWAY, Chips

_SIDE, _LINE = 512, 32
_FELTS = (
    (25, 105, 65),
    (20, 80, 55),
    (30, 65, 130),
    (120, 25, 40),
    (35, 35, 38),
    (20, 105, 115),
    (70, 40, 105),
)
_OTHERS = ((190, 150, 100), (120, 80, 50), (75, 55, 45), (125, 122, 120), (225, 222, 215), (70, 70, 72))
_INKS = ((235, 232, 220), (235, 232, 220), (225, 190, 80), (200, 50, 45), (25, 25, 25))


def _lettering() -> Tensor:
    rng, sheet = Random(0), np.zeros((_SIDE, _SIDE), np.uint8)
    for top in range(0, _SIDE, _LINE):
        words = "".join(rng.choices("ABCDEGHIKLMNOPRSTUWY0125005$*#@o     ", k=40))
        cv2.putText(sheet, words, (0, top + 26), rng.choice((0, 2, 3, 4)), 0.95, 255, rng.randint(2, 4))
    return torch.tensor(sheet / np.float32(255), device=DEVICE).flatten()


_LETTERING = _lettering()
_NOISE = (torch.rand(_SIDE * _SIDE, generator=torch.Generator().manual_seed(0)) * 2 - 1).to(DEVICE)


def _look_up(sheet: Tensor, x: Tensor, y: Tensor) -> Tensor:
    """The sheet repeats without end."""
    left, top = x.floor(), y.floor()
    columns = [(left.int() + n) & (_SIDE - 1) for n in (0, 1)]
    rows = [((top.int() + n) & (_SIDE - 1)) * _SIDE for n in (0, 1)]
    upper, lower = [torch.lerp(sheet[row + columns[0]], sheet[row + columns[1]], x - left) for row in rows]
    return torch.lerp(upper, lower, y - top)


def noise(x: Tensor, y: Tensor) -> Tensor:
    """From -1 to 1, and different a unit further on."""
    return _look_up(_NOISE, x, y)


def _letters(x: Tensor, y: Tensor) -> Tensor:
    """Lines of print, a unit high."""
    return _look_up(_LETTERING, x * _LINE, y * _LINE)


def mix(under: Tensor, over: Tensor, share: Tensor) -> Tensor:
    return under + (over - under) * share


class Table(NamedTuple):
    """Felt, wood, stone or carpet, with its print, two cards, and whatever lies beyond its far edge."""

    colours: Tensor
    """Two for the surface, then its ink, the room beyond, the cards and their ink."""
    seed: Tensor
    bearing: Tensor
    fineness: Tensor
    grain: Tensor
    roughness: Tensor
    """Of each of four scales."""
    rings: Tensor
    """The middle, radius, half width and squareness of each."""
    words: Tensor
    """Their band's place, letter height and lines."""
    cards: Tensor
    """The middle, bearing and amount of print of each."""
    edge: Tensor


def draw_table(count: int, cards: float) -> Table:
    one, three, two = (count, 1, 1), (count, 1, 3), (count, 1, 2)
    felt = happens(one, 0.5)
    base = torch.where(felt, near_one_of(count, 1, _FELTS, 0.2), near_one_of(count, 1, _OTHERS, 0.15))
    base = torch.where(happens(one, 0.15), any_colour(count), base)
    contrast = torch.where(felt, by_ratio(one, 1.05, 2), by_ratio(one, 1.1, 12)).sqrt()
    second = torch.where(happens(one, 0.1), any_colour(count), base / contrast)
    ink = torch.where(happens(one, 0.8), near_one_of(count, 1, _INKS, 0.1), any_colour(count))
    paper = torch.where(happens(one, 0.8), near_one_of(count, 1, _INKS[:1], 0.05), any_colour(count, 1, 0.5))
    colours = [(base * contrast).clamp(max=0.9), second, ink, any_colour(count, 1, 0, 0.6), paper]
    printed = even(three) < torch.where(felt, 0.75, 0.1)
    middles = normal((count, 2, 3)) * torch.cat([even(one, 0.02, 0.5), even(two, 1, 3)], 2)
    radii = either(0.85, by_ratio(three, 0.45, 1.5), by_ratio(three, 0.35, 6))
    # A few are solid, so that a printed disc is not taken for a chip.
    widths = either(0.93, by_ratio(three, 0.01, 0.07), radii) * printed
    lines = either(0.6, even(one, 1, 3.5).floor()) * printed[..., :1]
    lying = normal((count, 2, 2), 2.2) - AWAY * ~happens(two, cards)
    return Table(
        colours=torch.cat([*colours, near_one_of(count, 1, _INKS[-2:], 0.1)], 2),
        seed=even(one, 0, 400),
        bearing=even(one, 0, 2 * pi),
        fineness=by_ratio(one, 0.4, 2.5),
        grain=torch.where(felt, 1, either(0.55, by_ratio(one, 0.02, 0.3), 1)),
        roughness=even((count, 4, 1)) ** 1.5 * by_ratio(one, 0.4, 2.5),
        rings=torch.cat([middles, torch.where(widths == radii, 0, radii), widths, happens(three, 0.25)], 1),
        words=torch.cat([normal(one, 1.2), by_ratio(one, 0.15, 0.9), lines], 1),
        cards=torch.cat([lying, even(two, 0, pi), even(two, 0.2, 1.3)], 1),
        edge=either(0.35, by_ratio(one, 1.5, 10), 60),
    )


def _turned(x: Tensor, y: Tensor, bearing: Tensor) -> tuple[Tensor, Tensor]:
    return x * bearing.cos() + y * bearing.sin(), y * bearing.cos() - x * bearing.sin()


@fused
def table_at(table: Table, place: Tensor, ray: Tensor) -> tuple[Tensor, Tensor]:
    """Its colour, and where that is a card's."""
    light, dark, ink, room, paper, card_ink = table.colours.split(1, 2)
    x, y = place[:, :1], place[:, 1:2]
    along, across = _turned(x, y, table.bearing)
    u, v = along * table.grain * table.fineness + table.seed, across * table.fineness + table.seed
    texture = 0.5
    for n, scale in enumerate((1.3, 5.1, 17, 47)):
        texture = texture + table.roughness[:, n : n + 1] * noise(u * scale, v * scale)
    colour = mix(dark, light, torch.clamp(texture, 0, 1))

    line = (across - table.words[:, :1]) / table.words[:, 1:2]
    inked = _letters(along / table.words[:, 1:2], line + table.seed.floor())
    inked = inked * ((line > 0) & (line < table.words[:, 2:]))
    for ring in table.rings.split(1, 2):
        right, back, radius, width, square = ring.split(1, 1)
        dx, dy = _turned(x - right, y - back, table.bearing)
        reach = mix(torch.hypot(dx, dy), torch.maximum(dx.abs(), dy.abs()), square)
        inked = torch.maximum(inked, ((reach - radius).abs() < width).float())
        named = (width > 0) & (dy.abs() < 0.22) & (reach < 0.7 * radius) & (table.seed % 1 < 0.6)
        inked = torch.maximum(inked, _letters(dx / 0.44 + right * 9, dy / 0.44 + 0.5) * named)
    colour = mix(colour, ink, inked * 0.85)

    on_card = torch.zeros_like(x, dtype=torch.bool)
    for card in table.cards.split(1, 2):
        right, back, bearing, busy = card.split(1, 1)
        dx, dy = _turned(x - right, y - back, bearing)
        here, printed = (dx.abs() < 0.8) & (dy.abs() < 1.13), (dx.abs() < 0.7) & (dy.abs() < 1.03)
        marks = _letters(dx * busy * 3 + table.seed, dy * busy * 3) * printed
        colour, on_card = torch.where(here, mix(paper, card_ink, marks), colour), on_card | here

    beyond = (y > table.edge) | (ray[:, 2:] > -0.001)
    clutter = noise(ray[:, :1] * 25 + table.seed, ray[:, 2:] * 14 * table.fineness)
    room = mix(room, card_ink * 0.2, (clutter * 3 * table.roughness[:, :1] + 0.5).clamp(0, 1))
    return torch.where(beyond, room, colour), on_card & ~beyond


class Finish(NamedTuple):
    """How a scene's chips are moulded and worn. `seam` and `tone` have a column for each chip."""

    bevel: Tensor
    seam: Tensor
    seam_width: Tensor
    tone: Tensor
    wear: Tensor
    pale_edge: Tensor
    mould_line: Tensor
    overhang_shade: Tensor
    relief: Tensor


def draw_finish(chips: Chips) -> Finish:
    one, every = chips.thickness.shape, chips.x.shape
    seam = either(0.8, even(one, 0.35, 0.97), even(one, 0.08, 0.4))
    return Finish(
        bevel=by_ratio(one, 0.04, 0.33),
        seam=seam * (1 - even(every) ** 2 * even(one, 0, 0.9)),
        seam_width=by_ratio(one, 0.04, 0.2),
        tone=(normal(every) * by_ratio(one, 0.01, 0.13)).exp(),
        wear=by_ratio(one, 0.02, 0.4),
        pale_edge=either(0.3, by_ratio(one, 0.01, 0.15)),
        mould_line=either(0.2, normal(one, 0.15)),
        overhang_shade=even(one, 0.2, 0.85),
        relief=either(0.75, even(one, 0.1, 0.7)),
    )


def _face(design: Designs, finish: Finish, rim: Tensor, radius: Tensor, turn: Tensor, kind: Tensor) -> Tensor:
    colour = torch.where(radius > design.spot_reach, rim, design.body)
    inside, outside = radius < design.inlay_radius, radius - design.inlay_radius
    dashed = (design.dashes > 0) & ((turn % 1 * design.dashes) % 1 < 0.6) & ((outside - 0.06).abs() < 0.022)
    colour = torch.where(dashed, design.spot, colour)
    size = 1 + kind * 0.5
    inlaid = _letters(radius * (2 * pi * turn).cos() * size + kind * 3, radius * (2 * pi * turn).sin() * size)
    colour = torch.where(inside, mix(design.inlay, design.ink, inlaid * design.face_print), colour)
    moulded = _letters(turn * 24, (radius - 0.72) * 4.5 + kind) * ((radius - 0.83).abs() < 0.11)
    colour = mix(colour, design.ink, moulded * design.lettering)
    return colour * (1 - finish.relief * torch.maximum(0.7 * moulded, (outside.abs() < 0.012).float()))


@fused
def chip_at(
    chips: Chips, designs: Designs, finish: Finish, chip: Tensor, place: Tensor
) -> tuple[Tensor, ...]:
    """Its colour, the way that it faces, and the share of light that its seams and neighbours leave it."""

    def own(values: Tensor) -> Tensor:
        return values.gather(2, chip)

    x, y, z = place.split(1, 1)
    dx, dy, kind = x - own(chips.x), y - own(chips.y), own(chips.kind)
    radius, height = 2 * torch.hypot(dx, dy), ((z - own(chips.z)) / chips.thickness).clamp(0, 1)
    turn, on_rim = torch.atan2(dy, dx) / (2 * pi) + own(chips.turn), (height > 0.002) & (height < 0.998)
    design, seed = designs.of(kind), chip * 7.3

    marked, spot = spots_at(design, turn, 2 * height - 1)
    rim = torch.where(marked, spot, design.body)
    lettered = _letters(turn * 34, kind - height) * design.lettering * (~marked & on_rim)
    rim = mix(rim, design.ink, lettered * ((turn * 3) % 1 < 0.6))
    colour = torch.where(on_rim, rim, _face(design, finish, rim, radius, turn, kind))
    grime = noise(dx * 9 + seed, dy * 9 + height) + 0.7 * noise(
        dx * 55 + height * 4, dy * 55 + seed + height * 4
    )
    from_edge = torch.where(on_rim, torch.minimum(height, 1 - height), (1 - radius) / 2 / chips.thickness)
    rounded = (1 - from_edge / finish.bevel).clamp(0, 1)
    line = finish.mould_line * (on_rim & ((height - 0.5).abs() < 0.06))
    colour = colour * own(finish.tone) * (1 + finish.wear * grime + line) + finish.pale_edge * rounded

    tilt = torch.where(on_rim, rounded * 0.9, pi / 2 - rounded * 0.65) * torch.where(height > 0.5, 1, -1)
    outward = tilt.cos() * 2 / (radius + 1e-4)
    facing = torch.cat([dx * outward, dy * outward, tilt.sin()], 1)

    above, covered = (chip + 1).clamp(max=chips.x.shape[2] - 1), ~own(chips.is_top)
    clear = torch.hypot(x - chips.x.gather(2, above), y - chips.y.gather(2, above)) - 0.5
    gap_above = torch.hypot(1 - height, clear.clamp(min=0) / chips.thickness) + 9 * ~covered
    seam_above, seam_below = finish.seam.gather(2, above), own(finish.seam)
    seams = seam_above * torch.exp(-((gap_above / finish.seam_width) ** 2))
    seams = seams + seam_below * torch.exp(-((height / finish.seam_width) ** 2))
    seams = seams * (0.9 + 0.25 * noise(x * 3 + (z / chips.thickness).round() * 5.7, y * 3))
    overhung = (-clear / 0.04).clamp(0, 1) * (0.4 + 0.6 * height) + 0.5 * torch.exp(-gap_above * 2) * ~on_rim
    open_to_light = (1 - seams).clamp(0.02, 1) * (1 - finish.overhang_shade * overhung.clamp(max=1) * covered)
    return colour.clamp(0, 1), facing, open_to_light
