"""The simulated house's chips, in whatever colours it has. The chip reader was trained on none of these."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from math import cos, radians, sin
from random import Random
from typing import NamedTuple, cast

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageEnhance

from hardware_sim.chips import HouseChips
from hardware_sim.stacks import CHIP_THICKNESS, CHIP_WIDTH, ChipStack
from hardware_sim.video.artwork import Colour, font
from hardware_sim.video.layout import Picture

FACE_SIZE, RIM_LENGTH = 192, 720
FROM_ABOVE = FACE_SIZE / 2 / CHIP_WIDTH
"""Pixels in a millimetre of a stack that is drawn from above."""

_CLAY = {
    "black": "#232327",
    "blue": "#2559b0",
    "brown": "#6d4429",
    "coin": "#b9bcc2",
    "gray": "#7d8087",
    "green": "#1c8a4a",
    "grey": "#7d8087",
    "orange": "#ec7a1e",
    "pink": "#ef93b4",
    "purple": "#66358f",
    "red": "#be242c",
    "white": "#e8e6df",
    "yellow": "#e9cc33",
}
"""These names alone are too pure for a chip under a lamp, or are no colour."""
_IVORY, _INK = (238, 232, 214), (30, 28, 36)
_ON_DARK: tuple[Colour, ...] = (_IVORY, (240, 206, 120), (160, 206, 226), _IVORY, (236, 176, 150))
_ON_PALE: tuple[Colour, ...] = ((36, 52, 110), (120, 30, 44), (24, 84, 84))
_PALE = range(165, 256)
_EDGE_SPOTS: tuple[tuple[int, tuple[int, ...]], ...] = (
    (3, (9, 14, 9)),
    (4, (8, 7, 8)),
    (6, (17,)),
    (4, (22,)),
    (8, (10,)),
    (3, (6, 5, 6, 5, 6)),
)
"""How many there are round a chip, and the degrees that each one's stripes and gaps take in turn."""
_COIN_WIDTH, _COIN_THICKNESS = 30.6, 2.2


@dataclass(frozen=True, eq=False)
class Design:
    face: Image.Image
    rim: Image.Image
    """Unrolled, clockwise from the face's three o'clock."""
    width: float
    thickness: float

    @cached_property
    def pixels(self) -> Picture:
        """The rim's and then the face's, in one column."""
        return np.concatenate([np.asarray(part).reshape(-1, 3) for part in (self.rim, self.face)])


class PlacedChip(NamedTuple):
    """In millimetres from its stack's foot, along the cloth's own axes."""

    design: Design
    x: float
    y: float
    bottom: float
    turn: float


def clay(colour: str) -> Colour:
    return ImageColor.getrgb(_CLAY.get(colour, colour))[:3]


def placed_chips(house: HouseChips, stack: ChipStack) -> list[PlacedChip]:
    chance, chips = Random(f"stack {stack.seed}"), []
    heading, untidy = radians(chance.uniform(0, 360)), chance.choice((0.25, 0.5, 0.5, 1))
    x = y = bottom = 0.0
    for value in stack.chips:
        chips.append(PlacedChip(design := design_of(house, value), x, y, bottom, chance.uniform(0, 360)))
        # A stack that leant on and on would fall.
        lean = stack.lean * (len(chips) < 8)
        x += lean * cos(heading) + chance.gauss(0, untidy)
        y += lean * sin(heading) + chance.gauss(0, untidy)
        bottom += design.thickness
    return chips


@lru_cache(maxsize=256)
def design_of(house: HouseChips, value: int) -> Design:
    colour, rank = dict(house.colours)[value], house.values.index(value)
    body = clay(colour)
    face, rim = Image.new("RGB", (2 * FACE_SIZE,) * 2, body), Image.new("RGB", (RIM_LENGTH, 1), body)
    pen, middle = ImageDraw.Draw(face), (FACE_SIZE, FACE_SIZE)
    groove = cast(Colour, tuple(round(part * 0.72) for part in body))
    pen.circle(middle, 148, outline=groove, width=4)
    if colour == "coin":
        for left in range(0, RIM_LENGTH, 6):
            rim.paste(groove, (left, 0, left + 2, 1))
        pen.text(middle, _label(value), groove, font(110, "Bold"), "mm")
        return Design(face.reduce(2), rim, _COIN_WIDTH, _COIN_THICKNESS)

    accents = _ON_PALE if rim.convert("L").getpixel((0, 0)) in _PALE else _ON_DARK
    accent, (count, widths) = accents[rank % len(accents)], _EDGE_SPOTS[rank % len(_EDGE_SPOTS)]
    edges = [sum(widths[:index]) for index in range(len(widths) + 1)]
    for start in range(0, 360, 360 // count):
        for left, right in list(pairwise(edges))[::2]:
            pen.arc((-6, -6, 2 * FACE_SIZE + 6, 2 * FACE_SIZE + 6), start + left, start + right, accent, 44)
            rim.paste(accent, (2 * (start + left), 0, 2 * (start + right), 1))
    for start in range(0, 360, 15):
        pen.arc((56, 56, 2 * FACE_SIZE - 56, 2 * FACE_SIZE - 56), start, start + 7, groove, 9)
    pen.circle(middle, 112, _IVORY, groove, 3)
    pen.circle(middle, 100, outline=(176, 140, 60), width=4)
    pen.text(middle, label := _label(value), _INK, font(min(116, 310 // len(label)), "Bold"), "mm")
    return Design(face.reduce(2), rim, CHIP_WIDTH, CHIP_THICKNESS)


def from_above(house: HouseChips, stack: ChipStack, slant: tuple[float, float]) -> Image.Image:
    """With its foot in the middle. The camera sees each point aside by `slant` of its height."""
    slices = []
    for design, x, y, bottom, turn in placed_chips(house, stack):
        face = design.face.reduce(2).resize((round(design.width * FROM_ABOVE),) * 2)
        face = face.rotate(-turn, Image.Resampling.BILINEAR)
        for part, shade in ((0, 0.35), (0.5, 0.7), (1, 1)):
            height = bottom + part * design.thickness
            aside = (x + height * slant[0]) * FROM_ABOVE, (y + height * slant[1]) * FROM_ABOVE
            slices.append((ImageEnhance.Brightness(face).enhance(shade), aside))
    middle = round(max(face.width / 2 + max(map(abs, aside)) for face, aside in slices)) + 1
    picture = Image.new("RGBA", (2 * middle, 2 * middle))
    for face, (x, y) in slices:
        disc = Image.new("L", face.size)
        ImageDraw.Draw(disc).ellipse((0, 0, face.width - 1, face.width - 1), 255)
        picture.paste(face, (round(middle + x - face.width / 2), round(middle + y - face.width / 2)), disc)
    return picture


def _label(cents: int) -> str:
    for letter, worth in (("B", 10**11), ("M", 10**8), ("K", 10**5)):
        if cents >= worth:
            return f"{cents / worth:g}{letter}"
    return f"{cents / 100:.2f}".removesuffix(".00")
