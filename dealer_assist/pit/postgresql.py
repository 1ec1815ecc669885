"""Connections to PostgreSQL that never wait for ever, at either end."""

import time
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen
from sqlalchemy import Engine, create_engine, event
from sqlalchemy.exc import ArgumentError

from dealer_assist.mistakes import Mistake
from dealer_assist.pit.address import PitAddress
from dealer_assist.pit.schema import SCHEMA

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
        connection = _Connection.connect(*arguments, **options)
        connection.patience = patience
        connection.execute(settings)
        connection.commit()
        return connection

    return engine
