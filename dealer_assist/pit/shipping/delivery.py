"""One shipment in one transaction: new rows and a heartbeat go in, and the open requests come out."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, bindparam, exists, func, make_url, select, union_all

from dealer_assist.pit.database import PitDatabase
from dealer_assist.pit.requests import ANSWERS_IT, WITHDRAWN
from dealer_assist.pit.schema import (
    CHANNEL,
    UtcDateTime,
    Values,
    beats,
    drops,
    faults,
    hidden_cards,
    pins,
    requests,
    roster,
)

MOST_PENDING = 50
"""Requests at the table at once. It remembers four times as many answers, so it decides none twice."""
_POSTGRESQL, _SQLITE = (make_url(url).get_dialect()() for url in ("postgresql://", "sqlite://"))
_LONG_EXPIRED = timedelta(days=2)
_MAY_REPEAT = (hidden_cards, faults)
"""A card or a fault may rightly be sent twice. Any other repeat means a second shipper, and fails."""

# A commit need not wait for the pit's disk: if the server crashes first, the table sends that again.
# PostgreSQL caches a query's plan, so it must not pick one that only suits empty tables.
_POSTGRESQL_SESSION = """SET synchronous_commit = off; SET plan_cache_mode = force_generic_plan;
    SET enable_seqscan = off; SET jit = off"""
_SQLITE_SESSION = "PRAGMA synchronous=NORMAL", "PRAGMA temp_store=MEMORY"

_BEAT = beats.update().filter_by(table_id=bindparam("of_table"), journal=bindparam("of_journal"))
_OPEN = (
    select(*requests.c["id", "who", "command", "round", "seconds", "at"])
    .where(
        requests.c.table_id == bindparam("of_table"),
        requests.c.journal.in_(bindparam("line", expanding=True)),
    )
    .where(requests.c.at > bindparam("since"), ~exists().where(ANSWERS_IT), ~WITHDRAWN)
    .order_by(requests.c.at)
    .limit(MOST_PENDING)
)
_LATEST = "ORDER BY at DESC LIMIT 1"
_ROSTER_CHANGES = union_all(select(func.max(roster.c.at).label("at")), select(func.max(pins.c.at))).subquery()
_LAST_CHANGES = select(
    select(func.max(_ROSTER_CHANGES.c.at)).scalar_subquery(),
    select(func.max(drops.c.at)).where(drops.c.table_id == bindparam("of_table")).scalar_subquery(),
)


@dataclass(slots=True)
class Shipment:
    table: str
    journal: str
    rows: dict[Table, list[Values]] = field(default_factory=dict)
    """Each without its first two columns, which are the table and the journal."""
    news: tuple[str, str] | None = None
    """The heartbeat's digest and status, unless the pit has them."""
    parents: tuple[str, ...] = ()
    """The journals that this one goes on from. Requests may have been sent while their computer was dead."""

    @property
    def line(self) -> list[str]:
        return [*self.parents, self.journal]


class Pending(NamedTuple):
    id: str
    sender: str
    command: str
    round: int | None
    seconds: int
    sent_at: datetime
    now: datetime
    """By the same clock as `sent_at`."""


class Delivered(NamedTuple):
    requests: list[Pending]
    """The open ones, oldest first. They may include some that this shipment answers."""
    roster_at: datetime | None
    """When it last changed."""
    drop_at: datetime | None
    """When the table's latest was entered."""


class Delivery:
    """Holds a connection. After a failure, close it before the next shipment."""

    def __init__(self, database: PitDatabase) -> None:
        self._database = database
        self._connection: Connection | None = None

    def deliver(self, shipment: Shipment) -> Delivered:
        with self._database.explained():
            connection = self._connection or self._connect()
            if not self._database.address.file:
                return _in_one_statement(connection, shipment)
            with connection.begin():
                return _step_by_step(self._database, connection, shipment)

    def close(self) -> None:
        if self._connection:
            # This connection's settings suit only shipping, so it does not go back to the pool.
            self._connection.invalidate()
            self._connection.close()
            self._connection = None

    def _connect(self) -> Connection:
        connection = self._connection = self._database.engine.connect()
        if self._database.address.file:
            for pragma in _SQLITE_SESSION:
                connection.exec_driver_sql(pragma)
            connection.commit()
        else:
            connection.execution_options(isolation_level="AUTOCOMMIT").exec_driver_sql(_POSTGRESQL_SESSION)
            driver: Any = connection.connection.driver_connection
            driver.prepare_threshold = 0
        return connection


def add_rows(
    database: PitDatabase, connection: Connection, table: Table, whose: tuple[str, str], rows: list[Values]
) -> None:
    if not rows:
        return
    whole = [whose + row for row in rows]
    if database.address.file and (plain := _plain_insertion(table)):
        connection.exec_driver_sql(plain, whole)
    else:
        insert = database.insert(table).on_conflict_do_nothing() if table in _MAY_REPEAT else table.insert()
        connection.execute(insert, [dict(zip(table.columns.keys(), row, strict=True)) for row in whole])


@cache
def _plain_insertion(table: Table) -> str | None:
    """For SQLite, if it takes every value as it is. Naming each value would cost as much as storing it."""
    if any(isinstance(column.type, UtcDateTime) for column in table.columns):
        return None
    return f"{table.insert().compile(dialect=_SQLITE)}{_on_a_repeat(table)}"


def _on_a_repeat(table: Table) -> str:
    return " ON CONFLICT DO NOTHING" if table in _MAY_REPEAT else ""


def _step_by_step(database: PitDatabase, connection: Connection, shipment: Shipment) -> Delivered:
    whose, now = {"of_table": shipment.table, "of_journal": shipment.journal}, datetime.now(UTC)
    for table, rows in shipment.rows.items():
        add_rows(database, connection, table, (shipment.table, shipment.journal), rows)
    news = dict(zip(("digest", "status"), shipment.news or (), strict=False))
    connection.execute(_BEAT, {**whose, "at": now, **news})
    asked = {"of_table": shipment.table, "line": shipment.line, "since": now - _LONG_EXPIRED}
    pending = [Pending._make((*row, now)) for row in connection.execute(_OPEN, asked)]
    return Delivered(pending, *connection.execute(_LAST_CHANGES, {"of_table": shipment.table}).one())


def _in_one_statement(connection: Connection, shipment: Shipment) -> Delivered:
    """On a large floor, most of a shipment's cost would otherwise be in its round trips."""
    rows = {table: values for table, values in shipment.rows.items() if values}
    digest, status = shipment.news or (None, None)
    given: dict[str, Any] = {"table": shipment.table, "journal": shipment.journal}
    given |= {"digest": digest, "status": status, "line": shipment.line}
    for table, values in rows.items():
        given |= {f"{table.name}{n}": list(column) for n, column in enumerate(zip(*values, strict=True))}
    found = connection.exec_driver_sql(_statement(tuple(rows), bool(shipment.news)), given).all()
    pending = [Pending._make(row[3:]) for row in found if row.id is not None]
    return Delivered(pending, *found[0][1:3])


@cache
def _statement(tables: tuple[Table, ...], news: bool) -> str:
    said = ", digest = %(digest)s, status = %(status)s" if news else ""
    beat = f"beat AS (UPDATE beats SET at = now(){said} WHERE table_id = %(table)s AND journal = %(journal)s)"
    wake = f"pg_notify('{CHANNEL}', '')" if news or tables else "NULL"
    return f"""WITH {", ".join([*map(_insertion, tables), beat])}
        SELECT {wake},
            greatest((SELECT at FROM roster {_LATEST}), (SELECT at FROM pins {_LATEST})),
            (SELECT at FROM drops WHERE table_id = %(table)s {_LATEST}),
            open.*, now() FROM (SELECT) once LEFT JOIN (
            SELECT id, who, command, round, seconds, at FROM requests r
            WHERE table_id = %(table)s AND journal = ANY(%(line)s)
                AND at > now() - interval '{_LONG_EXPIRED.days} days'
                AND NOT EXISTS (SELECT FROM answers a WHERE a.request = r.id AND a.table_id = r.table_id)
                AND NOT EXISTS (SELECT FROM revocations v WHERE v.name = r.who AND v.at >= r.at)
            ORDER BY at LIMIT {MOST_PENDING}) open ON true
        ORDER BY open.at"""


def _insertion(table: Table) -> str:
    """An array for each column, since row-level security rules out COPY."""
    kinds = [column.type.compile(_POSTGRESQL) for column in table.columns][2:]
    arrays = ", ".join(f"%({table.name}{n})b::{kind}[]" for n, kind in enumerate(kinds))
    return f"""new_{table.name} AS (INSERT INTO {table.name} ({", ".join(table.columns.keys())})
        SELECT %(table)s, %(journal)s, * FROM unnest({arrays}){_on_a_repeat(table)})"""
