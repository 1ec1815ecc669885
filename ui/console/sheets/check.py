"""A batch check: how far it has got, and what it found."""

from collections import Counter
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from dealer_assist.game.cards import Card
from dealer_assist.table.api.view import CheckResult, CheckView
from ui.console.sheets.sheet import BODY, Sheet
from ui.widgets import theme
from ui.widgets.cards import CARD_ASPECT, paint_back, paint_card
from ui.widgets.painting import LEFT, inset, pen, plate, square, tick, write
from ui.wording import card_name, counted

_CARD_WIDTH, _LABEL_WIDTH = 62, 130
_FEW = 12
"""As many cards as fit side by side. More are drawn at half the size, in two rows."""


@dataclass(frozen=True)
class Progress(Sheet):
    check: CheckView

    @property
    def contents(self) -> list[str]:
        check, left = self.check, self.check.expected - self.check.counted
        if check.unread:
            return [f"Key {counted(check.unread, 'unread card')}"]
        if left < 0:
            return [f"{counted(-left, 'card')} too many"]
        return [
            f"{counted(left, 'card')} to go" if left else "The count is right. Finish to compare the cards"
        ]

    def paint_body(self, painter: QPainter) -> None:
        check = self.check
        paint_back(painter, QRectF(14, 36, 120, 120 * CARD_ASPECT), check.colour)
        bar = QRectF(170, 72, BODY.width() - 184, 36)
        ink = theme.AMBER if check.unread or check.counted > check.expected else theme.GREEN
        plate(painter, bar, 8, theme.NIGHT, pen(theme.EDGE))
        if check.counted:
            full = inset(bar, 4)
            full.setWidth(full.width() * min(1, check.counted / check.expected))
            plate(painter, full, 5, ink)
        write(painter, bar.translated(0, 62), self.contents[0], 28, align=LEFT)


@dataclass(frozen=True)
class Findings(Sheet):
    result: CheckResult

    @property
    def _faults(self) -> list[tuple[str, tuple[Card, ...]]]:
        both = (("missing", self.result.missing), ("extra", self.result.extra))
        return [(fault, cards) for fault, cards in both if cards]

    @property
    def contents(self) -> list[str]:
        return [f"{fault}: {', '.join(map(card_name, cards))}" for fault, cards in self._faults]

    def paint_body(self, painter: QPainter) -> None:
        if not (faults := self._faults):
            disc = square(BODY.center().x(), 92, 112)
            plate(painter, disc, 56, None, pen(theme.GREEN, 4))
            tick(painter, inset(disc, 30), theme.GREEN)
            write(painter, QRectF(0, 168, BODY.width(), 36), "Nothing is missing, and nothing is extra", 28)
        for row, (fault, cards) in enumerate(faults):
            top = (BODY.height() - 120 * len(faults)) / 2 + 120 * row
            label = QRectF(0, top, _LABEL_WIDTH - 8, 104)
            write(painter, label, fault.upper(), 24, theme.AMBER, LEFT, theme.BOLD)
            _paint_cards(painter, top + 4, Counter(cards))


def _paint_cards(painter: QPainter, top: float, copies: Counter[Card]) -> None:
    rows = 1 if len(copies) <= _FEW else 2
    pitch = min(_CARD_WIDTH + 4, (BODY.width() - _LABEL_WIDTH) / 26 if rows > 1 else BODY.width())
    width = pitch - 4 / rows
    for index, (card, count) in enumerate(copies.items()):
        slot = QRectF(_LABEL_WIDTH + index % 26 * pitch, top + index // 26 * 57, width, width * CARD_ASPECT)
        paint_card(painter, slot, card)
        if count > 1:
            under = QRectF(slot.left(), slot.bottom() + 2, width, 26 / rows)
            write(painter, under, f"×{count}", 20 if rows == 1 else 14)
