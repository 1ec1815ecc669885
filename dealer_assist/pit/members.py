"""Who a login is. On PostgreSQL the database says; a SQLite pit takes anyone's word.

A person's login that is named for a badge on the roster has that badge's role, whatever it was enrolled as.
"""

import getpass
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection, func, select

from dealer_assist.pit.database import NotAllowed, PitDatabase
from dealer_assist.pit.schema import members, roster
from dealer_assist.table.api import fields
from dealer_assist.table.api.codes import code_key

Role = Literal["table", "supervisor", "auditor", "owner", "disabled"] | fields.Role

_WHO = """SELECT session_user, pg_has_role(relowner, 'USAGE') FROM pg_class WHERE oid = 'entries'::regclass"""
MEMBERS = select(members.c.name, func.role_of(members.c.name), members.c.table_id)
_WHY_REFUSED = {
    "dealer": "a dealer's badge, and dealers have no rights in the pit",
    "disabled": "a disabled badge",
}


@dataclass(frozen=True, slots=True)
class PitMember:
    name: str
    role: Role
    table: str | None = None

    @property
    def job(self) -> str:
        return f"table {self.table}" if self.table else self.role

    @property
    def manages(self) -> bool:
        """May change anyone on the roster."""
        return self.role in ("manager", "supervisor", "owner")

    @property
    def supervises(self) -> bool:
        """May send requests, and look after dealers."""
        return self.manages or self.role == "floor"

    @property
    def answers_alerts(self) -> bool:
        return self.supervises or self.role == "surveillance"

    @property
    def audits(self) -> bool:
        """May enter drops and sign days."""
        return self.role in ("auditor", "owner")

    @property
    def sees_hidden_cards(self) -> bool:
        return self.role in ("surveillance", "owner")

    def has_badge(self, badge: str) -> bool:
        return code_key(self.name) == code_key(badge)


def signed_in(database: PitDatabase, connection: Connection, claimed: str | None = None) -> PitMember:
    me = _on_trust(connection, claimed) if database.address.file else _enrolled(database, connection)
    if me.role in _WHY_REFUSED:
        raise NotAllowed(f"{me.name} is {_WHY_REFUSED[me.role]}.")
    return me


def _on_trust(connection: Connection, claimed: str | None) -> PitMember:
    if claimed is None:
        return PitMember(getpass.getuser(), "owner")
    latest = select(roster).filter_by(badge_key=code_key(claimed)).order_by(roster.c.at.desc())
    listed = connection.execute(latest.limit(1)).first()
    return PitMember(claimed, "owner" if listed is None else listed.role if listed.enabled else "disabled")


def _enrolled(database: PitDatabase, connection: Connection) -> PitMember:
    name, owns = connection.exec_driver_sql(_WHO).one()
    if owns:
        return PitMember(name, "owner")
    if row := connection.execute(MEMBERS.where(members.c.name == name)).first():
        return PitMember(*row)
    raise NotAllowed(f"{name} is not enrolled at {database.address}: see `dealer-assist pit enrol`.")


def shipping_for(database: PitDatabase, connection: Connection, table: str) -> PitMember:
    """The login, if it may ship that table's journal."""
    me = signed_in(database, connection)
    if me.role != "owner" and me.table != table:
        raise NotAllowed(f"{me.name} is enrolled at {database.address} as {me.job}, not as table {table}.")
    return me
