"""Listens to a table's shoe while no game depends on it, to run a deck through or to capture its bytes."""

import queue
import time
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from dealer_assist.config import Config
from dealer_assist.game.cards import DECK, Card
from dealer_assist.journal.database import FILE_NAME, claimed
from dealer_assist.mistakes import Mistake
from dealer_assist.private_files import private
from dealer_assist.table.api import signals
from dealer_assist.table.api.signals import LinkStatus, Signal
from dealer_assist.table.storage.record import read_record
from drivers.devices import addresses, shoe_driver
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
        raise Mistake(
            f'This table\'s [shoe] driver is "{config.shoe.driver}", so there is no shoe to listen to.'
        )
    with claimed(config.data):
        if (config.data / FILE_NAME).exists():
            with read_record(config.data) as record:
                state = record.state()
            if state.shoe.in_play or state.play.open_round:
                raise Mistake(
                    "The journal says that a shoe is in play, and this would show its cards. "
                    "Start the table, end the shoe or close the table, and then stop it again."
                )
        yield address


def listen(config: Config, address: PortAddress, patience: float) -> Generator[Signal, None, None]:
    """The shoe's signals, until it has spoken and then said nothing for `patience` seconds."""
    driver, heard = shoe_driver(config), queue.Queue[Signal](maxsize=1000)
    assert driver
    with Link(address, driver, heard.put):
        first = heard.get()
        if isinstance(first, LinkStatus) and not first.online:
            raise Mistake(first.trouble)
        yield first
        deadline = float("inf")
        while time.monotonic() < deadline or not heard.empty():
            with suppress(queue.Empty):
                yield heard.get(timeout=_TURN_S)
                deadline = time.monotonic() + patience


@contextmanager
def recording(address: PortAddress, path: Path) -> Iterator[tuple[Port, BinaryIO]]:
    """The open port and a new file, which is made only once the port has opened."""
    with closing(Port(address)) as port:
        try:
            with open(path, "xb", buffering=0, opener=private) as file:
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


class DeckTest:
    def __init__(self, decks: int) -> None:
        self._wanted = Counter(DECK * decks)
        self._read: Counter[Card] = Counter()
        self._faults: Counter[str] = Counter()

    @property
    def passed(self) -> bool:
        return self._read == self._wanted and not self._faults

    def hear(self, signal: Signal) -> str:
        """Counts the signal, and returns a line that tells of it."""
        match signal:
            case signals.CardRead(card):
                self._read[card] += 1
                doubled = "  one too many" if self._read[card] > self._wanted[card] else ""
                return f"{self._read.total():4}  {card}{doubled}"
            case signals.CardUnread():
                return self._fault("Unread", "a card came out unread")
            case signals.CardWithheld():
                return self._fault("Withheld", "the shoe kept a value back, so it cannot drive a live round")
            case signals.CardValue(card):
                return f"      the value kept back was {card}"
            case signals.MessagesLost():
                return self._fault("Damaged", "a message was damaged or lost")
            case signals.CoverCardOut():
                return "      cover card"
            case signals.ShoeWarning(text):
                return f"      {text}"
            case LinkStatus(trouble=str(trouble)):
                return self._fault("Line faults", trouble)
        return "The shoe is online. Draw the cards one by one; Ctrl-C ends the test."

    def summary(self) -> Iterator[str]:
        yield f"Read: {self._read.total()} of {self._wanted.total()}"
        yield f"Missed: {_listed(self._wanted - self._read)}"
        yield f"Doubled: {_listed(self._read - self._wanted)}"
        yield from (f"{fault}: {count}" for fault, count in self._faults.items())

    def _fault(self, kind: str, line: str) -> str:
        self._faults[kind] += 1
        return f"      {line}"


def _listed(cards: Counter[Card]) -> str:
    return " ".join(card + f"(x{cards[card]})" * (cards[card] > 1) for card in DECK if cards[card]) or "none"
