"""Sheets of words: a roll of staff or slips, and the steps that open a new table."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ui.console.sheets.sheet import BODY, Sheet
from ui.widgets import theme
from ui.widgets.painting import CENTRE, LEFT, RIGHT, inset, pen, plate, square, tick, write, write_prose

_ROWS, _COLUMNS = 6, 3
ROLL_LENGTH = _ROWS * _COLUMNS


@dataclass(frozen=True, slots=True)
class Item:
    name: str
    detail: str
    spent: bool = False
    """A disabled badge, or a void slip."""


@dataclass(frozen=True)
class Roll(Sheet):
    items: tuple[Item, ...]

    @property
    def contents(self) -> list[str]:
        return [f"{item.name}, {item.detail}" for item in self.items]

    def paint_body(self, painter: QPainter) -> None:
        shown, more = self.items, len(self.items) - ROLL_LENGTH + 1
        if more > 1:
            shown = (*shown[:-more], Item(f"and {more} more", "", spent=True))
        width, height = BODY.width() / _COLUMNS, BODY.height() / _ROWS
        for index, item in enumerate(shown):
            cell = inset(QRectF(index // _ROWS * width, index % _ROWS * height, width, height), 3, 2)
            plate(painter, cell, 6, None if item.spent else theme.KEY, pen(theme.KEY))
            text = inset(cell, 12, 0)
            text.setRight(text.right() - write(painter, text, item.detail, 17, theme.MUTED, RIGHT) - 10)
            write(painter, text, f"{item.name:.32}", 20, theme.FAINT if item.spent else theme.TEXT, LEFT)


@dataclass(frozen=True)
class Steps(Sheet):
    steps: tuple[tuple[str, str], ...]
    """Each one's name, and what it takes."""
    done: int

    @property
    def contents(self) -> list[str]:
        return [f"next: {self.steps[self.done][0]}"]

    def paint_body(self, painter: QPainter) -> None:
        pitch, y = BODY.width() / len(self.steps), 66
        for index, (name, detail) in enumerate(self.steps):
            x, due = (index + 0.5) * pitch, index == self.done
            ink = theme.GREEN if index < self.done else theme.GOLD if due else theme.FAINT
            if index:
                road = theme.GREEN if index <= self.done else theme.EDGE
                plate(painter, QRectF(x - pitch + 42, y - 1.5, pitch - 84, 3), 1.5, road)
            disc = square(x, y, 64)
            plate(painter, disc, 32, theme.GOLD if due else None, pen(ink, 2.5))
            if index < self.done:
                tick(painter, inset(disc, 18), ink)
            else:
                write(painter, disc, str(index + 1), 32, theme.INK if due else ink, weight=theme.BOLD)
            text = QRectF(x - pitch / 2 + 10, y + 48, pitch - 20, 30)
            write(painter, text, name, 24, theme.GOLD if due else theme.TEXT, weight=theme.BOLD)
            write_prose(painter, text.adjusted(0, 34, 0, 50), detail, 17, theme.MUTED, CENTRE, theme.REGULAR)
