"""Card faces, each from a deck made up on the spot: its type, inks and layout."""

from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from dealer_assist.game.cards import DECK, Card
from drivers.camera.placings import Placing
from drivers.camera.poses import Floats, Picture, compose, pose
from drivers.camera.training.clutter import Colour, back_pattern, barcode, court_art, filled, stamp, write
from drivers.camera.training.glyphs import Glyphs, restyled

MM = 4
"""Pixels to the millimetre, in everything that is laid on the table."""
HEIGHT = 88 * MM

# How often each layout is drawn. Barcoded edges and a face with no border can go with any of them.
LAYOUTS = {"standard": 34, "jumbo": 20, "four-corner": 17, "peek": 7, "side by side": 6, "barcode": 16}
_FOREIGN_RANKS = ({"J": "B", "Q": "D"}, {"J": "V", "Q": "D", "K": "R", "A": "1"})
# For the upper half of a card: how far down the side columns' pips stand, and the middle column's.
_PIPS = {
    "2": ((), (0,)),
    "3": ((), (0, 1 / 2)),
    "4": ((0,), ()),
    "5": ((0,), (1 / 2,)),
    "6": ((0, 1 / 2), ()),
    "7": ((0, 1 / 2), (1 / 4,)),
    "8": ((0, 1 / 2), (1 / 4,)),
    "9": ((0, 1 / 3), (1 / 2,)),
    "T": ((0, 1 / 3), (1 / 6,)),
}


@dataclass(frozen=True)
class Index:
    card: Card
    pose: Floats
    placing: Placing
    width: float
    rank_share: float
    """How far the rank reaches across the pose and down it, in lengths of the whole index."""


@dataclass(frozen=True)
class Face:
    sprite: Picture
    """With alpha."""
    indices: tuple[Index, ...] = ()


class _Signs(NamedTuple):
    card: Card
    rank: Picture
    suit: Picture
    ink: Colour


class Printer:
    def __init__(self, glyphs: Glyphs, rng: Random) -> None:
        self._glyphs, self._rng = glyphs, rng
        self._courts = [court_art(glyphs, rng) for _ in range(500)]
        self._backs = [back_pattern(rng) for _ in range(60)]

    def face(self, layout: str | None = None) -> Face:
        rng = self._rng
        card, layout = rng.choice(DECK), layout or rng.choices(list(LAYOUTS), list(LAYOUTS.values()))[0]
        sheet, ink = self._paper(), self._ink(card.suit)
        signs = _Signs(
            card, self._rank(card.rank), restyled(rng.choice(self._glyphs.suits)[card.suit], rng), ink
        )
        if layout in ("side by side", "barcode"):
            upper = [self._side_by_side(sheet, signs, across=layout == "barcode")]
        else:
            upper = self._stacked(sheet, signs, layout)
        sheet[HEIGHT // 2 :] = cv2.flip(sheet[: HEIGHT // 2], -1)
        half_turn = pose(sheet.shape[1] - 1, HEIGHT - 1, 1, np.pi)
        lower = [replace(index, pose=compose(half_turn, index.pose)) for index in upper]
        return Face(self._cut(sheet), (*upper, *lower))

    def _stacked(self, sheet: Picture, signs: _Signs, layout: str) -> list[Index]:
        """Prints the upper half of a card whose suit stands under its rank."""
        rng, width, (card, rank, suit, ink) = self._rng, sheet.shape[1], signs
        is_jumbo = layout == "jumbo" or (layout != "standard" and rng.random() < 0.25)
        size = MM * (
            rng.uniform(20, 36) if is_jumbo else rng.choice((rng.uniform(12, 17), rng.uniform(15, 21)))
        )
        rank_height = size * rng.uniform(0.48, 0.63)
        suit_height = size - rank_height - size * rng.uniform(0.03, 0.13)
        suit_width = suit_height * rng.uniform(0.68, 0.95 if card.suit == "D" else 1.08)
        rank_width = rank_height * rank.shape[1] / rank.shape[0] * rng.uniform(0.6, 1.15)
        rank_width = min(max(rank_width, 0.3 * rank_height), rank_height * rng.uniform(0.75, 1.15))
        column = max(rank_width, suit_width)
        x, y = column / 2 + MM * rng.uniform(1, 4.2), size / 2 + MM * rng.uniform(2.2, 6)
        if layout == "peek":
            x, y = x + MM * rng.uniform(0, 4), y + MM * rng.uniform(4, 8)
        columns = {Placing.LEFT: x} | ({Placing.RIGHT: width - 1 - x} if layout == "four-corner" else {})

        self._body(sheet, signs, min(x + column / 2 + MM * rng.uniform(0.3, 3), width * 0.36))
        if rng.random() < 0.1:
            self._barcode_edges(sheet, y + size / 2)
        if layout == "peek":
            self._peek_marks(sheet, signs)
        for across in columns.values():
            stamp(sheet, rank, across, y - (size - rank_height) / 2, rank_width, rank_height, ink)
            offset = rng.gauss(0, 0.012) * size
            stamp(sheet, suit, across + offset, y + (size - suit_height) / 2, suit_width, suit_height, ink)
        return [
            Index(card, pose(across, y, size), placing, column / size, rank_height / size)
            for placing, across in columns.items()
        ]

    def _side_by_side(self, sheet: Picture, signs: _Signs, *, across: bool) -> Index:
        """Prints the upper half of a card whose suit stands to the right of its rank."""
        rng, width, (card, rank, suit, ink) = self._rng, sheet.shape[1], signs
        size = width - MM * rng.uniform(4, 16) if across else MM * rng.uniform(16, 30)
        rank_height = size * rng.uniform(0.42, 0.7)
        suit_width = size * rng.uniform(0.3, 0.46)
        suit_height = min(suit_width * rng.uniform(1, 1.4), rank_height * 1.1)
        rank_width = rank_height * rank.shape[1] / rank.shape[0] * rng.uniform(0.7, 1.25)
        rank_width = min(rank_width, size * rng.uniform(0.9, 0.97) - suit_width)
        size = min(size, (rank_width + suit_width) * 1.3)
        left, top = (width - size) / 2 if across else MM * rng.uniform(2, 5), MM * rng.uniform(2.5, 8)
        y, foot = top + rank_height / 2, top + max(rank_height, suit_height)
        if across:
            self._barcodes_between(sheet, foot)
        else:
            self._body(sheet, signs, MM * rng.uniform(6, 14), below=foot)
        stamp(sheet, rank, left + rank_width / 2, y, rank_width, rank_height, ink)
        offset = rng.uniform(-0.5, 0.5) * (rank_height - suit_height)
        stamp(sheet, suit, left + size - suit_width / 2, y + offset, suit_width, suit_height, ink)
        at = pose(left + size / 2, y, size, -np.pi / 2)
        placing = Placing.ACROSS if across else Placing.SIDE_BY_SIDE
        return Index(card, at, placing, rank_height / size, rank_width / size)

    def _barcodes_between(self, sheet: Picture, below: float) -> None:
        rng, width = self._rng, sheet.shape[1]
        top = min(round(below + MM * rng.uniform(1, 6)), HEIGHT // 2 - 2 * MM)
        half = round(width * rng.uniform(0.1, 0.45))
        if rng.random() < 0.7:
            barcode(sheet[top : HEIGHT - top, width // 2 - half : width // 2 + half], rng)
        if rng.random() < 0.5:
            self._barcode_edges(sheet, below)

    def _barcode_edges(self, sheet: Picture, below: float) -> None:
        rng = self._rng
        top, edge, depth = round(below + MM * rng.uniform(1, 5)), rng.randint(0, 6), rng.randint(8, 26)
        if top < HEIGHT // 2 - MM:
            barcode(sheet[top : HEIGHT - top, edge : edge + depth], rng)
            barcode(sheet[top : HEIGHT - top, -1 - edge - depth : -1 - edge], rng)

    def _peek_marks(self, sheet: Picture, signs: _Signs) -> None:
        """A small rank or a bar in each corner, for the mirror that a blackjack dealer peeks with."""
        rng = self._rng
        mark = signs.rank if rng.random() < 0.7 else np.full((2, 2), 255, np.uint8)
        side = MM * rng.uniform(2.5, 4.5)
        for x in (3.5 * MM, sheet.shape[1] - 3.5 * MM):
            stamp(sheet, mark, x, 3.4 * MM, side * 0.8, side, signs.ink)

    def blank(self) -> Face:
        """A card with no index: a back, a joker or a card of rules."""
        rng, sheet = self._rng, self._paper()
        if rng.random() < 0.55:
            edge = rng.choice((0, 12, 18))
            inside = np.s_[edge : HEIGHT - edge, edge : sheet.shape[1] - edge]
            sheet[inside] = rng.choice(self._backs)[inside]
            return Face(self._cut(sheet))
        ink, typeface = self._ink(rng.choice("SH")), rng.choice(self._glyphs.typefaces)
        height = rng.uniform(14, 30)
        for n, letter in enumerate("JOKER"):
            stamp(sheet, typeface[letter], 22, 28 + n * height * 1.15, height * 0.75, height, ink)
        write(sheet, self._glyphs, 60, rng.uniform(30, 100), rng.uniform(12, 44), ink, rng)
        sheet[HEIGHT // 2 :] = cv2.flip(sheet[: HEIGHT // 2], -1)
        return Face(self._cut(sheet))

    def _paper(self) -> Picture:
        between = self._rng.uniform
        white = between(225, 252)
        return filled(
            HEIGHT, MM * self._rng.choice((56, 58, 63, 63)), (white - between(0, 22), white - 3, white)
        )

    def _ink(self, suit: str) -> Colour:
        between = self._rng.uniform
        if suit in "CS":
            grey = between(8, 65)
            return (grey + between(-5, 18), grey, grey + between(-5, 8))
        faded = 15 + 125 * self._rng.random() ** 2.5
        return (faded + between(-15, 35), faded + between(0, 25), min(245, faded + between(105, 215)))

    def _rank(self, rank: str) -> Picture:
        rng = self._rng
        sign = "10" if rank == "T" else rank
        if rng.random() < 0.52:
            return restyled(rng.choice(self._glyphs.drawn)[sign], rng)
        if rng.random() < 0.25:
            sign = rng.choice(_FOREIGN_RANKS).get(sign, sign)
        mask = restyled(rng.choice(self._glyphs.typefaces)[sign], rng)
        bolder = rng.choice((1, 1, 2, 3))
        return cv2.dilate(np.pad(mask, bolder // 2), np.ones((bolder, bolder), np.uint8))

    def _body(self, sheet: Picture, signs: _Signs, margin: float, below: float = 0) -> None:
        """The upper half of what lies between the indices."""
        rng, width, (card, _, suit, ink) = self._rng, sheet.shape[1], signs
        has_border = rng.random() < 0.88
        top = MM * rng.uniform(6, 12) + max(0, margin - 14 * MM) * rng.random()
        left, top = (
            round(margin),
            round(max(top * (has_border or card.rank not in "JQK"), below + MM * bool(below))),
        )
        pip = min((width - 2 * margin) * rng.uniform(0.26, 0.36), 15 * MM)
        tall, panel = pip * rng.uniform(1, 1.3), sheet[top : HEIGHT - top, left : width - left]
        if card.rank in "JQK":
            panel[:] = cv2.resize(rng.choice(self._courts), panel.shape[1::-1])
            x, y = (
                rng.choice((left + pip * 0.65, left + pip * 0.65, width - left - pip * 0.65)),
                top + tall * 0.65,
            )
            cv2.circle(sheet, (round(x), round(y)), round(tall * 0.55), (245, 245, 245), -1)
            stamp(sheet, suit, x, y, pip, tall, ink)
        elif rng.random() < 0.1:
            tinted = panel if has_border else sheet
            tinted[:] = filled(tinted.shape[0], tinted.shape[1], (rng.uniform(160, 230), 232, 240))
        if has_border and rng.random() < (0.8 if card.rank in "JQK" else 0.15):
            frame = rng.choice((ink, (130, 70, 40), (30, 30, 30)))
            cv2.rectangle(sheet, (left, top), (width - left, HEIGHT - top), frame, rng.choice((1, 1, 2)))
        if card.rank == "A":
            large = min(pip * rng.uniform(1, 3), width - 2 * margin)
            stamp(sheet, suit, width / 2, HEIGHT / 2 - large * 0.55, large, large * 1.1, ink)
            if rng.random() < 0.4:
                # The maker's name.
                write(
                    panel, self._glyphs, rng.uniform(0, 40), rng.uniform(10, 60), rng.uniform(6, 18), ink, rng
                )
        sides, middle = _PIPS.get(card.rank, ((), ()))
        for x, rows in ((left + pip * 0.55, sides), (width / 2, middle), (width - left - pip * 0.55, sides)):
            for down in rows:
                stamp(sheet, suit, x, top + tall / 2 + (HEIGHT - 2 * top - tall) * down, pip, tall, ink)

    def _cut(self, sheet: Picture) -> Picture:
        radius, width = self._rng.randint(9, 17), sheet.shape[1]
        alpha = np.zeros((HEIGHT, width), np.uint8)
        cv2.rectangle(alpha, (radius, radius), (width - 1 - radius, HEIGHT - 1 - radius), 255, 2 * radius)
        alpha[radius:-radius, radius:-radius] = 255
        sprite = cv2.cvtColor(sheet, cv2.COLOR_BGR2BGRA)
        return cv2.insertChannel(alpha, sprite, 3)
