"""The keys under the felt: how one looks, and their rows. Back, Menu and Enter keep to one corner."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QLinearGradient, QPainter
from PySide6.QtWidgets import QWidget

from dealer_assist.table.api.view import CardView
from ui.console.input import Input
from ui.console.page import ROW, Art, Back, Figure, Key, Shorthand, Tone
from ui.felt.hand import paint_draw
from ui.widgets import theme
from ui.widgets.cards import paint_back
from ui.widgets.chips import Chip, paint_chip
from ui.widgets.drawing import Button
from ui.widgets.painting import CENTRE, inset, pen, plate, square, text_width, write, write_prose
from ui.widgets.suits import paint_suit

KEY_HEIGHT = 66
_CORNER_COLUMNS = 3
_LONGEST_FIGURE = 20
"""A longer label that begins with a digit is a sentence, and is wrapped."""
_LEGIBLE = 15

_WIDEST_SHARE = 4
"""A few keys do not stretch to fill a row: none is wider than one of this many."""

# Ground, edge and lettering.
_TONES: dict[Tone, tuple[QColor, QColor, QColor]] = {
    "plain": (theme.KEY, theme.EDGE, theme.TEXT),
    "main": (theme.GOLD, theme.GOLD.lighter(115), theme.INK),
    "chosen": (QColor("#3d3826"), theme.GOLD, theme.GOLD),
    "amount": (QColor("#17402f"), QColor("#2f7a58"), theme.TEXT),
    "tie": (theme.TEXT, theme.AMBER, theme.INK),
    "grave": (QColor("#43232a"), QColor("#8f4148"), theme.TEXT),
}
_GREYED = (QColor("#181e27"), QColor("#222a35"), theme.FAINT)


@dataclass(frozen=True, slots=True)
class Keycap:
    """A key without its action, which a kept picture must not keep alive."""

    label: str
    cap: str | None
    note: str
    tone: Tone
    refusal: str | None
    art: Art | None

    @classmethod
    def of(cls, key: Key) -> "Keycap":
        return cls(key.label, key.cap, key.note, key.tone, key.refusal, key.art)

    @property
    def words(self) -> str:
        parts = (
            self.note,
            self.tone == "chosen" and "chosen",
            self.cap and f"keypad {self.cap}",
            self.refusal,
        )
        return "; ".join(part for part in parts if part)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        face = inset(box, 2.5)
        ground, edge, ink = _GREYED if self.refusal else _TONES[self.tone]
        sheen = QLinearGradient(face.topLeft(), face.bottomLeft())
        sheen.setColorAt(0, ground.lighter(108))
        sheen.setColorAt(1, ground.darker(110))
        plate(painter, face, 8, sheen, pen(edge, 2.5 if self.tone == "chosen" else 1))
        if self.art is None:
            self._letter(painter, inset(face, 6, 5), ink)
        else:
            painter.setOpacity(0.3 if self.refusal else 1)
            self._illustrate(painter, face, ink)
            painter.setOpacity(1)
        if self.cap and self.cap != self.label:
            _paint_cap(painter, face, self.cap, ink)

    def _letter(self, painter: QPainter, box: QRectF, ink: QColor) -> None:
        label, note = self.label, self.note
        if note:
            under = QRectF(box.left(), box.bottom() - 16, box.width(), 15)
            write(painter, under, note, 13, theme.faded(ink, 0.75), weight=theme.REGULAR)
            box = box.adjusted(0, 11, 0, -15)
        elif self.cap and box.width() < text_width(label, 18):
            box = box.adjusted(0, 13, 0, 0)
        if len(label) == 1 or (label[:1].isdigit() and len(label) <= _LONGEST_FIGURE):
            write(painter, box, label, 28, ink, weight=theme.BOLD)
        else:
            size, weight = (23, theme.BOLD) if self.tone in ("main", "tie") else (18, theme.SEMIBOLD)
            write_prose(painter, box, label, size, ink, CENTRE, weight)

    def _illustrate(self, painter: QPainter, face: QRectF, ink: QColor) -> None:
        x, y = face.center().x(), face.center().y()
        match self.art:
            case Chip() as chip if self.note:
                paint_chip(painter, square(x, face.top() + 22, 38), chip)
                under = QRectF(face.left() + 3, face.bottom() - 20, face.width() - 6, 18)
                write(painter, under, self.note, 17, ink, weight=theme.BOLD)
            case Back(colour):
                left = x - (text_width(self.label, 18) + 42) / 2
                paint_back(painter, QRectF(left, y - 22.4, 32, 44.8), colour)
                write(painter, face.translated(21, 0), self.label, 18, ink)
            case Figure(text):
                write(painter, face, text, 28, ink, weight=theme.REGULAR)
            case Shorthand(text):
                self._write_amount(painter, face, text, ink)
            case Chip() as chip:
                paint_chip(painter, square(x, y, 54), chip)
            case CardView() as draw:
                paint_draw(painter, QRectF(x - 10, face.top() + 4, 29, 40.6), draw, None)
                write(
                    painter,
                    QRectF(face.left() + 2, face.bottom() - 16, face.width() - 4, 14),
                    self.note,
                    13,
                    ink,
                )
            case str(suit):
                plate(painter, square(x, y, 48), 8, theme.TEXT)
                paint_suit(painter, square(x, y, 34), suit)

    def _write_amount(self, painter: QPainter, face: QRectF, shorthand: str, ink: QColor) -> None:
        """A long amount takes the key's whole width."""
        wanted, wide = text_width(self.label, _LEGIBLE, theme.BOLD), inset(face, 1.5, 5)
        if wanted <= face.width() - 12:
            self._letter(painter, inset(face, 6, 5), ink)
        elif wanted <= wide.width() or shorthand == self.label:
            write(painter, wide, self.label, 28, ink, weight=theme.BOLD)
        else:
            write(painter, inset(face, 5), shorthand, 22, ink, weight=theme.BOLD)
            write(painter, wide.adjusted(0, wide.height() - 14, 0, 0), self.label, _LEGIBLE, ink)


def _paint_cap(painter: QPainter, face: QRectF, cap: str, ink: QColor) -> None:
    """The keypad key that presses this one, as a small key of its own in the corner."""
    cap = cap.replace("-", "−").replace(".", "•")
    box = QRectF(face.left() + 4, face.top() + 4, max(14, text_width(cap, 11) + 6), 14)
    plate(painter, box, 3, theme.faded(ink, 0.12))
    write(
        painter,
        box.translated(0, 3) if cap == "*" else box,
        cap,
        18 if cap == "*" else 11,
        theme.faded(ink, 0.8),
    )


class KeyButton(Button):
    key: Key

    def __init__(self, parent: QWidget, input: Input) -> None:
        super().__init__(parent, "", recurring=True, opaque=True)
        self.touched.connect(lambda: input.press(self.key, self.geometry()))

    def offer(self, key: Key) -> None:
        self.key = key
        if self.present(Keycap.of(key)):
            self.setAccessibleName(key.label)


class KeyRow:
    """Buttons are kept and used again, so a change of page repaints only the keys that differ."""

    def __init__(self, window: QWidget, input: Input, *, fills: bool = False) -> None:
        self._window, self._input = window, input
        self._least_shares = 1 if fills else _WIDEST_SHARE
        self._buttons: list[KeyButton] = []
        self._shown, self._box, self._zoom = 0, QRectF(), 1.0
        self._gaps: set[int] = set()

    def place(self, box: QRectF, zoom: float) -> None:
        self._box, self._zoom = box, zoom
        width = box.width() / max(self._shown, self._least_shares)
        for index, button in enumerate(self._buttons):
            button.place(QRectF(box.left() + index * width, box.top(), width, box.height()), zoom)
            button.setVisible(index < self._shown and index not in self._gaps)

    def offer(self, keys: Sequence[Key]) -> None:
        gaps = {index for index, key in enumerate(keys) if not key.label}
        if len(keys) != self._shown or gaps != self._gaps:
            self._buttons += [KeyButton(self._window, self._input) for _ in keys[len(self._buttons) :]]
            self._shown, self._gaps = len(keys), gaps
            self.place(self._box, self._zoom)
        for button, key in zip(self._buttons, keys, strict=False):
            button.offer(key)


def split_row(box: QRectF) -> tuple[QRectF, QRectF]:
    """A row's own keys, and then its part of the corner."""
    corner = box.width() * _CORNER_COLUMNS / (ROW + _CORNER_COLUMNS)
    return box.adjusted(0, 0, -corner, 0), box.adjusted(box.width() - corner, 0, 0, 0)
