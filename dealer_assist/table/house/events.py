"""What can happen to the table itself, its staff and its tray."""

from dealer_assist.game.money import Money
from dealer_assist.game.rules import Rules
from dealer_assist.table.events import Event, event
from dealer_assist.table.roles import Role
from dealer_assist.table.view import Limits


@event("journal_started")
class JournalStarted(Event):
    journal: str
    table: str
    practice: bool


@event("table_started")
class TableStarted(Event):
    program: str
    shoe_driver: str
    shuffler_driver: str


@event("recording_resumed")
class RecordingResumed(Event):
    """The journal takes entries again, and every card drawn meanwhile is in it."""

    cause: str


@event("rules_adopted")
class RulesAdopted(Event):
    rules_version: int
    rules: Rules


@event("limits_set")
class LimitsSet(Event):
    limits: Limits


@event("staff_added")
class StaffAdded(Event):
    badge: str
    name: str
    role: Role
    approver: str | None = None


@event("dealer_signed_in")
class DealerSignedIn(Event):
    badge: str


@event("floor_called")
class FloorCalled(Event):
    on: bool


@event("table_opened")
class TableOpened(Event):
    chips: dict[Money, int]
    dealer: str
    approver: str | None = None


@event("table_closed")
class TableClosed(Event):
    chips: dict[Money, int]
    dealer: str
    approver: str | None = None
