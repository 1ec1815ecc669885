"""Keys that were meant for the wager pad, and came after the cards had closed it."""

from dataclasses import dataclass


@dataclass(slots=True)
class LateKeys:
    words: str
    """What to tell the dealer in place of acting on one."""
    pause: float
    """After this many seconds without one, the keys mean what they show."""
    last_at: float

    def takes(self, now: float) -> bool:
        if late := now - self.last_at < self.pause:
            self.last_at = now
        return late
