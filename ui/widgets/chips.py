"""Gaming chips in their real colours."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from dealer_assist.game.chips import CHIP_COLOURS
from dealer_assist.game.money import Money
from ui.widgets import theme
from ui.widgets.painting import inset, pen, plate, within, write
from ui.widgets.stamps import stamp

_CLAY = {
    "white": "#e9e6dc", "blue": "#2c63c7", "pink": "#ee8fb4", "red": "#c92a33", "yellow": "#eac733",
    "green": "#1c9150", "black": "#1b1c20", "purple": "#7440ad", "orange": "#ee7d1f", "gray": "#858b94",
}  # fmt: skip
_COIN = "#b9bec6"
_INLAY = QColor("#faf6ea")
_DISC = QRectF(0, 0, 100, 100)


def top_chip(amount: Money) -> Money:
    """The chip that stands for a stack worth `amount`: the largest of those in everyday use."""
    everyday = [chip for chip, colour in CHIP_COLOURS.items() if colour not in ("blue", "yellow", "pink")]
    return max((chip for chip in everyday if chip <= amount), default=amount)


def clay(chip: Money) -> QColor:
    return QColor(_CLAY[CHIP_COLOURS[chip]] if chip in CHIP_COLOURS else _COIN)


def paint_chip(painter: QPainter, box: QRectF, chip: Money, label: str | None = None) -> None:
    """One chip, or a coin if no chip has that value. It is marked with its value unless `label` is given."""
    colour = CHIP_COLOURS.get(chip)
    mark = chip_mark(chip) if label is None else label

    def draw(artist: QPainter, frame: QRectF) -> None:
        with within(artist, frame, 100, 100):
            plate(artist, inset(_DISC, 1.5), 50, clay(chip), pen(theme.faded(_INLAY, 0.5), 2))
            if colour:
                spots = QPen(
                    QColor(_CLAY["blue"]) if colour == "white" else _INLAY, 10, c=Qt.PenCapStyle.FlatCap
                )
                artist.setPen(spots)
                for angle in range(20, 380, 60):
                    artist.drawArc(inset(_DISC, 7), angle * 16, 20 * 16)
                plate(artist, inset(_DISC, 17), 50, _INLAY, pen(theme.faded(theme.INK, 0.35), 1.5))
            write(artist, inset(_DISC, 21), mark, 46, theme.INK, weight=theme.BOLD)

    stamp(painter, box, f"chip {colour} {mark}", draw)


def chip_mark(chip: Money) -> str:
    thousands, rest = divmod(chip.cents, 1_000_00)
    return f"{thousands}K" if thousands and not rest else chip.spoken.removeprefix("0")
