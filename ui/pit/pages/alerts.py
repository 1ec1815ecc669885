"""Past alerts, with who answered each and how soon."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox

from dealer_assist.game.notation import Notation
from dealer_assist.mistakes import Mistake
from dealer_assist.pit.alerts import PitAlert
from dealer_assist.pit.past_alerts import MOST_FOUND, AlertSearch, search_alerts
from ui.pit.background import Latest
from ui.pit.houses import usual_notation
from ui.pit.pages.page import PitPage
from ui.pit.parts.form import A_TIME, time_in
from ui.pit.parts.lists import GridView
from ui.pit.parts.widgets import Text, button, card, column, field, labelled, row, shared
from ui.pit.session import PitSession
from ui.widgets import theme
from ui.wording import UNKNOWN, counted, date_and_time, span

_HINTS = {"From": A_TIME, "To": "Now", "Words": "A table, a player, a name, or any words"}
_COLUMNS = ("Raised", "Table", "Answered by", ">After", "Alert")


class AlertsPage(PitPage):
    def __init__(self, session: PitSession) -> None:
        super().__init__(session)
        self._fields = {name: field(name, hint=hint) for name, hint in _HINTS.items()}
        self._unanswered = QCheckBox("Only those that nobody answered")
        self.results = GridView("Past alerts", _COLUMNS, wrap=True)
        self._summary = Text("", colour=theme.MUTED)
        self._searches = Latest(session.background, partial(self._summary.say, colour=theme.RED))
        for each in self._fields.values():
            each.returnPressed.connect(self.search)
        self._unanswered.toggled.connect(self.search)
        go = column(None, button("Search", self.search, main=True))
        form = card(column(shared(row(*map(labelled, self._fields.values()), go), 3, 2, 4), self._unanswered))
        self.setLayout(shared(column(form, self._summary, card(column(self.results))), 0, 0, 1))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.search()

    def search(self) -> None:
        typed = self._fields
        try:
            times = time_in(typed["From"]), time_in(typed["To"])
        except Mistake as mistake:
            self._summary.say(str(mistake), theme.RED)
            return
        self._summary.say("Searching…", theme.MUTED)
        wanted = AlertSearch(*times, typed["Words"].text(), self._unanswered.isChecked())
        self._searches.run(partial(search_alerts, self.session.pit, wanted), self._show)

    def _show(self, found: Sequence[PitAlert]) -> None:
        dates = usual_notation(self.session.floor)
        self.results.show_rows([_cells(each, dates) for each in found])
        waits = sorted(each.acknowledged.at - each.since for each in found if each.acknowledged)
        count = (
            f"The latest {MOST_FOUND} alerts" if len(found) == MOST_FOUND else counted(len(found), "alert")
        )
        soon = f", half of them within {span(waits[(len(waits) - 1) // 2])}" if waits[1:] else ""
        self._summary.say(
            f"{count}. {len(waits):,} answered{soon}." if found else "No alert matches.", theme.MUTED
        )


def _cells(alert: PitAlert, dates: Notation) -> list[str]:
    answer = alert.acknowledged
    who, after = (answer.who, span(answer.at - alert.since)) if answer else ("Nobody", UNKNOWN)
    text = f"{alert.text} Note: “{answer.note}”" if answer and answer.note else alert.text
    return [date_and_time(alert.since, dates), alert.table, who, after, text]
