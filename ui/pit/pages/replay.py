"""One round, card by card, with its corrections beside what was first read."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from dealer_assist.game.cards import Card
from dealer_assist.pit.round_record import RoundRecord
from dealer_assist.table.api.view import CardView, HouseView, RoundView
from dealer_assist.table.model.chip_alerts import ChipsStillKept
from dealer_assist.table.model.house import House
from dealer_assist.table.views.rounds import recalled
from ui.felt.scene import Scene
from ui.pit.books import round_story
from ui.pit.books.amounts import amounts
from ui.pit.books.packet import save_packet
from ui.pit.pages.page import PitPage
from ui.pit.parts.felt import FeltView
from ui.pit.parts.file_dialogs import ask_where_to_save
from ui.pit.parts.form import ask_for_a_reason
from ui.pit.parts.lists import GridView
from ui.pit.parts.still import Still
from ui.pit.parts.widgets import STRETCH, Text, button, card, choice, column, row, shared
from ui.pit.session import PitSession
from ui.widgets import theme
from ui.wording import Words

_VIEWS = ("The felt", "The amounts")
"""What the picture can show, before any camera stills."""


class ReplayPage(PitPage):
    """Made for one round, so that nothing seen of another can linger on it."""

    left = Signal()

    def __init__(self, session: PitSession, record: RoundRecord, still: str | None = None) -> None:
        """It opens on that still, if the pit has it."""
        super().__init__(session)
        self._record, self._round, self.felt = record, _as_recalled(record), FeltView()
        self.still, self._picture = Still(), QStackedWidget()
        money = amounts(record)
        self.amounts = GridView(money.title, money.columns, wrap=True)
        self.amounts.show_rows(money.rows)
        for picture in (self.felt, card(column(self.amounts), margin=6), self.still):
            self._picture.addWidget(picture)
        cards, happenings = round_story.cards(record, {}), round_story.happenings(record)
        self.cards = GridView(cards.title, cards.columns)
        self.happenings = GridView(happenings.title, happenings.columns, wrap=True)
        self.cards.show_rows(cards.rows)
        self.happenings.show_rows(happenings.rows)
        self.cards.selectionModel().currentRowChanged.connect(self.refresh)
        self._choice = choice("Picture", [*_VIEWS, *_still_titles(record)])
        self._choice.currentIndexChanged.connect(self._show_picture)
        if still in record.stills_by_name:
            self._choice.setCurrentIndex(len(_VIEWS) + list(record.stills_by_name).index(still))
        self._place = Text("", colour=theme.MUTED, bold=True)
        last = len(record.round.draws) - 1
        steps = (
            button("First card", lambda: self.cards.selectRow(0)),
            button("Card before", lambda: self.cards.selectRow(max(self._shown - 2, 0))),
            button("Next card", lambda: self.cards.selectRow(min(self._shown, last))),
            button("Result", lambda: self.cards.selectRow(last)),
        )
        grids = shared(row(card(column(self.cards), margin=6), card(column(self.happenings), margin=6)), 6, 5)
        parts = (
            self._head(),
            self._picture,
            row(*steps, self._place, STRETCH, *self._evidence(), gap=8),
            grids,
        )
        self.setLayout(shared(column(*parts), 0, 5, 0, 4))
        self.cards.selectRow(last)

    def _head(self) -> QWidget:
        record, round = self._record, self._record.round
        words = Words(record.names, None, record.notation)
        marks = {
            "PRACTICE": record.practice,
            "VOID": round.void,
            "CORRECTED": round.corrected and not round.void,
        }
        about = f"{words.second(round.opened_at)} · {words.who(round.dealer)}"
        about += "" if record.rules.points else f" · {record.rules.currency}"
        title = Text(f"{record.table} · round {round.number:,}", 24, bold=True)
        marked = (Text(mark, colour=theme.AMBER, bold=True) for mark, holds in marks.items() if holds)
        layout = row(button("Back", self.left.emit), title, *marked)
        layout.addWidget(Text(about, colour=theme.MUTED, wrap=True), 1)
        layout.addWidget(self._choice)
        head = QWidget()
        head.setLayout(layout)
        return head

    def _show_picture(self, number: int) -> None:
        if number >= len(_VIEWS):
            self.still.show_jpeg(self._record.stills[number - len(_VIEWS)])
        self._picture.setCurrentIndex(min(number, len(_VIEWS)))

    def _evidence(self) -> list[QWidget]:
        offered: list[QWidget] = [button("Dispute packet…", self._ask_for_packet, main=True)]
        if self.session.me.sees_hidden_cards and any(draw.seal for draw in self._record.round.draws):
            offered.insert(0, button("Show burns…", self._ask_for_burns))
        return offered

    @property
    def _shown(self) -> int:
        return min(self.cards.currentIndex().row() + 1, len(self._round.draws))

    def refresh(self) -> None:
        self._place.say(f"Card {self._shown} of {len(self._round.draws)}")
        if tile := self.session.floor.tiles.get(self._record.table):
            # The felt is painted from a view, so the present one is given this round's rules and house.
            table = replace(
                tile.status.view,
                rules=self._record.rules,
                house=_house_of(self._record),
                batch=None,
                session=None,
            )
            self.felt.show_table(table, _after(self._round, self._shown))

    def _ask_for_packet(self) -> None:
        record, session = self._record, self.session
        save = partial(save_packet, record.table, record.round.number, record.journal)
        name = f"dispute-{record.table}-round-{record.round.number}.zip"
        ask_where_to_save(self, name, lambda path: session.save(partial(save, path)))

    def _ask_for_burns(self) -> None:
        record, session = self._record, self.session

        def view(reason: str) -> None:
            work = partial(session.pit.hidden_cards, record.table, record.round.shoe, reason)
            session.background.run(work, self._show_burns, session.fail)

        about = f"This viewing is recorded under your name, {session.me.name}, with the time and your reason."
        why = "It is kept with the viewing."
        ask_for_a_reason(self, "Show the burns", about, why=why, verb="Show burns", act=view)

    def _show_burns(self, hidden: Mapping[str, Card]) -> None:
        if any(draw.seal in hidden for draw in self._record.round.draws):
            self.cards.show_rows(round_story.cards(self._record, hidden).rows)
            self.session.said.emit("The burns are in the list of cards. Your viewing is recorded.", False)
        else:
            self.session.fail(
                "Burns reach the pit once they can no longer be dealt: at the next shoe or the closer, if "
                "not before. Your asking is recorded."
            )


def _still_titles(record: RoundRecord) -> list[str]:
    kept = (entry.data for entry in record.entries if entry.kind == ChipsStillKept.kind)
    seats = {each["still"]: f", seat {each['seat']}" for each in kept}
    return [
        f"Camera still {number}{seats.get(name, '')}" for number, name in enumerate(record.stills_by_name, 1)
    ]


def _house_of(record: RoundRecord) -> HouseView:
    house, rules = record.house, record.rules
    return HouseView(house.name, rules.currency, house.locale, house.paper, rules.chips)


def _as_recalled(record: RoundRecord) -> RoundView:
    """The console's own view of it needs only its rules and its house."""
    rule_sets = (record.rules,) * record.round.rules_version
    return recalled(House(rule_sets=rule_sets, settings=record.house), record.round)


def _after(round: RoundView, count: int) -> Scene:
    """The felt with the first `count` cards out. Results come with the last."""
    out, over = round.draws[:count], count == len(round.draws)

    def so_far(cards: tuple[CardView, ...]) -> tuple[CardView, ...]:
        return tuple(each for each in cards if each in out)

    hands = tuple(
        replace(hand, cards=so_far(hand.cards), outcome=hand.outcome if over else None)
        for hand in round.hands
    )
    burned = sum(each.face == "down" for each in out)
    shown = replace(round, hands=hands, dealer=so_far(round.dealer), burned=burned)
    return Scene(shown, "recall", marked=frozenset(each.draw for each in out[-1:]))
