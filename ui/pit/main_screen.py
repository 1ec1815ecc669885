"""The screen once someone has signed in: the pages, the alerts beside them, and the tables' answers below."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton, QSizePolicy, QStackedWidget, QWidget

from dealer_assist.pit.alerts import PitAlert
from dealer_assist.pit.round_record import RoundRecord
from dealer_assist.pit.round_search import FoundRound
from ui.pit.background import Latest
from ui.pit.books.reports import BATCHES
from ui.pit.houses import house_name
from ui.pit.pages.alerts import AlertsPage
from ui.pit.pages.closing import ClosingPage
from ui.pit.pages.floor import FloorPage
from ui.pit.pages.markers import MarkersPage
from ui.pit.pages.replay import ReplayPage
from ui.pit.pages.reports import ReportsPage
from ui.pit.pages.requests import RequestsPage, summary
from ui.pit.pages.search import SearchPage
from ui.pit.pages.staff import StaffPage
from ui.pit.pages.table import TablePage
from ui.pit.parts.alarm import Alarm
from ui.pit.parts.alert_list import AlertPanel
from ui.pit.parts.widgets import STRETCH, Text, button, card, column, row, shared
from ui.pit.session import PitSession
from ui.situation import open_round
from ui.widgets import theme
from ui.wording import span

_MARGIN, _WIDEST_NAME = 18, 220
_PRODUCT = "DEALER ASSIST"


class MainScreen(QWidget):
    signed_out = Signal()

    def __init__(self, session: PitSession) -> None:
        super().__init__()
        self.session, self.alerts, self._pages = session, AlertPanel(session), QStackedWidget()
        self.floor, self.table, self.search = FloorPage(session), TablePage(session), SearchPage(session)
        self.reports, self.markers = ReportsPage(session), MarkersPage(session)
        self.replay: ReplayPage | None = None
        self._records = Latest(session.background, session.fail)
        tabbed: dict[str, QWidget] = {"Floor": self.floor, "Rounds": self.search, "Reports": self.reports}
        self.alarm = Alarm(session)
        self.requests, self.past_alerts = RequestsPage(session), AlertsPage(session)
        self.closing, self.staff = ClosingPage(session), StaffPage(session)
        if session.me.audits:
            tabbed["Close day"] = self.closing
        tabbed |= {"Markers": self.markers, "Staff": self.staff}
        tabbed |= {"Requests": self.requests, "Alerts": self.past_alerts}
        self._tabs = {page: self._tab(name, page) for name, page in tabbed.items()}
        for page in (*self._tabs, self.table):
            self._pages.addWidget(page)
        self._link, self._clock = Text("", 14, bold=True), Text("", 17, bold=True)
        self._outage, self._news = Text("", bold=True, wrap=True), Text("", bold=True, wrap=True)
        self._brand, self._answer = Text(_PRODUCT, 17, theme.GOLD, bold=True), ""
        self._lay_out()

        self.floor.opened.connect(self.open_table)
        self.search.opened.connect(self._open_round)
        self.alerts.list.opened.connect(self._open_alert)
        self.alarm.opened.connect(self._open_alert)
        self.table.rounds_wanted.connect(self._open_rounds)
        self.table.batches_wanted.connect(self._open_batches)
        session.changed.connect(self._show_link)
        session.changed.connect(self._name_the_house)
        session.answered.connect(self._show_answers)
        session.said.connect(self.say)
        self._turn_to(self.floor if session.me.answers_alerts else self.closing)

    def say(self, text: str, failure: bool) -> None:
        self._news.say(text, theme.RED if failure else theme.MUTED)

    def open_table(self, table: str) -> None:
        if table in self.session.floor.tiles:
            self.table.open(table)
            self._turn_to(self.table, under=self.floor)

    def _tab(self, name: str, page: QWidget) -> QPushButton:
        tab = button(name, partial(self._turn_to, page))
        tab.setObjectName("tab")
        tab.setCheckable(True)
        return tab

    def _lay_out(self) -> None:
        me = self.session.me
        who = Text(f"{me.name} · {me.role}", colour=theme.MUTED)
        tabs = row(*self._tabs.values(), gap=0)
        leave = button("Sign out", self.signed_out.emit)
        top = row(self._brand, tabs, STRETCH, self._link, self._clock, who, leave, gap=14)
        bar = card(top, "bar")
        top.setContentsMargins(_MARGIN, 0, _MARGIN, 0)
        self._outage.setObjectName("outage")
        self._outage.hide()
        self.alerts.setVisible(me.answers_alerts)
        self._pages.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        middle = shared(row(self._pages, self.alerts, gap=_MARGIN), 1)
        body = shared(column(middle, self._news, gap=8), 1)
        body.setContentsMargins(_MARGIN, 14, _MARGIN, 8)
        # The alarm comes in at the foot, so that no key above it moves from under the pointer.
        self.setLayout(shared(column(bar, self._outage, body, self.alarm, gap=0), 0, 0, 1))

    def _turn_to(self, page: QWidget, under: QWidget | None = None) -> None:
        if page is not self._pages.currentWidget():
            self.say("", failure=False)
        self._pages.setCurrentWidget(page)
        for each, tab in self._tabs.items():
            tab.setChecked(each is (under or page))
        if self.replay and self.replay is not page:
            self._pages.removeWidget(self.replay)
            self.replay.deleteLater()
            self.replay = None

    def _open_alert(self, alert: PitAlert) -> None:
        finding = self.session.findings.get(alert.key)
        if finding and finding.rounds:
            self.search.review(finding)
            self._turn_to(self.search)
            return
        self.open_table(alert.table)
        tile = self.session.floor.tiles.get(alert.table)
        playing = tile and open_round(tile.status.view)
        if alert.round and not (playing and playing.number == alert.round):
            replay = partial(self._replay, self.table, alert.still)
            self._records.run(partial(self.session.pit.round, alert.table, alert.round), replay)

    def _open_rounds(self, table: str) -> None:
        self.search.of_table(table)
        self._turn_to(self.search)

    def _open_batches(self, table: str) -> None:
        self.reports.choose(BATCHES, table)
        self._turn_to(self.reports)

    def _open_round(self, found: FoundRound) -> None:
        self._records.run(
            partial(self.session.pit.round, found.table, found.round, found.journal),
            partial(self._replay, self.search, None),
        )

    def _replay(self, asked_from: QWidget, still: str | None, record: RoundRecord) -> None:
        if self._pages.currentWidget() is asked_from:
            self.replay = ReplayPage(self.session, record, still)
            under = self.floor if asked_from is self.table else None
            self.replay.left.connect(partial(self._turn_to, asked_from, under))
            self._pages.addWidget(self.replay)
            self._turn_to(self.replay, under=self.search)

    def _name_the_house(self) -> None:
        name = house_name(self.session.floor) or _PRODUCT
        self._brand.say(self._brand.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, _WIDEST_NAME))

    def _show_link(self) -> None:
        session = self.session
        self._clock.say(f"{(session.floor.now + session.lag).astimezone():%H:%M:%S}")
        self._link.say(*(("STALE", theme.RED) if session.cut_off else ("LIVE", theme.GREEN)))
        self._outage.setVisible(session.cut_off)
        if session.cut_off:
            why = session.trouble or "The pit database is not answering."
            self._outage.say(
                f"All of this is {span(session.lag)} old. The tables deal on without the pit. {why}"
            )

    def _show_answers(self) -> None:
        session = self.session
        if mine := next((request for request in session.requests if request.id == session.awaited), None):
            text, colour = summary(mine, session.floor)
            if (answer := f"{mine.id} {text}") != self._answer:
                self._answer = answer
                self._news.say(text, colour)
