"""Connections to a pit that is a SQLite file. Its tables and its screens all write to one log.

Before 3.51.3, SQLite can lose a commit that is made while another connection merges that log into the file.
So SQLite is not left to merge it, and a merge here holds the lock that any other writer would need.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import Engine, QueuePool, create_engine

from dealer_assist.journal.database import LOG, beside, sqlite_uri
from dealer_assist.journal.entries import chain

LONGEST_LOG_BYTES = 4_000_000


class _Connection(sqlite3.Connection):
    def __init__(self, file: Path, patience: float) -> None:
        # Only `pit init` makes the file, so a wrong path is an error and not a second, empty pit.
        self._uri, self._log = f"{sqlite_uri(file)}?mode=rw", beside(file, LOG)
        super().__init__(self._uri, uri=True, timeout=patience, check_same_thread=False)
        self.create_function("chain", 2, chain, deterministic=True)
        # The limit cuts the log back once it is merged, so its size says when the next merge is due.
        for pragma in ("foreign_keys=ON", "wal_autocheckpoint=0", f"journal_size_limit={LONGEST_LOG_BYTES}"):
            self.execute(f"PRAGMA {pragma}")

    def commit(self) -> None:
        has_written = self.in_transaction
        super().commit()
        # The commit stands whatever becomes of the merge, and the next one tries again.
        with suppress(OSError, sqlite3.OperationalError):
            if has_written and self._log.stat().st_size > LONGEST_LOG_BYTES:
                self._merge_log()

    def _merge_log(self) -> None:
        """This connection holds the lock and a second one merges, since none can do so in a transaction."""
        self.execute("BEGIN IMMEDIATE")
        try:
            with closing(sqlite3.connect(self._uri, uri=True)) as other:
                other.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        finally:
            self.rollback()


def sqlite_engine(file: Path, patience: float | None) -> Engine:
    return create_engine(
        "sqlite://",
        creator=lambda: _Connection(file, patience or 60),
        poolclass=QueuePool,
        hide_parameters=True,
    )
