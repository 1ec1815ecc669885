"""Copies of a table's file. A backup holds the vault and the PIN hashes, so it is as private as that."""

import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

from dealer_assist.journal.database import Database
from dealer_assist.mistakes import Mistake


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
                    # Left alone, a full backup disk would be blamed on the table's own.
                    raise Mistake(f"Cannot copy the journal to {target}: {error}.") from None
            partial.replace(target)
        except OSError as error:
            raise Mistake(f"Cannot write {target}: {error.strerror}.") from None
