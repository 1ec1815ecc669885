"""Who a login is. On PostgreSQL the database says; a SQLite pit takes anyone's word."""

import getpass
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection, select

from dealer_assist.pit.database import NotAllowed, PitDatabase
from dealer_assist.pit.schema import members

Role = Literal["table", "supervisor", "surveillance"]

_WHO = """SELECT session_user, pg_has_role(relowner, 'USAGE') FROM pg_class WHERE oid = 'entries'::regclass"""


@dataclass(frozen=True, slots=True)
class PitMember:
    name: str
    role: Role | Literal["owner"]
    table: str | None = None

    @property
    def job(self) -> str:
        return f"table {self.table}" if self.table else self.role

    @property
    def supervises(self) -> bool:
        """May send requests and acknowledge alerts."""
        return self.role in ("supervisor", "owner")

    @property
    def sees_hidden_cards(self) -> bool:
        return self.role in ("surveillance", "owner")


def signed_in(database: PitDatabase, connection: Connection, claimed: str | None = None) -> PitMember:
    if database.address.file:
        return PitMember(claimed or getpass.getuser(), "owner")
    name, owns = connection.exec_driver_sql(_WHO).one()
    if owns:
        return PitMember(name, "owner")
    if row := connection.execute(select(members).where(members.c.name == name)).first():
        return PitMember(*row)
    raise NotAllowed(f"{name} is not enrolled at {database.address}: see `dealer-assist pit enrol`.")


def shipping_for(database: PitDatabase, connection: Connection, table: str) -> PitMember:
    """The login, if it may ship that table's journal."""
    me = signed_in(database, connection)
    if me.role != "owner" and me.table != table:
        raise NotAllowed(f"{me.name} is enrolled at {database.address} as {me.job}, not as table {table}.")
    return me
