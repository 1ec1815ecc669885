"""The simulator panel's picture of the cards on the felt, the shoe and the shuffler."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QLinearGradient, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from hardware_sim.simulator import Glance
from ui.widgets import theme
from ui.widgets.cards import CARD_ASPECT, paint_back, paint_card
from ui.widgets.painting import LEFT, RIGHT, pen, plate, write
from ui.wording import card_name

_MARGIN = 13
_SHUFFLER = {
    "EMPTY": ("empty", theme.MUTED),
    "LOADED": ("loaded", theme.MUTED),
    "SHUFFLING": ("shuffling", theme.AMBER),
    "READY": ("ready", theme.GREEN),
    "FAULT": ("fault", theme.RED),
}


class Equipment(QWidget):
    """Holding the pointer down on it turns the face-down cards over, as a hand could at a real table."""

    def __init__(self, glance: Glance, card_width: int) -> None:
        super().__init__()
        self._card_width, self._felt_height = card_width, round(card_width * CARD_ASPECT) + 2 * _MARGIN
        self._glance, self._peeking = glance, False
        self.setAccessibleName("The simulated table")
        self.setToolTip("Press and hold to look under the face-down cards.")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(340, self._felt_height + (50 if self._glance.shuffler else 28))

    def show_glance(self, glance: Glance) -> None:
        self._glance = glance
        last = [card_name(card) if face_up else "face down" for card, face_up in glance.cards[-1:]]
        self.setAccessibleDescription(f"Last card: {last[0]}" if last else "No cards on the felt")
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._peeking = True
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._peeking = False
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        glance, first, second = self._glance, self._felt_height + 10, self._felt_height + 32
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_felt(painter, QRectF(0.5, 0.5, self.width() - 1, self._felt_height))
            bar = self._paint_gauge(painter, first, "Shoe", glance.shoe, theme.named_colour(glance.batch))
            if glance.cover_card:
                cover = QRectF(bar.left() + bar.width() * glance.cover_card - 1.5, bar.top() - 4, 3, 16)
                plate(painter, cover, 1, theme.GOLD)
            write(painter, self._note(first), f"{glance.shoe:.0%} full", 13, theme.MUTED, RIGHT)
            if glance.shuffler:
                word, colour = _SHUFFLER[glance.shuffler]
                self._paint_gauge(painter, second, "Shuffler", glance.shuffled, colour)
                write(painter, self._note(second), word, 13, colour, RIGHT)

    def _paint_felt(self, painter: QPainter, box: QRectF) -> None:
        cloth = QLinearGradient(box.topLeft(), box.bottomLeft())
        cloth.setColorAt(0, theme.FELT)
        cloth.setColorAt(1, theme.FELT_SHADE)
        plate(painter, box, 10, cloth, pen(theme.faded(theme.GOLD, 0.35)))
        cards, width, height = self._glance.cards, self._card_width, self._card_width * CARD_ASPECT
        if not cards:
            write(painter, box, "No cards on the felt", 15, theme.faded(theme.TEXT, 0.6))
        step = min((box.width() - 2 * _MARGIN - width) / max(len(cards) - 1, 1), width + 6)
        for index, (card, face_up) in enumerate(cards):
            place = QRectF(_MARGIN + index * step, box.center().y() - height / 2, width, height)
            if face_up or self._peeking:
                paint_card(painter, place, card)
            else:
                paint_back(painter, place, self._glance.batch)

    def _paint_gauge(self, painter: QPainter, top: float, name: str, full: float, colour: QColor) -> QRectF:
        write(painter, QRectF(2, top, 56, 16), name, 13, theme.MUTED, LEFT)
        bar = QRectF(60, top + 4, self.width() - 126, 8)
        plate(painter, bar, 4, theme.KEY)
        plate(painter, QRectF(bar.left(), bar.top(), bar.width() * full, bar.height()), 4, colour)
        return bar

    def _note(self, top: float) -> QRectF:
        return QRectF(self.width() - 62, top, 60, 16)
