"""The books of the floor or of one table, for any gaming day or range of days."""

from datetime import date
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QButtonGroup

from dealer_assist.mistakes import Mistake
from dealer_assist.reports.compilation import range_of
from ui.pit.books.reports import REPORTS, ReadReport, read_report, save_report
from ui.pit.houses import today_on
from ui.pit.pages.page import PitPage
from ui.pit.parts.file_dialogs import ask_where_to_save
from ui.pit.parts.reading import Reading
from ui.pit.parts.report_view import ReportView
from ui.pit.parts.widgets import STRETCH, button, card, choice, column, field, row, shared
from ui.pit.session import PitSession
from ui.typed_days import parse_day

_FILES = {"Save workbook…": "xlsx", "Save PDF…": "pdf"}


class ReportsPage(PitPage):
    def __init__(self, session: PitSession) -> None:
        super().__init__(session)
        self.report_view, self._tables = ReportView(), choice("Tables", ["All tables"])
        self._day = field("Gaming day", hint="Today, or YYYY-MM-DD")
        self._last = field("Last day", hint="To, for a range")
        self._kinds = {name: button(name, self._read) for name in REPORTS}
        self._saves = [
            button(text, partial(self._ask_to_save, ending), main=True) for text, ending in _FILES.items()
        ]
        self._shown: tuple[str, ReadReport] | None = None
        self.reading = Reading(session, self.report_view.setPlainText)
        group = QButtonGroup(self)
        for each in self._kinds.values():
            each.setCheckable(True)
            group.addButton(each)
        self._kinds["Day"].setChecked(True)
        self._tables.setMinimumWidth(130)
        self._tables.activated.connect(self._read)
        for typed, width in ((self._day, 176), (self._last, 130)):
            typed.setFixedWidth(width)
            typed.returnPressed.connect(self._read)
        head = row(self._tables, self._day, self._last, STRETCH, *self._saves, gap=8)
        kinds = row(*self._kinds.values(), STRETCH, gap=8)
        self.setLayout(
            shared(
                column(head, kinds, self.reading, card(column(self.report_view), margin=18), gap=8),
                0,
                0,
                0,
                1,
            )
        )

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
        kind = next(name for name, each in self._kinds.items() if each.isChecked())
        self._offer(None)
        try:
            days = self._chosen_days(table)
        except Mistake as mistake:
            self.reading.cancel()
            self.report_view.setPlainText(str(mistake))
            return
        self.report_view.setPlainText("Reading the books…")
        self.reading.run(partial(self._show, kind), read_report, kind, table, *days)

    def _chosen_days(self, table: str | None) -> tuple[date, date]:
        today = today_on(self.session.floor, table)
        first = parse_day(self._day.text().strip() or "today", "The gaming day", today)
        last = parse_day(self._last.text(), "The last day", today) if self._last.text().strip() else first
        range_of(first, last)
        return first, last

    def _show(self, kind: str, report: ReadReport) -> None:
        self.report_view.show_documents(report.pages)
        self._offer((kind, report))

    def _offer(self, shown: tuple[str, ReadReport] | None) -> None:
        self._shown = shown
        for each in self._saves:
            each.setEnabled(shown is not None)

    def _ask_to_save(self, ending: str) -> None:
        if self._shown:
            kind, (pages, whole) = self._shown
            name = f"{kind} report, {pages[0].subject.replace(' ·', ',')}.{ending}"
            ask_where_to_save(self, name, lambda path: self.session.save(partial(save_report, whole, path)))
