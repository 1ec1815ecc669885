"""The cameras' stills, copied to the pit for as long as the table itself keeps them."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path

from sqlalchemy import Connection, func, select, tuple_

from dealer_assist.journal.entries import Entry
from dealer_assist.pit.database import PitDatabase
from dealer_assist.pit.schema import stills
from dealer_assist.table.storage.stills import FOLDER, expiry, kept_in

LARGEST_STILL = 2_000_000
_FORGET_EVERY = timedelta(minutes=10)


class StillShipper:
    """One at a time, and apart from the journal, which must never wait behind a picture."""

    def __init__(self, database: PitDatabase, data: Path) -> None:
        self._database, self._data = database, data
        self._sent: set[str] = set()
        self._forgot_at: datetime | None = None

    def ship(self, table: str, journal: str, now: datetime) -> None:
        if not (self._data / FOLDER).is_dir():
            return
        database = self._database
        if self._forgot_at is None or abs(now - self._forgot_at) >= _FORGET_EVERY:
            with self._briefly() as connection:
                _forget_expired(database, connection)
                self._sent = set(connection.scalars(select(stills.c.name).filter_by(table_id=table)))
            self._forgot_at = now
        unsent = (path for path in kept_in(self._data) if path.name not in self._sent and expiry(path) > now)
        if path := next(unsent, None):
            # It may have been deleted since it was listed.
            with suppress(FileNotFoundError, PermissionError):
                self._send(path, table, journal)
            self._sent.add(path.name)

    @contextmanager
    def _briefly(self) -> Iterator[Connection]:
        """The server has room for one connection a table, so this second one is not left in the pool."""
        with closing(self._database), self._database.transaction() as connection:
            yield connection

    def _send(self, path: Path, table: str, journal: str) -> None:
        if path.stat().st_size <= LARGEST_STILL:
            row = table, journal, path.name, expiry(path), path.read_bytes()
            with self._briefly() as connection:
                connection.execute(self._database.insert(stills).values(row).on_conflict_do_nothing())


def stills_of(database: PitDatabase, table: str, entries: Iterable[Entry]) -> dict[str, bytes]:
    """The pictures that these entries name, by name."""
    names = {(table, name) for entry in entries if (name := entry.data.get("still"))}
    return {name: jpeg for (_, name), jpeg in stills_named(database, names).items()}


def stills_named(database: PitDatabase, names: Collection[tuple[str, str]]) -> dict[tuple[str, str], bytes]:
    """JPEG pictures by table and name, oldest first, of those that have arrived and have not expired."""
    if not names:
        return {}
    which = stills.c.table_id, stills.c.name
    named = select(*which, stills.c.jpeg).where(tuple_(*which).in_(list(names))).order_by(stills.c.name)
    with database.transaction() as connection:
        rows = connection.execute(named.where(stills.c.expires > database.clock(connection)))
        return {(table, name): jpeg for table, name, jpeg in rows}


def _forget_expired(database: PitDatabase, connection: Connection) -> None:
    """Every table's. On PostgreSQL no login may delete, so a function of the owner's does just this."""
    if database.address.file:
        connection.execute(stills.delete().where(stills.c.expires <= database.clock(connection)))
    else:
        connection.execute(select(func.forget_expired_stills()))
