"""The table's own time, and how far the computer's clock is from it.

Every entry, timer and gaming day goes by the table's time. It runs evenly, so when the computer's clock jumps
nothing else does: the table journals the jump and keeps its own time. It takes the computer's again when

- that clock comes back;
- the floor says that the computer is right; or
- its own time was only a guess, made at a start with an impossible clock, which is now a possible one.

In the last two the table's time itself moves. That is `ClockSet`, and the state's timers move with it.
"""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta

from dealer_assist.table.model.event import Event, event

JUMP = timedelta(minutes=1)
"""A smaller difference is an ordinary correction, which the table's time catches up with gradually."""
LONGEST_STOP = timedelta(days=730)
EARLIEST = datetime(2026, 1, 1, tzinfo=UTC)
"""This program is younger, so a computer that says otherwise has lost the time."""


@event("clock_jumped")
class ClockJumped(Event):
    """What the computer's clock now reads. The entry's own time is the table's."""

    computer: datetime
    guessed: bool = False
    """The table does not know how long it was stopped, and goes on from its last entry."""


@event("clock_set")
class ClockSet(Event):
    """The table's time has moved by this much, to the computer's."""

    by: timedelta
    day: date
    cash_from: int
    """Buy-ins from this number on count towards that day's totals."""
    timers_from: datetime | None = None
    """Moments up to this one were read off a good clock, and stay as they are."""
    approver: str | None = None


@dataclass(frozen=True, slots=True)
class Guess:
    since: datetime
    first_buy_in: int


@dataclass(frozen=True, slots=True)
class Clock:
    ahead: timedelta = timedelta()
    """The computer's clock less the table's time, at the last jump."""
    moved: timedelta = timedelta()
    """The sum of every `ClockSet`."""
    guess: Guess | None = None

    def jumped(self, event: ClockJumped, at: datetime, next_buy_in: int) -> "Clock":
        if abs(event.computer - at) <= JUMP:
            return Clock(moved=self.moved)
        guess = self.guess or (Guess(at, next_buy_in) if event.guessed else None)
        return replace(self, ahead=event.computer - at, guess=guess)

    def at_a_start(self, computer: datetime, last_entry: datetime) -> datetime | None:
        """The table's time, or None if the clock is impossible. It may be out as before, or put right."""
        readings = [computer - self.ahead] if self.guess else [computer - self.ahead, computer]
        return min((reading for reading in readings if could_follow(last_entry, reading)), default=None)


def could_follow(earlier: datetime, later: datetime) -> bool:
    return -JUMP <= later - earlier <= LONGEST_STOP
