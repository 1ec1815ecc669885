"""Gives a new computer its table's record: from a backup, from the pit, or from both."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from uuid import uuid4

from dealer_assist.config import Config
from dealer_assist.journal.copying import continues, copy_other_journals, extend, last_shared, line_to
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
from dealer_assist.journal.stretches import Stretch, own_chain
from dealer_assist.mistakes import Mistake
from dealer_assist.progress import Progress, unwatched
from dealer_assist.table.api.inputs import RosterRead, Status
from dealer_assist.table.handlers.setup import check_journal_is_for
from dealer_assist.table.model.change import Change
from dealer_assist.table.model.clock import ClockJumped, could_follow
from dealer_assist.table.model.house import House, JournalStarted
from dealer_assist.table.model.notices import NoticeRaised
from dealer_assist.table.model.play_events import RoundOpened
from dealer_assist.table.model.restores import JournalRestored
from dealer_assist.table.model.state import State
from dealer_assist.table.storage.backup import carried_files
from dealer_assist.table.storage.losses import Losses, record_losses
from dealer_assist.table.storage.other_journals import follow_other_journals
from dealer_assist.table.storage.record import Record
from dealer_assist.table.storage.timeline import is_rewritten, timeline_of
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
    for_the_floor: list[str]
    """What to do at the table before dealing on."""


def restore(
    config: Config,
    backup: Path | None,
    in_pit: Sequence[Stretch],
    now: datetime,
    progress: Progress = unwatched,
    roster: RosterRead | None = None,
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
            record, head = Record(journal), journal.head
            change = _go_on(record, config, now, progress)
            stretches = timeline_of(journal)
            follow_other_journals(change, stretches)
            losses, steps = (
                record_losses(change, record, stretches, from_backup, roster),
                _for_the_floor(change.state),
            )
            # A practice table has no record worth calling the floor for.
            if not config.table.practice:
                to_do = f" With the floor: {', '.join(steps)}." if steps else ""
                change.emit(NoticeRaised("restored", f"This table was restored.{to_do}"))
            record.commit(change, "(restore)")
            record.summarise(change.state, change.now, change.day)
    return Restored(head, from_backup, others, losses, steps)


def _go_on(record: Record, config: Config, computer: datetime, progress: Progress) -> Change:
    """The start of the restored journal, which has an id of its own."""
    state, status, last = record.state(progress), Status(config), record.journal.last_entry()
    assert last
    # A new computer's clock may never have been set. Any jump of the old computer's no longer applies.
    now = computer if could_follow(last.at, computer) else last.at
    change = Change(state, status, status, record, now)
    change.emit(JournalRestored(uuid4().hex, state.house.journal, *record.journal.head))
    if state.clock.ahead:
        change.emit(ClockJumped(now))
    return change


def _for_the_floor(state: State) -> list[str]:
    steps = {
        "finish or void the round": state.play.open_round,
        "count the tray": state.tray.open,
        "load a new shoe": state.shoe.in_play,
    }
    return [step for step, due in steps.items() if due]


def _check_it_is_for(journal: Journal, config: Config) -> None:
    for entry in journal.pick([JournalStarted.kind]):
        check_journal_is_for(House().apply(read_event(entry), entry.at), config)


def _fetch(journal: Journal, in_pit: Sequence[Stretch], progress: Progress) -> int:
    """Of the lines that continue the journal, the one last dealt on becomes its own chain."""
    _check_it_is_unedited(journal, in_pit)
    try:
        lines = [line for end in in_pit if continues(line := line_to(end, in_pit), journal)]
        extend(journal, max(lines, key=_last_dealt, default=[]), progress)
        return copy_other_journals(journal, in_pit, progress)
    except Broken as broken:
        raise Mistake(f"The pit's copy has been altered, so nothing was restored. {broken}") from None


def _last_dealt(line: list[Stretch]) -> tuple[datetime, int]:
    """A sort key: when the line's last round opened, and then how long the line is."""
    for stretch in reversed(line):
        for row in stretch.select(stretch.table.c.kind == RoundOpened.kind, limit=1, backwards=True):
            return row.entry().at, line[-1].last
    return datetime.min.replace(tzinfo=UTC), line[-1].last


def _check_it_is_unedited(journal: Journal, in_pit: Sequence[Stretch]) -> None:
    own = own_chain(journal)
    for stretch in in_pit:
        seq = last_shared(stretch, journal) + 1
        if (
            seq in own.seqs
            and seq in stretch.seqs
            and is_rewritten(own.row(seq).entry(), stretch.row(seq).entry())
        ):
            raise Mistake(
                f"From entry {seq:,}, the backup is not what the table sent to the pit. "
                "Keep it as evidence, and restore with --from-pit."
            )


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
            raise Mistake(
                f"{folder} already holds a journal. Move that folder aside first, and keep it. "
                "If it is a journal that you still need, back it up before that, and restore that backup."
            )
        clear()
        try:
            yield staged
            with staged.open("rb+") as written:
                os.fsync(written.fileno())
            staged.replace(folder / FILE_NAME)
            sync_folder(folder)
        finally:
            clear()
