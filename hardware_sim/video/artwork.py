"""The simulated table's cards and hands. The recogniser was trained on none of these drawings."""

from functools import cache
from importlib.resources import files
from io import BytesIO
from math import cos, pi, sin

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from dealer_assist.game.cards import Card

Colour = tuple[int, int, int]

_FACE = 276, 390
_PAPER, _RED, _BLACK, _GOLD, _NAVY = (
    (243, 240, 232),
    (192, 28, 42),
    (26, 25, 31),
    (205, 160, 62),
    (42, 68, 128),
)
_SKIN, _CUFF, _SLEEVE = (214, 164, 132), (236, 236, 238), (28, 29, 36)
_PIPS: dict[str, list[tuple[int, float]]] = {
    "2": [(0, 1)],
    "3": [(0, 1), (0, 0)],
    "4": [(1, 1)],
    "5": [(1, 1), (0, 0)],
    "6": [(1, 1), (1, 0)],
    "7": [(1, 1), (1, 0), (0, -0.5)],
    "8": [(1, 1), (1, 0), (0, 0.5)],
    "9": [(1, 1), (1, 0.34), (0, 0)],
    "T": [(1, 1), (1, 0.34), (0, 0.67)],
}
"""Columns and rows from the middle. Each above 0 is mirrored."""


@cache
def font(size: int, cut: str = "Semibold") -> ImageFont.FreeTypeFont:
    file = files("font_source_sans_pro") / "files" / f"SourceSansPro-{cut}.ttf"
    return ImageFont.truetype(BytesIO(file.read_bytes()), size)


def _suit(suit: str) -> Image.Image:
    mask = Image.new("L", (200, 200))
    pen = ImageDraw.Draw(mask)
    turns = [2 * pi * step / 96 for step in range(96)]
    heart = [(sin(t) ** 3, (13 * cos(t) - 5 * cos(2 * t) - 2 * cos(3 * t) - cos(4 * t)) / 17) for t in turns]
    if suit == "H":
        pen.polygon([(100 + 96 * x, 84 - 114 * y) for x, y in heart], 255)
    elif suit == "S":
        pen.polygon([(100 + 88 * x, 98 + 96 * y) for x, y in heart], 255)
    elif suit == "D":
        pen.polygon(
            [(100, 0), (136, 54), (178, 100), (136, 146), (100, 200), (64, 146), (22, 100), (64, 54)], 255
        )
    else:
        for x, y, radius in ((100, 46, 44), (48, 116, 44), (152, 116, 44), (100, 100, 22)):
            pen.circle((x, y), radius, 255)
    if suit in "SC":
        pen.polygon([(95, 110), (105, 110), (110, 170), (132, 199), (68, 199), (90, 170)], 255)
    return mask


def _rank(rank: str) -> Image.Image:
    mask = Image.new("L", (400, 320))
    ImageDraw.Draw(mask).text((20, 0), "10" if rank == "T" else rank, 255, font(200))
    return mask


def _print(
    paper: Image.Image, mask: Image.Image, ink: Colour, x: float, y: float, size: tuple[int, int]
) -> None:
    """Centred there, as high as `size` and no wider."""
    mask = mask.crop(mask.getbbox())
    mask = mask.resize((min(size[0], round(size[1] * mask.width / mask.height)), size[1]))
    paper.paste(ink, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)


def _blank() -> Image.Image:
    paper = Image.new("RGBA", _FACE, (*_PAPER, 0))
    ImageDraw.Draw(paper).rounded_rectangle(
        (0, 0, _FACE[0] - 1, _FACE[1] - 1), 16, _PAPER, (176, 174, 168), 2
    )
    return paper


def face(card: Card) -> Image.Image:
    paper, ink, suit = _blank(), _RED if card.suit in "DH" else _BLACK, _suit(card.suit)
    x, y = _FACE[0] / 2, _FACE[1] / 2
    for upright in (False, True):
        _print(paper, _rank(card.rank), ink, 34, 44, (46, 54))
        _print(paper, suit, ink, 34, 97, (36, 37))
        for column, row in _PIPS.get(card.rank, ()):
            for side in {column, -column} if row > 0 or upright else ():
                _print(paper, suit, ink, x + 46 * side, y - 118 * abs(row), (50, 54))
        if card.rank in "JQK":
            _court(paper, ink, points="JQK".index(card.rank) + 2)
            _print(paper, suit, ink, 88, 72, (30, 32))
        paper = paper if upright else paper.rotate(180)
    if card.rank == "A":
        _print(paper, suit, ink, x, y, (110, 118))
    return paper


def _court(paper: Image.Image, ink: Colour, points: int) -> None:
    """The upper half of a figure in a crown."""
    pen = ImageDraw.Draw(paper)
    pen.rectangle((66, 46, 209, 343), outline=_NAVY, width=2)
    pen.polygon([(68, 195), (84, 150), (122, 130), (168, 130), (200, 152), (208, 195)], ink)
    for left in range(96, 190, 22):
        pen.line([(left, 148), (left - 10, 194)], _GOLD if left % 4 else _NAVY, 7)
    pen.ellipse((116, 78, 174, 142), _GOLD)
    pen.ellipse((125, 82, 165, 136), (240, 214, 186), _NAVY, 2)
    pen.circle((137, 104), 2, _NAVY)
    pen.circle((153, 104), 2, _NAVY)
    peaks = [(118 + 54 * n / (2 * points - 2), 74 if n % 2 else 56) for n in range(2 * points - 1)]
    pen.polygon([(122, 90), *peaks, (168, 90)], _GOLD, _NAVY)


def back() -> Image.Image:
    paper, lattice = _blank(), Image.new("RGB", (_FACE[0] - 36, _FACE[1] - 36), (164, 34, 44))
    pen = ImageDraw.Draw(lattice)
    for start in range(-360, 600, 24):
        pen.line([(start, 0), (start + 360, 360)], _PAPER, 3)
        pen.line([(start, 0), (start - 360, 360)], _PAPER, 3)
    paper.paste(lattice, (18, 18))
    return paper


def arm() -> Image.Image:
    """Fingers at the top."""
    limb = Image.new("RGBA", (200, 1100), (*_SKIN, 0))
    pen, crease = ImageDraw.Draw(limb), (176, 126, 100)
    for left, top in ((46, 34), (73, 8), (100, 18), (127, 52)):
        pen.rounded_rectangle((left, top, left + 26, 190), 13, _SKIN, crease, 2)
        pen.rounded_rectangle((left + 6, top + 4, left + 20, top + 22), 6, (232, 194, 176))
    pen.line([(62, 226), (22, 146)], _SKIN, 32)
    pen.circle((22, 146), 16, _SKIN)
    pen.rounded_rectangle((45, 124, 154, 268), 36, _SKIN)
    pen.rectangle((62, 240, 140, 300), _SKIN)
    pen.rounded_rectangle((50, 286, 152, 330), 8, _CUFF)
    pen.polygon([(44, 322), (158, 322), (190, 1099), (14, 1099)], _SLEEVE)
    return limb.filter(ImageFilter.GaussianBlur(1.6))
