"""Finding a round, or listing those behind a concern."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from dealer_assist.game.notation import Notation
from dealer_assist.game.rules import MOST_SEATS
from dealer_assist.mistakes import Mistake, unknown
from dealer_assist.pit.round_search import FoundRound, Search
from ui.pit.background import Latest
from ui.pit.books.survey import SurveyFinding
from ui.pit.houses import notation_at, usual_notation
from ui.pit.pages.page import PitPage
from ui.pit.parts.code_field import code_field
from ui.pit.parts.form import A_TIME, amount_in, number_in, time_in
from ui.pit.parts.lists import GridView
from ui.pit.parts.widgets import Text, button, card, choice, column, field, labelled, row, shared
from ui.pit.session import PitSession
from ui.widgets import theme
from ui.wording import counted, date_and_time, signed, stakes

MOST_SHOWN = 200

_HINTS = {
    "From": A_TIME,
    "To": "Now",
    "Table": "Any",
    "Dealer": "Name or badge",
    "Round": "Any",
    "Seat": "Any",
    "Player": "Number",
    "At least": "Wager or net",
    "At most": "Wager or net",
}
_COLUMNS = ("Opened", "Table", ">Round", "Dealer", ">House win", "Currency", "Note", "Seat: wager")


class SearchPage(PitPage):
    opened = Signal(object)

    def __init__(self, session: PitSession) -> None:
        super().__init__(session)
        self._fields = {
            name: (code_field if name in ("Dealer", "Player") else field)(name, hint=hint)
            for name, hint in _HINTS.items()
        }
        self._found: Sequence[FoundRound] = ()
        self.results, self._summary = GridView("Rounds", _COLUMNS), Text("", colour=theme.MUTED, wrap=True)
        self._searches = Latest(session.background, partial(self._summary.say, colour=theme.RED))
        for each in self._fields.values():
            each.returnPressed.connect(self.search)
        for signal in (self.results.clicked, self.results.activated):
            signal.connect(lambda index: self.opened.emit(self._found[index.row()]))
        fields = [labelled(each) for each in self._fields.values()]
        go = column(None, button("Search", self.search, main=True))
        self.currency, self._currency_field = choice("Currency", []), QWidget()
        self._currency_field.setLayout(labelled(self.currency))
        self._currency_field.hide()
        form = card(column(row(*fields[:4]), row(*fields[4:], self._currency_field, go)))
        self.setLayout(shared(column(form, self._summary, card(column(self.results))), 0, 0, 1))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.session.background.run(self.session.pit.currencies, self._offer, self.session.fail)

    def refresh(self) -> None:
        self._offer([tile.totals.currency for tile in self.session.floor.tiles.values()])

    def _offer(self, currencies: Sequence[str]) -> None:
        """The floor's usual one comes first. Any that a table once had is offered too."""
        for currency in (usual_notation(self.session.floor).currency, *currencies):
            if self.currency.findText(currency) < 0:
                self.currency.addItem(currency)
        self._currency_field.setVisible(self.currency.count() > 1)

    def of_table(self, table: str) -> None:
        self.refresh()
        self.currency.setCurrentText(notation_at(self.session.floor, table).currency)
        for name, each in self._fields.items():
            each.setText(table if name == "Table" else "")
        self.search()

    def search(self) -> None:
        try:
            wanted = self._wanted()
        except Mistake as mistake:
            self._summary.say(str(mistake), theme.RED)
            return
        self._summary.say("Searching…", theme.MUTED)
        by_amount = self.currency.count() > 1 and (wanted.at_least, wanted.at_most) != (None, None)
        lead = f"Only rounds in {wanted.currency} are searched by amount. " if by_amount else ""
        self._searches.run(partial(self.session.pit.search, wanted), partial(self._show, lead))

    def review(self, finding: SurveyFinding) -> None:
        def look_up() -> list[FoundRound]:
            latest = reversed(finding.rounds[-MOST_SHOWN:])
            searches = (Search(ref.at, ref.at, ref.table, ref.number) for ref in latest)
            return [found for wanted in searches for found in self.session.pit.search(wanted)]

        self._summary.say(finding.alert.text, theme.BLUE)
        self._searches.run(look_up, partial(self._show, f"{finding.alert.text} To review: "))

    def _wanted(self) -> Search:
        typed, tables = self._fields, self.session.floor.tiles
        table, dealer, player = (typed[name].text().strip() or None for name in ("Table", "Dealer", "Player"))
        if table and table not in tables:
            raise Mistake(f"There is an {unknown('table', table, list(tables)[:MOST_SHOWN])}")
        floor, currency = self.session.floor, self.currency.currentText()
        notation = notation_at(floor, table, currency) if table else usual_notation(floor, currency)
        return Search(
            since=time_in(typed["From"]),
            until=time_in(typed["To"]),
            table=table,
            round=number_in(typed["Round"], 10**9),
            dealer=dealer,
            seat=number_in(typed["Seat"], MOST_SEATS),
            player=player,
            at_least=amount_in(typed["At least"], notation),
            at_most=amount_in(typed["At most"], notation),
            limit=MOST_SHOWN,
            currency=notation.currency,
        )

    def _show(self, lead: str, found: Sequence[FoundRound]) -> None:
        self._found = found
        dates = usual_notation(self.session.floor)
        self.results.show_rows([self._cells(each, dates) for each in found])
        count = (
            f"The latest {MOST_SHOWN} rounds" if len(found) == MOST_SHOWN else counted(len(found), "round")
        )
        text = f"{lead}{count}. Choose one to replay it." if found else f"{lead}No round matches."
        self._summary.say(text, theme.BLUE if lead else theme.MUTED)

    def _cells(self, found: FoundRound, dates: Notation) -> list[str]:
        floor = self.session.floor
        tile, notation = floor.tiles.get(found.table), notation_at(floor, found.table, found.currency)
        notes = {
            "Practice": tile and tile.journal == found.journal and tile.status.view.practice,
            "Void": found.void,
            "Corrected": found.corrected and not found.void,
        }
        hands = (f"{hand.seat}: {stakes(hand.initial, hand.tie, notation)}" for hand in found.hands)
        return [
            date_and_time(found.opened_at, dates),
            found.table,
            f"{found.round:,}",
            found.dealer_name,
            signed(found.win, notation),
            found.currency,
            ", ".join(note for note, holds in notes.items() if holds),
            "   ·   ".join(hands),
        ]
