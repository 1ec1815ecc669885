"""The SQLite file: its one writer, its readers, its copies, and what to say when the disk fails them.

A copy holds the vault and the PIN hashes, so it must be kept as private as the file itself.
"""

import os
import re
import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import NamedTuple, cast

from filelock import Timeout
from sqlalchemy import URL, ClauseElement, Connection, NullPool, create_engine, inspect
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError

from dealer_assist.journal.schema import REVISION
from dealer_assist.locks import is_locked, take_lock
from dealer_assist.mistakes import Mistake
from dealer_assist.private_files import create_file, create_folder, make_private

FILE_NAME = "journal.sqlite"
LOCK_NAME = "table.lock"
LOG, LOG_INDEX = "-wal", "-shm"
"""What SQLite adds to a database's name for its write-ahead log, and for that log's index."""


class StorageError(Mistake):
    """A read or a commit failed. Nothing of that transaction is stored."""


class InUse(Mistake):
    """Another process is running this table."""


class Identity(NamedTuple):
    """Tells a file from another that has taken its name."""

    device: int
    inode: int


def identity(path: Path) -> Identity | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return Identity(found.st_dev, found.st_ino)


def beside(path: Path, suffix: str) -> Path:
    """SQLite follows a symbolic link before it names a database's other files."""
    return Path(os.path.realpath(path) + suffix)


def sqlite_uri(path: PurePath) -> str:
    """SQLite refuses a URI that names a host, so a Windows network share goes in the URI's path."""
    return re.sub("^file://(?!/)", "file:////", path.as_uri())


class Database:
    """One connection, which threads take turns on."""

    def __init__(self, path: Path, *pragmas: str, copy: Path | None = None, **options: str) -> None:
        """`options` go in SQLite's URI. `copy` is opened in place of `path`, which errors still name."""
        self.path = path
        self.identities: dict[Path, Identity | None] = {}
        """Of a table's files, as they were when its connection opened."""
        self.after_close = ExitStack()
        self._turn = threading.RLock()
        self._refusal: str | None = None
        uri = sqlite_uri((copy or path).absolute())
        engine = create_engine(
            URL.create("sqlite", database=uri, query={"uri": "true", "mode": "rw", **options}),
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

    @contextmanager
    def paused(self) -> Iterator[None]:
        """No transaction of this connection's is under way meanwhile."""
        with self._turn:
            yield

    def refuse_writes(self, cause: str | None) -> None:
        """Every write raises StorageError with this cause, until None is given. Reading goes on."""
        with self.direct() as connection:
            connection.execute(f"PRAGMA query_only={cause is not None}")
            self._refusal = cause

    def close(self) -> None:
        with self._turn, self.after_close:
            self._connection.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error) as error:
            cause = self._refusal or f"Cannot use {self.path}: {getattr(error, 'orig', error)}."
            raise StorageError(cause) from None
        except UnicodeDecodeError:
            # SQLite's own message quotes a damaged schema, which may no longer be text.
            raise StorageError(f"The database in {self.path} is damaged.") from None


def compiled(statement: ClauseElement) -> str:
    """As SQL whose parameters are given in order."""
    return str(statement.compile(dialect=sqlite.dialect()))


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Holds a table's folder against every other process. The system lets go if this one dies."""
    try:
        create_folder(folder, parents=True)
        lock = take_lock(folder / LOCK_NAME)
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
    return is_locked(folder / LOCK_NAME)


@contextmanager
def writing(folder: Path, *, durable: bool = True) -> Iterator[Database]:
    """The table's own connection, to a file that is made or migrated as needed."""
    with claimed(folder), writing_file(folder / FILE_NAME, durable=durable) as database:
        files = (folder, *_files_of(database.path), folder / LOCK_NAME)
        database.identities = {path: identity(path) for path in files}
        yield database


@contextmanager
def writing_file(path: Path, *, durable: bool = True) -> Iterator[Database]:
    try:
        # SQLite would leave it to the umask. It gives the log and the log's index this file's mode.
        with suppress(FileExistsError):
            create_file(path.resolve())
    except OSError as error:
        raise Mistake(f"Cannot write {path}: {error.strerror}.") from None
    make_private(_files_of(path))
    pragmas = ("journal_mode=WAL", f"synchronous={'FULL' if durable else 'OFF'}", "fullfsync=ON")
    with closing(Database(path, *pragmas)) as database:
        if _revision(database) != REVISION:
            _migrate(database)
        yield database


def _files_of(path: Path) -> tuple[Path, Path, Path]:
    return path, beside(path, LOG), beside(path, LOG_INDEX)


def reading(folder: Path) -> AbstractContextManager[Database]:
    """A connection that changes no file. It works in a read-only folder, and while the table runs."""
    try:
        found = (folder / FILE_NAME).is_file()
    except OSError as error:
        raise Mistake(f"Cannot read {folder}: {error.strerror}. Run this as the table's user.") from None
    if not found:
        raise Mistake(f"There is no journal in {folder}: this table has not been started yet.")
    return reading_file(folder / FILE_NAME)


@contextmanager
def reading_file(path: Path) -> Iterator[Database]:
    """Of this version or any earlier one, since evidence cannot be upgraded."""
    with ExitStack() as opened:
        try:
            # SQLite would delete a log that it found beside an empty file.
            database = opened.enter_context(closing(_reader(path, opened))) if path.stat().st_size else None
        except OSError as error:
            raise Mistake(f"Cannot read {error.filename or path}: {error.strerror}.") from None
        if database is None or _revision(database) is None:
            raise Mistake(f"{path} holds no journal.")
        yield database


def _reader(path: Path, opened: ExitStack) -> Database:
    """Whichever of SQLite's ways to read sees all that is in the log, and leaves the files as they are."""
    _, log, index = _files_of(path)
    for file in (path, log):
        if file.exists() and not os.access(file, os.R_OK):
            raise Mistake(f"Cannot read {file}: it is its owner's alone. Run this as that user.")
    if log.exists() and index.exists():
        # A connection that may write would merge the log and delete it, were it the last to close.
        return Database(path, mode="ro", readonly_shm=str(not is_running(path.parent)))
    if log.exists():
        return Database(path, mode="ro", copy=opened.enter_context(_scratch_copy(path)))
    if os.access(path, os.W_OK) and os.access(log.parent, os.W_OK) and not index.exists():
        # This makes an empty log and removes it again. Its locks let a table start in the meantime.
        return Database(path, "query_only=ON")
    opened.enter_context(_unchanged(path))
    return Database(path, mode="ro", immutable="true")


@contextmanager
def _scratch_copy(path: Path) -> Iterator[Path]:
    """SQLite reads a log only through its index, and would write a missing one beside it."""
    with ExitStack() as cleanup:
        try:
            copy = Path(cleanup.enter_context(TemporaryDirectory(prefix="dealer-assist-"))) / path.name
            for suffix in ("", LOG):
                create_file(beside(copy, suffix))
                shutil.copyfile(beside(path, suffix), beside(copy, suffix))
        except OSError as error:
            raise Mistake(
                f"Cannot make a temporary copy of {path} and its log: {error.strerror}. "
                "Set TMPDIR to a folder with room for both."
            ) from None
        yield copy


@contextmanager
def _unchanged(path: Path) -> Iterator[None]:
    """For a file that is read with no lock. A read-only mount may show a folder in which a table starts."""
    before = last_write(path)
    try:
        yield
    finally:
        if last_write(path) != before:
            raise Mistake(f"{path} changed while it was being read. Run this again.")


def last_write(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_mtime_ns, found.st_size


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
    with whole_or_absent(target, ".partial") as partial:
        write_draft(database, partial, target)


def write_draft(database: Database, draft: Path, target: Path) -> None:
    """Copies the database to the file that `whole_or_absent` gave for `target`."""
    create_file(draft)
    with database.direct() as source, closing(sqlite3.connect(draft)) as copy:
        try:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        except sqlite3.OperationalError as error:
            # The general handler would report a full backup disk as a fault of the table's own disk.
            raise Mistake(f"Cannot copy the journal to {target}: {error}.") from None


@contextmanager
def whole_or_absent(target: Path, suffix: str) -> Iterator[Path]:
    """A name to write under. The file becomes `target` if all goes well, and is otherwise removed."""
    try:
        if target.exists():
            raise Mistake(f"{target} already exists, and is never overwritten.")
        draft = target.with_name(target.name + suffix)
        draft.unlink(missing_ok=True)
        try:
            yield draft
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Mistake(f"Cannot write {target}: {error.strerror}.") from None
    sync_folder(target.parent)


def sync_folder(folder: Path) -> None:
    """So that a new name outlasts a power cut. Some systems cannot do it."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
