"""The floor's unpaid markers, and passing one to the cage."""

from functools import partial

from PySide6.QtGui import QShowEvent

from dealer_assist.game.by_currency import by_currency
from dealer_assist.game.money import total
from dealer_assist.table.api.commands import PassMarker
from ui.pit.background import Latest
from ui.pit.books.unpaid import Unpaid, unpaid_markers
from ui.pit.houses import notation_at, usual_notation
from ui.pit.pages.page import PitPage
from ui.pit.parts.form import FormDialog
from ui.pit.parts.lists import GridView
from ui.pit.parts.widgets import Text, button, caption, card, column, row, shared
from ui.pit.session import PitSession
from ui.widgets import theme

_COLUMNS = ("Table", ">Number", "Player", "Gaming day", ">Amount", ">Owed", "Currency")


class MarkersPage(PitPage):
    def __init__(self, session: PitSession) -> None:
        super().__init__(session)
        self.markers = GridView("Unpaid markers", _COLUMNS)
        self._owed, self._trouble = Text("", 22, bold=True, wrap=True), Text("", colour=theme.RED, wrap=True)
        self._pass = button("Pass to the cage…", self._ask_to_pass, main=True)
        self._listed: list[Unpaid] = []
        self._read_for: object = None
        self._readings = Latest(session.background, self._failed)
        self.markers.selectionModel().selectionChanged.connect(self._offer)
        head = shared(row(column(caption("Owed on markers"), self._owed, gap=0), self._pass), 1)
        self.setLayout(shared(column(head, self._trouble, card(column(self.markers))), 0, 0, 1))
        self._pass.setVisible(session.me.supervises)
        self._trouble.hide()

    def showEvent(self, event: QShowEvent) -> None:
        self._read_for = None
        super().showEvent(event)

    def refresh(self) -> None:
        """The books have the players, and any marker that a new computer has not heard of.

        They are read again whenever a heartbeat says that something else is owed.
        """
        owed = {
            table: (
                tile.journal,
                bool(tile.behind),
                [(each.number, each.owed) for each in tile.status.view.markers],
            )
            for table, tile in self.session.floor.tiles.items()
        }
        if self.session.cut_off:
            self._read_for = None
        elif owed != self._read_for:
            self._read_for = owed
            self._readings.run(partial(self.session.report_worker.ask, unpaid_markers), self._show)
        self._offer()

    def _show(self, read: tuple[list[Unpaid], list[str]]) -> None:
        floor, chosen, (listed, troubles) = self.session.floor, self._chosen, read
        self.markers.clearSelection()
        self._listed, dates = listed, usual_notation(floor)
        self.markers.show_rows([self._cells(each, dates.day(each.day)) for each in listed])
        # The choice stays on its marker, wherever that moves to.
        if chosen in listed:
            self.markers.selectRow(listed.index(chosen))
        owed = {code: total(each.owed for each in alike) for code, alike in by_currency(listed).items()}
        sums = (f"{usual_notation(floor, code).spoken(owed[code])}\N{NO-BREAK SPACE}{code}" for code in owed)
        self._owed.say("   ·   ".join(sums) or "Nothing")
        self._trouble.say(" ".join(troubles))
        self._trouble.setVisible(bool(troubles))

    def _failed(self, why: str) -> None:
        self._read_for = None
        self._trouble.say(f"This list is out of date. {why}")
        self._trouble.show()

    def _cells(self, marker: Unpaid, day: str) -> list[str]:
        notation = notation_at(self.session.floor, marker.table, marker.currency)
        amounts = map(notation.booked, (marker.amount, marker.owed))
        return [marker.table, f"{marker.number}", marker.player, day, *amounts, marker.currency]

    @property
    def _chosen(self) -> Unpaid | None:
        return next((self._listed[each.row()] for each in self.markers.selectionModel().selectedRows()), None)

    def _offer(self) -> None:
        chosen = self._chosen
        tile = self.session.floor.tiles.get(chosen.table) if chosen else None
        self._pass.setEnabled(tile is not None and self.session.stale_for(tile) is None)

    def _ask_to_pass(self) -> None:
        if marker := self._chosen:
            table = marker.table
            owed = notation_at(self.session.floor, table, marker.currency).priced(marker.owed)
            about = (
                f"Player {marker.player} owes {owed} on it. The cage then collects that, and it can no "
                "longer be repaid at the table."
            )
            send = partial(
                self.session.send, table, PassMarker(number=marker.number, issued_at=marker.issued_at)
            )
            title = f"Pass marker {marker.number} of {table} to the cage"
            FormDialog(self, title, about, verb="Pass to the cage", act=send).open()
