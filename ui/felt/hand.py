"""The cards in front of one seat or the dealer, each with the camera's mark."""

from dataclasses import dataclass

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from dealer_assist.table.api.signals import Mark
from dealer_assist.table.api.view import CardView
from ui.widgets import theme
from ui.widgets.cards import CARD_ASPECT, paint_back, paint_card, paint_unread
from ui.widgets.painting import inset, pen, plate, polygon, square, tick, within, write
from ui.widgets.stamps import stamp
from ui.wording import draw_name

MARK_WORDS: dict[Mark, str] = {
    "confirmed": "camera agrees",
    "mismatch": "camera disagrees",
    "unsure": "camera unsure",
}
_CARD = QRectF(0, 0, 82 / CARD_ASPECT, 82)


def paint_camera_mark(painter: QPainter, card: QRectF, mark: Mark) -> None:
    """In the lower left corner, under the index, which is the part of a fanned card that shows."""
    with within(painter, card, _CARD.width(), _CARD.height()):
        _paint(painter, mark, x=12, y=_CARD.bottom() - 12)


def _paint(painter: QPainter, mark: Mark, x: float, y: float) -> None:
    if mark == "confirmed":
        plate(painter, square(x - 2, y + 2, 14), 7, theme.FELT)
        tick(painter, square(x - 2, y + 2, 7), theme.TEXT)
    elif mark == "unsure":
        for reach, colour in ((13.5, theme.INK), (11.5, theme.SILVER)):
            polygon(painter, colour, (x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y))
        write(painter, square(x, y, 16), "?", 17, theme.INK, weight=theme.BOLD)
    else:
        plate(painter, inset(_CARD, -1.2), 6, None, pen(theme.RED, 3.5))
        plate(painter, square(x, y, 25), 4, theme.RED)
        painter.setPen(pen(theme.INK, 3.2))
        painter.drawLines([QLineF(x - 6, y - 6, x + 6, y + 6), QLineF(x - 6, y + 6, x + 6, y - 6)])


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
        """The card that a touch at `x` means: the topmost there, or else the nearest."""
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
