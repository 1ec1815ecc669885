"""What a shoe's decoder has to provide, and the driver that runs any of them.

The driver times silences, judges the line, and keeps a babbling shoe from flooding the table.
"""

from dataclasses import dataclass
from typing import Protocol

from dealer_assist.table.api.signals import (
    CardRead,
    CardWithheld,
    MessagesLost,
    ShoeSignal,
    ShoeWarning,
    Signal,
)
from drivers.driver import LinkHealth


@dataclass(frozen=True, slots=True)
class Noise:
    """So many bytes meant nothing. Which bytes is never kept: they could be most of a hidden card."""

    size: int


Decoded = ShoeSignal | Noise


class Decoder(Protocol):
    def feed(self, data: bytes) -> list[Decoded]:
        """What these bytes complete, in order. Never raises, and keeps at most one unfinished message."""

    def pause(self) -> list[Decoded]:
        """The line has been quiet for PAUSE_S. That ends a message only where nothing else does."""
        return []

    def interrupt(self) -> list[Decoded]:
        """The line was lost or fell silent, so an unfinished message will stay unfinished."""


SILENCE_S = 5.0
"""A message that pauses this long has broken off. Generous, since TCP can stall for seconds and recover."""
PAUSE_S = 0.3
"""It ends a code that has no suffix. Damage after it may be another draw, and is announced again."""
GARBLED_BYTES = 48
MOST_WARNINGS = 8
"""Between one card and the next."""

GARBLED = (
    "Bytes arrive from the shoe but make no sense: check the baud rate and driver under [shoe], "
    "and that this cable is the shoe's."
)
_TOO_MANY_WARNINGS = ShoeWarning("Shoe keeps sending warnings: no more are recorded until it reads a card")


class ShoeDriver:
    def __init__(self, decoder: Decoder) -> None:
        self._decoder = decoder
        self._health = LinkHealth("shoe")
        self._heard_at: float | None = None
        self._noise = 0
        self._warnings = 0
        self._loss_announced = False
        self._paused = False

    def connected(self, now: float) -> list[Signal]:
        self._noise = 0
        return self._health.up()

    def receive(self, data: bytes, now: float) -> list[Signal]:
        if data:
            self._loss_announced &= not self._paused
            self._heard_at, self._paused = now, False
        return self._sift(self._decoder.feed(data))

    def idle(self, now: float) -> list[Signal]:
        quiet_for = 0 if self._heard_at is None else now - self._heard_at
        signals = []
        if quiet_for >= PAUSE_S and not self._paused:
            self._paused, signals = True, self._sift(self._decoder.pause())
        return signals + self._interrupt() if quiet_for >= SILENCE_S else signals

    def outgoing(self, now: float) -> bytes:
        return b""

    def dropped(self, trouble: str | None) -> list[Signal]:
        return self._interrupt() + self._health.down(trouble)

    def _interrupt(self) -> list[Signal]:
        self._heard_at, self._paused = None, True
        return self._sift(self._decoder.interrupt())

    def _sift(self, decoded: list[Decoded]) -> list[Signal]:
        signals: list[Signal] = []
        for item in decoded:
            match item:
                case Noise(size):
                    signals += self._count_noise(size)
                case MessagesLost():
                    signals += self._announce_loss()
                case ShoeWarning():
                    signals += self._warn(item)
                case CardRead() | CardWithheld():
                    self._noise, self._warnings, self._loss_announced = 0, 0, False
                    signals += [item, *self._health.up()]
                case _:
                    self._loss_announced = False
                    signals.append(item)
        return signals

    def _count_noise(self, size: int) -> list[Signal]:
        garbled, self._noise = divmod(self._noise + size, GARBLED_BYTES)
        return self._announce_loss() + self._health.up(GARBLED) if garbled else []

    def _announce_loss(self) -> list[Signal]:
        """Once for each unbroken run of damage."""
        already, self._loss_announced = self._loss_announced, True
        return [] if already else [MessagesLost()]

    def _warn(self, warning: ShoeWarning) -> list[Signal]:
        self._noise = 0
        if self._warnings > MOST_WARNINGS:
            return []
        self._warnings += 1
        return [warning if self._warnings <= MOST_WARNINGS else _TOO_MANY_WARNINGS]
