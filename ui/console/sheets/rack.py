"""A count of chips and coin, as tubes in a tray."""

from dataclasses import dataclass
from typing import Self

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from dealer_assist.game.chips import COIN, ChipSet, worth
from dealer_assist.game.money import Money
from dealer_assist.table.api.view import HouseView
from ui.console.sheets.sheet import BODY, Sheet
from ui.widgets import theme
from ui.widgets.chips import Chip, chip_of, paint_chip
from ui.widgets.painting import inset, pen, plate, square, text_width, write

_WIDEST_COLUMN = 150
_STACK, _STACKS_A_TUBE, _TUBE_HEIGHT = 20, 15, 124
_SMALLEST_WORTH = 11
"""Where a tube's worth would be smaller than this, they take turns on two lines."""


def denominations(chips: ChipSet) -> list[Money]:
    """The chips and then the coin, each from the largest."""
    return sorted(chips.colours, key=lambda value: chips.colours[value] == COIN)


def denomination_at(chips: ChipSet, x: float) -> Money:
    columns = _columns(chips)
    return min(columns, key=lambda value: abs(columns[value].center().x() - x))


def _columns(chips: ChipSet) -> dict[Money, QRectF]:
    values = denominations(chips)
    pitch = min(_WIDEST_COLUMN, BODY.width() / len(values))
    left = (BODY.width() - pitch * len(values)) / 2
    return {value: QRectF(left + at * pitch, 0, pitch, BODY.height()) for at, value in enumerate(values)}


@dataclass(frozen=True)
class Rack(Sheet):
    chips: dict[Money, int]
    house: HouseView
    chosen: Money | None

    @classmethod
    def of(cls, title: str, chips: dict[Money, int], house: HouseView, chosen: Money | None = None) -> Self:
        return cls(title, house.notation.priced(worth(chips)), dict(chips), house, chosen)

    @property
    def contents(self) -> list[str]:
        counted = filter(self.chips.get, denominations(self.house.chips))
        return [f"{self.chips[value]} of {self.house.notation.spoken(value)}" for value in counted]

    def paint_body(self, painter: QPainter) -> None:
        columns = _columns(self.house.chips)
        for value, column in columns.items():
            chip, count, x = chip_of(self.house, value), self.chips.get(value, 0), column.center().x()
            if value == self.chosen:
                plate(painter, column, 8, theme.faded(theme.GOLD, 0.14), pen(theme.GOLD, 2))
            _paint_tube(painter, QRectF(x - 23, 7, 46, _TUBE_HEIGHT), chip, count)
            paint_chip(painter, square(x, 161, 40 if chip.colour == COIN else 48), chip)
            line, ink = (
                QRectF(column.left() + 3, 190, column.width() - 6, 24),
                theme.TEXT if count else theme.FAINT,
            )
            write(painter, line, self.house.notation.count(count), 23, ink, weight=theme.BOLD)
        self._paint_worths(painter, columns)

    def _paint_worths(self, painter: QPainter, columns: dict[Money, QRectF]) -> None:
        priced = self.house.notation.priced
        worths = [
            (at, QRectF(column.left() + 3, 212, column.width() - 6, 24), priced(value * self.chips[value]))
            for at, (value, column) in enumerate(columns.items())
            if self.chips.get(value)
        ]
        crowded = any(text_width(text, _SMALLEST_WORTH) > line.width() for _, line, text in worths)
        for at, line, text in worths:
            room = inset(line, -line.width() / 2, 0).translated(0, 10 if at % 2 else -4) if crowded else line
            write(painter, room, text, 14, theme.MUTED)


def _paint_tube(painter: QPainter, tube: QRectF, chip: Chip, count: int) -> None:
    """One bar for each stack of twenty, so that a slipped digit stands out."""
    plate(painter, tube, 6, theme.NIGHT, pen(theme.KEY))
    room = inset(tube, 4, 3)
    height = room.height() / _STACKS_A_TUBE
    for stack in range(min(_STACKS_A_TUBE, -(-count // _STACK))):
        bar = QRectF(room.left(), room.bottom() - (stack + 1) * height + 1, room.width(), height - 2)
        plate(painter, bar, 2, chip.clay, pen(theme.faded(theme.TEXT, 0.35), 0.8))
