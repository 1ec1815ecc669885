"""`dealer-assist restore`: the record, the settings, and what the floor must do next."""

from collections.abc import Iterator
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dealer_assist.mistakes import Mistake
from dealer_assist.private_files import create_folder, private
from ui.cli.options import DEFAULT_CONFIG, ConfigOption
from ui.cli.progress import shown

if TYPE_CHECKING:
    from dealer_assist.config import Config
    from dealer_assist.journal.stretches import Stretch
    from dealer_assist.table.storage.losses import Losses
    from dealer_assist.table.storage.restore import Restored

commands = typer.Typer()


@commands.command()
def restore(
    backup: Annotated[
        Path | None, typer.Argument(metavar="[BACKUP]", help="A file that `backup` wrote.")
    ] = None,
    config: ConfigOption = DEFAULT_CONFIG,
    from_pit: Annotated[bool, typer.Option("--from-pit", help="With no backup: all from the pit.")] = False,
    without_pit: Annotated[
        bool, typer.Option("--without-pit", help="Only the backup, though the pit may have later entries.")
    ] = False,
) -> None:
    """Give a table that has no journal its record: a backup's, and whatever later entries the pit has."""
    from dealer_assist.config import CHIP_SETUP, load_config
    from dealer_assist.pit.restoring import roster_with_pins
    from dealer_assist.table.storage.backup import IN_DATA, SETTINGS, files_in
    from dealer_assist.table.storage.restore import restore as restore_record

    if from_pit == (backup is not None):
        raise Mistake(
            "Name a backup, or else give --from-pit. With a backup, the pit's later entries come too."
        )
    if from_pit and without_pit:
        raise Mistake("--without-pit is for a backup, so it does not go with --from-pit.")
    files = files_in(backup) if backup else {}
    in_data = {name: files.pop(name) for name in IN_DATA if name in files}
    for name, content in files.items():
        _put_back(config if name == SETTINGS else config.parent / name, content)
    settings = load_config(config)
    with ExitStack() as opened:
        asks_pit = from_pit or (settings.pit is not None and not without_pit)
        in_pit = _in_pit(settings, opened, alone=from_pit) if asks_pit else []
        roster = roster_with_pins(settings) if asks_pit and not settings.table.practice else None
        restored = restore_record(settings, backup, in_pit, datetime.now(UTC), shown, roster)
    print(*_what_came_back(restored, asks_pit), sep="\n")
    for name, content in in_data.items():
        if _put_back(settings.data / name, content) and name == CHIP_SETUP:
            _end_trust(settings.data)
    print(*_what_is_gone(restored.losses), "", "Next:", sep="\n")
    for number, step in enumerate(_next_steps(restored, settings), 1):
        print(f"  {number}. {step}")


def _put_back(path: Path, content: bytes) -> bool:
    """Whether it was written. A file that is there may have been changed for this computer, so it stays."""
    try:
        if not path.exists():
            create_folder(path.parent, parents=True)
            with open(path, "xb", opener=private) as file:
                file.write(content)
            print(f"Wrote {path} from the backup.")
            return True
        if path.read_bytes() != content:
            print(f"Kept {path}, which differs from the backup's. To take the backup's, move it aside first.")
    except OSError as error:
        raise Mistake(f"Cannot write {path}: {error.strerror}.") from None
    return False


def _end_trust(data: Path) -> None:
    """The chip cameras may have failed a test since the backup was made."""
    from drivers.camera.chips.setup import load_setup, save_setup
    from drivers.camera.chips.trust import with_trust_ended

    try:
        setup = load_setup(data)
    except Mistake:
        # A damaged file has no trust, and the doctor reports it.
        return
    if (ended := with_trust_ended(setup, "The table has been restored since chips test.")) != setup:
        save_setup(ended, data)
        print("The chip cameras' amounts are guesses until they pass dealer-assist chips test again.")


def _in_pit(config: "Config", opened: ExitStack, *, alone: bool) -> list["Stretch"]:
    from dealer_assist.pit.restoring import own_record

    try:
        record = opened.enter_context(own_record(config))
    except Mistake as mistake:
        if alone:
            raise
        raise Mistake(
            f"{mistake} The pit may have later entries, so the record was not restored. "
            "Put that right, or give --without-pit to go on from the backup alone."
        ) from None
    if alone and not record:
        kind = "practice" if config.table.practice else "live"
        raise Mistake(f"The pit has no {kind} record of table {config.table.id}. Check id in {config.path}.")
    return record


def _what_came_back(restored: "Restored", asked_pit: bool) -> Iterator[str]:
    head, from_backup = restored.head, restored.from_backup
    yield f"Restored {head.seq:,} entries, head {head.hash}"
    if asked_pit and from_backup:
        yield f"{from_backup:,} came from the backup, and {head.seq - from_backup:,} later ones from the pit."
    if restored.of_other_journals:
        yield f"{restored.of_other_journals:,} more, from the table's other journals, are in its books again."


def _what_is_gone(losses: "Losses") -> Iterator[str]:
    yield "\nWhat cannot come back:"
    yield "  Anything that reached neither a backup nor the pit."
    if losses.pins:
        yield f"  The PINs of {', '.join(losses.pins)}."
    if losses.shoe:
        yield f"  The values of shoe {losses.shoe}'s burns and held cards."


def _next_steps(restored: "Restored", config: "Config") -> Iterator[str]:
    from dealer_assist.config import CALIBRATION, CHIP_SETUP

    losses = restored.losses
    if config.camera and not (config.data / CALIBRATION).exists():
        yield "Run dealer-assist camera calibrate."
    if config.chip_cameras and not (config.data / CHIP_SETUP).exists():
        yield "Run dealer-assist chips calibrate, and then dealer-assist chips test."
    yield "Run dealer-assist doctor, and start the table."
    if code := losses.restore_code:
        yield f"A manager sets a new PIN on the console, with their badge and this restore code: {code}"
    if losses.pins:
        yield "A manager sets the floor's new PINs. Dealers choose theirs as they sign in."
    if restored.for_the_floor:
        yield f"With the floor: {', '.join(restored.for_the_floor)}."
