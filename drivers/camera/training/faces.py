"""Card faces, each from a deck made up on the spot: its type, inks, index size and number of corners."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from dealer_assist.game.cards import DECK, Card
from drivers.camera.poses import Floats, Picture, pose
from drivers.camera.training.clutter import Colour, back_pattern, court_art, filled, stamp, write
from drivers.camera.training.glyphs import Glyphs

MM = 4
"""Pixels to the millimetre, in everything that is laid on the table."""
HEIGHT = 88 * MM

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
    on_right: bool
    width: float
    rank_share: float
    """The rank's width and height, in heights of the whole index."""


@dataclass(frozen=True)
class Face:
    sprite: Picture
    """With alpha."""
    indices: tuple[Index, ...] = ()


class Printer:
    def __init__(self, glyphs: Glyphs, rng: Random) -> None:
        self._glyphs, self._rng = glyphs, rng
        self._courts = [court_art(glyphs, rng) for _ in range(500)]
        self._backs = [back_pattern(rng) for _ in range(60)]

    def face(self, card: Card | None = None) -> Face:
        rng = self._rng
        card = card or rng.choice(DECK)
        sheet, ink = self._paper(), self._ink(card.suit)
        suit = rng.choice(self._glyphs.suits)[card.suit]
        size = MM * rng.choice((rng.uniform(12, 17), rng.uniform(15, 21), rng.uniform(20, 36)))
        rank_height = size * rng.uniform(0.48, 0.63)
        suit_height = size - rank_height - size * rng.uniform(0.03, 0.13)
        suit_width = suit_height * rng.uniform(0.68, 0.95 if card.suit == "D" else 1.08)
        rank = self._rank(card.rank)
        rank_width = rank_height * rank.shape[1] / rank.shape[0] * rng.uniform(0.72, 1.15)
        rank_width = min(rank_width, rank_height * rng.uniform(0.75, 1.15))
        column = max(rank_width, suit_width)
        x, y = column / 2 + MM * rng.uniform(1, 4.2), size / 2 + MM * rng.uniform(2.2, 6)
        width = sheet.shape[1]
        columns = (x, width - 1 - x) if rng.random() < (0.35 if size < 21 * MM else 0.12) else (x,)

        self._body(sheet, card, suit, ink, min(x + column / 2 + MM * rng.uniform(0.3, 3), width * 0.36))
        for across in columns:
            stamp(sheet, rank, across, y - (size - rank_height) / 2, rank_width, rank_height, ink)
            offset = rng.gauss(0, 0.012) * size
            stamp(sheet, suit, across + offset, y + (size - suit_height) / 2, suit_width, suit_height, ink)
        sheet[HEIGHT // 2 :] = cv2.flip(sheet[: HEIGHT // 2], -1)
        indices = tuple(
            Index(card, at, across != x, column / size, rank_height / size)
            for across in columns
            for at in (pose(across, y, size), pose(width - 1 - across, HEIGHT - 1 - y, size, np.pi))
        )
        return Face(self._cut(sheet), indices)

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
            return rng.choice(self._glyphs.drawn)[sign]
        if rng.random() < 0.25:
            sign = rng.choice(_FOREIGN_RANKS).get(sign, sign)
        mask = rng.choice(self._glyphs.typefaces)[sign]
        bolder = rng.choice((1, 1, 2, 3))
        return cv2.dilate(np.pad(mask, bolder // 2), np.ones((bolder, bolder), np.uint8))

    def _body(self, sheet: Picture, card: Card, suit: Picture, ink: Colour, margin: float) -> None:
        """The upper half of what lies between the indices."""
        rng, width = self._rng, sheet.shape[1]
        left, top = round(margin), round(MM * rng.uniform(6, 12) + max(0, margin - 14 * MM) * rng.random())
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
            panel[:] = filled(panel.shape[0], panel.shape[1], (rng.uniform(160, 230), 232, 240))
        if rng.random() < (0.75 if card.rank in "JQK" else 0.15):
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
