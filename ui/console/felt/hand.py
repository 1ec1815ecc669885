"""The cards in front of one seat or the dealer, fanned so that every index shows."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from dealer_assist.table.api.view import CardView
from ui.console.felt.marks import MARK_WORDS, paint_camera_mark
from ui.console.wording import draw_name
from ui.widgets import theme
from ui.widgets.cards import CARD_ASPECT, paint_back, paint_card, paint_unread
from ui.widgets.painting import inset, pen, plate, polygon, write
from ui.widgets.stamps import stamp

_MARGIN = 3
"""Around the cards, for a shadow or a ring."""
_SHADOW = theme.faded(theme.NIGHT, 0.4)
PRINT = theme.faded(theme.GOLD, 0.3)
"""The colour of what is printed on the cloth."""


def paint_draw(painter: QPainter, box: QRectF, draw: CardView, batch: str | None) -> None:
    if draw.card:
        paint_card(painter, box, draw.card)
    elif draw.face == "unread":
        paint_unread(painter, box)
    else:
        paint_back(painter, box, batch)


@dataclass(frozen=True, slots=True)
class Fan:
    cards: tuple[CardView, ...] = ()
    due: bool = False
    """The next card comes here."""
    marked: frozenset[int] = frozenset()
    batch: str | None = None
    empty: str | None = None
    """What is printed in the outline where no card lies yet; None for no outline."""

    @property
    def words(self) -> str:
        names = (
            draw_name(card) + (f" ({MARK_WORDS[card.mark]})" if card.mark else "") for card in self.cards
        )
        return ", ".join([*names, *(["next card"] if self.due else [])])

    def draw_at(self, box: QRectF, x: float) -> int | None:
        """The card that a finger at `x` means: the topmost there, or else the nearest."""
        under = [card for card, slot in zip(self.cards, self._slots(box), strict=False) if slot.left() <= x]
        return (under or self.cards[:1])[-1].draw if self.cards else None

    def paint(self, painter: QPainter, box: QRectF) -> None:
        slots = self._slots(box)
        if self.due:
            stamp(painter, slots[-1], "card due", _paint_due)
        elif not self.cards and self.empty is not None:
            stamp(painter, slots[0], f"no card {self.empty}", self._paint_empty)
        for card, slot in zip(self.cards, slots, strict=False):
            stamp(painter, slot.translated(1, 2), "card shadow", _paint_shadow)
            paint_draw(painter, slot, card, self.batch)
            if card.mark and card.card:
                paint_camera_mark(painter, slot, card.mark)
            if card.draw in self.marked:
                plate(painter, inset(slot, -1), 6, None, pen(theme.BLUE, 4))

    def _paint_empty(self, painter: QPainter, slot: QRectF) -> None:
        plate(painter, inset(slot, 1), 5, None, pen(PRINT, 1.2))
        write(painter, inset(slot, 5), self.empty or "", 13, theme.faded(theme.GOLD, 0.6))

    def _slots(self, box: QRectF) -> list[QRectF]:
        box = inset(box, _MARGIN)
        count, width = max(1, len(self.cards) + self.due), box.height() / CARD_ASPECT
        step = min(width + 4, (box.width() - width) / max(1, count - 1))
        left = box.center().x() - (width + step * (count - 1)) / 2
        return [QRectF(left + step * index, box.top(), width, box.height()) for index in range(count)]


def _paint_shadow(painter: QPainter, slot: QRectF) -> None:
    plate(painter, slot, 5, _SHADOW)


def _paint_due(painter: QPainter, slot: QRectF) -> None:
    plate(painter, inset(slot, 1.5), 5, theme.faded(theme.GOLD, 0.22), pen(theme.GOLD, 3))
    x, y = slot.center().x(), slot.center().y()
    polygon(painter, theme.GOLD, (x - 11, y - 18), (x + 11, y - 18), (x, y - 3))
    write(painter, QRectF(x - 20, y + 4, 40, 18), "NEXT", 15, theme.GOLD, weight=theme.BOLD)
