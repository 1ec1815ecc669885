"""The SQLite file: its one writer, its readers, its copies, and what to say when the disk fails them.

A copy holds the vault and the PIN hashes, so it must be kept as private as the file itself.
"""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path
from typing import cast

from filelock import FileLock, Timeout
from sqlalchemy import URL, ClauseElement, Connection, NullPool, create_engine, inspect
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError

from dealer_assist.journal.schema import REVISION
from dealer_assist.mistakes import Mistake

FILE_NAME = "journal.sqlite"
_LOCK_NAME = "table.lock"


class StorageError(Mistake):
    """A read or a commit failed. Nothing of that transaction is stored."""


class InUse(Mistake):
    """Another process is running this table."""


class Database:
    """One connection, which threads take turns on."""

    def __init__(self, path: Path, *pragmas: str) -> None:
        self.path = path
        self._turn = threading.RLock()
        engine = create_engine(
            URL.create("sqlite", database=str(path)),
            poolclass=NullPool,
            # Parameters hold hidden cards and PIN hashes, so they stay out of every error.
            hide_parameters=True,
            connect_args={"check_same_thread": False},
        )
        with self._explained():
            self._connection = engine.connect()
            for pragma in pragmas:
                self._connection.exec_driver_sql(f"PRAGMA {pragma}")
            self._connection.commit()
        self._driver = cast(sqlite3.Connection, self._connection.connection.driver_connection)

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """Commits on leaving. Raises StorageError if the database fails."""
        with self._turn, self._explained(), self._connection.begin():
            yield self._connection

    @contextmanager
    def direct(self) -> Iterator[sqlite3.Connection]:
        """The same, for `compiled` statements. SQLAlchemy takes longer to run one than SQLite does."""
        with self._turn, self._explained(), self._driver:
            yield self._driver

    def close(self) -> None:
        with self._turn:
            self._connection.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error) as error:
            raise StorageError(f"Cannot use {self.path}: {getattr(error, 'orig', error)}.") from None


def compiled(statement: ClauseElement) -> str:
    """As SQL whose parameters are given in order."""
    return str(statement.compile(dialect=sqlite.dialect()))


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Holds a table's folder against every other process. The system lets go if this one dies."""
    lock = FileLock(folder / _LOCK_NAME, thread_local=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # `is_running` takes the same lock for a moment, so wait long enough for it to let go.
        lock.acquire(timeout=1)
    except Timeout:
        raise InUse(
            f"Another dealer-assist is already running the table in {folder}. Stop it first."
        ) from None
    except OSError as error:
        raise Mistake(f"Cannot use {folder} as the table's data folder: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()


def is_running(folder: Path) -> bool:
    if not (folder / _LOCK_NAME).exists():
        return False
    try:
        with FileLock(folder / _LOCK_NAME, blocking=False):
            return False
    except Timeout:
        return True


@contextmanager
def writing(folder: Path, *, durable: bool = True) -> Iterator[Database]:
    """The table's own connection, to a file that is made or migrated as needed."""
    with claimed(folder), writing_file(folder / FILE_NAME, durable=durable) as database:
        yield database


@contextmanager
def writing_file(path: Path, *, durable: bool = True) -> Iterator[Database]:
    pragmas = ("journal_mode=WAL", f"synchronous={'FULL' if durable else 'OFF'}", "fullfsync=ON")
    with closing(Database(path, *pragmas)) as database:
        if _revision(database) != REVISION:
            _migrate(database)
        yield database


def reading(folder: Path) -> AbstractContextManager[Database]:
    """A connection that can change nothing, and may be used while the table runs."""
    if not (folder / FILE_NAME).is_file():
        raise Mistake(f"There is no journal in {folder}: this table has not been started yet.")
    return reading_file(folder / FILE_NAME)


@contextmanager
def reading_file(path: Path) -> Iterator[Database]:
    """Of this version or any earlier one, since evidence cannot be upgraded."""
    with closing(Database(path, "query_only=ON")) as database:
        if _revision(database) is None:
            raise Mistake(f"{path} holds no journal.")
        yield database


def check_database(database: Database) -> None:
    """Raises StorageError unless every page and index is sound. The chain of hashes cannot show that."""
    with database.direct() as connection:
        try:
            [(finding,)] = connection.execute("PRAGMA integrity_check(1)").fetchall()
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_CORRUPT:
                raise
            finding = str(error)
    if finding != "ok":
        raise StorageError(f"The database in {database.path} is damaged: {finding.splitlines()[-1]}.")


def _revision(database: Database) -> str | None:
    with database.transaction() as connection:
        if not inspect(connection).has_table("alembic_version"):
            return None
        revision: str | None = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if revision is not None and revision > REVISION:
        raise Mistake(f"{database.path} was written by a later version of dealer-assist. Upgrade this one.")
    return revision


def _migrate(database: Database) -> None:
    # Alembic takes longer to import than a restart takes, so it loads only when there is work for it.
    from alembic import command, config

    with database.transaction() as connection:
        # Python's sqlite3 opens no transaction for DDL, and half a migration must not survive a kill.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", "dealer_assist.journal:migrations")
        command.upgrade(settings, "head")


def copy_to(database: Database, target: Path) -> None:
    """One consistent moment of a database that may be in use. It appears whole or not at all."""
    if target.exists():
        raise Mistake(f"{target} already exists, and is never overwritten.")
    partial = target.with_name(f"{target.name}.partial")
    with ExitStack() as cleanup:
        try:
            partial.unlink(missing_ok=True)
            partial.touch(mode=0o600)
            cleanup.callback(partial.unlink, missing_ok=True)
            with database.direct() as source, closing(sqlite3.connect(partial)) as copy:
                try:
                    source.backup(copy)
                    copy.execute("PRAGMA journal_mode=DELETE")
                except sqlite3.OperationalError as error:
                    # The general handler would report a full backup disk as a fault of the table's own disk.
                    raise Mistake(f"Cannot copy the journal to {target}: {error}.") from None
            partial.replace(target)
        except OSError as error:
            raise Mistake(f"Cannot write {target}: {error.strerror}.") from None
