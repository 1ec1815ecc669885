"""The standings of a game for points."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from dealer_assist.game.notation import Notation
from dealer_assist.table.api.view import Standing, View
from ui.console.sheets.sheet import BODY, Sheet
from ui.widgets import theme
from ui.widgets.painting import LEFT, RIGHT, inset, plate, write
from ui.wording import balance, counted, ordinal

_MOST_ROWS = 5


@dataclass(frozen=True)
class Standings(Sheet):
    standings: tuple[Standing, ...]
    notation: Notation

    @property
    def contents(self) -> list[str]:
        return [
            f"{ordinal(each.rank)} {_name(each)} {balance(each.stack, self.notation)} points"
            for each in self.standings
        ]

    def paint_body(self, painter: QPainter) -> None:
        columns = 1 if len(self.standings) <= _MOST_ROWS else 2
        width, height = BODY.width() / columns, BODY.height() / _MOST_ROWS
        for index, each in enumerate(self.standings):
            column, row = divmod(index, _MOST_ROWS)
            cell = inset(QRectF(column * width, row * height, width, height), 3, 2)
            leads = each.rank == 1 and self.standings[-1].rank > 1
            plate(painter, cell, 6, theme.GOLD if leads else theme.KEY)
            text, ink = inset(cell, 14, 0), theme.INK if leads else theme.TEXT
            write(painter, text, ordinal(each.rank), 22, ink if leads else theme.MUTED, LEFT)
            taken = write(painter, text, balance(each.stack, self.notation), 28, ink, RIGHT, theme.BOLD)
            write(painter, text.adjusted(52, 0, -taken - 12, 0), _name(each), 26, ink, LEFT)


def standings_sheet(view: View) -> Standings | None:
    """None in a game for money."""
    if not (session := view.session):
        return None
    title = "Final standings" if session.over else "Standings"
    return Standings(
        title, f"Points after {counted(session.rounds, 'round')}", session.standings, view.house.notation
    )


def _name(standing: Standing) -> str:
    return f"{standing.name}, seat {standing.seat}" if standing.name else f"Seat {standing.seat}"
