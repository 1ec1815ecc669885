"""Gives a new computer its table's record: from a backup, from the pit, or from both."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from dealer_assist.config import Config
from dealer_assist.journal.copying import continues, extend, keep_beside, line_to
from dealer_assist.journal.database import (
    FILE_NAME,
    claimed,
    copy_to,
    reading_file,
    sync_folder,
    writing_file,
)
from dealer_assist.journal.entries import Broken, Head
from dealer_assist.journal.journal import Journal
from dealer_assist.journal.stretches import Stretch
from dealer_assist.mistakes import Mistake
from dealer_assist.progress import Progress, unwatched
from dealer_assist.table.api.inputs import Status
from dealer_assist.table.handlers.setup import check_journal_is_for
from dealer_assist.table.model.change import Change
from dealer_assist.table.model.house import House, JournalStarted
from dealer_assist.table.model.play_events import RoundOpened
from dealer_assist.table.storage.backup import carried_files
from dealer_assist.table.storage.going_on import Losses, go_on
from dealer_assist.table.storage.record import Record
from dealer_assist.table.storage.upgrades import read_event
from dealer_assist.table.storage.verify import verify


@dataclass(frozen=True, slots=True)
class Restored:
    head: Head
    """The entry that the table goes on from."""
    from_backup: int
    of_other_journals: int
    """Entries that are in the table's books again, though it does not go on from them."""
    losses: Losses


def restore(
    config: Config,
    backup: Path | None,
    in_pit: Sequence[Stretch],
    now: datetime,
    progress: Progress = unwatched,
) -> Restored:
    """`in_pit` is all that the pit holds of the table. The journal appears whole or not at all."""
    with _staged(config.data) as staged:
        if backup:
            with reading_file(backup) as source:
                record = Record(Journal(source))
                verify(record, progress=progress)
                _check_it_is_for(record.journal, config)
                copy_to(source, staged)
        with writing_file(staged, durable=False) as database:
            journal = Journal(database)
            with database.transaction() as connection:
                carried_files.drop(connection, checkfirst=True)
            from_backup = journal.head.seq
            others = _fetch(journal, in_pit, progress)
            record, status, head = Record(journal), Status(config), journal.head
            state, last = record.state(progress), journal.last_entry()
            assert last
            # A new computer's clock may never have been set.
            now = state.clock.at_a_start(now, last.at) or last.at
            change = Change(state, status, status, record, now)
            losses = go_on(change, record, from_backup)
            record.summarise(change.state, now, change.day)
    return Restored(head, from_backup, others, losses)


def _check_it_is_for(journal: Journal, config: Config) -> None:
    for entry in journal.pick([JournalStarted.kind]):
        check_journal_is_for(House().apply(read_event(entry), entry.at), config)


def _fetch(journal: Journal, in_pit: Sequence[Stretch], progress: Progress) -> int:
    """Of the lines that continue the journal, the one last dealt on becomes its own chain."""
    turns = [stretch.chain for stretch in in_pit]

    def last_dealt(line: list[Stretch]) -> tuple[int, ...]:
        for stretch in reversed(line):
            columns = stretch.table.c
            for row in stretch.select(columns.kind == RoundOpened.kind, limit=1, backwards=True):
                return turns.index(stretch.chain), row.seq, turns.index(line[-1].chain)
        return -1, sum(len(stretch.seqs) for stretch in line), turns.index(line[-1].chain)

    try:
        lines = [line for end in in_pit if continues(line := line_to(end, in_pit), journal)]
        extend(journal, max(lines, key=last_dealt, default=[]), progress)
        return keep_beside(journal, in_pit, progress)
    except Broken as broken:
        raise Mistake(f"The pit's copy has been altered, so nothing was restored. {broken}") from None


@contextmanager
def _staged(folder: Path) -> Iterator[Path]:
    """A file that becomes the folder's journal if all goes well."""
    staged = folder / "restoring.sqlite"

    def clear() -> None:
        # With its write-ahead log, which a restore that was killed may have left.
        for stale in folder.glob(f"{staged.name}*"):
            stale.unlink()

    with claimed(folder):
        if any(folder.glob(f"{FILE_NAME}*")):
            raise Mistake(f"{folder} already holds a journal. Move that folder aside first: it is evidence.")
        clear()
        try:
            yield staged
            with staged.open("rb+") as written:
                os.fsync(written.fileno())
            staged.replace(folder / FILE_NAME)
            sync_folder(folder)
        finally:
            clear()
