"""The roster, and how far each table has followed it."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QShowEvent

from dealer_assist.mistakes import Mistake
from dealer_assist.pit.floor import Tile
from dealer_assist.pit.pins import may_set_pin, set_pin
from dealer_assist.pit.roster import Person
from dealer_assist.pit.staff_list import read_staff_list
from dealer_assist.pit.staffing import RosterPlan, Staffing, change_roster
from dealer_assist.table.api.codes import code_key
from ui.pit.background import Latest
from ui.pit.pages.page import PitPage
from ui.pit.parts.code_field import code_field
from ui.pit.parts.file_dialogs import ask_which_file
from ui.pit.parts.lists import GridView
from ui.pit.parts.staff_forms import ask_for_a_person, ask_for_a_pin, show_plan
from ui.pit.parts.widgets import STRETCH, Text, button, caption, card, column, row, shared
from ui.pit.session import PitSession
from ui.pit.staff_rows import STAFF_COLUMNS, is_up_to_date, staff_rows
from ui.widgets import theme
from ui.wording import counted, span

_READ_EVERY_SECONDS = 15


class StaffPage(PitPage):
    def __init__(self, session: PitSession) -> None:
        super().__init__(session)
        self.people, self.tables = GridView("Staff", STAFF_COLUMNS), GridView("Tables", ("Table", "Roster"))
        self._find = code_field("Find", "A name, a role or a badge")
        self._about = Text("", 14, theme.MUTED, wrap=True)
        self._followed, self._standing = Text("", 14, bold=True), Text("", 14, theme.AMBER, wrap=True)
        self._staffing: Staffing | None = None
        self._rows: list[Sequence[str]] = []
        self._readings, self._read_at = Latest(session.background, session.fail), 0.0
        self._shown_for: object = None
        acts: dict[str, Callable[[], object]] = {
            "Set PIN…": self._ask_for_pin,
            "Change…": lambda: self._ask_for_person(self._chosen),
            "Disable": partial(self._switch, enabled=False),
            "Enable": partial(self._switch, enabled=True),
            "Bring in…": lambda: self._plan(Staffing.bringing_in),
            "Import…": lambda: ask_which_file(
                self, "Import staff", "CSV (*.csv *.txt *.tsv);;All (*)", self._import
            ),
            "Add…": lambda: self._ask_for_person(None),
        }
        self._keys = {text: button(text, act, main=text == "Add…") for text, act in acts.items()}
        self._find.textChanged.connect(self._show_people)
        self.people.selectionModel().selectionChanged.connect(self._offer)
        keys = list(self._keys.values())
        head = shared(row(self._find, *keys[4:], gap=8), 1)
        people = card(column(self.people, shared(row(*keys[:4], self._standing, gap=8), 0, 0, 0, 0, 1)))
        tables = card(column(row(caption("At the tables"), STRETCH, self._followed), self.tables))
        self.setLayout(shared(column(head, self._about, people, tables, gap=8), 0, 0, 5, 2))
        self._offer()

    def showEvent(self, event: QShowEvent) -> None:
        self._read_at = 0
        super().showEvent(event)

    def refresh(self) -> None:
        staffing, tiles = self._staffing, self.session.floor.tiles
        taken = max(filter(None, (tile.status.roster_at for tile in tiles.values())), default=None)
        # A table that has taken a later change shows that someone else has changed the roster.
        is_out_of_date = staffing and taken and (not staffing.changed_at or taken > staffing.changed_at)
        wait = 1 if is_out_of_date else _READ_EVERY_SECONDS
        if time.monotonic() > self._read_at + wait and not (self._readings.busy or self.session.cut_off):
            self._read()
        if staffing is None:
            return
        if (unlike_roster := [tile.status.unlike_roster for tile in tiles.values()]) != self._shown_for:
            self._shown_for = unlike_roster
            self._rows = staff_rows(staffing, {table: tile.status for table, tile in tiles.items()})
            self._show_people()
        self._show_tables(staffing)

    def _read(self) -> None:
        self._read_at = time.monotonic()
        self._readings.run(partial(Staffing.read, self.session.pit), self._have_read)

    def _have_read(self, staffing: Staffing) -> None:
        self._staffing, self._shown_for = staffing, None
        self._about.say(_about(staffing))
        self.refresh()

    def _show_people(self) -> None:
        chosen, words = self._chosen, code_key(self._find.text()).split()
        rows = [cells for cells in self._rows if all(word in " ".join(cells).casefold() for word in words)]
        self.people.clearSelection()
        self.people.show_rows(rows)
        # The choice stays on its person, wherever they move to.
        for place, cells in enumerate(rows):
            if chosen and code_key(cells[0]) == chosen.key:
                self.people.selectRow(place)
        self._offer()

    def _show_tables(self, staffing: Staffing) -> None:
        tiles = self.session.floor.tiles.values()
        live = [tile for tile in tiles if not tile.status.view.practice]
        behind = {tile.table for tile in live if staffing.listed and not is_up_to_date(tile.status, staffing)}
        first = sorted(tiles, key=lambda tile: tile.table not in behind)
        self.tables.show_rows([[tile.table, self._state(tile, staffing)] for tile in first])
        said = f"{len(live) - len(behind):,} of {counted(len(live), 'table')} up to date"
        self._followed.say(said if staffing.listed else "", theme.AMBER if behind else theme.GREEN)

    def _state(self, tile: Tile, staffing: Staffing) -> str:
        status, stale = tile.status, self.session.stale_for(tile)
        if status.view.practice or not staffing.listed:
            return "Keeps its own staff" + ", as a practice table" * status.view.practice
        if is_up_to_date(status, staffing):
            return "Up to date"
        if status.is_from_before_rosters:
            return "Not up to date: it last ran an earlier version, which keeps its own staff"
        if stale is not None:
            how = "switched off" if status.stopped else "not heard from"
            return f"Not up to date: {how} for {span(stale)}. It takes the roster when it is back"
        failure = next((alert.text for alert in status.view.alerts if alert.code == "storage_failed"), None)
        return f"Not up to date. {failure}" if failure else "Not up to date: waiting for the table…"

    @property
    def _chosen(self) -> Person | None:
        rows = [self.people.cells.rows[each.row()] for each in self.people.selectionModel().selectedRows()]
        return self._staffing.person(rows[0][0]) if rows and self._staffing else None

    def _offer(self) -> None:
        me, chosen, staffing = self.session.me, self._chosen, self._staffing
        may_change = chosen is not None and (me.manages or (me.supervises and chosen.role == "dealer"))
        listed = staffing.listed.get(chosen.key) if staffing and chosen else None
        is_on = chosen is not None and chosen.enabled
        off_somewhere = any(
            chosen and code_key(badge) == chosen.key
            for tile in self.session.floor.tiles.values()
            for badge in tile.status.unlike_roster
        )
        own = staffing.unlisted.get(chosen.key) if staffing and chosen else None
        self._standing.say(f"Not on the roster: {own.described}." if own else "")
        offered = {
            "Set PIN…": listed is not None and listed.enabled and may_set_pin(me, listed),
            "Change…": may_change,
            "Disable": may_change and (is_on or listed is None),
            "Enable": may_change and (not is_on or off_somewhere),
            "Bring in…": me.manages
            and staffing is not None
            and any(not each.clashes for each in staffing.unlisted.values()),
            "Import…": staffing is not None,
            "Add…": staffing is not None,
        }
        for text, key in self._keys.items():
            key.setEnabled(offered[text])
            if not (me.supervises or (text == "Set PIN…" and me.answers_alerts)):
                key.hide()

    def _ask_for_person(self, person: Person | None) -> None:
        def plan(typed: Person) -> None:
            if person is None and self._staffing and (known := self._staffing.listed.get(typed.key)):
                raise Mistake(f"Badge {known.badge} is already {known.name}'s.")
            self._plan(lambda staffing: staffing.listing([typed]), asks=False)

        ask_for_a_person(self, person, plan, dealers_only=not self.session.me.manages)

    def _import(self, path: Path) -> None:
        self._plan(
            lambda staffing: staffing.listing(read_staff_list(path, {*staffing.listed, *staffing.own}))
        )

    def _switch(self, *, enabled: bool) -> None:
        if chosen := self._chosen:
            self._plan(lambda staffing: staffing.switching(chosen.badge, enabled=enabled))

    def _plan(self, plan_for: Callable[[Staffing], RosterPlan], *, asks: bool = True) -> None:
        """It is planned from a fresh reading. A plan that does more than was typed is always shown first."""

        def planned(plan: RosterPlan) -> None:
            if not plan.changes:
                self.session.said.emit(
                    " ".join(["The roster already has all of that.", *plan.cautions]), False
                )
            elif asks or len(plan.lines) > 1:
                show_plan(self, plan, partial(self._change, plan))
            else:
                self._change(plan)

        self.session.background.run(
            lambda: plan_for(Staffing.read(self.session.pit)), planned, self.session.fail
        )

    def _change(self, plan: RosterPlan) -> None:
        said = f"{plan.changes[0]}." if len(plan.changes) == 1 else f"{counted(len(plan.changes), 'change')}."
        self._do(partial(change_roster, self.session.pit, plan), f"On the roster: {said}")

    def _ask_for_pin(self) -> None:
        if chosen := self._chosen:
            work = partial(set_pin, self.session.pit, chosen.badge)
            ask_for_a_pin(
                self, chosen, lambda pin: self._do(partial(work, pin), f"{chosen.name}'s PIN is set.")
            )

    def _do(self, work: Callable[[], object], said: str) -> None:
        def done(_: object) -> None:
            self.session.said.emit(said, False)
            self._read()

        self.session.background.run(work, done, self.session.fail)


def _about(staffing: Staffing) -> str:
    if not staffing.listed:
        return "The roster is empty, so each table keeps its own staff. The first change brings them all in."
    enabled = [member for member in staffing.listed.values() if member.enabled]
    facts = {
        "on the roster": len(enabled),
        "yet to set a PIN here": sum(not member.pin and member.role != "surveillance" for member in enabled),
        "disabled": len(staffing.listed) - len(enabled),
        "only at some tables": len(staffing.unlisted),
    }
    return "   ·   ".join(f"{count:,} {what}" for what, count in facts.items() if count)
