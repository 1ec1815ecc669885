"""Playing cards, drawn with an index large enough to read at arm's length and under another card.

The jack, queen and king are flat heraldic busts, mirrored about the waist as court cards are.
"""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from dealer_assist.game.cards import Card
from ui.widgets import theme
from ui.widgets.painting import inset, pen, plate, polygon, square, within, write
from ui.widgets.stamps import stamp
from ui.widgets.suits import paint_suit, suit_colour

_GOLD, _NAVY, _SKIN = QColor("#d9a52e"), QColor("#24407c"), QColor("#f6d9b8")
_GROUND, _LINE, _GREY = QColor("#f4ead0"), QColor("#2a2320"), QColor("#8d8f98")
_WIDTH, _HEIGHT = 52, 120


def paint_court(painter: QPainter, box: QRectF, rank: str, suit: str) -> None:
    robe, trim = (suit_colour(suit), _NAVY) if suit in "DH" else (_NAVY, suit_colour("H"))
    with within(painter, box, _WIDTH, _HEIGHT):
        frame = QRectF(0, 0, _WIDTH, _HEIGHT)
        plate(painter, frame, 3, _GROUND)
        painter.translate(frame.center())
        for _ in range(2):
            _robe(painter, robe, trim)
            {"J": _jack, "Q": _queen, "K": _king}[rank](painter, trim)
            painter.rotate(180)
        plate(painter, square(0, 0, 9), 4.5, _GOLD, pen(_GROUND, 1))
        painter.translate(-frame.center())
        plate(painter, frame, 3, None, pen(_GOLD, 1.4))


def _robe(painter: QPainter, robe: QColor, trim: QColor) -> None:
    shoulders = QPainterPath(QPointF(-26, 0.3))
    shoulders.cubicTo(-26, -17, -16, -20, 0, -23)
    shoulders.cubicTo(16, -20, 26, -17, 26, 0.3)
    painter.fillPath(shoulders, robe)
    polygon(painter, _GOLD, (-15, -19), (0, -23), (15, -19), (4, 0), (-4, 0))
    polygon(painter, trim, (-10, -20), (0, -23), (10, -20), (0, -2))


def _court_face(painter: QPainter, hair: QColor, hair_to: float) -> None:
    plate(painter, QRectF(-13, -45, 26, hair_to + 45), 8, hair)
    plate(painter, QRectF(-9, -45, 18, 24), 9, _SKIN)
    for x in (-3.8, 3.8):
        plate(painter, square(x, -34.5, 2.3), 1.2, _LINE)
    painter.setPen(pen(suit_colour("H"), 1.2))
    painter.drawLine(QPointF(-2, -27), QPointF(2, -27))


def _king(painter: QPainter, trim: QColor) -> None:
    _court_face(painter, _GREY, -23)
    polygon(painter, _GREY, (-9, -30), (-3, -25), (3, -25), (9, -30), (7, -19), (0, -12), (-7, -19))
    polygon(painter, _GREY, (-7, -27), (0, -31), (7, -27), (0, -28.4))
    polygon(painter, _GOLD, (-12, -41), (-16, -55), (-7, -48), (0, -57), (7, -48), (16, -55), (12, -41))
    plate(painter, QRectF(-12.5, -43, 25, 3.6), 1, trim)


def _queen(painter: QPainter, trim: QColor) -> None:
    _court_face(painter, QColor("#8a4a1f"), -15)
    polygon(painter, _GOLD, (-10, -41), (-13, -50), (-5, -46), (0, -53), (5, -46), (13, -50), (10, -41))
    for x, y in ((-13, -51), (0, -54.5), (13, -51)):
        plate(painter, square(x, y, 4.2), 2.1, trim)


def _jack(painter: QPainter, trim: QColor) -> None:
    _court_face(painter, _GOLD, -26)
    feather = QPainterPath(QPointF(4, -47))
    feather.cubicTo(8, -58, 18, -58, 23, -55)
    feather.cubicTo(19, -50, 14, -46, 4, -47)
    painter.fillPath(feather, _GOLD)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(trim)
    painter.drawChord(QRectF(-16, -52, 30, 22), 0, 180 * 16)
    plate(painter, QRectF(-13, -42.5, 26, 3), 1, _LINE)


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
