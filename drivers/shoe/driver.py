"""Runs any shoe's decoder: times silences, judges the line, and keeps a babbling shoe from flooding us."""

from dealer_assist.table.signals import CardRead, CardWithheld, MessagesLost, ShoeWarning, Signal
from drivers.driver import Health
from drivers.shoe.decoder import Decoded, Decoder, Noise

SILENCE_S = 5.0
"""A message that pauses this long has broken off. Generous, since TCP can stall for seconds and recover."""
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
        self._health = Health("shoe")
        self._heard_at: float | None = None
        self._noise = 0
        self._warnings = 0
        self._loss_announced = False

    def connected(self, now: float) -> list[Signal]:
        self._noise = 0
        return self._health.up()

    def receive(self, data: bytes, now: float) -> list[Signal]:
        if data:
            self._heard_at = now
        return self._sift(self._decoder.feed(data))

    def idle(self, now: float) -> list[Signal]:
        if self._heard_at is None or now - self._heard_at < SILENCE_S:
            return []
        return self._interrupt()

    def outgoing(self, now: float) -> bytes:
        return b""

    def dropped(self, trouble: str | None) -> list[Signal]:
        return self._interrupt() + self._health.down(trouble)

    def _interrupt(self) -> list[Signal]:
        signals = self._sift(self._decoder.interrupt())
        self._heard_at, self._loss_announced = None, False
        return signals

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
        self._noise = min(self._noise + size, GARBLED_BYTES)
        if self._noise < GARBLED_BYTES or not size:
            return []
        return self._announce_loss() + self._health.up(GARBLED)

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
