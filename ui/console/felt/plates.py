"""Paints a result's lines, each in word, shape and colour together. A guess is hollow and dashed."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from dealer_assist.game.money import Money
from ui.console.felt.lines import Kind, Line
from ui.widgets import theme
from ui.widgets.chips import paint_chip
from ui.widgets.painting import LEFT, RIGHT, inset, pen, plate, polygon, square, text_width, within, write

COLOURS: dict[Kind, QColor] = {
    "pay": theme.GREEN,
    "take": theme.RED,
    "push": theme.SILVER,
    "give": theme.BLUE,
    "due": theme.GOLD,
    "doubt": theme.AMBER,
    "note": theme.SILVER,
}
_HOLLOW = theme.faded(theme.NIGHT, 0.82)
_PLATE, _CHIPS, _GAP = 36, 24, 3


def paint_lines(painter: QPainter, box: QRectF, lines: Sequence[Line]) -> None:
    """From the top of `box` down. If they would overrun it, all of them are made smaller."""
    needed = sum(_PLATE + _GAP + (_CHIPS if line.chips else 0) for line in lines)
    room = max(1, needed / box.height())
    width, top = box.width() * room, 0
    with within(painter, box, width, box.height() * room):
        for line in lines:
            paint_line(painter, QRectF(0, top, width, _PLATE), line)
            top += _PLATE + _GAP
            if line.chips:
                _paint_chips(painter, QRectF(0, top - 1, width, _CHIPS), line.chips)
                top += _CHIPS


def paint_line(painter: QPainter, box: QRectF, line: Line) -> None:
    colour = COLOURS[line.kind]
    if line.guess or line.kind == "note":
        plate(painter, inset(box, 0.8), 6, _HOLLOW, pen(colour, 1.6, dashed=True) if line.guess else None)
        ink = colour
    else:
        plate(painter, box, 6, colour)
        ink = theme.INK
    paint_shape(painter, square(box.left() + 11, box.center().y(), 12), line.kind, ink)

    text = box.adjusted(9 if line.kind == "note" else 21, 0, -5, 0)
    if line.amount and len(line.word) > len("RETURN"):
        # A long word takes the top of the plate, so that the amount keeps its size beneath it.
        write(
            painter,
            QRectF(text.left(), 2 + box.top(), text.width(), 14),
            line.word,
            14,
            ink,
            LEFT,
            theme.BOLD,
        )
        under = QRectF(text.left(), box.top() + 17, text.width(), 17)
        taken = write(painter, under, line.amount, 21, ink, RIGHT, theme.BOLD)
        write(
            painter, under.adjusted(0, 0, -min(taken + 3, under.width() - 8), 0), line.detail, 12, ink, LEFT
        )
        return

    word_size, amount_size = (17 if line.detail else 20), 26
    left = max(text_width(line.word, word_size, theme.BOLD), text_width(line.detail, 13))
    right = text_width(line.amount, amount_size, theme.BOLD) + (4 if line.amount else 0)
    share = text.width() * left / (left + right)
    words = QRectF(text.left(), text.top(), share, text.height())
    write(painter, text.adjusted(share + 3, 0, 0, 0), line.amount, amount_size, ink, RIGHT, theme.BOLD)
    write(painter, words.translated(0, -7 if line.detail else 0), line.word, word_size, ink, LEFT, theme.BOLD)
    write(painter, words.translated(0, 8), line.detail, 13, ink, LEFT)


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
            case "doubt":
                polygon(painter, ink, (4, -1), (8, -1), (7.3, 8), (4.7, 8))
                plate(painter, square(6, 11.3, 3.6), 1.8, ink)


def _paint_chips(painter: QPainter, box: QRectF, chips: Sequence[tuple[Money, int]]) -> None:
    counts = [f"×{count}" if count > 1 else "" for _, count in chips]
    widths = [_CHIPS + 2 + text_width(count, 15) for count in counts]
    room = max(1, sum(widths) / box.width())
    with within(painter, box, box.width() * room, box.height() * room):
        left, top = (box.width() * room - sum(widths)) / 2, _CHIPS * (room - 1) / 2
        for (chip, _), count, width in zip(chips, counts, widths, strict=True):
            paint_chip(painter, QRectF(left, top, _CHIPS - 1, _CHIPS - 1), chip)
            write(painter, QRectF(left + _CHIPS, top, width, _CHIPS), count, 15, align=LEFT)
            left += width
