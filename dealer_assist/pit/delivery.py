"""One shipment in one transaction: new rows and a heartbeat go in, and the open requests come out."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, exists, make_url, select

from dealer_assist.pit.database import Database
from dealer_assist.pit.requests import ANSWERS_IT
from dealer_assist.pit.schema import CHANNEL, Values, beats, faults, hidden_cards, requests

MOST_PENDING = 50
"""Requests at the table at once. It remembers four times as many answers, so it decides none twice."""
_POSTGRESQL = make_url("postgresql://").get_dialect()()
_LONG_EXPIRED = timedelta(days=2)
_MAY_REPEAT = (hidden_cards, faults)
"""A card can be freed by its round and by its shoe. A repeat anywhere else is a second shipper's."""

# A commit need not wait for the pit's disk: if the server crashes first, the table sends that again.
# A plan is kept, so it must not be one that suited the tables while they were empty.
_SESSION = """SET synchronous_commit = off; SET plan_cache_mode = force_generic_plan;
    SET enable_seqscan = off; SET jit = off"""


@dataclass(slots=True)
class Shipment:
    table: str
    journal: str
    rows: dict[Table, list[Values]] = field(default_factory=dict)
    """Each without its first two columns, which are the table and the journal."""
    news: tuple[str, str] | None = None
    """The heartbeat's digest and status, unless the pit has them."""


class Pending(NamedTuple):
    id: str
    sender: str
    command: str
    round: int | None
    seconds: int
    sent_at: datetime
    now: datetime
    """By the same clock as `sent_at`."""


class Delivery:
    """Holds a connection. After a failure, close it before the next shipment."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._connection: Connection | None = None

    def deliver(self, shipment: Shipment) -> list[Pending]:
        """The oldest first. Those that the shipment itself answers may be among them."""
        if self._database.address.file:
            with self._database.transaction() as connection:
                return self._step_by_step(connection, shipment)
        with self._database.explained():
            return self._in_one_statement(shipment)

    def close(self) -> None:
        if self._connection:
            # Its settings suit nothing else, so it does not go back to the pool.
            self._connection.invalidate()
            self._connection.close()
            self._connection = None

    def _step_by_step(self, connection: Connection, shipment: Shipment) -> list[Pending]:
        whose, now = {"table_id": shipment.table, "journal": shipment.journal}, datetime.now(UTC)
        for table, rows in shipment.rows.items():
            add_rows(self._database, connection, table, (shipment.table, shipment.journal), rows)
        news = dict(zip(("digest", "status"), shipment.news or (), strict=False))
        connection.execute(beats.update().filter_by(**whose).values(at=now, **news))
        query = select(*requests.c["id", "who", "command", "round", "seconds", "at"]).filter_by(**whose)
        query = query.where(requests.c.at > now - _LONG_EXPIRED, ~exists().where(ANSWERS_IT))
        found = connection.execute(query.order_by(requests.c.at).limit(MOST_PENDING))
        return [Pending._make((*row, now)) for row in found]

    def _in_one_statement(self, shipment: Shipment) -> list[Pending]:
        """On a large floor, most of a shipment's cost would otherwise be in its round trips."""
        if self._connection is None:
            self._connection = self._database.engine.connect().execution_options(isolation_level="AUTOCOMMIT")
            self._connection.exec_driver_sql(_SESSION)
            driver: Any = self._connection.connection.driver_connection
            driver.prepare_threshold = 0
        rows = {table: values for table, values in shipment.rows.items() if values}
        digest, status = shipment.news or (None, None)
        given: dict[str, Any] = {"table": shipment.table, "journal": shipment.journal}
        given |= {"digest": digest, "status": status}
        for table, values in rows.items():
            given |= {f"{table.name}{n}": list(column) for n, column in enumerate(zip(*values, strict=True))}
        found = self._connection.exec_driver_sql(_statement(tuple(rows), bool(shipment.news)), given)
        return [Pending._make(row[1:]) for row in found if row.id is not None]


def add_rows(
    database: Database, connection: Connection, table: Table, whose: tuple[str, str], rows: list[Values]
) -> None:
    insert = database.insert(table).on_conflict_do_nothing() if table in _MAY_REPEAT else table.insert()
    names = table.columns.keys()
    if rows:
        connection.execute(insert, [dict(zip(names, (*whose, *row), strict=True)) for row in rows])


@cache
def _statement(tables: tuple[Table, ...], news: bool) -> str:
    said = ", digest = %(digest)s, status = %(status)s" if news else ""
    beat = f"beat AS (UPDATE beats SET at = now(){said} WHERE table_id = %(table)s AND journal = %(journal)s)"
    wake = f"pg_notify('{CHANNEL}', '')" if news or tables else "NULL"
    return f"""WITH {", ".join([*map(_insertion, tables), beat])}
        SELECT {wake}, open.*, now() FROM (SELECT) once LEFT JOIN (
            SELECT id, who, command, round, seconds, at FROM requests r
            WHERE table_id = %(table)s AND journal = %(journal)s
                AND at > now() - interval '{_LONG_EXPIRED.days} days'
                AND NOT EXISTS (SELECT FROM answers a WHERE a.request = r.id AND a.table_id = r.table_id)
            ORDER BY at LIMIT {MOST_PENDING}) open ON true
        ORDER BY open.at"""


def _insertion(table: Table) -> str:
    """An array for each column, since row-level security rules out COPY."""
    kinds = [column.type.compile(_POSTGRESQL) for column in table.columns][2:]
    arrays = ", ".join(f"%({table.name}{n})b::{kind}[]" for n, kind in enumerate(kinds))
    repeats = " ON CONFLICT DO NOTHING" if table in _MAY_REPEAT else ""
    return f"""new_{table.name} AS (INSERT INTO {table.name} ({", ".join(table.columns.keys())})
        SELECT %(table)s, %(journal)s, * FROM unnest({arrays}){repeats})"""
