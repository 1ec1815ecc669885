"""Borrowing a table's shoe while no game depends on it: to test it, or to capture what it sends."""

import queue
import time
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from dealer_assist.config import Config
from dealer_assist.journal.database import FILE_NAME, claimed
from dealer_assist.mistakes import Mistake
from dealer_assist.table.api.signals import LinkStatus, Signal
from dealer_assist.table.storage.record import read_record
from drivers.catalog import addresses, shoe_driver
from drivers.link import Link
from drivers.port import Port, PortAddress, PortTrouble

LARGEST_CAPTURE = 10_000_000
_TURN_S = 0.2
"""Windows does not deliver Ctrl-C to a thread that is waiting on a queue."""


@contextmanager
def borrowed_shoe(config: Config) -> Iterator[PortAddress]:
    """The shoe's address, unless listening there could show a hidden card. No table can start meanwhile."""
    address, _ = addresses(config)
    if address is None:
        raise Mistake('This table\'s [shoe] driver is "manual", so there is no shoe to listen to.')
    with claimed(config.data):
        if (config.data / FILE_NAME).exists():
            with read_record(config.data) as record:
                state = record.restore()
            if state.shoe.in_play or state.play.open_round:
                raise Mistake(
                    "The journal says that a shoe is in play, and this would show its cards. "
                    "Start the table, end the shoe or close the table, and then stop it again."
                )
        yield address


def listen(config: Config, address: PortAddress, patience: float) -> Generator[Signal, None, None]:
    """The shoe's signals, until it has spoken and then said nothing for `patience` seconds."""
    driver, signals = shoe_driver(config), queue.Queue[Signal](maxsize=1000)
    assert driver
    with Link(address, driver, signals.put):
        first = signals.get()
        if isinstance(first, LinkStatus) and not first.online:
            raise Mistake(first.trouble)
        yield first
        deadline = float("inf")
        while time.monotonic() < deadline or not signals.empty():
            with suppress(queue.Empty):
                yield signals.get(timeout=_TURN_S)
                deadline = time.monotonic() + patience


@contextmanager
def recording(address: PortAddress, path: Path) -> Iterator[tuple[Port, BinaryIO]]:
    """The open port and a new file, which is made only once the port has opened."""
    with closing(Port(address)) as port:
        try:
            with path.open("xb", buffering=0) as file:
                yield port, file
        except PortTrouble as trouble:
            raise Mistake(f"{trouble} What arrived before that is in {path}.") from None
        except OSError as error:
            raise Mistake(f"Cannot write {path}: {error.strerror}.") from None


def copy(port: Port, file: BinaryIO, patience: float) -> None:
    """Until the shoe has spoken and then paused for `patience` seconds, or the file is full."""
    deadline = float("inf")
    while room := LARGEST_CAPTURE - file.tell():
        if data := port.read():
            file.write(data[:room])
            deadline = time.monotonic() + patience
        elif time.monotonic() > deadline:
            return
