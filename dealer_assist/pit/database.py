"""One interface to PostgreSQL and SQLite: transactions, the database's clock, and what to say of a failure.

A connection to PostgreSQL never waits for ever, at either end.
"""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen
from sqlalchemy import Connection, Engine, create_engine, event, inspect
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError

from dealer_assist.mistakes import Mistake
from dealer_assist.pit.address import PitAddress
from dealer_assist.pit.schema import CHANNEL, REVISION, SCHEMA
from dealer_assist.pit.sqlite_file import sqlite_engine
from dealer_assist.pit.tls import tls_advice, tls_settings

_T = TypeVar("_T")

_UNLESS_THE_URL_SAYS = {
    "application_name": "dealer-assist",
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "3",
}


class _Connection(psycopg.Connection[Any]):
    """Keepalives miss a peer whose TCP still answers, such as a hung server or proxy. A deadline does not."""

    patience: float | None = None

    def wait(self, gen: PQGen[_T], interval: float = 0.1, timeout: float | None = None) -> _T:
        if timeout is not None or self.patience is None:
            return super().wait(gen, interval, timeout)
        deadline = time.monotonic() + self.patience
        try:
            return super().wait(gen, interval, self.patience)
        except psycopg.OperationalError as error:
            # Running out of time has no public class. Any error that the server sent has a code.
            if error.sqlstate or time.monotonic() < deadline:
                raise
            self.pgconn.finish()
            raise psycopg.OperationalError(f"no answer in {self.patience:g} seconds") from None


def postgresql_engine(address: PitAddress, patience: float | None) -> Engine:
    try:
        engine = create_engine(address.url, hide_parameters=True)
    except ArgumentError:
        raise Mistake("The host or the port after the ? in the pit's URL is not one.") from None
    milliseconds = int((patience or 0) * 1000)
    # The server gives up too, or a session that was cut off would hold its locks against the next.
    settings = f"""SET search_path = {SCHEMA}; SET statement_timeout = {milliseconds};
        SET idle_in_transaction_session_timeout = {milliseconds};
        SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3"""

    @event.listens_for(engine, "do_connect")
    def connect(_dialect: object, _record: object, arguments: Any, given: dict[str, Any]) -> _Connection:
        options: dict[str, Any] = {**_UNLESS_THE_URL_SAYS, **given, "client_encoding": "utf8"}
        options.update(tls_settings(given))
        connection = _Connection.connect(*arguments, **options)
        connection.patience = patience
        connection.execute(settings)
        connection.commit()
        return connection

    return engine


_NOT_ALLOWED = "42501"
_TAKE_A_TURN = "SELECT pg_advisory_xact_lock(hashtext('dealer-assist turn'))"


class PitError(Mistake):
    """The pit database could not be reached, or failed. Trying again later may well work."""


class NotAllowed(PitError):
    """Whoever is signed in may not do that."""


class PitDatabase:
    """For any thread. With `patience`, nothing waits more than that many seconds for an answer."""

    def __init__(self, address: PitAddress, patience: float | None) -> None:
        self.address = address
        file = address.file
        self.engine = sqlite_engine(file, patience) if file else postgresql_engine(address, patience)
        self.insert: Any = sqlite.insert if file else postgresql.insert

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """Commits on leaving. Raises PitError if the database fails."""
        with self.explained(), self.engine.begin() as connection:
            yield connection

    @contextmanager
    def in_turn(self) -> Iterator[Connection]:
        """A transaction during which nobody else changes the roster, a drop or a signed day."""
        with self.transaction() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE" if self.address.file else _TAKE_A_TURN)
            yield connection
            self.announce(connection)

    def times_after(self, last: datetime | None) -> Iterator[datetime]:
        """For rows that are added in turn, each later than the one before. PostgreSQL sets its own."""
        while True:
            now = datetime.now(UTC)
            yield (last := max(now, last + timedelta(microseconds=1)) if last else now)

    def clock(self, connection: Connection) -> datetime:
        """The server's time, or this machine's for a SQLite pit."""
        if self.address.file:
            return datetime.now(UTC)
        now: datetime = connection.exec_driver_sql("SELECT now()").scalar_one()
        return now.astimezone(UTC)

    def announce(self, connection: Connection) -> None:
        """Wakes every pit screen once this transaction commits. On SQLite they poll."""
        if not self.address.file:
            connection.exec_driver_sql(f"NOTIFY {CHANNEL}")

    def revision(self, connection: Connection) -> str | None:
        if not inspect(connection).has_table("alembic_version"):
            return None
        found: str | None = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
        if found and found > REVISION:
            raise PitError(
                f"The pit at {self.address} is of a later version of dealer-assist. Upgrade this one."
            )
        return found

    def check_ready(self) -> None:
        found, init = None, "run `dealer-assist pit init`"
        if not self.address.file or self.address.file.exists():
            with self.transaction() as connection:
                found = self.revision(connection)
                there = "SELECT 1 FROM pg_namespace WHERE nspname = 'pit'"
                if not (found or self.address.file) and connection.exec_driver_sql(there).first():
                    raise NotAllowed(
                        f"That login is not enrolled at {self.address}: see `dealer-assist pit enrol`."
                    )
        if found is None:
            raise PitError(f"There is no pit at {self.address} yet: {init}.")
        if found != REVISION:
            raise PitError(f"The pit at {self.address} is in an earlier version's format: {init}.")

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, psycopg.Error, sqlite3.Error) as error:
            cause = getattr(error, "orig", error)
            kind = NotAllowed if getattr(cause, "sqlstate", None) == _NOT_ALLOWED else PitError
            refusal = cause.diag if kind is NotAllowed and isinstance(cause, psycopg.Error) else None
            if refusal and refusal.schema_name == SCHEMA:
                # The pit's own triggers refuse in whole sentences.
                raise NotAllowed(refusal.message_primary) from None
            # A refusal's detail says which right is missing. Another error's may quote a hidden card.
            said = " ".join(str(cause).partition("\n")[0].split()).rstrip(".")
            advice = refusal.message_detail if refusal else tls_advice(str(cause))
            sentences = f"Cannot use the pit at {self.address}: {said}.", advice
            raise kind(" ".join(filter(None, sentences))) from None
