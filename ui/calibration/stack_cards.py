"""The stacks that a technician is to build, drawn from the side with their counts."""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from dealer_assist.config import Config
from drivers.camera.chips import words
from drivers.camera.chips.asking import SPOTS_A_SEAT, Asked, Chips
from ui.widgets import theme
from ui.widgets.chips import Chip
from ui.widgets.painting import LEFT, RIGHT, pen, plate, write

_GAP, _TITLE = 8, 34
_THICKEST = 13


class StackCards(QWidget):
    """A column for each seat, and a card for each of its spots. A pair of stacks fills the column."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._colours, self._spoken = config.rules.chips.colours, config.house.notation.spoken
        self.asked: Sequence[Asked] = ()

    def show_asked(self, asked: Sequence[Asked]) -> None:
        if asked != self.asked:
            self.asked = asked
            self.setAccessibleDescription("; ".join(map(self._in_words, asked)))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        seats = [list(spots) for _, spots in groupby(self.asked, lambda asked: asked.seat)]
        width = (self.width() + _GAP) / max(len(seats), 2)
        height = (self.height() + _GAP) / SPOTS_A_SEAT
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for column, spots in enumerate(seats):
                top = 0.0
                for asked in spots:
                    box = QRectF(column * width, top, width - _GAP, len(asked.stacks) * height - _GAP)
                    self._paint_card(painter, box, asked)
                    top = box.bottom() + _GAP

    def _paint_card(self, painter: QPainter, box: QRectF, asked: Asked) -> None:
        plate(painter, box, 10, theme.FELT_SHADE, pen(theme.FELT))
        share = (box.height() + _GAP) / len(asked.stacks)
        for place, stack in enumerate(asked.stacks):
            room = QRectF(box.left() + 12, box.top() + place * share + 2, box.width() - 24, share - _GAP - 12)
            title = QRectF(room.topLeft(), QSizeF(room.width(), _TITLE))
            if place:
                write(painter, title, "and beside it, on the same spot", 17, theme.GOLD, LEFT)
            else:
                write(painter, title, f"Seat {asked.seat}", 22, theme.TEXT, LEFT)
                write(painter, title, words.KINDS[asked.spot], 22, theme.GOLD, RIGHT)
            self._paint_stack(painter, room.adjusted(0, _TITLE + 2, 0, 0), stack)

    def _paint_stack(self, painter: QPainter, box: QRectF, stack: Chips) -> None:
        """Each run's count stands beside it, and they are spread out where runs are thin."""
        width = min(0.38 * box.width(), 110)
        thickness = min(box.height() / len(stack), _THICKEST * box.height() / 130, width / 3.5)
        size, level, free = min(box.height() / 5.5, 26), box.bottom(), box.bottom()
        for value, run in groupby(stack):
            count, clay = len(list(run)), Chip(self._colours[value]).clay
            middle = min(level - count * thickness / 2, free - size / 2)
            for _ in range(count):
                level -= thickness
                plate(
                    painter,
                    QRectF(box.left(), level, width, thickness),
                    2,
                    clay,
                    pen(theme.faded(theme.TEXT, 0.6)),
                )
            beside = QRectF(box.left() + width + 8, middle - size / 2, box.width() - width - 8, size)
            write(painter, beside, f"{count} × {self._spoken(value)}", size, theme.TEXT, LEFT)
            free = beside.top() - 2

    def _in_words(self, asked: Asked) -> str:
        stacks = (
            ", ".join(f"{len(list(run))} × {self._spoken(value)}" for value, run in groupby(stack))
            for stack in asked.stacks
        )
        return f"{asked.place}: {' beside '.join(stacks)}"
