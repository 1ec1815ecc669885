"""The floor's day as one card for each currency, side by side."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from dealer_assist.game.money import Money
from dealer_assist.game.notation import Notation
from ui.pit.parts.tile import win_colour
from ui.widgets import theme
from ui.widgets.painting import LEFT, RIGHT, inset, pen, plate, write
from ui.wording import signed

_ACROSS, _HEIGHT, _GAP, _WIDEST = 4, 78, 12, 300


class DayTotal(NamedTuple):
    notation: Notation
    wagered: Money
    win: Money

    @property
    def words(self) -> str:
        win, wagered = signed(self.win, self.notation), self.notation.spoken(self.wagered)
        return f"{self.notation.currency}: estimated win {win}, Initial Wagers {wagered}."


class CurrencyTotals(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.totals: Sequence[DayTotal] = []
        self._stale = False
        self.setAccessibleName("Totals by currency")
        self.hide()

    def show_totals(self, totals: Sequence[DayTotal], *, stale: bool) -> None:
        if (totals, stale) != (self.totals, self._stale):
            self.totals, self._stale = totals, stale
            self.setAccessibleDescription(" ".join(each.words for each in totals))
            self.setFixedHeight(max(0, ceil(len(totals) / _ACROSS) * (_HEIGHT + _GAP) - _GAP))
            self.setVisible(bool(totals))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        # As the tiles below it do, it keeps room for their scroll bar.
        pitch = min((self.width() - 14) / min(max(len(self.totals), 1), _ACROSS), _WIDEST)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(0.4 if self._stale else 1)
            for index, total in enumerate(self.totals):
                down, across = divmod(index, _ACROSS)
                _paint(
                    painter,
                    total,
                    QRectF(across * pitch + 1, down * (_HEIGHT + _GAP) + 1, pitch - _GAP, _HEIGHT - 2),
                )


def _paint(painter: QPainter, total: DayTotal, box: QRectF) -> None:
    plate(painter, box, 10, None, pen(theme.EDGE))
    box = inset(box, 14, 7)
    head, win, foot = (
        QRectF(box.left(), box.top() + top, box.width(), height)
        for top, height in ((0, 16), (16, 28), (45, 16))
    )
    write(painter, head, "ESTIMATED WIN", 11, theme.MUTED, LEFT)
    write(painter, head, total.notation.currency, 14, theme.GOLD, RIGHT, theme.BOLD)
    write(painter, win, signed(total.win, total.notation), 24, win_colour(total.win), LEFT)
    write(
        painter,
        foot,
        f"Initial Wagers {total.notation.spoken(total.wagered)}",
        13,
        theme.MUTED,
        LEFT,
        theme.REGULAR,
    )
