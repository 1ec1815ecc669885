"""Creating a pit database, and bringing one up to this version."""

from contextlib import closing
from pathlib import Path

from alembic import command, config
from sqlalchemy import Connection, text

from dealer_assist.mistakes import Mistake
from dealer_assist.pit.address import PitAddress
from dealer_assist.pit.database import PitDatabase, PitError
from dealer_assist.pit.enrolment import grant_again, run
from dealer_assist.pit.schema import REVISION, SCHEMA

_ONE_AT_A_TIME = "SELECT pg_advisory_xact_lock(hashtext('dealer-assist pit init'))"


def init_pit(address: PitAddress) -> bool:
    """Whether there was anything to do. It happens whole or not at all."""
    if address.file:
        _make_file(address.file)
    else:
        _make_database(address)
    with closing(PitDatabase(address, patience=None)) as database, database.transaction() as connection:
        if address.file:
            _begin_in_sqlite(database, connection)
        else:
            connection.exec_driver_sql(_ONE_AT_A_TIME)
        found = database.revision(connection)
        if found == REVISION:
            return False
        if not address.file:
            connection.exec_driver_sql(f"CREATE SCHEMA IF NOT EXISTS {SCHEMA}")
        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", "dealer_assist.pit:migrations")
        command.upgrade(settings, "head")
        grant_again(connection)
    return True


def _make_file(file: Path) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        # It will hold hidden cards.
        file.touch(mode=0o600)
    except OSError as error:
        raise Mistake(f"Cannot write {file}: {error.strerror}.") from None


def _begin_in_sqlite(database: PitDatabase, connection: Connection) -> None:
    tables = set(connection.exec_driver_sql("SELECT name FROM sqlite_master").scalars())
    if tables and "beats" not in tables:
        raise Mistake(f"{database.address} holds something other than a pit. Name a new file.")
    connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    connection.exec_driver_sql("BEGIN IMMEDIATE")


def _make_database(address: PitAddress) -> None:
    """Creates the database if it is missing.

    libpq gives no error code for a failed connection, so the server's list of databases is read.
    """
    with closing(PitDatabase(address, patience=None)) as database:
        try:
            with database.transaction():
                return
        except PitError as error:
            failure = error
    name = address.url.database
    with closing(PitDatabase(PitAddress(address.url.set(database="postgres")), patience=None)) as server:
        try:
            with server.transaction() as connection:
                listed = connection.scalar(
                    text("SELECT 1 FROM pg_database WHERE datname = :name"), {"name": name}
                )
        except PitError:
            raise failure from None
        if listed or not name:
            raise failure
        with server.explained(), server.engine.connect() as connection:
            connection.execution_options(isolation_level="AUTOCOMMIT")
            run(connection, "CREATE DATABASE {} ENCODING 'UTF8' TEMPLATE template0", name)
