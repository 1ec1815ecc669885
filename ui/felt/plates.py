"""Paints a result's lines, each in word, shape and colour together. A guess is hollow and dashed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from ui.felt.lines import CallLine, Kind, is_long
from ui.widgets import theme
from ui.widgets.chips import Chip, paint_chip
from ui.widgets.painting import (
    CENTRE,
    LEFT,
    RIGHT,
    inset,
    pen,
    plate,
    polygon,
    square,
    text_width,
    within,
    write,
)
from ui.widgets.stamps import stamp

COLOURS: dict[Kind, QColor] = {
    "pay": theme.GREEN,
    "take": theme.RED,
    "push": theme.SILVER,
    "give": theme.BLUE,
    "due": theme.GOLD,
    "rest": theme.SILVER,
    "doubt": theme.AMBER,
    "note": theme.SILVER,
}
_HOLLOW = theme.NIGHT
"""Opaque, since a plate may lie over a card."""
_PLATE, _CHIP, _FACT, _GAP = 36, 38, 17, 3
_CHOICE = 42
"""A tied seat's two plates are the tallest on the felt."""
_CHIPS_A_ROW = 2
_AMOUNT_SIZE, _STACKED_SIZE, _TIGHTEST = 26, 19, 0.8
_SMALLEST_WITH_CHIPS = 0.75
"""Below this scale the chips of a payment are left out, so that its amount can still be read."""
_SMALLEST_WITH_FACTS = 0.95
"""The same beside a mispay or a late bet, whose amounts are smaller to begin with."""


@dataclass(frozen=True, slots=True)
class Plates:
    """From the top of their box down. If they would overrun it, all of them are made smaller."""

    lines: tuple[CallLine, ...]

    @property
    def words(self) -> str:
        return "; ".join(map(str, self.lines))

    @property
    def offers_a_choice(self) -> bool:
        return any(line.choice for line in self.lines)

    @property
    def height(self) -> int:
        return sum(map(_height, self.lines))

    def paint(self, painter: QPainter, box: QRectF) -> None:
        lines = self.lines
        smallest = _SMALLEST_WITH_FACTS if any(line.facts for line in lines) else _SMALLEST_WITH_CHIPS
        if box.height() < self.height * smallest:
            lines = tuple(replace(line, chips=()) for line in lines)
        room = max(1, sum(map(_height, lines)) / box.height())
        width, top = box.width() * room, 0
        with within(painter, box, width, box.height() * room):
            for line in lines:
                stamp(
                    painter, QRectF(0, top, width, _height(line)), line, partial(_paint_with_chips, line=line)
                )
                top += _height(line)


def _height(line: CallLine) -> int:
    return _facts_height(line) + _plate_height(line) + _GAP + _CHIP * len(_rows(line))


def _facts_height(line: CallLine) -> int:
    return _FACT * len(line.facts) + _GAP if line.facts else 0


def _plate_height(line: CallLine) -> int:
    return _CHOICE if line.choice else _PLATE


def _rows(line: CallLine) -> list[Sequence[tuple[Chip, int]]]:
    """A second row keeps many kinds of chip large. The Initial Wager's payment has the most room for one."""
    if len(line.chips) <= (_CHIPS_A_ROW if line.detail in ("", "1:1") else 2 * _CHIPS_A_ROW):
        return [line.chips] if line.chips else []
    half = (len(line.chips) + 1) // 2
    return [line.chips[:half], line.chips[half:]]


def _paint_with_chips(painter: QPainter, box: QRectF, line: CallLine) -> None:
    face = QRectF(0, _facts_height(line), box.width(), _plate_height(line))
    if line.facts:
        _paint_facts(painter, QRectF(0, 0, box.width(), face.bottom()), line)
    (_paint_choice if line.choice else _paint_line)(painter, face, line)
    for number, chips in enumerate(_rows(line)):
        _paint_chips(painter, QRectF(0, face.bottom() + 2 + number * _CHIP, box.width(), _CHIP), chips)


def _paint_facts(painter: QPainter, box: QRectF, line: CallLine) -> None:
    """One frame holds them and the plate beneath."""
    colour = COLOURS[line.kind]
    plate(painter, inset(box, 0.8), 6, _HOLLOW, pen(colour, 1.6))
    for number, (label, amount) in enumerate(line.facts):
        row = QRectF(box.left() + 5, box.top() + 2 + number * _FACT, box.width() - 10, _FACT)
        taken = write(painter, row, label, 14 if amount else 17, colour, LEFT, theme.BOLD)
        write(painter, row.adjusted(taken + 4, 0, 0, 0), amount, 18, theme.TEXT, RIGHT, theme.BOLD)


def _paint_choice(painter: QPainter, box: QRectF, line: CallLine) -> None:
    """Solid even on a carried amount, whose question mark says that it is a guess."""
    plate(painter, inset(box, 1), 7, theme.GOLD.lighter(112), pen(theme.TEXT, 1.5))
    text = box.adjusted(7, 2, -7, -2)
    if not line.amount:
        write(painter, text, line.word, 32, theme.INK, CENTRE, theme.BOLD)
        return
    word, amount = line.word, f"{line.amount} {line.detail}"
    if is_long(line.amount):
        word, amount, text = f"{line.word} {line.detail}", line.amount, inset(text, -3, 0)
    above = QRectF(text.left(), text.top(), text.width(), 19)
    write(painter, above, word, 22, theme.INK, CENTRE, theme.BOLD)
    write(painter, above.translated(0, 19), amount, 21, theme.INK, CENTRE, theme.BOLD)


def _paint_line(painter: QPainter, box: QRectF, line: CallLine) -> None:
    colour = COLOURS[line.kind]
    if line.guess or line.kind == "note":
        plate(painter, inset(box, 0.8), 6, _HOLLOW, pen(colour, 1.6, dashed=True) if line.guess else None)
        ink = colour
    else:
        plate(painter, box, 6, colour)
        ink = theme.INK
    text = box.adjusted(8 if line.kind == "note" else 21, 0, -6, 0)
    if is_long(line.amount) and text_width(line.amount, _STACKED_SIZE, theme.BOLD) > text.width():
        # The shape moves up beside the words, and leaves the plate's whole width to the amount.
        paint_shape(painter, square(box.left() + 11, box.top() + 9.5, 10), line.kind, ink)
        _write_stacked(painter, text, inset(box, 4, 0), line, ink)
        return
    paint_shape(painter, square(box.left() + 11, box.center().y(), 12), line.kind, ink)
    word, detail = line.word, line.detail
    detail_size, detail_weight = 13, theme.SEMIBOLD
    if line.amount and not detail and " " in word:
        (word, detail), detail_size, detail_weight = word.split(), 17, theme.BOLD
    word_size = 17 if detail else 20 if line.amount or line.kind == "note" else 24
    left = max(text_width(word, word_size, theme.BOLD), text_width(detail, detail_size, detail_weight))
    right = text_width(line.amount, _AMOUNT_SIZE, theme.BOLD) + 4 if line.amount else 0
    if line.amount and text.width() < (left + right) * _TIGHTEST:
        _write_stacked(painter, text, text, line, ink)
        return
    words = QRectF(text.left(), text.top(), text.width() * left / (left + right), text.height())
    align = LEFT if line.amount else CENTRE
    write(
        painter, text.adjusted(words.width() + 3, 0, 0, 0), line.amount, _AMOUNT_SIZE, ink, RIGHT, theme.BOLD
    )
    write(painter, words.translated(0, -7 if detail else 0), word, word_size, ink, align, theme.BOLD)
    write(painter, words.translated(0, 8), detail, detail_size, ink, align, detail_weight)


def _write_stacked(painter: QPainter, words: QRectF, amount: QRectF, line: CallLine, ink: QColor) -> None:
    """The words above the amount, where side by side both would be too small."""
    above = QRectF(words.left(), words.top() + 2, words.width(), 14)
    write(painter, above, f"{line.word} {line.detail}".strip(), 14, ink, LEFT, theme.BOLD)
    below = QRectF(amount.left(), above.top() + 14.5, amount.width(), 14)
    write(painter, below, line.amount, _STACKED_SIZE, ink, RIGHT, theme.BOLD)


def paint_shape(painter: QPainter, box: QRectF, kind: Kind, ink: QColor) -> None:
    """Chips go up the screen to a player and down it to the tray, and the triangles point their way."""
    with within(painter, box, 12, 12):
        match kind:
            case "pay":
                polygon(painter, ink, (6, 0.5), (12, 11), (0, 11))
            case "take":
                polygon(painter, ink, (0, 1), (12, 1), (6, 11.5))
            case "push":
                plate(painter, QRectF(0.5, 2, 11, 3), 1, ink)
                plate(painter, QRectF(0.5, 7, 11, 3), 1, ink)
            case "give":
                polygon(painter, ink, (6, 0), (12, 6), (8, 6), (8, 12), (4, 12), (4, 6), (0, 6))
            case "due":
                polygon(painter, ink, (6, 0), (12, 6), (6, 12), (0, 6))
            case "rest":
                plate(painter, QRectF(0.5, 4.5, 11, 3), 1, ink)
                plate(painter, QRectF(4.5, 0.5, 3, 11), 1, ink)
            case "doubt":
                polygon(painter, ink, (4, -1), (8, -1), (7.3, 8), (4.7, 8))
                plate(painter, square(6, 11.3, 3.6), 1.8, ink)


def _paint_chips(painter: QPainter, box: QRectF, chips: Sequence[tuple[Chip, int]]) -> None:
    counts = [f"×{count}" if count > 1 else "" for _, count in chips]
    widths = [_CHIP + 3 + text_width(count, 20, theme.BOLD) for count in counts]
    room = max(1, sum(widths) / box.width())
    with within(painter, box, box.width() * room, box.height() * room):
        left, top = (box.width() * room - sum(widths)) / 2, _CHIP * (room - 1) / 2
        for (chip, _), count, width in zip(chips, counts, widths, strict=True):
            paint_chip(painter, QRectF(left, top, _CHIP - 1, _CHIP - 1), chip)
            write(
                painter, QRectF(left + _CHIP - 1, top, width, _CHIP), count, 20, align=LEFT, weight=theme.BOLD
            )
            left += width
