"""Adding, disabling or enabling one badge at many tables."""

from typing import get_args

from PySide6.QtWidgets import QAbstractItemView

from dealer_assist.mistakes import Mistake
from dealer_assist.pit.requests import LONGEST_WAIT_SECONDS
from dealer_assist.table.api.commands import read_command
from dealer_assist.table.api.fields import Role
from ui.pit.pages.page import PitPage
from ui.pit.pages.requests import answer_text
from ui.pit.parts.code_field import code_field
from ui.pit.parts.lists import GridView
from ui.pit.parts.style import STRETCH, Text, button, card, choice, column, field, labelled, row, shared
from ui.pit.session import PitSession
from ui.widgets import theme

_ABOUT = (
    "No PIN is sent. Anyone who approves gets one at each table, from a manager. "
    "A table that is switched off has a day to answer."
)


class BadgesPage(PitPage):
    def __init__(self, session: PitSession) -> None:
        super().__init__(session)
        self.tables = GridView("Tables", ("Table", "Dealer", "Answer"))
        self.tables.setSelectionMode(QAbstractItemView.SelectionMode.MultiSelection)
        self._badge, self._name = code_field("Badge"), field("Name")
        self._role = choice("Role", [role.capitalize() for role in get_args(Role)])
        self._role.setCurrentText("Dealer")
        self._mistake, self._chosen = Text("", colour=theme.RED, wrap=True), Text("", colour=theme.MUTED)
        self.tables.selectionModel().selectionChanged.connect(self._count)
        form = column(
            Text("A badge at many tables", 19, bold=True),
            labelled(self._badge),
            row(
                button("Disable", lambda: self._send("disable_staff")),
                button("Enable", lambda: self._send("enable_staff")),
            ),
            Text("To add it, say whose it is.", colour=theme.MUTED),
            labelled(self._name),
            labelled(self._role),
            button("Add", self._add, main=True),
            self._mistake,
            STRETCH,
            Text(_ABOUT, 14, theme.MUTED, wrap=True),
        )
        side = card(form, margin=16)
        side.setFixedWidth(300)
        picks = button("All tables", self.tables.selectAll), button("None", self.tables.clearSelection)
        self.setLayout(
            shared(row(side, card(column(row(self._chosen, STRETCH, *picks, gap=8), self.tables))), 0, 1)
        )
        self._count()

    def refresh(self) -> None:
        session = self.session
        answers = {each.table: answer_text(each) for each in session.requests if each.id in session.awaited}
        # A new table goes last, so that no choice already made slips to another row.
        tables = dict.fromkeys([*(cells[0] for cells in self.tables.cells.rows), *session.floor.tiles])
        dealers = {table: tile.status.view.dealer for table, tile in session.floor.tiles.items()}
        self.tables.show_rows([[table, dealers.get(table) or "", answers.get(table, "")] for table in tables])

    def _choice(self) -> list[str]:
        return sorted(
            self.tables.cells.rows[each.row()][0] for each in self.tables.selectionModel().selectedRows()
        )

    def _count(self) -> None:
        chosen = len(self._choice())
        self._chosen.say(f"{chosen:,} chosen" if chosen else "Choose the tables")

    def _add(self) -> None:
        self._send("add_staff", name=self._name.text(), role=self._role.currentText().lower())

    def _send(self, verb: str, **fields: str) -> None:
        try:
            command = read_command({"do": verb, "badge": self._badge.text(), **fields})
            if not self._choice():
                raise Mistake("Choose at least one table.")
        except Mistake as mistake:
            self._mistake.say(str(mistake).removeprefix(f"{verb}: ").capitalize())
        else:
            self._mistake.clear()
            self.session.send(self._choice(), command, seconds=LONGEST_WAIT_SECONDS)
