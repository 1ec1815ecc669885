"""Appends entries and finds them again."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from dataclasses import astuple
from datetime import date
from hashlib import sha256

from sqlalchemy import ColumnElement, Table, bindparam, func, select

from dealer_assist.journal.credentials import Credential
from dealer_assist.journal.database import Database, compiled
from dealer_assist.journal.entries import BEFORE_THE_FIRST, Entry, Head, Row, row_after
from dealer_assist.journal.schema import credentials, entries, snapshot, vault
from dealer_assist.journal.vault import Secret

_PAGE = 2_000
_ADD_ENTRY, _ADD_SECRET = compiled(entries.insert()), compiled(vault.insert())
_SET_CREDENTIAL = compiled(credentials.insert().prefix_with("OR REPLACE"))
_ENTRIES, _SECRETS = (
    compiled(select(key.table).where(key.between(bindparam("first"), bindparam("last"))).order_by(key))
    for key in (entries.c.seq, vault.c.draw)
)


class Journal:
    def __init__(self, database: Database) -> None:
        self.database = database
        with database.transaction() as connection:
            # Read before the head, so that a running table cannot put the vault ahead of it.
            self.last_secret: int = connection.scalar(select(func.max(vault.c.draw))) or 0
            last = connection.execute(
                select(entries.c.seq, entries.c.hash).order_by(entries.c.seq.desc()).limit(1)
            )
            self.head = Head(*last.first() or BEFORE_THE_FIRST)
        """Reads stop here, so a reader sees one moment of a table that is still running."""

    def append(
        self, new: Sequence[Entry], secrets: Sequence[Secret] = (), pins: Sequence[Credential] = ()
    ) -> None:
        """Stores all of it durably, or raises StorageError and stores none."""
        head, rows = self.head, []
        for entry in new:
            row = row_after(head, entry)
            rows.append(row)
            head = row.head
        self.add_rows(rows, secrets, pins)

    def add_rows(
        self, rows: Sequence[Row], secrets: Sequence[Secret] = (), pins: Sequence[Credential] = ()
    ) -> None:
        """The same, for entries that are already chained to the head."""
        with self.database.direct() as connection:
            connection.executemany(_ADD_ENTRY, rows)
            for secret in secrets:
                connection.execute(_ADD_SECRET, (secret.draw, secret.card, secret.salt))
            for pin in pins:
                connection.execute(_SET_CREDENTIAL, astuple(pin))
        self.head = rows[-1].head if rows else self.head

    def rows(self, after: int = 0) -> Iterator[Row]:
        """In order, a page at a time, so that a long read holds up no checkpoint and little memory."""
        while after < self.head.seq:
            with self.database.direct() as connection, closing(connection.cursor()) as cursor:
                page = cursor.execute(_ENTRIES, (after + 1, self.head.seq)).fetchmany(_PAGE)
            yield from map(Row._make, page)
            after = page[-1][0] if page else self.head.seq

    def pick(self, kinds: Collection[str]) -> list[Entry]:
        """The entries of these kinds that belong to no round."""
        return [row.entry() for row in self._select(*picking(entries, kinds, None, None))]

    def last_entry(self) -> Entry | None:
        return next((row.entry() for row in self._select(entries.c.seq == self.head.seq)), None)

    def hash_at(self, seq: int) -> str | None:
        return next((row.hash for row in self._select(entries.c.seq == seq)), None)

    def latest(self, kind: str, round: int | None = None) -> Row | None:
        """The last entry of a kind: of one round, or else of no round."""
        query = select(entries).where(entries.c.seq <= self.head.seq, *picking(entries, [kind], None, round))
        with self.database.transaction() as connection:
            found = connection.execute(query.order_by(entries.c.seq.desc()).limit(1)).first()
        return Row(*found) if found else None

    def secret(self, draw: int) -> Secret | None:
        return next(iter(self.secrets(draw, draw)), None)

    def secrets(self, first: int, last: int) -> list[Secret]:
        with self.database.direct() as connection:
            return [Secret(*row) for row in connection.execute(_SECRETS, (first, last))]

    def keep_snapshot(self, state: str, code: str) -> None:
        """Caches the state at the head. `code` identifies the program version that worked it out."""
        with self.database.transaction() as connection:
            connection.execute(snapshot.delete())
            values = {"seq": self.head.seq, "state": state, "digest": _digest(code, self.head, state)}
            connection.execute(snapshot.insert(), values)

    def snapshot(self, code: str) -> tuple[Head, str] | None:
        """The cached state, unless it is damaged, or belongs to other code or another history."""
        # As a join, SQLite would read the whole journal to find this one entry.
        its_hash = select(entries.c.hash).where(entries.c.seq == snapshot.c.seq).scalar_subquery()
        query = select(snapshot, its_hash.label("hash")).where(snapshot.c.seq <= self.head.seq)
        with self.database.transaction() as connection:
            row = connection.execute(query).first()
        if row is None or row.digest != _digest(code, head := Head(row.seq, row.hash), row.state):
            return None
        return head, row.state

    def _select(self, *conditions: ColumnElement[bool]) -> list[Row]:
        query = select(entries).where(entries.c.seq <= self.head.seq, *conditions)
        with self.database.transaction() as connection:
            return [Row(*row) for row in connection.execute(query.order_by(entries.c.seq))]


def picking(
    table: Table, kinds: Collection[str], day: date | None, round: int | None
) -> tuple[ColumnElement[bool], ...]:
    """The conditions for entries of these kinds: of one day, of one round, or else of no round."""
    # Each set of conditions matches the first columns of an index, so none reads the whole journal.
    return table.c.day == day.isoformat() if day else table.c.round == round, table.c.kind.in_(kinds)


def _digest(code: str, head: Head, state: str) -> str:
    return sha256(f"{code}{head.hash}{state}".encode()).hexdigest()
