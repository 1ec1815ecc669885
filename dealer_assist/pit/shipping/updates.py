"""What a live table takes from the pit besides requests: the roster, and its drops."""

from datetime import datetime

from sqlalchemy import Connection

from dealer_assist.journal.credentials import find_credential
from dealer_assist.journal.database import Database as JournalFile
from dealer_assist.pit.database import PitDatabase
from dealer_assist.pit.drops import drops_of
from dealer_assist.pit.roster import add_pin, members_by_key, read_roster
from dealer_assist.pit.shipping.delivery import Delivered
from dealer_assist.pit.status import LiveStatus
from dealer_assist.table.api.codes import code_key
from dealer_assist.table.api.inputs import PitDrop, RosterRead


class Updates:
    """Each delivery says when these last changed, so they are read only when there is something new."""

    def __init__(self, database: PitDatabase, journal: JournalFile) -> None:
        self._database, self._journal = database, journal
        self._roster_read_for: object = None
        self._drops_read_for: datetime | None = None

    def for_the_table(self, status: LiveStatus, delivered: Delivered) -> list[RosterRead | PitDrop]:
        if status.view.practice:
            return []
        updates: list[RosterRead | PitDrop] = []
        roster_for = delivered.roster_at, status.pins_to_send
        if self._roster_read_for != roster_for:
            updates.append(self._roster(status))
        if self._drops_read_for != delivered.drop_at:
            with self._database.transaction() as connection:
                every, last = drops_of(connection, status.view.table), status.last_pit_drop
            updates += [drop for drop in every if last is None or drop.at > last]
        self._roster_read_for, self._drops_read_for = roster_for, delivered.drop_at
        return updates

    def _roster(self, status: LiveStatus) -> RosterRead:
        if status.pins_to_send:
            with self._database.in_turn() as connection:
                self._send_pins(connection, status)
        with self._database.transaction() as connection:
            return read_roster(self._database, connection, with_hashes=True)

    def _send_pins(self, connection: Connection, status: LiveStatus) -> None:
        """If the pit was given another PIN for that dealer meanwhile, the pit's stands."""
        members = members_by_key(self._database, connection)
        for badge, replaces, set_by in status.pins_to_send:
            member, own = members.get(code_key(badge)), find_credential(self._journal, badge)
            if not (own and member and member.enabled and member.role == "dealer"):
                continue
            if member.pin is None or (replaces and member.pin.at <= replaces):
                add_pin(self._database, connection, status.view.table, badge, own.pin_hash, set_by)
