"""A house's chips in their real colours."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from dealer_assist.game.chips import COIN
from dealer_assist.game.money import Money
from dealer_assist.game.notation import Notation
from dealer_assist.table.api.view import HouseView
from ui.widgets import theme
from ui.widgets.painting import inset, pen, plate, within, write
from ui.widgets.stamps import stamp

_CLAY = {
    "white": "#e9e6dc", "blue": "#2c63c7", "pink": "#ee8fb4", "red": "#c92a33", "yellow": "#eac733",
    "green": "#1c9150", "black": "#1b1c20", "purple": "#7440ad", "orange": "#ee7d1f", "gray": "#858b94",
    "grey": "#858b94", COIN: "#b9bec6",
    # The one CSS colour that Qt has no name for.
    "rebeccapurple": "#663399",
}  # fmt: skip
_INLAY = QColor("#faf6ea")
_PALE = 0.8
"""On clay that is brighter than this, spots of the inlay's colour would not show."""
_DISC = QRectF(0, 0, 100, 100)
_SCALES = (("B", 10**9), ("M", 10**6), ("K", 10**3))
_EVERYDAY = tuple(map(Money.parse, (5_000, 1_000, 500, 100, 25, 5, 1)))
"""Those of Pennsylvania's chips that are in everyday use."""


@dataclass(frozen=True, slots=True)
class Chip:
    """All that decides how one looks, so that a kept picture never outlives a change of chips."""

    colour: str
    mark: str = ""

    @property
    def clay(self) -> QColor:
        return QColor(_CLAY.get(self.colour, self.colour))


def chip_of(house: HouseView, value: Money) -> Chip:
    """A coin, if no chip has that value."""
    return Chip(house.chips.colours.get(value, COIN), short_mark(value, house.notation))


def top_chip(house: HouseView, amount: Money) -> Chip:
    """The chip that stands for a stack worth `amount`. It is unmarked, since the amount is written on it."""
    chips = house.chips
    stack = _EVERYDAY if chips.by_custom else chips.cut(amount) or chips.colours
    return Chip(next((chips.colours[value] for value in stack if value <= amount), COIN))


@lru_cache(maxsize=256)
def short_mark(amount: Money, notation: Notation) -> str:
    """Such as 5K, 2.5K or 10M. It is never rounded: an amount with no short form is written in full."""
    for letter, scale in _SCALES:
        hundredths, rest = divmod(amount.cents, scale)
        if hundredths >= 100 and not rest:
            figures = notation.spoken(Money(hundredths))
            return (figures.removesuffix("0") if hundredths % 100 else figures) + letter
    return notation.spoken(amount).removeprefix("0")


def paint_chip(painter: QPainter, box: QRectF, chip: Chip) -> None:
    def draw(artist: QPainter, frame: QRectF) -> None:
        with within(artist, frame, 100, 100):
            plate(artist, inset(_DISC, 1.5), 50, chip.clay, pen(theme.faded(_INLAY, 0.5), 2))
            if chip.colour != COIN:
                artist.setPen(QPen(_spots(chip.clay), 10, c=Qt.PenCapStyle.FlatCap))
                for angle in range(20, 380, 60):
                    artist.drawArc(inset(_DISC, 7), angle * 16, 20 * 16)
                plate(artist, inset(_DISC, 17), 50, _INLAY, pen(theme.faded(theme.INK, 0.35), 1.5))
            write(artist, inset(_DISC, 21), chip.mark, 46, theme.INK, weight=theme.BOLD)

    stamp(painter, box, chip, draw)


def _spots(clay: QColor) -> QColor:
    brightness = 0.299 * clay.redF() + 0.587 * clay.greenF() + 0.114 * clay.blueF()
    return QColor(_CLAY["blue"]) if brightness > _PALE else _INLAY
