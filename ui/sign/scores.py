"""The recent rounds as outcomes alone, and beside them the standings of a game for points."""

from dataclasses import dataclass
from functools import partial
from typing import Self

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from dealer_assist.game.notation import Notation
from dealer_assist.table.api.view import Standing, View
from ui.sign.moment import is_in_doubt
from ui.sign.ornaments import CRIMSON, gilt
from ui.widgets import theme
from ui.widgets.painting import LEFT, RIGHT, inset, pen, plate, square, text_width, write
from ui.widgets.stamps import stamp
from ui.wording import balance, ordinal

_COLUMNS = 12
_HEADING, _TALLEST_ROW = 28, 40
_LEGEND = {"win": "won", "lose": "lost", "surrender": "surrendered", "push": "push"}


@dataclass(frozen=True, slots=True)
class _Round:
    war: bool
    outcomes: tuple[tuple[int, str], ...]


@dataclass(frozen=True, slots=True)
class Scores:
    rounds: tuple[_Round, ...]
    """Oldest first."""
    standings: tuple[Standing, ...]
    notation: Notation

    @classmethod
    def of(cls, view: View) -> Self:
        doubted = view.round.number if view.round and is_in_doubt(view) else None
        rounds = (each for each in view.recent[-_COLUMNS:] if each.number != doubted)
        # The points already count the round in doubt.
        standings = view.session.standings if view.session and doubted is None else ()
        recent = tuple(_Round(each.war, tuple(each.outcomes.items())) for each in rounds)
        return cls(recent, standings, view.house.notation)

    @property
    def words(self) -> str:
        rounds = (
            "War: " * each.war + ", ".join(f"seat {seat} {outcome}" for seat, outcome in each.outcomes)
            for each in self.rounds
        )
        standings = (
            f"{ordinal(each.rank)} {_name(each)} {balance(each.stack, self.notation)}"
            for each in self.standings
        )
        return "; ".join((*standings, *rounds))

    def paint(self, painter: QPainter, box: QRectF) -> None:
        box = inset(box, 18, 8)
        if self.standings:
            self._paint_standings(painter, box.adjusted(0, 0, -box.width() * 0.56, 0))
            box.setLeft(box.left() + box.width() * 0.48)
        heading = QRectF(box.left(), box.top(), box.width(), _HEADING - 2)
        write(painter, heading, "RECENT ROUNDS", 16, theme.GOLD, LEFT)
        if not self.rounds:
            write(painter, box, "Results will show here", 20, theme.MUTED, weight=theme.REGULAR)
            return
        _paint_legend(painter, heading.adjusted(130, 0, 0, 0))
        self._paint_rounds(painter, box.adjusted(0, _HEADING, 0, 0))

    def _paint_rounds(self, painter: QPainter, box: QRectF) -> None:
        seats = sorted({seat for each in self.rounds for seat, _ in each.outcomes})
        label = 22 if self.standings else 58
        width, height = (box.width() - label) / _COLUMNS, min(_TALLEST_ROW, box.height() / max(1, len(seats)))
        top = box.center().y() - height * len(seats) / 2
        for column in range(_COLUMNS):
            war = column < len(self.rounds) and self.rounds[column].war
            strip = inset(QRectF(box.left() + label + column * width, box.top(), width, box.height()), 1.5, 1)
            plate(painter, strip, 6, theme.faded(CRIMSON, 0.6) if war else theme.faded(theme.TEXT, 0.04))
        for row, seat in enumerate(seats):
            line = QRectF(box.left(), top + row * height, label - 4, height)
            write(painter, line, str(seat) if self.standings else f"Seat {seat}", 17, theme.SILVER, LEFT)
            for column, each in enumerate(self.rounds):
                if outcome := dict(each.outcomes).get(seat):
                    x = box.left() + label + (column + 0.5) * width
                    mark = square(x, line.center().y(), min(width, height) * 0.74)
                    stamp(painter, mark, ("sign mark", outcome), partial(_paint_mark, outcome=outcome))

    def _paint_standings(self, painter: QPainter, box: QRectF) -> None:
        write(
            painter,
            QRectF(box.left(), box.top(), box.width(), _HEADING - 2),
            "STANDINGS",
            16,
            theme.GOLD,
            LEFT,
        )
        height = min(_TALLEST_ROW, (box.height() - _HEADING) / len(self.standings))
        row, size = QRectF(box.left(), box.top() + _HEADING, box.width(), height), min(24, height * 0.8)
        for each in self.standings:
            leads = each.rank == 1 and self.standings[-1].rank > 1
            plate(painter, inset(row, 0, 1), 6, gilt(row) if leads else theme.faded(theme.TEXT, 0.06))
            text, ink = inset(row, 8, 0), theme.INK if leads else theme.TEXT
            write(painter, text, ordinal(each.rank), size * 0.75, ink if leads else theme.MUTED, LEFT)
            taken = write(painter, text, balance(each.stack, self.notation), size, ink, RIGHT, theme.BOLD)
            write(painter, text.adjusted(size * 1.5, 0, -taken - 8, 0), _name(each), size, ink, LEFT)
            row.translate(0, height)


def _name(standing: Standing) -> str:
    return standing.name or f"Seat {standing.seat}"


def _paint_legend(painter: QPainter, box: QRectF) -> None:
    """From the right. Beside the standings there is room for only two entries."""
    right, y = box.right(), box.center().y()
    entries = {"war": "war", **dict(reversed(_LEGEND.items()))}
    if box.width() < 280:
        entries = {"war": "war", "win": "won"}
    for outcome, word in entries.items():
        right -= text_width(word, 14)
        write(painter, QRectF(right, box.top(), 90, box.height()), word, 14, theme.MUTED, LEFT)
        mark = square(right - 11, y, 14)
        if outcome == "war":
            plate(painter, mark, 3, CRIMSON)
        else:
            _paint_mark(painter, mark, outcome)
        right -= 32


def _paint_mark(painter: QPainter, box: QRectF, outcome: str) -> None:
    """Each has a shape of its own, so that none depends on colour."""
    side = box.width()
    if outcome == "win":
        plate(painter, box, side / 2, gilt(box))
    elif outcome == "lose":
        plate(painter, inset(box, side * 0.34), side / 2, theme.faded(theme.SILVER, 0.55))
    else:
        ring = inset(box, side * 0.12)
        plate(painter, ring, side / 2, None, pen(theme.SILVER, 1.4))
        if outcome == "surrender":
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.SILVER)
            # Qt's angles are in sixteenths of a degree.
            painter.drawPie(ring, 90 * 16, 180 * 16)
