"""What lies either side of the dealer's card: burns and held cards to the right, notices to the left."""

from dataclasses import dataclass, field

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from ui.felt.hand import PRINT
from ui.felt.lines import CallLine, is_long
from ui.felt.plates import COLOURS
from ui.widgets import theme
from ui.widgets.cards import CARD_ASPECT, paint_back
from ui.widgets.painting import (
    CENTRE,
    LEFT,
    in_clauses,
    inset,
    isolated,
    pen,
    plate,
    square,
    text_width,
    within,
    write,
    write_prose,
)
from ui.wording import counted, seats_name

_BACK = 36
_HOUSE_PRINT = theme.faded(theme.GOLD, 0.6)
_ROWS, _COLUMNS = 3, 2
"""The most calls of earlier rounds that can be read beside the dealer's card."""


@dataclass(frozen=True, slots=True)
class FaceDown:
    burned: int
    burns_due: int
    held: int
    batch: str | None

    @property
    def words(self) -> str:
        burns = f"{self.burned} of {run} burned" if (run := self.burned + self.burns_due) else ""
        held = f"{counted(self.held, 'card')} held" if self.held else ""
        return "; ".join(filter(None, (burns, held)))

    def paint(self, painter: QPainter, box: QRectF) -> None:
        run = self.burned + self.burns_due
        room = max(1, ((run + 1.3) * (_BACK + 5) * bool(run) + 90 * bool(self.held)) / box.width())
        with within(painter, box, box.width() * room, box.height() * room):
            slot = QRectF(0, (box.height() * room - _BACK * CARD_ASPECT) / 2, _BACK, _BACK * CARD_ASPECT)
            for index in range(run):
                self._paint_burn(painter, slot, index)
                slot.translate(_BACK + 5, 0)
            if run:
                write(painter, slot.adjusted(2, 0, 12, 0), "BURN", 15, theme.GOLD, LEFT, theme.BOLD)
                slot.translate((_BACK + 5) * 1.3, 0)
            if self.held:
                self._paint_numbered(painter, slot, self.held)
                write(painter, slot.adjusted(_BACK + 7, 0, 52, 0), "HELD", 15, theme.AMBER, LEFT, theme.BOLD)

    def _paint_burn(self, painter: QPainter, slot: QRectF, index: int) -> None:
        if index < self.burned:
            self._paint_numbered(painter, slot, index + 1)
        else:
            due = index == self.burned
            plate(painter, inset(slot, 1.5), 4, None, pen(theme.GOLD, 3) if due else pen(PRINT, 1.5))
            write(painter, slot, str(index + 1), 20, theme.GOLD if due else PRINT, weight=theme.BOLD)

    def _paint_numbered(self, painter: QPainter, slot: QRectF, number: int) -> None:
        paint_back(painter, slot, self.batch)
        disc = square(slot.center().x(), slot.center().y(), 22)
        plate(painter, disc, 11, theme.TEXT)
        write(painter, inset(disc, 2), str(number), 17, theme.INK, weight=theme.BOLD)


@dataclass(frozen=True, slots=True)
class Printed:
    """The lettering on the cloth, seen while nothing lies over it."""

    text: str
    words = ""

    def paint(self, painter: QPainter, box: QRectF) -> None:
        write(painter, inset(box, 14, 0), "\N{THIN SPACE}".join(self.text), 19, PRINT, weight=theme.BOLD)


@dataclass(frozen=True, slots=True)
class HouseName:
    """Printed on the cloth too. Its letters are not spaced, which would break up Arabic or Thai."""

    words: str

    def paint(self, painter: QPainter, box: QRectF) -> None:
        write_prose(painter, inset(box, 14, 2), isolated(self.words), 22, _HOUSE_PRINT, CENTRE, theme.BOLD)


@dataclass(frozen=True, slots=True)
class Banner:
    """A state of the whole table, such as LAST ROUND."""

    title: str
    detail: str
    colour: QColor = field(hash=False)
    batch: str | None = None

    @property
    def words(self) -> str:
        return f"{self.title} {self.detail}".strip()

    def paint(self, painter: QPainter, box: QRectF) -> None:
        swatch = 34 if self.batch else 0
        wanted = max(text_width(self.title, 22, theme.BOLD), text_width(self.detail, 16)) + 24 + swatch
        box = inset(box.adjusted(max(0, box.width() - wanted), 0, 0, 0), 1)
        plate(painter, box, 8, theme.faded(theme.NIGHT, 0.85), pen(self.colour, 2))
        if self.batch:
            paint_back(painter, QRectF(box.left() + 9, box.center().y() - 19, 27, 38), self.batch)
        text = box.adjusted(10 + swatch, 0, -10, 0)
        write(painter, text.translated(0, -10), self.title, 22, self.colour, LEFT, theme.BOLD)
        below = QRectF(text.left(), text.center().y() - 2.5, text.width(), 27)
        write_prose(painter, below, in_clauses(self.detail), 16)


@dataclass(frozen=True, slots=True)
class Earlier:
    """Earlier rounds side by side, each with what is still to be done about it, seat by seat."""

    rounds: tuple[tuple[int, tuple[tuple[int, CallLine], ...]], ...]
    banner: str = ""
    """The gist of the banner whose place this has taken."""

    @property
    def words(self) -> str:
        rounds = (
            "; ".join((f"Round {number}", *(f"seat {seat} {line}" for seat, line in lines)))
            for number, lines in self.rounds
        )
        return "; ".join(filter(None, (*rounds, self.banner)))

    def paint(self, painter: QPainter, box: QRectF) -> None:
        plate(painter, inset(box, 1), 8, theme.faded(theme.NIGHT, 0.85), pen(theme.AMBER, 1.5))
        box, columns = inset(box, 8, 3), self._columns()
        rows = max(map(len, columns)) + bool(self.banner)
        width, height = box.width() / len(columns), box.height() / rows
        for across, column in enumerate(columns):
            for down, (text, colour) in enumerate(column):
                cell = QRectF(box.left() + across * width, box.top() + down * height, width - 5, height)
                write(painter, cell, text, min(17, height), colour, LEFT)
        write(painter, box.adjusted(0, box.height() - height, 0, 0), self.banner, height, theme.AMBER, LEFT)

    def _columns(self) -> list[list[tuple[str, QColor]]]:
        columns = []
        for number, lines in self.rounds:
            cells = [(f"ROUND {number}", theme.TEXT)]
            # Seats with the same call share a cell, or a full table's would be too small to read.
            for line in dict.fromkeys(line for _, line in lines):
                seats = seats_name(seat for seat, its in lines if its == line).capitalize()
                cells.append((f"{seats}: {line}", COLOURS[line.kind]))
            columns += [cells[at : at + _ROWS] for at in range(0, len(cells), _ROWS)]
        long = any(is_long(line.amount) for _, lines in self.rounds for _, line in lines)
        if len(columns) <= (1 if long else _COLUMNS):
            return columns
        which = f"ROUND {self.rounds[0][0]}" if len(self.rounds) == 1 else f"{len(self.rounds)} ROUNDS"
        return [[(f"{which} NOT SETTLED", theme.AMBER), ("Touch Still due", theme.TEXT)]]
