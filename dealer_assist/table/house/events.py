"""What can happen to the table itself, its staff and its tray."""

from dataclasses import replace
from datetime import date, datetime
from typing import Any, Literal

from dealer_assist.game.money import Money
from dealer_assist.game.rules import Rules
from dealer_assist.table.events import Event, event
from dealer_assist.table.roles import Role
from dealer_assist.table.view import Limits

SlipKind = Literal["fill", "credit"]


@event("journal_started")
class JournalStarted(Event):
    journal: str
    table: str
    practice: bool


@event("journal_restored")
class JournalRestored(Event):
    """A backup goes on under a new id, since its parent may have gone on differently."""

    journal: str
    parent: str
    parent_seq: int
    parent_hash: str


@event("table_started")
class TableStarted(Event):
    program_version: str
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
    by: Literal["configuration", "floor"]
    kept_minimums: dict[int, Money]
    """For seats whose players were there before the minimum rose."""


@event("table_adjusted")
class TableAdjusted(Event):
    """table.toml has changed only those limits that the floor cannot set, so the floor's own stand."""

    seats: int
    late_change_limit: Money

    def applied_to(self, limits: Limits) -> Limits:
        return replace(limits, seats=self.seats, late_change_limit=self.late_change_limit)


@event("limits_announced")
class LimitsAnnounced(Event):
    limits: Limits
    at: datetime
    seated_keep_minimum: bool
    approver: str | None = None


@event("table_paused")
class TablePaused(Event):
    reason: str
    approver: str | None = None


@event("table_resumed")
class TableResumed(Event):
    approver: str | None = None


@event("pit_asked")
class PitAsked(Event):
    question: int
    command: dict[str, Any]


@event("question_closed")
class QuestionClosed(Event):
    question: int
    outcome: Literal["approved", "denied", "withdrawn"]
    approver: str | None = None


@event("pit_request_answered")
class PitRequestAnswered(Event):
    request: str
    sender: str
    do: str
    refusal: str | None = None


@event("staff_added")
class StaffAdded(Event):
    badge: str
    name: str
    role: Role
    has_pin: bool
    approver: str | None = None


@event("pin_changed")
class PinChanged(Event):
    badge: str
    approver: str | None = None


@event("staff_disabled")
class StaffDisabled(Event):
    badge: str
    approver: str | None = None


@event("staff_enabled")
class StaffEnabled(Event):
    badge: str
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
    differences: dict[Money, int] | None = None
    """Chips more, or fewer, than at the last closer. Any at all is an incident."""


@event("tray_counted")
class TrayCounted(Event):
    chips: dict[Money, int]
    dealer: str
    approver: str | None = None


@event("table_closed")
class TableClosed(Event):
    chips: dict[Money, int]
    dealer: str
    approver: str | None = None


@event("slip_signed")
class SlipSigned(Event):
    """Chips into the tray (a fill) or out of it (a credit). Each kind is numbered from 1, with no gaps."""

    slip: SlipKind
    number: int
    chips: dict[Money, int]
    day: date
    dealer: str
    approver: str | None = None


@event("slip_voided")
class SlipVoided(Event):
    slip: SlipKind
    number: int
    day: date
    reason: str
    approver: str | None = None

    @property
    def of_day(self) -> date:
        return self.day


@event("drop_entered")
class DropEntered(Event):
    day: date
    amount: Money
    approver: str | None = None

    @property
    def of_day(self) -> date:
        return self.day


@event("buy_in_taken")
class BuyInTaken(Event):
    """A buy-in."""

    number: int
    day: date
    seat: int
    amount: Money
    player: str | None = None


@event("buy_in_voided")
class BuyInVoided(Event):
    number: int
    reason: str
    approver: str | None = None


@event("player_seated")
class PlayerSeated(Event):
    """`buy_ins` were made at these seats before the player gave a number, and now count as theirs."""

    seats: tuple[int, ...]
    player: str
    buy_ins: tuple[int, ...]


@event("player_left")
class PlayerLeft(Event):
    seats: tuple[int, ...]


@event("notice_raised")
class NoticeRaised(Event):
    code: str
    text: str
    player: str | None = None


@event("notice_acknowledged")
class NoticeAcknowledged(Event):
    code: str
    text: str | None = None
    approver: str | None = None
