"""A count of chips and coin, as tubes in a tray."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from dealer_assist.game.chips import CHIP_COLOURS
from dealer_assist.game.money import Money
from ui.console.sheets.sheet import BODY, Sheet
from ui.widgets import theme
from ui.widgets.chips import clay, paint_chip
from ui.widgets.painting import inset, pen, plate, square, write

CHIPS = tuple(sorted(CHIP_COLOURS, reverse=True))
COINS = tuple(Money(cents) for cents in (50, 25, 10, 5, 1))
DENOMINATIONS = CHIPS + COINS

_PITCH = BODY.width() / len(DENOMINATIONS)
_STACK, _STACKS_A_TUBE, _TUBE_HEIGHT = 20, 15, 124


def denomination_at(x: float) -> Money:
    return DENOMINATIONS[min(max(0, int(x / _PITCH)), len(DENOMINATIONS) - 1)]


@dataclass(frozen=True)
class Rack(Sheet):
    chips: dict[Money, int]
    chosen: Money | None = None

    @property
    def contents(self) -> list[str]:
        return [f"{self.chips[chip]} of {chip.spoken}" for chip in DENOMINATIONS if self.chips.get(chip)]

    def paint_body(self, painter: QPainter) -> None:
        for index, chip in enumerate(DENOMINATIONS):
            column, count = QRectF(index * _PITCH, 0, _PITCH, BODY.height()), self.chips.get(chip, 0)
            x = column.center().x()
            if chip == self.chosen:
                plate(painter, column, 8, theme.faded(theme.GOLD, 0.14), pen(theme.GOLD, 2))
            _paint_tube(painter, QRectF(x - 23, 7, 46, _TUBE_HEIGHT), chip, count)
            paint_chip(painter, square(x, 161, 48 if chip in CHIPS else 40), chip)
            line = QRectF(column.left() + 3, 190, _PITCH - 6, 24)
            ink = theme.TEXT if count else theme.FAINT
            write(painter, line, f"{count:,}", 23, ink, weight=theme.BOLD)
            if count:
                write(painter, line.translated(0, 22), f"${(chip * count).spoken}", 14, theme.MUTED)


def _paint_tube(painter: QPainter, tube: QRectF, chip: Money, count: int) -> None:
    """One bar for each stack of twenty, so that a slipped digit stands out."""
    plate(painter, tube, 6, theme.NIGHT, pen(theme.KEY))
    room = inset(tube, 4, 3)
    height = room.height() / _STACKS_A_TUBE
    for stack in range(min(_STACKS_A_TUBE, -(-count // _STACK))):
        bar = QRectF(room.left(), room.bottom() - (stack + 1) * height + 1, room.width(), height - 2)
        plate(painter, bar, 2, clay(chip), pen(theme.faded(theme.TEXT, 0.35), 0.8))
