"""Ranks and suits as masks: from fonts, and drawn here in the narrow, slab-serifed manner of card makers.

A stroke is a list of points on a 10x10 grid. A point marked ~ is a corner to be rounded off.
"""

from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from drivers.camera.poses import Floats, Picture
from drivers.camera.training.fonts import WITH_SUITS

LETTERS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ$"
_HEIGHT = 72
_RING = "0,5 0,0~ 10,0~ 10,10~ 0,10~ 0,5"
_BOWL = "0,4.6 0,0~ 9,0~ 9,9.4~ 0,9.4~ 0,4.6"
_SIXES = (
    "9.5,1.8 9,0~ 0,0~ 0,10~ 10,10~ 10,4~ 0,4~ 0,7",
    "8,0 0,0~ 0,10~ 10,10~ 10,3.8~ 2,3.8~ 0,5",
    "7,0 0,3~ 0,10~ 10,10~ 10,4~ 0,4~ 0,7",
)
# Each way to write a sign, as its strokes and then its serifs.
_SIGNS: dict[str, tuple[tuple[str, str], ...]] = {
    "2": (
        ("0,2.8 0,0~ 10,0~ 10,4.5~ 0,7~ 0,10 10,10", "10,10 10,8"),
        ("0,2.3 0.5,0~ 10,0~ 10,4.5~ 0,10 10,10", "10,10 10,8.3"),
        ("2,3 0,3~ 0,0~ 10,0~ 10,5~ 1,7~ 0,10 10,10", "10,10 10,7.6"),
    ),
    "3": (
        ("0.5,0 9.5,0 4,4 10,3.8~ 10,10~ 0,10~ 0,7.8", "0.5,0 0.5,1.8"),
        ("0.5,0 9.5,0 3.5,4.2 10,4~ 10,10~ 2,10~ 0,8.7", "0.5,0 0.5,2"),
        ("0.3,2 0.5,0~ 9.5,0~ 9.5,4.7~ 4,4.7;4,4.7 10,4.7~ 10,10~ 0,10~ 0,7.8", ""),
    ),
    "4": (
        ("7.6,10 7.6,0 0,7 10,7", "5.2,10 10,10"),
        ("7.5,10 7.5,0 6.5,0 0,6.6 0,7.2 10,7.2", "5,10 10,10"),
        ("3.5,0 0,7 10,7;7.5,3 7.5,10", "5,10 10,10"),
    ),
    "5": (
        ("9,0 1,0 0.5,4.8 3,3.5~ 10,3.5~ 10,10~ 0,10~ 0,7.8", ""),
        ("9.5,0 0.5,0 0.5,4.2 10,3.4~ 10,10~ 2,10~ 0,8.6", "9.5,0 9.5,1"),
    ),
    "6": tuple((six, "") for six in _SIXES),
    "7": (("0,0 10,0 4,5.5~ 3.8,10", "0,0 0,2"), ("0,0 10,0 3.5,10", "0,0 0,2;1.5,10 6,10")),
    "8": (
        ("5,4.5 0.6,4.5~ 0.6,0~ 9.4,0~ 9.4,4.5~ 5,4.5 0,4.5~ 0,10~ 10,10~ 10,4.5~ 5,4.5", ""),
        ("5,4.6 0.6,3.6~ 0.6,0~ 9.4,0~ 9.4,3.6~ 5,4.6 0,5.6~ 0,10~ 10,10~ 10,5.6~ 5,4.6", ""),
    ),
    "10": (
        ("0,0 0,10;4,5 4,0~ 10,0~ 10,10~ 4,10~ 4,5", ""),
        ("0,0 0,10;3.5,5 3.5,0~ 10,0~ 10,10~ 3.5,10~ 3.5,5", ""),
        ("0,1.3 1.4,0 1.4,10;4.8,5 4.8,0~ 10,0~ 10,10~ 4.8,10~ 4.8,5", "0,10 2.8,10"),
    ),
    "J": (
        ("7.5,0 7.5,10~ 0,10~ 0,6.8", "4.6,0 10,0"),
        ("7,0 7,10~ 0.5,10~ 0,8", "3,0 10,0"),
        ("1,0 8,0 8,10~ 0,10~ 0,7.4", ""),
    ),
    "Q": (
        (f"{_BOWL};4,7 6,7~ 8,10.4~ 10.5,10.2", ""),
        (f"{_BOWL};-1,7 5,6~ 7.5,10.2~ 10.7,9.8", ""),
        (f"{_BOWL};0,7.6 4,5.8~ 7,10.5~ 10,10.5~ 10.5,9", ""),
        (f"{_BOWL};4.5,9.4 5.5,11.2~ 9.5,11", ""),
        (f"{_RING};5.5,7 10.8,10.6", ""),
        (f"{_BOWL};-2,7.4 1,6~ 6,7~ 8,10.4~ 12,9.6", ""),
        (f"{_BOWL};-1.5,6.6 5,6.4~ 8.5,10.2~ 11.5,9.4", ""),
        (f"{_BOWL};-2,7.8 3,6.6~ 9,10.6 11.5,10", ""),
        (f"{_BOWL};4.5,6.8 4.5,11.4", ""),
        (f"{_BOWL};4.5,9.4 4.5,11.2 8,11.2", ""),
        (f"{_BOWL};5,6.5 8.5,11", ""),
        (f"{_BOWL};6,9.2 9.6,10.8", ""),
        (f"{_RING};5,6.6 9.6,10", ""),
        (f"{_RING};5,10 11.5,10", ""),
    ),
    "K": (
        ("1.6,0 1.6,10;8.2,0 1.6,6.2;4,4 8.4,10", "0,0 3.6,0;0,10 3.6,10;6.2,0 10,0;6.2,10 10,10"),
        ("1.5,0 1.5,10;8.5,0 2,5 8.5,10", "0,0 3.2,0;0,10 3.2,10;6.8,0 10,0;6.8,10 10,10"),
    ),
    "A": (
        ("1.5,10 5,0 8.5,10;2.6,7 7.4,7", "0,10 3.4,10;6.6,10 10,10"),
        ("1.4,10 4.6,0 5.4,0 8.6,10;2.6,6.6 7.4,6.6", "0,10 3.2,10;6.8,10 10,10;3,0 5,0"),
    ),
}


class Glyphs:
    """The stock that card faces are printed from."""

    def __init__(self, fonts: dict[str, Path], rng: Random) -> None:
        self.typefaces = [_typeset(path, [*LETTERS, "10"]) for path in fonts.values()]
        self.drawn = [_drawn_ranks(rng) for _ in range(1_200)]
        self.suits = [{suit: _drawn_suit(suit, rng) for suit in "CDHS"} for _ in range(300)]
        for name in filter(fonts.__contains__, WITH_SUITS):
            self.suits += [dict(zip("CDHS", _typeset(fonts[name], list("♣♦♥♠")).values(), strict=True))] * 16


def restyled(mask: Picture, rng: Random) -> Picture:
    """With its waist moved and its sides swollen or pinched, as another designer might have drawn it."""
    height, width = mask.shape

    def bent(length: int) -> Floats:
        along = np.linspace(0, 1, length)
        bends = sum(rng.gauss(0, 0.03 / n) * np.sin(n * np.pi * along) for n in (1, 2))
        return np.asarray((along + bends) * (length - 1), np.float32)

    columns, rows = np.meshgrid(bent(width), bent(height))
    return cv2.remap(mask, columns, rows, cv2.INTER_LINEAR)


def _trimmed(mask: Picture) -> Picture:
    x, y, width, height = cv2.boundingRect(mask)
    return mask[y : y + height, x : x + width].copy()


def _typeset(path: Path, signs: list[str]) -> dict[str, Picture]:
    font, masks = ImageFont.truetype(path, _HEIGHT), {}
    for sign in signs:
        sheet = Image.new("L", (3 * _HEIGHT, 2 * _HEIGHT))
        ImageDraw.Draw(sheet).text((20, 0), sign, 255, font)
        masks[sign] = _trimmed(np.array(sheet))
    return masks


def _path(stroke: str, roundness: float, wobble: float, rng: Random) -> Floats:
    words = stroke.split()
    # A point that comes twice moves once, so that rings stay closed.
    moved = {word: [float(n) + rng.gauss(0, wobble) for n in word.rstrip("~").split(",")] for word in words}
    points = np.array([moved[word] for word in words])
    along, path = np.linspace(0, 1, 9)[:, None], []
    for n, (word, point) in enumerate(zip(words, points, strict=True)):
        if word.endswith("~"):
            start, end = (
                point + (points[k] - point) * roundness * (1 if words[k].endswith("~") else 1.9)
                for k in (n - 1, n + 1)
            )
            path += list((1 - along) ** 2 * start + 2 * along * (1 - along) * point + along**2 * end)
        else:
            path.append(point)
    return np.array(path)


def _drawn_ranks(rng: Random) -> dict[str, Picture]:
    width, roundness = _HEIGHT * rng.uniform(0.3, 0.68), rng.uniform(0.2, 0.5)
    stem = round(min(_HEIGHT * rng.uniform(0.08, 0.21), 0.45 * width))
    bar = round(stem * rng.choice((1, rng.uniform(0.45, 1))))
    nib = cv2.getStructuringElement(rng.choice((cv2.MORPH_RECT, cv2.MORPH_ELLIPSE)), (stem, bar))
    has_serifs, masks = rng.random() < 0.8, {}
    for sign, ways in (_SIGNS | {"9": _SIGNS["6"]}).items():
        strokes, serifs = rng.choice(ways)
        wide = width * {"10": 1.4, "K": 1.2, "A": 1.25, "Q": 1.1, "4": 1.1}.get(sign, 1)
        sheet: Picture = np.zeros((2 * _HEIGHT, 2 * _HEIGHT), np.uint8)
        for stroke in filter(None, f"{strokes};{serifs * has_serifs}".split(";")):
            path = _path(stroke, roundness, 0.1, rng) * (wide / 10, _HEIGHT / 10) + 24
            cv2.polylines(sheet, [(path * 8).astype(np.int32)], False, 255, 1, cv2.LINE_8, 3)
        mask = _trimmed(cv2.dilate(sheet, nib))
        masks[sign] = mask[::-1, ::-1].copy() if sign == "9" else mask
    return masks


def _drawn_suit(suit: str, rng: Random) -> Picture:
    between = rng.uniform
    sheet: Picture = np.zeros((120, 120), np.uint8)

    def fill(half: str) -> None:
        right = _path(half, 0.5, 0, rng)
        cv2.fillPoly(
            sheet, [(np.vstack([right, right[::-1] * (-1, 1)]) * 10 + (60, 10)).astype(np.int32)], 255
        )

    if suit == "D":
        pinch = between(0, 0.6)
        fill(f"0,0 {2.5 - pinch},{2.5 + pinch}~ 5,5 {2.5 - pinch},{7.5 - pinch}~ 0,10")
    elif suit == "H":
        fill(
            f"0,{between(1.6, 3.2)} {between(0.5, 1.2)},0~ 5,0~ 5,{between(3.8, 5.2)}~"
            f" {between(1, 2.2)},{between(7, 7.8)}~ 0,10"
        )
    elif suit == "S":
        hem = between(7.6, 8.9)
        fill(
            f"0,0 {between(1, 2.2)},{between(1.9, 2.7)}~ 5,{between(4, 5.2)}~ 5,{hem}~ 1,{hem}~"
            f" 0,{hem - between(1.2, 2.2)}"
        )
    else:
        radius, low = round(between(20, 26)), round(between(64, 73))
        for centre in ((60, 10 + radius), (10 + radius, low), (110 - radius, low)):
            cv2.circle(sheet, centre, radius, 255, -1)
            cv2.line(sheet, centre, (60, low - 5), 255, round(between(7, 20)))
    if suit in "CS":
        fill(f"0,5 {between(0.2, 0.5)},5 {between(0.3, 0.9)},9~ {between(1, 2.5)},10 0,10")
    return _trimmed(sheet)
