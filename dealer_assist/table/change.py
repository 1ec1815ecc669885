"""One transaction in the making: the events that an input has caused so far, and the state they lead to."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Any, Protocol

from dealer_assist.config import TableConfig
from dealer_assist.journal.credentials import Credential
from dealer_assist.journal.vault import Secret
from dealer_assist.mistakes import Mistake
from dealer_assist.table.events import Event
from dealer_assist.table.inputs import Status
from dealer_assist.table.play.round import Round
from dealer_assist.table.state import State


class Refusal(Mistake):
    """The command cannot be done. Its whole change is dropped."""


def refuse_if(reason: str | None) -> None:
    if reason:
        raise Refusal(reason)


class Records(Protocol):
    """What `decide` may look up beyond the state."""

    def secret(self, draw: int) -> Secret | None: ...

    def round(self, number: int) -> Round | None: ...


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
    blind: bool = False
    """A rehearsal, which never opens the vault."""

    state: State = field(init=False)
    events: list[Event] = field(init=False, default_factory=list)
    secrets: list[Secret] = field(init=False, default_factory=list)
    credentials: list[Credential] = field(init=False, default_factory=list)

    def __post_init__(self) -> None:
        self.state = self.before

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self.state = self.state.apply(event, self.now)

    def secret(self, draw: int) -> Secret | None:
        fresh = next((secret for secret in self.secrets if secret.draw == draw), None)
        return fresh or (None if self.blind else self.records.secret(draw))

    @property
    def day(self) -> date:
        return gaming_day(self.now, self.status.config.table)


Handlers = dict[type, Callable[[Change, Any], None]]


def gaming_day(moment: datetime, table: TableConfig) -> date:
    """Read off the wall clock, so a day with a clock change in it is 23 or 25 hours long."""
    local = moment.astimezone(table.timezone)
    return local.date() - timedelta(days=local.time() < table.day_starts)
