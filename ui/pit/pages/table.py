"""One table: its live felt, its day so far, and what the pit can ask of it."""

import time
from functools import partial

from PySide6.QtCore import Signal

from dealer_assist.game.notation import Notation
from dealer_assist.pit.floor import Tile
from dealer_assist.table.api.commands import AnswerDealer
from ui.felt.scene import Scene
from ui.pit.background import Latest
from ui.pit.books.trend import Point, trend
from ui.pit.houses import notation_at, unit_of
from ui.pit.pages.page import PitPage
from ui.pit.parts.charts import Charts
from ui.pit.parts.felt import FeltView
from ui.pit.parts.origins import OriginBar, OriginBarView
from ui.pit.parts.request_buttons import RequestButtons, latest_round
from ui.pit.parts.tile import TileFace, face_of, win_colour
from ui.pit.parts.widgets import STRETCH, Text, button, caption, card, column, row, shared
from ui.pit.question import asked
from ui.pit.session import PitSession
from ui.situation import too_late_for_the_pit
from ui.widgets import theme
from ui.wording import range_parts

_FACTS = ("Dealer", "Limits", "Tie limits", "Cards", "Devices", "Rounds", "Pace", "Est. win")
_LONGEST_ON_A_LINE = 20
_CHART_SECONDS = 5
_TO_READ_SECONDS = 1
"""A request that takes the place of another is on the screen this long before it can be answered."""
_TOO_LATE = "Too late to approve: the table has moved on. The dealer must correct it again."


class TablePage(PitPage):
    rounds_wanted = Signal(str)
    batches_wanted = Signal(str)

    def __init__(self, session: PitSession) -> None:
        super().__init__(session)
        self.table = ""
        self.felt, self.charts, self._requests = FeltView(), Charts(), RequestButtons(session)
        self._name, self._state = Text("", 28, bold=True), Text("", 18, bold=True)
        self._money = Text("", 13, theme.MUTED, wrap=True)
        self.origins = OriginBarView()
        self._practice = Text("PRACTICE", 15, theme.BLUE, bold=True)
        self._facts = {name: Text("", 16, bold=True) for name in _FACTS}
        self._facts["Dealer"].setMaximumWidth(220)
        self._asks, self._effect = Text("", 17, bold=True, wrap=True), Text("", 15, theme.GOLD, wrap=True)
        self._answers = [
            button("Deny", partial(self._answer, False)),
            button("Approve", partial(self._answer, True), main=True),
        ]
        asking = column(caption("The dealer asks"), self._asks, self._effect, gap=2)
        self._question = card(shared(row(asking, *self._answers), 1), "call")
        self._trends = Latest(session.background, self._chart_failed)
        self._charted: object = None
        self._chart_due = self._answerable_at = 0.0
        self._asking: tuple[int, int] | None = None
        """The number of the question on the screen, and of the latest round."""
        links = (
            button("Rounds", lambda: self.rounds_wanted.emit(self.table)),
            button("Batches", lambda: self.batches_wanted.emit(self.table)),
        )
        head = row(self._name, self._state, self._practice, STRETCH, row(self._requests, *links, gap=8))
        figures = row(*(column(caption(name), fact, STRETCH, gap=0) for name, fact in self._facts.items()))
        facts = card(column(figures, self.origins, self._money, gap=6), margin=10)
        self.setLayout(shared(column(head, self._question, facts, self.felt, self.charts), 0, 0, 0, 2, 1))
        for control in (self._requests, *self._answers):
            control.setVisible(session.me.supervises)

    def open(self, table: str) -> None:
        self.table, self._charted, self._chart_due, self._asking = table, None, 0, None
        self.charts.show_trend([], notation_at(self.session.floor, table))
        self.refresh()

    def refresh(self) -> None:
        tile = self.session.floor.tiles.get(self.table)
        if tile is None:
            self._state.say("Its status cannot be read", theme.RED)
            self._requests.setEnabled(False)
            return
        face = face_of(self.session, tile)
        self._show_facts(face)
        self._requests.show_table(tile, stale=bool(face.stale))
        self.felt.show_table(tile.status.view, self._show_question(face), stale=bool(face.stale))
        if not self.session.cut_off:
            self._chart(tile)

    def _show_facts(self, face: TileFace) -> None:
        view, totals = face.tile.status.view, face.tile.totals
        self._name.say(self.table)
        self._state.say(*face.state)
        self._practice.setVisible(view.practice)
        facts = (
            (view.dealer or "None", theme.TEXT),
            (_on_two_lines(range_parts(view, view.limits.minimum, view.limits.maximum)), theme.GOLD),
            (_on_two_lines(range_parts(view, view.limits.tie_minimum, view.limits.tie_maximum)), theme.GOLD),
            face.cards,
            face.devices,
            (f"{face.tile.rounds:,}", theme.TEXT),
            (f"{face.pace}/h", theme.TEXT),
            (face.wins[0][0], win_colour(totals.win)),
        )
        for label, (text, colour) in zip(self._facts.values(), facts, strict=True):
            label.say(text, theme.FAINT if face.stale else colour)
        self.origins.show_bar(OriginBar.of(face.tile), stale=bool(face.stale))
        earlier = "".join(f" Earlier today, in {currency}: {win}." for win, currency in face.wins[1:])
        notes = view.house.name, f"Amounts are in {unit_of(view)}.{earlier}", view.deck_score
        self._money.say(" · ".join(map(str, filter(None, notes))))
        self._money.setVisible(face.names_currency or bool(view.house.name or view.deck_score))

    def _show_question(self, face: TileFace) -> Scene | None:
        view, before = face.tile.status.view, self._asking
        self._question.setVisible(view.question is not None)
        self._asking = (view.question.number, latest_round(view)) if view.question else None
        if view.question is None:
            return None
        if before and before[0] != view.question.number:
            self._answerable_at = time.monotonic() + _TO_READ_SECONDS
        (deny, approve), too_late = self._answers, too_late_for_the_pit(view)
        answerable = not face.stale and time.monotonic() >= self._answerable_at
        deny.setEnabled(answerable)
        approve.setEnabled(answerable and not too_late)
        request = asked(view, view.question)
        self._asks.say(request.what)
        self._effect.say(_TOO_LATE if too_late else request.effect)
        return Scene(view.round, "correcting", view.held, request.draws) if request.draws else None

    def _answer(self, approve: bool) -> None:
        if self._asking:
            question, round = self._asking
            self.session.send(self.table, AnswerDealer(question=question, approve=approve), round)

    def _chart(self, tile: Tile) -> None:
        notation = tile.status.view.house.notation
        day = tile.status.day, notation, tile.totals.rounds, tile.totals.win, tile.totals.wagered
        if day != self._charted and time.monotonic() >= self._chart_due:
            self._charted, self._chart_due = day, time.monotonic() + _CHART_SECONDS
            work = partial(
                self.session.report_worker.ask, trend, tile.table, tile.status.day, notation.currency
            )
            self._trends.run(work, partial(self._show_trend, tile.table, notation))

    def _show_trend(self, table: str, notation: Notation, points: list[Point]) -> None:
        if table == self.table:
            self.charts.show_trend(points, notation)

    def _chart_failed(self, why: str) -> None:
        self._charted = None
        self.session.fail(f"The charts are out of date. {why}")


def _on_two_lines(limits: tuple[str, str]) -> str:
    """A maximum that lost its last noughts would still read as a number, so long limits take two lines."""
    return "\n".join(limits) if len(line := " ".join(limits)) > _LONGEST_ON_A_LINE else line
