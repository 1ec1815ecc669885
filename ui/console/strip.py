"""The strip between the felt and the keys: one sentence, and whatever is being keyed."""

from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from dealer_assist.table.api.view import Alert
from ui.felt.plates import paint_shape
from ui.widgets import theme
from ui.widgets.painting import LEFT, inset, pen, plate, polygon, square, text_width, write, write_prose

Urgency = Literal["prompt", "notice", "alert", "stop"]

_SIZE, _SHORT = 24, 340
_INKS: dict[Urgency, QColor] = {"notice": theme.BLUE, "alert": theme.AMBER, "stop": theme.RED}


@dataclass(frozen=True, slots=True)
class Strip:
    text: str
    urgency: Urgency = "prompt"
    entry: str | None = None

    @classmethod
    def of(cls, alert: Alert) -> "Strip":
        if alert.code in ("session_over", "pit_asked", "batch_check", "restored"):
            return cls(alert.text, "notice")
        return cls(alert.text, "stop" if alert.blocking else "alert")

    @property
    def words(self) -> str:
        return f"{self.text} {self.entry or ''}".strip()

    def within(self, room: QRectF) -> QRectF:
        """A short prompt takes only the left of its room, so that each card has less to repaint."""
        short = self.urgency == "prompt" and self.entry is None and text_width(self.text, _SIZE) < _SHORT - 24
        return QRectF(room.left(), room.top(), _SHORT, room.height()) if short else room

    def paint(self, painter: QPainter, box: QRectF) -> None:
        text, ink = inset(box, 12, 6), _INKS.get(self.urgency)
        if ink:
            plate(painter, inset(box, 2.5, 3), 8, theme.faded(ink, 0.16), pen(ink, 1.5))
            paint_mark(painter, square(box.left() + 28, box.center().y(), 30), self.urgency, ink)
            text.setLeft(box.left() + 54)
        if self.entry is not None:
            field = QRectF(box.right() - 310, box.top() + 9, 302, box.height() - 18)
            plate(painter, field, 6, theme.NIGHT, pen(theme.GOLD, 1.5))
            # The end of a long reason is what its writer needs to see.
            width = write(painter, inset(field, 12, 0), self.entry[-32:], 28, align=LEFT)
            caret = QRectF(field.left() + 14 + width, field.top() + 9, 2, field.height() - 18)
            plate(painter, caret, 1, theme.GOLD)
            text.setRight(field.left() - 12)
        write_prose(painter, text, self.text, 21 if ink else _SIZE)


def paint_mark(painter: QPainter, box: QRectF, urgency: Urgency, ink: QColor) -> None:
    """A disc for a notice, a triangle for an alert, and a square for what stops the game."""
    if urgency == "alert":
        polygon(
            painter,
            ink,
            (box.center().x(), box.top() - 3),
            (box.right() + 3, box.bottom()),
            (box.left() - 3, box.bottom()),
        )
        box = box.translated(0, 2)
    else:
        plate(painter, box, box.width() / 2 if urgency == "notice" else 4, ink)
    paint_shape(painter, inset(box, box.width() * 0.27), "doubt", theme.INK)
