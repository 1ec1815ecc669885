"""One transaction in the making: the events that an input has caused so far, and the state they lead to."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Any, Literal, NamedTuple, Protocol

from dealer_assist.config import TableConfig
from dealer_assist.journal.credentials import Credential
from dealer_assist.journal.database import StorageError
from dealer_assist.journal.vault import Secret
from dealer_assist.mistakes import Mistake
from dealer_assist.protection.shoe_checks import ShoeChecks
from dealer_assist.table.api.commands import Refusal
from dealer_assist.table.api.inputs import Status
from dealer_assist.table.model.event import Event
from dealer_assist.table.model.round import Round, Seen
from dealer_assist.table.model.sightings import Sightings
from dealer_assist.table.model.state import State

_ONE_DAY = timedelta(days=1)
EARLY_COUNT = timedelta(minutes=15)
"""The floor cannot count every tray at once, so it starts on them a little before the roll."""


class Records(Protocol):
    """What `decide` may look up beyond the state."""

    def secret(self, draw: int) -> Secret | None: ...

    def secrets(self, first: int, last: int) -> list[Secret]: ...

    def round(self, number: int) -> Round | None: ...


class RunningChecks(NamedTuple):
    """The card checks, as of one draw. They know hidden cards, so they are kept in memory only."""

    current: ShoeChecks
    when_loaded: ShoeChecks
    shoe: int
    amendments: int
    out_since: int
    last_draw: int


@dataclass
class Change:
    before: State
    status_before: Status
    status: Status
    records: Records
    now: datetime
    approver: str | None = None
    """A badge whose PIN was right. Whether it may approve is still to be judged."""
    pin_hash: str | None = field(default=None, repr=False)
    signer: str | None = None
    """A badge whose own PIN was right, to sign in or to sign as the dealer."""
    from_pit: bool = False
    """The approver is a supervisor in the pit, for whom the pit's database vouches."""
    running_checks: RunningChecks | None = field(default=None, repr=False)
    sightings: Sightings = field(default_factory=Sightings)
    call_unseen: bool = False
    """The journal is catching up after a failure, and a call has been made that no view has yet shown."""
    in_a_step: bool = False
    """What is being done may yet be taken back."""

    state: State = field(init=False)
    events: list[Event] = field(init=False, default_factory=list)
    secrets: list[Secret] = field(init=False, default_factory=list)
    credentials: list[Credential] = field(init=False, default_factory=list)

    def __post_init__(self) -> None:
        self.state = self.before

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self.state = self.state.apply(event, self.now)

    def attempt(self, act: Callable[[], None]) -> str | None:
        """Does it, or else leaves the change as it was and gives the reason."""
        kept = self.state, self.running_checks, self.events[:], self.secrets[:], self.credentials[:]
        try:
            act()
        except Mistake as refusal:
            if isinstance(refusal, StorageError):
                raise
            self.state, self.running_checks, self.events, self.secrets, self.credentials = kept
            return str(refusal)
        return None

    def secret(self, draw: int) -> Secret | None:
        fresh = next((secret for secret in self.secrets if secret.draw == draw), None)
        return fresh or self.records.secret(draw)

    def round(self, number: int | None) -> Round:
        """That round, or else the latest."""
        latest = self.state.play.round
        if latest and number in (None, latest.number):
            return latest
        if number and (account := self.state.calls.accounts.get(number)):
            return account.round
        if number and (round := self.records.round(number)):
            return round
        raise Refusal(f"There is no round {number}." if number else "No round has been dealt yet.")

    def next_round(self, by: Literal["dealer", "cards"] = "dealer") -> Round:
        """As it would open now."""
        state, last = self.state, self.state.play.round
        return Round(
            number=state.play.last_round + 1,
            follows=last.number if last else 0,
            day=self.day,
            opened_at=self.now,
            opened_by=by,
            dealer=state.staff.dealer or "",
            shoe=state.shoe.number,
            rules_version=len(state.house.rule_sets),
            seats_only=state.betting.seats_only,
            wagers=state.betting.standing,
            players=state.players.seated,
            seen=Seen(state.betting.agreed if state.play.held else {}),
        )

    @property
    def day(self) -> date:
        return gaming_day(self.now, self.status.config.table)

    @property
    def time_of_day(self) -> str:
        return f"{self.now.astimezone(self.status.config.table.timezone):%H:%M}"


Handlers = dict[type, Callable[[Change, Any], None]]


def gaming_day(moment: datetime, table: TableConfig) -> date:
    return gaming_day_at(moment, table.timezone, table.day_starts)


def gaming_day_at(moment: datetime, zone: tzinfo | None, day_starts: time) -> date:
    """Read off the wall clock, so a day with a clock change in it is 23 or 25 hours long."""
    local = moment.astimezone(zone)
    if local.time() >= day_starts:
        return local.date()
    # A clock that is put back can read earlier than a roll that has already come.
    rolls = datetime.combine(local.date(), day_starts, zone)
    return local.date() - _ONE_DAY if moment.timestamp() < rolls.timestamp() else local.date()
