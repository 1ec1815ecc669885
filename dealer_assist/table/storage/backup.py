"""A backup: one SQLite file with the journal, and the files that a new computer needs to run the table."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path, PurePosixPath
from urllib.parse import parse_qs

from sqlalchemy import Column, LargeBinary, MetaData, Table, Text, inspect, select

from dealer_assist.config import CALIBRATION, CHIP_SETUP, REMEMBERED_FELT, Config
from dealer_assist.journal.database import (
    Database,
    check_database,
    reading_file,
    whole_or_absent,
    write_draft,
)
from dealer_assist.journal.entries import Head
from dealer_assist.journal.journal import Journal
from dealer_assist.mistakes import Mistake
from dealer_assist.progress import Progress, unwatched
from dealer_assist.table.storage.record import Record, read_record
from dealer_assist.table.storage.verify import verify

SETTINGS = "table.toml"
IN_DATA = (CALIBRATION, REMEMBERED_FELT, CHIP_SETUP)
LARGEST_FILE = 5_000_000

carried_files = Table(
    "carried_files",
    MetaData(),
    Column("name", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)
"""Only a backup has this. A name is SETTINGS, one of IN_DATA, or a path from the folder of table.toml."""


def back_up(config: Config, target: Path, progress: Progress = unwatched) -> Head:
    """Works while the table runs. The copy is verified, since nobody reads a backup until it is too late."""
    files = [{"name": name, "content": _content(path)} for name, path in _files_of(config) if path.is_file()]
    with whole_or_absent(target, ".unverified") as unverified:
        with read_record(config.data) as record:
            # Checked before it is copied, so that any message names the journal and not the copy.
            check_database(record.journal.database)
            write_draft(record.journal.database, unverified, target)
        with closing(Database(unverified)) as copy:
            with copy.transaction() as connection:
                carried_files.drop(connection, checkfirst=True)
                carried_files.create(connection)
                for file in files:
                    connection.execute(carried_files.insert(), file)
            head = verify(Record(Journal(copy)), progress=progress)
    return head


def files_in(backup: Path) -> dict[str, bytes]:
    if not backup.is_file():
        raise Mistake(f"There is no backup at {backup}.")
    with reading_file(backup) as database, database.transaction() as connection:
        if not inspect(connection).has_table(carried_files.name):
            return {}
        files = connection.execute(select(carried_files)).all()
    if not all(
        isinstance(name, str) and "\0" not in name and isinstance(data, bytes) for name, data in files
    ):
        raise Mistake(f"{backup} is damaged: the settings in it cannot be read. Use another backup.")
    return {name: content for name, content in files if _is_inside(name)}


def _files_of(config: Config) -> Iterator[tuple[str, Path]]:
    """The pit's password file is left out, since a backup may go astray."""
    yield SETTINGS, config.path
    yield from ((name, config.data / name) for name in IN_DATA)
    authorities = parse_qs(config.pit.url.partition("?")[2]).get("sslrootcert", []) if config.pit else []
    for name in {config.shoe.map or "", config.house.logo or "", *authorities} - {SETTINGS, *IN_DATA}:
        if _is_inside(name):
            yield name, config.path.parent / name


def _is_inside(name: str) -> bool:
    path = PurePosixPath(name.replace("\\", "/"))
    return bool(path.parts) and not (path.is_absolute() or ".." in path.parts or ":" in name)


def _content(path: Path) -> bytes:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise Mistake(f"{path} is too large for a backup to carry: the limit is {LARGEST_FILE:,} bytes.")
        return path.read_bytes()
    except OSError as error:
        raise Mistake(f"Cannot read {path}: {error.strerror}.") from None
