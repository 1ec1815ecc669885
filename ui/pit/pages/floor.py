"""Every table at once, under the day's totals."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QListView

from dealer_assist.game.by_currency import by_currency
from dealer_assist.game.money import total
from dealer_assist.pit.status import Totals
from ui.pit.houses import usual_notation
from ui.pit.pages.page import PitPage
from ui.pit.parts.currency_totals import CurrencyTotals, DayTotal
from ui.pit.parts.lists import PaintedList
from ui.pit.parts.tile import SMALLEST, TileFace, face_of, paint_tile
from ui.pit.parts.widgets import STRETCH, Text, caption, column, field, row, shared
from ui.pit.session import PitSession
from ui.widgets import theme
from ui.wording import counted, recent_day

_COUNTS = ("Tables open", "Seats in play", "Rounds")


class Tiles(PaintedList[TileFace]):
    def __init__(self) -> None:
        super().__init__("Tables", lambda face: face.words, paint_tile)
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Qt keeps room for the scroll bar whether or not it shows.
        width = self.width() - self.verticalScrollBar().sizeHint().width() - 4
        self.item_size = QSize(width // max(1, width // SMALLEST.width()), SMALLEST.height())
        self.setGridSize(self.item_size)
        super().resizeEvent(event)


class FloorPage(PitPage):
    opened = Signal(str)

    def __init__(self, session: PitSession) -> None:
        super().__init__(session)
        self.tiles, self._find = Tiles(), field("Find a table", hint="Find a table or dealer")
        self.figures = {name: Text("", 28, bold=True) for name in _COUNTS}
        self.currencies = CurrencyTotals()
        self._note = Text("", 13, theme.MUTED, wrap=True)
        self._find.setFixedWidth(190)
        self._find.textChanged.connect(self.refresh)
        for signal in (self.tiles.clicked, self.tiles.activated):
            signal.connect(lambda index: self.opened.emit(self.tiles.items.rows[index.row()].tile.table))
        figures = [column(caption(name), figure, gap=0) for name, figure in self.figures.items()]
        head = row(*figures, STRETCH, self._find, gap=36)
        head.setContentsMargins(2, 0, 20, 0)
        self.setLayout(shared(column(column(head, self._note, gap=2), self.currencies, self.tiles), 0, 0, 1))

    def refresh(self) -> None:
        session, wanted = self.session, self._find.text().strip().casefold()
        waiting = (each for each in reversed(session.alerts) if not each.alert.acknowledged)
        gravest = {each.alert.table: each.rank for each in waiting}
        self.tiles.items.show(
            [
                face_of(session, tile, gravest.get(table))
                for table, tile in session.floor.tiles.items()
                if wanted in f"{table} {tile.status.view.dealer or ''}".casefold()
            ]
        )
        self._add_up()

    def _add_up(self) -> None:
        tiles, cut_off = self.session.floor.tiles.values(), self.session.cut_off
        live = [tile for tile in tiles if not tile.status.view.practice]
        running = [tile for tile in live if not (tile.silent or tile.status.stopped)]
        open_ = [tile.status.view for tile in running if tile.status.view.phase != "closed"]
        # A table that was switched off on an earlier day still carries that day's figures.
        today = min((tile.status.day for tile in running), default=None) or max(
            (tile.status.day for tile in live), default=None
        )
        days = [totals for tile in live if today and tile.status.day >= today for totals in tile.every_total]
        counts = (
            f"{len(open_):,} of {len(live):,}",
            f"{sum(seat.wager is not None for view in open_ for seat in view.seats):,}",
            f"{sum(day.rounds for day in days):,}",
        )
        for name, count in zip(_COUNTS, counts, strict=True):
            self.figures[name].say(count, theme.FAINT if cut_off else theme.TEXT)
        self._show_amounts(days)
        day = today and recent_day(today, usual_notation(self.session.floor))
        notes = [f"Gaming day {day}, from the cards and wagers."] if day else []
        if practice := len(tiles) - len(live):
            notes.append(f"Left out: {counted(practice, 'practice table')}.")
        self._note.say(" ".join(notes) or "No table has reached this pit yet.")

    def _show_amounts(self, days: list[Totals]) -> None:
        session = self.session
        sums = [
            DayTotal(
                usual_notation(session.floor, currency),
                total(day.wagered for day in alike),
                total(day.win for day in alike),
            )
            for currency, alike in by_currency(days).items()
        ]
        self.currencies.show_totals(sums, stale=session.cut_off)
