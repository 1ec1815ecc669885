"""What a shoe's protocol has to provide."""

from dataclasses import dataclass
from typing import Protocol

from dealer_assist.table.api.signals import ShoeSignal


@dataclass(frozen=True, slots=True)
class Noise:
    """So many bytes meant nothing. Which bytes is never kept: they could be most of a hidden card."""

    size: int


Decoded = ShoeSignal | Noise


class Decoder(Protocol):
    def feed(self, data: bytes) -> list[Decoded]:
        """What these bytes complete, in order. Never raises, and keeps at most one unfinished message."""

    def interrupt(self) -> list[Decoded]:
        """The line was lost or fell silent, so an unfinished message will stay unfinished."""
