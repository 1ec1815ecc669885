"""Checks all that a table depends on: its devices, camera, pit, disk, clock, journal and fonts.

It works while the table runs, and changes nothing in its record.
"""

import ctypes
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from dealer_assist.config import Config, load_config
from dealer_assist.journal.database import FILE_NAME, StorageError, is_running
from dealer_assist.journal.entries import Broken
from dealer_assist.mistakes import Mistake
from dealer_assist.private_files import is_open_to_others
from dealer_assist.table.handlers.setup import check_journal_is_for
from dealer_assist.table.model.staff import Staff
from dealer_assist.table.storage import verify
from dealer_assist.table.storage.record import read_record
from drivers.devices import Devices
from drivers.diagnostics.cameras import check_cameras
from drivers.diagnostics.devices import check_devices
from drivers.diagnostics.finding import Finding
from drivers.diagnostics.pit import check_pit
from drivers.typesetter import has_font

LEAST_FREE_BYTES = 500_000_000
SLOW_WRITE_S = 0.1
_CLOCK_SLACK = timedelta(seconds=5)
_TIME_ERROR = 5
"""What Linux's adjtimex returns for a clock that nothing keeps in step."""


def examine(path: Path) -> Iterator[Finding]:
    try:
        config = load_config(path)
        # Building the devices checks the ports' names and the barcode map, and opens nothing.
        Devices(config, lambda _: None)
    except Mistake as mistake:
        yield Finding("FAIL", "configuration", str(mistake))
        return
    try:
        running = is_running(config.data)
    except OSError as error:
        yield _unwritable(config.data, error)
        return
    state = "running" if running else "not running"
    table = f"Table {config.table.id} is {state}. Its currency is {config.house.currency}."
    yield Finding("ok", "configuration", f"{path} is valid. {table}")
    yield from check_devices(config, running)
    yield from _disk(config.data)
    journal, last_entry, staff = _journal(config)
    yield from _clock(config, last_entry)
    yield journal
    yield from _fonts(config, staff)
    yield from check_cameras(config, running)
    yield from check_pit(config)


def _disk(data: Path) -> Iterator[Finding]:
    folder = next(folder for folder in (data, *data.parents) if folder.exists())
    try:
        seconds = min(_durable_write(folder) for _ in range(3))
    except OSError as error:
        yield _unwritable(folder, error)
        return
    free = shutil.disk_usage(folder).free
    if free < LEAST_FREE_BYTES:
        fix = f"free at least {LEAST_FREE_BYTES // 10**6} MB, but never by deleting from the table's folder"
        yield Finding("FAIL", "disk", f"Only {free // 10**6} MB are free in {folder}: {fix}.")
    else:
        yield Finding(
            "ok", "disk", f"{free / 10**9:.1f} GB free; a durable write takes {seconds * 1000:.1f} ms."
        )
    if seconds > SLOW_WRITE_S:
        yield Finding(
            "note", "disk", "Every card waits for such a write: move `data` to a faster local disk."
        )
    if folder == data and os.name == "posix" and data.stat().st_mode & 0o007:
        yield Finding("note", "disk", f"Other users can look into the data folder: run `chmod 700 {data}`.")
    for path in filter(is_open_to_others, sorted(data.glob(f"{FILE_NAME}*"))):
        yield Finding("note", "disk", f"Other users may read the hidden cards: run `chmod 600 {path}`.")


def _durable_write(folder: Path) -> float:
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        began = time.perf_counter()
        file.write(bytes(4096))
        os.fsync(file.fileno())
        return time.perf_counter() - began


def _unwritable(folder: Path, error: OSError) -> Finding:
    fix = "run as the table's user, or set `data` under [table] to a folder that it can write"
    return Finding("FAIL", "disk", f"Cannot write in {folder} ({error.strerror}): {fix}.")


def _journal(config: Config) -> tuple[Finding, datetime | None, Staff]:
    """With the time of the last entry, and the staff."""
    data = config.data
    if not (data / FILE_NAME).exists():
        if rescued := max(data.parent.glob(f"rescued-{data.name}-*.sqlite"), default=None):
            fix = f"Stop the table, and restore {rescued}"
            return Finding("FAIL", "journal", f"There is none in {data}. {fix}"), None, Staff()
        text = f"There is none in {data} yet: the first start makes it."
        return Finding("note", "journal", text), None, Staff()
    try:
        with read_record(data) as record:
            head = verify.verify(record)
            state = record.state()
            check_journal_is_for(state.house, config)
            last = record.journal.last_entry()
    except (Broken, StorageError) as damage:
        fix = f"Keep a copy of {data} as it is, tell surveillance, and restore the folder from a backup."
        return Finding("FAIL", "journal", f"{damage} {fix}"), None, Staff()
    except Mistake as mistake:
        return Finding("FAIL", "journal", str(mistake)), None, Staff()
    whole = Finding("ok", "journal", f"It is whole: {head.seq:,} entries.")
    return whole, last.at if last else None, state.staff


def _fonts(config: Config, staff: Staff) -> Iterator[Finding]:
    house = config.house
    printed = {"the house's name": house.name, f"the sign of {house.currency}": house.notation.symbol}
    printed |= {f"the name of badge {badge}": member.name for badge, member in staff.members.items()}
    fix = "install one that has it, such as Noto's (on Debian, `apt install fonts-noto-core fonts-noto-cjk`)"
    for whose, text in printed.items():
        if not has_font(text):
            yield Finding(
                "note", "fonts", f"There is no font for {whose}, {text}. It prints with boxes: {fix}."
            )


def _clock(config: Config, last_entry: datetime | None) -> Iterator[Finding]:
    now = datetime.now(UTC)
    shown = f"{now.astimezone(config.table.timezone):%Y-%m-%d %H:%M:%S %Z}"
    if last_entry and last_entry - now > _CLOCK_SLACK:
        entry = f"{last_entry.astimezone(config.table.timezone):%Y-%m-%d %H:%M:%S}"
        fix = "set the time, and check the clock's battery"
        yield Finding("FAIL", "clock", f"It is {shown}, before the journal's last entry at {entry}: {fix}.")
    else:
        day = f"{config.table.day_starts:%H:%M}"
        yield Finding("ok", "clock", f"It is {shown}, and the gaming day starts at {day}.")
    if _is_adrift():
        fix = "run `timedatectl set-ntp true`, so that the journal's times match the video"
        yield Finding("note", "clock", f"No time server keeps it in step: {fix}.")


def _is_adrift() -> bool:
    # An all-zero request only reads the clock's state.
    state: int = (
        ctypes.CDLL(None).adjtimex(ctypes.create_string_buffer(512)) if sys.platform == "linux" else 0
    )
    return state == _TIME_ERROR
