"""Looks after a running table's files, on a thread and a connection of its own, so that no card waits.

SQLite goes on writing to a file that has been removed, renamed or replaced, and reports no error. So once
a second this checks that a restart would find what has been committed. If so, it merges the write-ahead
log into the journal, which makes that one file whole. If not, it has the table's connection refuse every
write, and saves what the open files still hold.
"""

import logging
import os
import struct
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple, Self

from dealer_assist.journal.database import (
    LOG,
    LOG_INDEX,
    Database,
    StorageError,
    beside,
    check_database,
    copy_to,
    identity,
    last_write,
    reading_file,
)
from dealer_assist.journal.journal import Journal
from dealer_assist.mistakes import Mistake

log = logging.getLogger(__name__)

LOOK_SECONDS = 1.0
FAILED_READS = 3
"""A file counts as damaged once this many reads in a row have failed."""
LONGEST_LOG = 4_000
"""Pages. SQLite starts the log again only if no commit came while it was merged. So once it is longer than
this, commits wait for one more merge."""
_PRAGMAS = ("synchronous=FULL", "fullfsync=ON", "busy_timeout=1000")

# From SQLite's "WAL-mode File Format". The index is in this machine's byte order.
_INDEX_HEADER = struct.Struct("=14xHI4x2I8s56xI")
_LOG_HEADER = struct.Struct(">16x8s8x")
_FRAME_HEADER = struct.Struct(">8x8s2I")


class _Index(NamedTuple):
    """What every connection believes of the log."""

    page_size: int
    frames: int
    checksum_1: int
    checksum_2: int
    salt: bytes
    merged_frames: int


class _Loss(NamedTuple):
    what: str
    overwritten: bool
    """The open files themselves were written over, so they can never be trusted again."""


_UNSURE = _Loss("", overwritten=False)
"""Nothing is merged or concluded until the next look."""


class JournalWatch:
    """`tell` hears of a loss, and again when there is more to say. `rescue_folders` are tried in order."""

    def __init__(self, journal: Journal, tell: Callable[[str], None], rescue_folders: Sequence[Path]) -> None:
        self._journal, self._table, self._tell, self._rescue_folders = (
            journal,
            journal.database,
            tell,
            rescue_folders,
        )
        self._path = self._table.path
        self._log, self._index_path = beside(self._path, LOG), beside(self._path, LOG_INDEX)
        self.trouble: str | None = None
        """While a loss stands: what happened, and what to do."""
        self._loss: _Loss | None = None
        self._seen, self._written = journal.head.seq, last_write(self._path)
        self._unreadable: Counter[Path] = Counter()
        self._merge_failure: str | None = None
        self._ending = threading.Event()
        self._thread = threading.Thread(target=self._run, name="journal watch", daemon=True)

    def __enter__(self) -> Self:
        if loss := self._moved():
            raise StorageError(f"{loss.what} while the table was starting.")
        with ExitStack() as opened:
            self._own = opened.enter_context(closing(Database(self._path, *_PRAGMAS)))
            # The last connection to close merges the log, and deletes whatever has the log's name by then.
            # A read-only one does neither, so after a loss this one closes last.
            self._read_only = opened.enter_context(closing(Database(self._path, mode="ro")))
            for database in (self._own, self._read_only):
                self._has_entries(database)
            opened.pop_all()
        # Closing any descriptor of a file drops all of this process's locks on it, SQLite's among them.
        # So this one stays open until the table's connection has closed.
        self._index = self._table.after_close.enter_context(self._index_path.open("rb", buffering=0))
        with self._table.direct() as connection:
            connection.execute("PRAGMA wal_autocheckpoint=0")
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ending.set()
        self._thread.join()
        with closing(self._own):
            self._look("FULL")
        if self._loss:
            self._table.after_close.callback(self._read_only.close)
        else:
            self._read_only.close()

    def _run(self) -> None:
        while not self._ending.wait(LOOK_SECONDS):
            try:
                self._look("PASSIVE")
            except Exception:
                log.exception("The journal's files could not be checked")

    def _look(self, merging: str) -> None:
        if self._loss and self._loss.overwritten:
            return
        loss = self._moved() or self._overwritten()
        if loss is _UNSURE:
            return
        if loss and not self._loss:
            self._loss = loss
            self._rescue(loss)
        elif self._loss and not loss:
            log.warning("The journal's files are back in place. Do not restore the copy that was saved.")
            self._loss = self.trouble = None
            self._table.refuse_writes(None)
        # Never on a log that is all merged. Before 3.51.3, SQLite could lose a commit that started such a log
        # again during a checkpoint from another connection.
        if not loss and (index := self._read_index()).merged_frames < index.frames:
            self._merge(merging)
            if index.frames > LONGEST_LOG:
                with self._table.paused():
                    self._merge(merging)

    def _moved(self) -> _Loss | None:
        for path, opened in self._table.identities.items():
            if (found := identity(path)) != opened:
                # A restore by hand does both: it copies over the journal, and removes the log.
                overwritten = self._is_in_place(self._path) and last_write(self._path) != self._written
                name = "The data folder" if path == self._path.parent else path.name
                return _Loss(f"{name} was {'replaced' if found else 'removed or renamed'}", overwritten)
        return None

    def _is_in_place(self, path: Path) -> bool:
        return identity(path) == self._table.identities[path]

    def _overwritten(self) -> _Loss | None:
        """By `cp`, for instance, which keeps a file's identity."""
        for path, is_sound in (
            (self._log, self._log_ends_in_the_last_commit),
            (self._path, self._journal_is_sound),
            (self._index_path, lambda: self._has_entries(self._own)),
        ):
            try:
                if is_sound():
                    self._unreadable.pop(path, None)
                    continue
            except Mistake:
                # One failed read may only mean a busy machine.
                self._unreadable[path] += 1
                if self._unreadable[path] < FAILED_READS:
                    return _UNSURE
            return self._moved() or _Loss(f"{path.name} was overwritten or damaged", overwritten=True)
        return None

    def _log_ends_in_the_last_commit(self) -> bool:
        while True:
            index = self._read_index()
            if not index.frames:
                return True
            with suppress(FileNotFoundError, struct.error), self._log.open("rb", buffering=0) as file:
                [salt] = _LOG_HEADER.unpack(file.read(_LOG_HEADER.size))
                file.seek((index.frames - 1) * (_FRAME_HEADER.size + index.page_size), os.SEEK_CUR)
                last = _FRAME_HEADER.unpack(file.read(_FRAME_HEADER.size))
                if salt == index.salt and last == (salt, index.checksum_1, index.checksum_2):
                    return True
            # A commit may have started the log again in the meantime.
            with self._table.paused():
                if self._read_index() == index:
                    return False

    def _read_index(self) -> _Index:
        self._index.seek(0)
        header = self._index.read(_INDEX_HEADER.size).ljust(_INDEX_HEADER.size, b"\0")
        return _Index._make(_INDEX_HEADER.unpack(header))

    def _journal_is_sound(self) -> bool:
        """Only a merge writes to this file. Any other write may be as harmless as `touch`, or may not."""
        if (written := last_write(self._path)) != self._written:
            # A new connection, since the others remember pages as they were.
            with reading_file(self._path) as afresh:
                if not self._has_entries(afresh):
                    return False
                check_database(afresh)
            self._written = written
        return True

    def _has_entries(self, database: Database) -> bool:
        """Whether it has the table's latest entry, and every one since the last time that it was asked."""
        head = self._journal.head
        query = "SELECT count(*), max(seq), hash FROM entries WHERE seq BETWEEN ? AND ?"
        with database.direct() as connection:
            found = connection.execute(query, (self._seen, head.seq)).fetchall()
        if found != [(head.seq - self._seen + 1, *head)]:
            return False
        self._seen = head.seq
        return True

    def _merge(self, mode: str) -> None:
        """Pages that a reader is still using stay in the log, and are merged the next time."""
        try:
            with self._own.direct() as connection:
                connection.execute(f"PRAGMA wal_checkpoint({mode})").fetchall()
            self._merge_failure = None
        except StorageError as error:
            # Nothing is lost, since the log still has it all. The next commit will tell of a failing disk.
            if str(error) != self._merge_failure:
                log.warning("The write-ahead log cannot be merged into the journal. %s", error)
            self._merge_failure = str(error)
        self._written = last_write(self._path)

    def _rescue(self, loss: _Loss) -> None:
        self._refuse(f"{loss.what}. The record is being saved: leave the program running.")
        if not loss.overwritten:
            # Into the journal that is open, wherever it now is. That also empties the log, which a restart
            # would otherwise apply to any file that has taken the journal's name.
            self._merge("TRUNCATE")
            self._set_a_strange_log_aside()
        # The table's own connection remembers the pages that it wrote, which may be all that is left of them.
        advice = self._save(self._table if loss.overwritten else self._own)
        self._refuse(f"{loss.what}. {advice}")
        log.critical("%s", self.trouble)

    def _refuse(self, trouble: str) -> None:
        self.trouble = trouble
        self._table.refuse_writes(trouble)
        self._tell(trouble)

    def _set_a_strange_log_aside(self) -> None:
        """A restart would apply it to this journal, and so rewind or damage it."""
        if self._is_in_place(self._path) and not self._is_in_place(self._log):
            with suppress(OSError):
                self._log.rename(self._log.with_name(f"found-{_stamp()}-{self._log.name}"))

    def _save(self, source: Database) -> str:
        """Returns what to do next."""
        name = f"rescued-{self._path.parent.name}-{_stamp()}.sqlite"
        for folder in self._rescue_folders:
            try:
                copy_to(source, folder / name)
            except Mistake as mistake:
                log.error("%s", mistake)
                continue
            if self._is_whole(folder / name):
                return f"Stop the program, move any data folder aside, and restore {folder / name}"
            return f"What is left is in {folder / name}, damaged. Stop the program, and restore a backup."
        return "No copy could be saved. Stop the program, move any data folder aside, and restore a backup."

    def _is_whole(self, copy: Path) -> bool:
        with suppress(Mistake), reading_file(copy) as database:
            check_database(database)
            return self._has_entries(database)
        return False


def _stamp() -> str:
    return f"{datetime.now(UTC):%Y%m%dT%H%M%SZ}"
