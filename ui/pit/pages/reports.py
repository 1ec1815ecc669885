"""The books of the floor or of one table, for any gaming day."""

from datetime import date
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QButtonGroup

from dealer_assist.game.money import Money
from dealer_assist.game.notation import DEFAULT_CURRENCY
from dealer_assist.pit.status import LiveStatus
from dealer_assist.settings.house import US_LOGGING_LEVEL
from ui.pit.background import Latest
from ui.pit.books.reports import OF_A_TABLE, OF_THE_FLOOR, report, save_report
from ui.pit.pages.page import PitPage
from ui.pit.parts.report_view import ReportView
from ui.pit.parts.style import STRETCH, ask_where_to_save, button, card, choice, column, field, row, shared
from ui.pit.session import PitSession
from ui.reports.document import Document


class ReportsPage(PitPage):
    def __init__(self, session: PitSession) -> None:
        super().__init__(session)
        self.report_view, self._tables = ReportView(), choice("Tables", ["All tables"])
        self._day = field("Gaming day", hint="Today, or YYYY-MM-DD")
        self._kinds = {name: button(name, self._read) for name in OF_A_TABLE}
        self._save = button("Save PDF…", self._ask_to_save, main=True)
        self._kind = ""
        self._documents: list[Document] = []
        self._reading = Latest(session.background, self.report_view.setPlainText)
        group = QButtonGroup(self)
        for each in self._kinds.values():
            each.setCheckable(True)
            group.addButton(each)
        self._tables.setMinimumWidth(140)
        self._day.setFixedWidth(176)
        self._tables.activated.connect(self._read)
        self._day.returnPressed.connect(self._read)
        head = row(self._tables, self._day, *self._kinds.values(), STRETCH, self._save, gap=8)
        self.setLayout(shared(column(head, card(column(self.report_view), margin=18)), 0, 1))

    def choose(self, kind: str, table: str) -> None:
        self.refresh()
        self._tables.setCurrentText(table)
        self._kinds[kind].setChecked(True)

    def refresh(self) -> None:
        tables = self.session.floor.tiles
        if self._tables.count() <= len(tables):
            listed = {self._tables.itemText(index) for index in range(1, self._tables.count())}
            self._tables.addItems([table for table in tables if table not in listed])

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self._read()

    def _read(self) -> None:
        table = self._tables.currentText() if self._tables.currentIndex() else None
        offered = OF_A_TABLE if table else OF_THE_FLOOR
        kind = next((name for name in offered if self._kinds[name].isChecked()), offered[0])
        self._kinds[kind].setChecked(True)
        for name, each in self._kinds.items():
            each.setVisible(name in offered)
        self._save.setEnabled(False)
        try:
            day = self._chosen_day(table)
        except ValueError:
            self.report_view.setPlainText("The gaming day is a date, such as 2030-03-01.")
            return
        self.report_view.setPlainText("Reading the books…")
        work = partial(self.session.report_worker.ask, report, kind, table, day, self._logging_level(table))
        self._reading.run(work, partial(self._show, kind))

    def _chosen_day(self, table: str | None) -> date:
        if typed := self._day.text().strip():
            return date.fromisoformat(typed)
        return max((status.day for status in self._statuses(table)), default=self.session.floor.now.date())

    def _logging_level(self, table: str | None) -> Money:
        """For journals that state none, which are in dollars. The lowest holds, so no cash goes unlogged."""
        counted = (status for status in self._statuses(table) if table or not status.view.practice)
        levels = (each.cash_logging_level for each in counted if each.view.house.currency == DEFAULT_CURRENCY)
        return min(filter(None, levels), default=US_LOGGING_LEVEL)

    def _statuses(self, table: str | None) -> list[LiveStatus]:
        return [tile.status for name, tile in self.session.floor.tiles.items() if table in (name, None)]

    def _show(self, kind: str, documents: list[Document]) -> None:
        self._kind, self._documents = kind, documents
        self.report_view.show_documents(documents)
        self._save.setEnabled(True)

    def _ask_to_save(self) -> None:
        if documents := self._documents:
            name = f"{self._kind} report, {documents[0].subject.replace(' ·', ',')}.pdf"
            ask_where_to_save(
                self, name, lambda path: self.session.save(partial(save_report, documents, path))
            )
