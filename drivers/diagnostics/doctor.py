"""Checks all that a table depends on: its devices, camera, pit, disk, clock, journal and fonts.

It works while the table runs. It changes nothing, gives the shuffler no order, and keeps no card.
"""

import ctypes
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from dealer_assist.config import Config, load_config
from dealer_assist.journal.copying import count_lacking
from dealer_assist.journal.database import FILE_NAME, StorageError, is_running, reading
from dealer_assist.journal.entries import Broken
from dealer_assist.journal.journal import Journal
from dealer_assist.mistakes import Mistake
from dealer_assist.pit.address import PitAddress
from dealer_assist.pit.copies import without_rewrites
from dealer_assist.pit.database import PitDatabase
from dealer_assist.pit.members import shipping_for
from dealer_assist.pit.restoring import record_for
from dealer_assist.pit.shipping.place import find_place
from dealer_assist.private_files import is_open_to_others
from dealer_assist.table.api.signals import Device, LinkStatus, ShufflerLamps, ShufflerStatus, Signal
from dealer_assist.table.handlers.setup import check_journal_is_for
from dealer_assist.table.model.staff import Staff
from dealer_assist.table.storage import verify
from dealer_assist.table.storage.record import read_record
from drivers.devices import Devices, addresses
from drivers.diagnostics.cameras import check_cameras
from drivers.diagnostics.finding import Finding, from_the_log
from drivers.diagnostics.ports import stable_path
from drivers.port import PortAddress
from drivers.typesetter import has_font

LISTEN_S = 1.0
"""Long enough to hear a line that babbles."""
LONGEST_S = 12.0
_FAULT_FIXES = {
    "JAM": "clear the jam",
    "DOOR": "close its door",
    "POWER": "check its power",
    "SORT_MODE": "switch it from sorting to shuffling",
}


def check_devices(config: Config, running: bool) -> Iterator[Finding]:
    ports = dict(zip(("shoe", "shuffler"), addresses(config), strict=True))
    probe = _Probe()
    if not running:
        probe.run(config, [address.device for address in ports.values() if address])
    for device, address in ports.items():
        if address is None:
            how = (
                "The camera stands in for it"
                if getattr(config, device).driver == "camera"
                else "Worked by hand"
            )
            yield Finding("ok", device, f"{how}: there is no port to check.")
            continue
        yield from_the_log(address.device, config.data, address.url) if running else probe.finding(address)
        if stable := stable_path(address.url):
            yield Finding("note", device, f'{address.url} can change when replugged: use port = "{stable}".')


class _Probe:
    def __init__(self) -> None:
        self._links: dict[Device, LinkStatus] = {}
        self._shuffler: ShufflerStatus | ShufflerLamps | None = None

    def run(self, config: Config, devices: list[Device]) -> None:
        with Devices(config, self._hear):
            deadline = time.monotonic() + LONGEST_S
            while len(self._links) < len(devices) and time.monotonic() < deadline:
                time.sleep(0.02)
            if any(link.online for link in list(self._links.values())):
                time.sleep(LISTEN_S)

    def finding(self, address: PortAddress) -> Finding:
        device, link = address.device, self._links.get(address.device)
        if link is None:
            return Finding("FAIL", device, f"Nothing steady came from {address.url}: check its wiring.")
        if link.trouble:
            return Finding("FAIL", device, link.trouble)
        match self._shuffler if device == "shuffler" else None:
            case ShufflerStatus("FAULT", fault=fault):
                fix = _FAULT_FIXES.get(fault or "", "see its own manual")
                text = f"It reports the fault {fault}: {fix}, and have the floor clear it at the table."
                return Finding("FAIL", device, text)
            case ShufflerStatus(state):
                return Finding("ok", device, f"It answers on {address.url}, and is {state.lower()}.")
            case ShufflerLamps(red=True):
                text = "Its red lamp is lit: clear the fault, or if there is none, check the wire on DSR."
                return Finding("FAIL", device, text)
            case ShufflerLamps(green):
                return Finding(
                    "ok", device, f"Its green lamp is {'lit' if green else 'dark'}, and its red dark."
                )
        proof = "A shoe is silent until a card is drawn: `dealer-assist shoe test` proves that it reads."
        return Finding("ok", device, f"{address.url} opens at {address.baud} baud. {proof}")

    def _hear(self, signal: Signal) -> None:
        if isinstance(signal, ShufflerStatus | ShufflerLamps):
            self._shuffler = signal
        elif isinstance(signal, LinkStatus):
            # A link that failed once has failed, though it may be up again when we stop listening.
            earlier = self._links.get(signal.device)
            self._links[signal.device] = earlier if earlier and earlier.trouble else signal


PIT_PATIENCE_SECONDS = 5
CLOCK_SLACK_SECONDS = 5
_IN_THE_CLEAR = """SELECT NOT ssl AND inet_client_addr() <> inet_server_addr()
    FROM pg_stat_ssl WHERE pid = pg_backend_pid()"""


def check_pit(config: Config) -> Iterator[Finding]:
    if config.pit is None:
        return
    try:
        address = PitAddress.parse(config.pit.url, config.path.parent)
        with closing(PitDatabase(address, PIT_PATIENCE_SECONDS)) as database:
            yield from _examine(config, database)
    except Mistake as mistake:
        yield Finding("FAIL", "pit", f"{mistake} Check url under [pit]. The table deals without it.")


def _examine(config: Config, database: PitDatabase) -> Iterator[Finding]:
    address = database.address
    database.check_ready()
    with database.transaction() as connection:
        login = shipping_for(database, connection, config.table.id)
        adrift = abs((database.clock(connection) - datetime.now(UTC)).total_seconds())
        in_the_clear = not address.file and connection.exec_driver_sql(_IN_THE_CLEAR).scalar()
    yield from _compared(config, database)
    if adrift > CLOCK_SLACK_SECONDS:
        yield Finding("note", "pit", f"Its clock is {adrift:,.0f} s from this one: give both a time server.")
    if address.has_password:
        yield Finding("note", "pit", "The URL holds a password: move it to a password file.")
    if login.role == "owner" and not address.file:
        yield Finding(
            "note", "pit", "The table signs in as the owner: `dealer-assist pit enrol` gives it a login."
        )
    if in_the_clear:
        yield Finding("note", "pit", "The link is not encrypted: add ?sslmode=verify-full to the URL.")


def _compared(config: Config, database: PitDatabase) -> Iterator[Finding]:
    record = record_for(database, config.table.id, config.table.practice)
    if (config.data / FILE_NAME).exists():
        with reading(config.data) as file:
            journal = Journal(file)
            there, lacks = (
                find_place(record, journal).head.seq,
                count_lacking(journal, without_rewrites(record)),
            )
        sent = f"It has {there:,} of the journal's {journal.head.seq:,} entries."
        fix = "Stop the table, back it up, move its data folder aside, and restore that backup."
    else:
        sent, lacks = "There is nothing to send yet.", sum(len(stretch.seqs) for stretch in record)
        fix = "Run `dealer-assist restore` before you start the table."
    yield Finding("ok", "pit", f"{database.address} answers. {sent}")
    if lacks:
        yield Finding("FAIL", "pit", f"It holds {lacks:,} entries of this table that are not here. {fix}")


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
