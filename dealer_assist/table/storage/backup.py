"""Backing a record up, and starting a table again from a backup."""

from datetime import datetime
from pathlib import Path
from uuid import uuid4

from dealer_assist.config import Config
from dealer_assist.journal.database import FILE_NAME, claimed, copy_to, reading_file, writing_file
from dealer_assist.journal.entries import Head
from dealer_assist.journal.journal import Journal
from dealer_assist.mistakes import Mistake
from dealer_assist.table.api.inputs import Status
from dealer_assist.table.handlers.setup import check_journal_is_for
from dealer_assist.table.model.change import Change
from dealer_assist.table.model.house import JournalRestored
from dealer_assist.table.storage.record import Record, read_record
from dealer_assist.table.storage.verify import verify


def back_up(config: Config, target: Path) -> Head:
    """Works while the table runs. The copy is verified, since nobody reads a backup until it is too late."""
    with read_record(config.data) as record:
        copy_to(record.journal.database, target)
    with reading_file(target) as database:
        return verify(Record(Journal(database)))


def restore(config: Config, backup: Path, now: datetime) -> Head:
    """Makes the backup the table's journal, under a new id. Returns the head that it goes on from."""
    target, staged = config.data / FILE_NAME, config.data / "restoring.sqlite"
    if not backup.is_file():
        raise Mistake(f"There is no backup at {backup}.")
    with claimed(config.data):
        if any(config.data.glob(f"{FILE_NAME}*")):
            raise Mistake(
                f"{config.data} already holds a journal. Move that folder aside first: it is evidence."
            )
        try:
            # With its write-ahead log, which a restore that was killed may have left.
            for stale in config.data.glob(f"{staged.name}*"):
                stale.unlink()
            with reading_file(backup) as source:
                copy_to(source, staged)
            with writing_file(staged) as database:
                head = _begin_again(Record(Journal(database)), config, now)
            staged.replace(target)
        finally:
            staged.unlink(missing_ok=True)
    return head


def _begin_again(record: Record, config: Config, now: datetime) -> Head:
    head, state, status = verify(record), record.restore(), Status(config)
    check_journal_is_for(state.house, config)
    change = Change(state, status, status, record, now)
    change.emit(JournalRestored(uuid4().hex, state.house.journal, head.seq, head.hash))
    record.commit(change, "(restore)")
    return head
