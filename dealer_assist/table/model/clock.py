"""The table's own time, and how far the computer's clock is from it.

Every entry, timer and gaming day goes by the table's time. It runs evenly, so when the computer's clock jumps
nothing else does: the table journals the jump and keeps its own time. It takes the computer's again when

- that clock comes back;
- the floor says that the computer is right;
- its own time was only a guess, made at a start with an impossible clock, which is now a possible one; or
- that clock goes back to a time when the table seemed to be stopped, so it was fast at the start.

In the last three the table's time itself moves. That is `ClockSet`, and the state's timers move with it.
"""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta

from dealer_assist.table.model.event import Event, event

JUMP = timedelta(minutes=1)
"""A smaller difference is an ordinary correction, which the table's time catches up with gradually."""
QUICK_RESTART = timedelta(hours=1)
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
class Stop:
    """Only the computer's clock says how long the table was stopped, so this too may prove a bad guess."""

    guess: Guess
    until: datetime


@dataclass(frozen=True, slots=True)
class Clock:
    ahead: timedelta = timedelta()
    """The computer's clock less the table's time, at the last jump."""
    moved: timedelta = timedelta()
    """The sum of every `ClockSet`."""
    guess: Guess | None = None
    last_stop: Stop | None = None

    def started(self, stopped_at: datetime, at: datetime, next_buy_in: int) -> "Clock":
        long = at - stopped_at > QUICK_RESTART
        return replace(self, last_stop=Stop(Guess(stopped_at, next_buy_in), at)) if long else self

    def jumped(self, event: ClockJumped, at: datetime, next_buy_in: int) -> "Clock":
        if abs(event.computer - at) <= JUMP:
            return Clock(moved=self.moved, last_stop=self.last_stop)
        guess = self.guess or (Guess(at, next_buy_in) if event.guessed else None)
        return replace(self, ahead=event.computer - at, guess=guess)

    def at_a_start(self, computer: datetime, last_entry: datetime) -> datetime | None:
        """The table's time, or None if the clock is impossible.

        A clock that was three hours fast is taken to be so still after a quick restart, and to have been put
        right after a night.
        """
        as_before = computer - self.ahead
        put_right = computer if not self.guess and could_follow(last_entry, computer) else None
        if could_follow(last_entry, as_before) and (as_before - last_entry <= QUICK_RESTART or not put_right):
            return as_before
        return put_right


def could_follow(earlier: datetime, later: datetime) -> bool:
    return -JUMP <= later - earlier <= LONGEST_STOP
