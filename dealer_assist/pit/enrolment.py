"""A PostgreSQL login for each table and each person, with no more rights than its job takes."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any, LiteralString

from psycopg import sql
from pydantic import ValidationError
from sqlalchemy import Connection, func, select, text

from dealer_assist.config import TableConfig
from dealer_assist.mistakes import Mistake, explain
from dealer_assist.pit.database import NotAllowed, PitDatabase
from dealer_assist.pit.members import MEMBERS, PitMember, signed_in
from dealer_assist.pit.passwords import check_password
from dealer_assist.pit.schema import members, revocations, roster
from dealer_assist.table.api.codes import code_key

LONGEST_NAME_BYTES = 63
"""PostgreSQL would cut a longer one short, and two people could end up with one login."""

_READS = """GRANT SELECT ON alembic_version, members, journals, entries, faults, beats, answers, requests,
    revocations, roster, drops, summaries TO {0}"""
_PEOPLE = """GRANT SELECT ON rounds, hands, acknowledgements, viewings, stills, signed_days, alerts TO {0};
    GRANT SELECT (badge_key, set_by, who, at) ON pins TO {0}"""
_SUMMARISES = "GRANT INSERT, UPDATE (code, basis, sheets) ON summaries TO {0}"
_GRANTS: dict[str, tuple[LiteralString, ...]] = {
    "table": (
        "GRANT INSERT ON journals, entries, hidden_cards, faults, beats, rounds, hands, answers TO {0}",
        "GRANT INSERT, SELECT (table_id, name) ON stills TO {0}",
        "GRANT UPDATE (at, digest, status) ON beats TO {0}",
        "GRANT INSERT, SELECT ON pins TO {0}",
        _SUMMARISES,
    ),
    "supervisor": (_PEOPLE, "GRANT INSERT ON requests, acknowledgements, alerts, roster, pins TO {0}"),
    "surveillance": (
        _PEOPLE,
        "GRANT SELECT ON hidden_cards TO {0}",
        "GRANT INSERT ON viewings, acknowledgements, alerts, pins TO {0}",
    ),
    "auditor": (_PEOPLE, "GRANT INSERT ON drops, signed_days TO {0}", _SUMMARISES),
}
"""Dealers, the floor and managers all get a supervisor's grants. The policies on rows tell them apart."""
_REVOKE = "REVOKE ALL ON ALL TABLES IN SCHEMA pit FROM {0}; REVOKE ALL ON SCHEMA pit FROM {0}"
_HAS_OWNERS_RIGHTS = """SELECT r.rolsuper OR r.rolbypassrls OR pg_has_role(r.oid, c.relowner, 'MEMBER')
    FROM pg_roles r, pg_class c WHERE r.rolname = :name AND c.oid = 'entries'::regclass"""


def check_enrolment(database: PitDatabase, member: PitMember) -> None:
    """Raises the Mistake that `enrol` would, so that nobody is asked for a password in vain."""
    name = member.name
    if not (name.isprintable() and name == name.strip() and 0 < len(name.encode()) <= LONGEST_NAME_BYTES):
        raise Mistake(
            f"A login's name is one line of up to {LONGEST_NAME_BYTES} bytes, with no space at either end."
        )
    try:
        if member.table is not None:
            TableConfig(id=member.table)
    except ValidationError as error:
        raise Mistake(f"The table's {explain(error)}.") from None
    with _as_owner(database) as connection:
        if connection.scalar(text(_HAS_OWNERS_RIGHTS), {"name": name}):
            raise Mistake(
                f"{name} already has the owner's rights, so no role would limit it. Choose another name."
            )


def enrol(database: PitDatabase, member: PitMember, password: str | None) -> PitMember:
    """Makes the login if there is none. Enrolling again changes its role, and any password given.

    Returns it with the role that it has, which is the roster's if it is named for a badge.
    """
    check_enrolment(database, member)
    if password:
        check_password(password, member)
    name = member.name
    with database.transaction() as connection:
        if not _exists(connection, name):
            run(connection, "CREATE ROLE {} LOGIN", name)
        if password:
            # Hashed here, so that the password reaches neither the network nor the server's log.
            hashed = _driver(connection).pgconn.encrypt_password(
                password.encode(), name.encode(), b"scram-sha-256"
            )
            run(connection, "ALTER ROLE {} PASSWORD {}", name, sql.Literal(hashed.decode()))
        old_role = _remove_member(connection, name)
        if old_role == "supervisor" and member.role != "supervisor":
            # This withdraws the requests that they sent and that are still waiting.
            connection.execute(revocations.insert().values(name=name))
        key = None if member.table else code_key(name)
        row = {"name": name, "role": member.role, "table_id": member.table, "badge_key": key}
        connection.execute(members.insert().values(row))
        _grant(connection, name)
        return PitMember(*connection.execute(MEMBERS.where(members.c.name == name)).one())


def revoke(database: PitDatabase, name: str) -> None:
    """Takes effect in sessions that are already open too, and withdraws the requests that are still waiting.

    The login stays, since another database may use it.
    """
    with _as_owner(database) as connection:
        if not _remove_member(connection, name):
            raise Mistake(f"{name!r:.70} is not enrolled.")
        connection.execute(revocations.insert().values(name=name))
        if _exists(connection, name):
            run(connection, _REVOKE, name)


def enrolled(database: PitDatabase) -> list[PitMember]:
    with _as_owner(database) as connection:
        return [
            PitMember(*row) for row in connection.execute(MEMBERS.order_by(members.c.role, members.c.name))
        ]


def grant_again(connection: Connection, badge_keys: Collection[str] | None = None) -> None:
    """To every login after a migration, which may have added tables, or to those whose badges changed."""
    for name, key in connection.execute(select(members.c.name, members.c.badge_key)).all():
        if (badge_keys is None or key in badge_keys) and _exists(connection, name):
            _grant(connection, name)


def run(connection: Connection, statement: LiteralString, name: str, *more: sql.Composable) -> None:
    """A statement about a role or a database, whose name SQL takes only as an identifier."""
    _driver(connection).execute(sql.SQL(statement).format(sql.Identifier(name), *more))


def _remove_member(connection: Connection, name: str) -> str | None:
    """Returns the role that it had, if any."""
    role: str | None = connection.scalar(members.delete().filter_by(name=name).returning(members.c.role))
    return role


def _grant(connection: Connection, name: str) -> None:
    listed = select(roster.c.role).filter_by(badge_key=members.c.badge_key).order_by(roster.c.at.desc())
    role = func.coalesce(listed.limit(1).scalar_subquery(), members.c.role)
    own = _GRANTS.get(
        connection.scalars(select(role).where(members.c.name == name)).one(), _GRANTS["supervisor"]
    )
    for statement in (_REVOKE, "GRANT USAGE ON SCHEMA pit TO {0}", _READS, *own):
        run(connection, statement, name)


def _exists(connection: Connection, name: str) -> bool:
    return connection.scalar(text(_HAS_OWNERS_RIGHTS), {"name": name}) is not None


@contextmanager
def _as_owner(database: PitDatabase) -> Iterator[Connection]:
    if database.address.file:
        raise Mistake("A SQLite pit has no logins: whoever can open the file can do everything.")
    database.check_ready()
    with database.transaction() as connection:
        if signed_in(database, connection).role != "owner":
            raise NotAllowed("Only the database's owner manages logins.")
        yield connection


def _driver(connection: Connection) -> Any:
    return connection.connection.driver_connection
