"""Playing cards, drawn with an index large enough to read at arm's length and under another card."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter

from dealer_assist.game.cards import Card
from ui.widgets import theme
from ui.widgets.courts import paint_court
from ui.widgets.painting import inset, pen, plate, square, within, write
from ui.widgets.stamps import stamp
from ui.widgets.suits import paint_suit, suit_colour

CARD_ASPECT = 1.4
"""Height over width."""

_STOCK = QColor("#fdfbf5")
_CARD = QRectF(0, 0, 100, 100 * CARD_ASPECT)

# How far down the card the pips stand, from 0 to 1: those in the two side columns, and those between.
_PIPS: dict[str, tuple[tuple[float, ...], tuple[float, ...]]] = {
    "2": ((), (0, 1)),
    "3": ((), (0, 1 / 2, 1)),
    "4": ((0, 1), ()),
    "5": ((0, 1), (1 / 2,)),
    "6": ((0, 1 / 2, 1), ()),
    "7": ((0, 1 / 2, 1), (1 / 4,)),
    "8": ((0, 1 / 2, 1), (1 / 4, 3 / 4)),
    "9": ((0, 1 / 3, 2 / 3, 1), (1 / 2,)),
    "T": ((0, 1 / 3, 2 / 3, 1), (1 / 6, 5 / 6)),
}


def rank_label(rank: str) -> str:
    return "10" if rank == "T" else rank


def paint_card(painter: QPainter, box: QRectF, card: Card) -> None:
    _stamp_card(painter, box, f"card {card}", partial(_face, card=card))


def paint_back(painter: QPainter, box: QRectF, colour: str | None = None) -> None:
    """A face-down card, in its batch's colour."""
    _stamp_card(painter, box, f"back {colour}", partial(_back, colour=colour))


def paint_unread(painter: QPainter, box: QRectF) -> None:
    """A card that lies face up, and whose value the table does not have."""
    with within(painter, box, _CARD.width(), _CARD.height()):
        plate(painter, inset(_CARD, 3), 8, _STOCK, pen(theme.AMBER, 6))
        write(painter, _CARD, "?", 96, theme.INK, weight=theme.BOLD)


def _stamp_card(painter: QPainter, box: QRectF, name: str, side: Callable[[QPainter], None]) -> None:
    def draw(artist: QPainter, frame: QRectF) -> None:
        with within(artist, frame, _CARD.width(), _CARD.height()):
            side(artist)

    stamp(painter, box, name, draw)


def _stock(painter: QPainter) -> None:
    plate(painter, inset(_CARD, 0.8), 8, _STOCK, pen(QColor("#5d6066"), 1.4))


def _face(painter: QPainter, card: Card) -> None:
    _stock(painter)
    index = QRectF(3, 8, 42, 44)
    if card.rank == "T":
        # Two figures are narrowed, not shrunk, so that a ten stands as tall as any other rank.
        with within(painter, index, 58, 44):
            write(painter, QRectF(0, 0, 58, 44), "10", 56, suit_colour(card.suit), weight=theme.BOLD)
    else:
        write(painter, index, card.rank, 56, suit_colour(card.suit), weight=theme.BOLD)
    paint_suit(painter, square(24, 74, 31), card.suit)

    if card.rank == "A":
        paint_suit(painter, square(65, 104, 52), card.suit)
    elif card.rank in _PIPS:
        sides, middle = _PIPS[card.rank]
        for x, rows in ((56, sides), (70, middle), (84, sides)):
            for down in rows:
                paint_suit(painter, square(x, 22 + 96 * down, 19), card.suit, upside_down=down > 0.5)
    else:
        paint_court(painter, QRectF(46, 10, 48, 120), card.rank, card.suit)


def _back(painter: QPainter, colour: str | None) -> None:
    _stock(painter)
    field = inset(_CARD, 7)
    plate(painter, field, 4, theme.named_colour(colour))
    painter.save()
    painter.setClipRect(inset(field, 4))
    painter.setPen(pen(theme.faded(_STOCK, 0.35), 1.5))
    for x in range(-140, 100, 14):
        painter.drawLines([QLineF(x, 0, x + 140, 140), QLineF(x + 140, 0, x, 140)])
    painter.restore()
    plate(painter, inset(field, 4), 2, None, pen(theme.faded(_STOCK, 0.7), 1.5))
