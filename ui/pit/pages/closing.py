"""Closing a gaming day: the count room's drops, and the auditor's signature."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from dealer_assist.game.by_currency import by_currency
from dealer_assist.mistakes import Mistake
from dealer_assist.pit.signing import Drop, enter_drops, why_not_signed
from dealer_assist.reports.compilation import Compilation
from dealer_assist.reports.sheets import Sheet
from dealer_assist.reports.totals import day_total
from ui.pit.books.reports import day_to_close, sign
from ui.pit.houses import today_on, usual_notation
from ui.pit.pages.page import PitPage
from ui.pit.parts.drop_form import DropForm
from ui.pit.parts.form import FormDialog, ask_for_a_reason
from ui.pit.parts.lists import GridView
from ui.pit.parts.reading import Reading
from ui.pit.parts.widgets import STRETCH, Text, button, caption, card, column, field, row, shared
from ui.pit.session import PitSession
from ui.reports.listings import cell
from ui.reports.page import PageWords
from ui.typed_days import parse_day
from ui.widgets import theme
from ui.wording import counted, date_and_time, money, over_or_short

_ADJUSTMENTS = {"When": "at", "Table": "table", "Who": "by", "What, and why": "text"}


class ClosingPage(PitPage):
    def __init__(self, session: PitSession) -> None:
        super().__init__(session)
        self._day = field("Gaming day", hint="YYYY-MM-DD")
        self.drops, self.reading = DropForm(), Reading(session, self._complain)
        self.adjustments = GridView("Adjustments", list(_ADJUSTMENTS), wrap=True)
        self._title, self._totals = Text("", 22, bold=True), Text("", 16, wrap=True)
        self._standing = Text("", colour=theme.MUTED, wrap=True)
        self._enter = button("Enter drops", self._ask_to_enter, main=True)
        self._sign = button("Sign the day…", self._ask_to_sign, main=True)
        self._books: Compilation | None = None
        self._adjusted = card(column(caption("Adjustments since signing"), self.adjustments))
        self._adjusted.hide()
        self._day.setFixedWidth(130)
        self._day.returnPressed.connect(self._read)
        self._day.textChanged.connect(self._offer)
        self.drops.edited.connect(self._offer)
        self.drops.finished.connect(self._enter.click)
        steps = button("Day before", partial(self._step, -1)), button("Day after", partial(self._step, 1))
        self._days, self._is_signing = QWidget(), False
        self._days.setLayout(row(steps[0], self._day, steps[1], button("Read again", self._read), gap=8))
        head = row(self._title, STRETCH, self._days)
        foot = shared(row(column(self._totals, self._standing, gap=2), self._enter, self._sign), 1)
        self.setLayout(
            shared(
                column(head, self.reading, card(column(self.drops)), self._adjusted, foot, gap=8), 0, 0, 2, 1
            )
        )
        self._offer()

    def showEvent(self, event: QShowEvent) -> None:
        if self.session.floor.tiles and not (event.spontaneous() or self.reading.busy):
            self._read()

    def refresh(self) -> None:
        """The page may be opened before the floor has first been read."""
        if self.session.floor.tiles and not (self._title.text() or self.reading.busy):
            self._read()

    def _step(self, days: int) -> None:
        with suppress(Mistake):
            self._day.setText(f"{(self._typed_day() or self._today) + timedelta(days=days)}")
        self._read()

    @property
    def _today(self) -> date:
        return today_on(self.session.floor)

    def _typed_day(self) -> date | None:
        return parse_day(text, "The gaming day", self._today) if (text := self._day.text().strip()) else None

    def _read(self) -> None:
        self._title.say(self._title.text() or "Close a gaming day")
        try:
            self.reading.run(self._show, day_to_close, self._typed_day(), self._today)
        except Mistake as mistake:
            self._complain(str(mistake))
        else:
            self._wait("Reading the books…")

    def _wait(self, doing: str) -> None:
        self._standing.say(doing, theme.MUTED)
        self._offer()

    def _complain(self, why: str) -> None:
        self._standing.say(why, theme.RED)
        self._offer()

    @property
    def _sheets(self) -> list[Sheet]:
        """As the books now stand, of the tables that were open."""
        return [sheet for sheet in self._books.as_they_stand if sheet.has_tray] if self._books else []

    def _show(self, books: Compilation) -> None:
        self._books, dates = books, usual_notation(self.session.floor)
        self._day.setText(f"{books.first}")
        self._title.say(f"Gaming day {dates.day_with_weekday(books.first)}")
        self.drops.show_sheets(self._sheets)
        lines = _totals(self._sheets)
        if books.adjustments and (as_signed := _totals(books.sheets)):
            lines = [*(f"Signed: {line}" for line in as_signed), *(f"Adjusted: {line}" for line in lines)]
        self._totals.say("\n".join(lines))
        words = PageWords({}, None, dates)
        self.adjustments.show_rows(
            [
                [cell(name, each, words.in_currency(each["currency"])) for name in _ADJUSTMENTS.values()]
                for each in books.adjustments
            ]
        )
        self._adjusted.setVisible(bool(books.adjustments))
        if books.signatures:
            [signed] = books.signatures
            said = f"Signed by {signed['by']}, {date_and_time(signed['at'], dates)}."
            self._standing.say(f"{said} Any change now is an adjustment.", theme.GREEN)
        else:
            why = why_not_signed(books.sheets)
            self._standing.say(
                why or "Every tray is counted and every drop is in.", theme.AMBER if why else theme.GREEN
            )
        self._offer()

    def _offer(self) -> None:
        books, has_typing = self._books, self.drops.has_typing
        # The form is of the day that was last read, which may not be the one in the box.
        is_that_day = books is not None and self._day.text().strip() == f"{books.first}"
        is_idle = is_that_day and not self.reading.busy
        self._is_signing &= self.reading.busy
        self.drops.setEnabled(is_that_day and not self._is_signing)
        self._days.setEnabled(not self._is_signing)
        self._enter.setEnabled(is_idle and has_typing)
        self._sign.setVisible(not (books and books.signatures))
        self._sign.setEnabled(
            is_idle and not has_typing and books is not None and not why_not_signed(books.sheets)
        )

    def _ask_to_enter(self) -> None:
        try:
            changes = self.drops.changes()
        except Mistake as mistake:
            self._complain(str(mistake))
            return
        assert self._books
        replaced = [
            f"{sheet.table}: {sheet.notation.booked(drop.amount)} "
            f"in place of {sheet.notation.booked(sheet.whole['drop'])}."
            for sheet, drop in changes
            if not sheet.whole["drop_is_estimate"]
        ]
        enter = partial(self._enter_drops, self._books.first, [drop for _, drop in changes])
        if not (replaced or self._books.signatures):
            enter(None)
            return
        adjustment = ["The day is signed, so this is an adjustment."] if self._books.signatures else []
        about, why = " ".join([*replaced, *adjustment]), "It is kept with both figures."
        ask_for_a_reason(self, "Change the drop", about, why=why, verb="Enter drops", act=enter)

    def _enter_drops(self, day: date, drops: Sequence[Drop], reason: str | None) -> None:
        def entered(_: None) -> None:
            self.drops.forget(day, drops)
            self.session.said.emit(f"Entered {counted(len(drops), 'drop')}.", False)
            self._read()

        self._enter.setEnabled(False)
        self.session.background.run(
            partial(enter_drops, self.session.pit, day, drops, reason), entered, self._complain
        )

    def _ask_to_sign(self) -> None:
        assert self._books
        books, tiles = self._books, self.session.floor.tiles.values()
        unheard = [
            tile.table for tile in tiles if (tile.silent or tile.behind) and not tile.status.view.practice
        ]
        about = _totals(self._sheets)
        if unheard:
            about.append(f"The pit may not have everything from {', '.join(unheard)}.")
        if books.first >= self._today:
            about.append("This gaming day is not over, so a table could still open in it.")
        about.append(
            "These figures are then kept for good, and any later change is an adjustment beside them."
        )

        def confirm() -> None:
            self.reading.run(self._show, sign, books)
            self._is_signing = True
            self._wait("Checking every entry of the day, and signing…")

        FormDialog(
            self, f"Sign the gaming day {books.first}", "\n".join(about), verb="Sign", act=confirm
        ).open()


def _totals(sheets: Sequence[Sheet]) -> list[str]:
    lines = []
    for currency, alike in by_currency(sheets).items():
        whole, notation = day_total(alike), alike[0].notation
        amounts = f"drop {money(whole['drop'], notation)}   ·   win {money(whole['win'], notation)}"
        balance = over_or_short(whole["difference"], notation) if whole["difference"] else "in balance"
        lines.append(f"{currency} {amounts}" + f"   ·   {balance}" * (whole["difference"] is not None))
    return lines
