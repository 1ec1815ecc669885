"""Who works the table."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from dealer_assist.table.api.codes import code_in, code_key, could_have_typed
from dealer_assist.table.api.fields import SUPERVISORS, Role
from dealer_assist.table.model.event import Event, event
from dealer_assist.table.model.notices import NoticeAcknowledged
from dealer_assist.table.model.tray import SlipSigned, SlipVoided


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
    on_roster_at: datetime | None = None
    """When the pit's roster was given this PIN, if it came from there."""


@event("roster_followed")
class RosterFollowed(Event):
    """The pit now has a roster, or no longer has one."""

    on: bool


@dataclass(frozen=True, slots=True)
class RosterRow:
    """A badge's latest row in the pit's roster."""

    at: datetime
    enabled: bool


@event("staff_listed")
class StaffListed(Event):
    """A badge was added to the pit's roster, or changed there."""

    badge: str
    name: str
    role: Role
    enabled: bool
    """At this table, which may have disabled it by itself."""
    row: RosterRow
    approver: str
    loses_pin: bool = False


@event("pins_lost")
class PinsLost(Event):
    """A restore could not bring these badges' PINs back."""

    badges: tuple[str, ...]


@event("staff_disabled")
class StaffDisabled(Event):
    badge: str
    approver: str | None = None


@event("staff_enabled")
class StaffEnabled(Event):
    badge: str
    approver: str | None = None


@event("badge_locked")
class BadgeLocked(Event):
    badge: str
    until: datetime


@event("badge_unlocked")
class BadgeUnlocked(Event):
    """Its time is up."""

    badge: str


@event("locks_extended")
class LocksExtended(Event):
    """By as long as the table was stopped."""

    by: timedelta


@event("dealer_signed_in")
class DealerSignedIn(Event):
    badge: str


@event("floor_called")
class FloorCalled(Event):
    on: bool


@dataclass(frozen=True, slots=True)
class Member:
    name: str
    role: Role
    has_pin: bool
    enabled: bool = True
    pin_lost: bool = False
    """In a restore. It ends with a new PIN, or when the floor has seen the list."""
    pin_set_by: str | None = None
    """Who approved this PIN and so may know it, until the two have signed a credit or a void together."""
    on_roster: RosterRow | None = None
    disabled_at: datetime | None = None
    """If it was this table that disabled it."""
    roster_pin_at: datetime | None = None
    """Of the last PIN that came from the roster."""
    pin_to_send: bool = False
    """A dealer on the roster chose this PIN here, and the pit has yet to take it."""

    def as_listed(self, event: StaffListed) -> "Member":
        listed = replace(self, name=event.name, role=event.role, enabled=event.enabled, on_roster=event.row)
        listed = replace(listed, disabled_at=None) if event.enabled else listed
        return listed.without_pin() if event.loses_pin else listed

    def without_pin(self) -> "Member":
        return replace(self, has_pin=False, pin_set_by=None, roster_pin_at=None, pin_to_send=False)

    def with_new_pin(self, event: PinChanged) -> "Member":
        return replace(
            self,
            has_pin=True,
            pin_lost=False,
            # Whoever knew the old PIN could have chosen the new one.
            pin_set_by=self.pin_set_by if event.approver == event.badge else event.approver,
            roster_pin_at=event.on_roster_at or self.roster_pin_at,
            pin_to_send=self.on_roster is not None and self.role == "dealer" and not event.on_roster_at,
        )


@dataclass(frozen=True)
class Staff:
    members: dict[str, Member] = field(default_factory=dict)
    dealer: str | None = None
    floor_called: bool = False
    locked_until: dict[str, datetime] = field(default_factory=dict)
    pit_has_roster: bool = False

    def apply(self, event: Event, at: datetime) -> "Staff":
        match event:
            case RosterFollowed(on):
                return replace(self, pit_has_roster=on)
            case StaffListed(badge, name, role, enabled):
                member = self.members.get(badge, Member(name, role, has_pin=False)).as_listed(event)
                staff = replace(self, members=self.members | {badge: member})
                return staff if enabled and role != "surveillance" else staff._signing_out([badge])
            case StaffAdded(badge, name, role, has_pin, approver):
                member = Member(name, role, has_pin, pin_set_by=approver if has_pin else None)
                return replace(self, members=self.members | {badge: member})
            case PinChanged(badge):
                member = self.members[badge].with_new_pin(event)
                return replace(self, members=self.members | {badge: member})._unlocking([badge])
            case PinsLost(badges):
                lost = {badge: replace(self.members[badge].without_pin(), pin_lost=True) for badge in badges}
                staff = replace(self, members=self.members | lost)
                return staff._unlocking(badges)._signing_out(badges)
            case NoticeAcknowledged("pins_to_set"):
                return self._with(self.members, pin_lost=False)
            case StaffEnabled(badge):
                return self._with([badge], enabled=True, disabled_at=None)
            case StaffDisabled(badge):
                return self._with([badge], enabled=False, disabled_at=at)._signing_out([badge])
        return self._apply_to_duty(event)

    def _apply_to_duty(self, event: Event) -> "Staff":
        match event:
            case BadgeLocked(badge, until):
                return replace(self, locked_until=self.locked_until | {badge: until})
            case BadgeUnlocked(badge):
                return self._unlocking([badge])
            case LocksExtended(by):
                return self.with_locks_moved(by)
            case SlipSigned(slip="credit", approver=approver) | SlipVoided(approver=approver):
                return self._with(self.pins_set_between(self.dealer, approver), pin_set_by=None)
            case DealerSignedIn(badge):
                return replace(self, dealer=badge)
            case FloorCalled(on):
                return replace(self, floor_called=on)
        return self

    def as_stored(self, badge: str) -> str:
        """Earlier versions stored whatever the reader typed, and so could hold one badge in several forms."""
        alike = [stored for stored in self.members if code_key(stored) == code_key(badge)]
        alike = alike or [stored for stored in self.members if could_have_typed(badge, stored)]
        # Two people may hold badges that differ only in case.
        same = [stored for stored in alike if code_in(stored) == badge] or alike
        return max(
            same, key=lambda stored: (self.members[stored].enabled, self.has_pin(stored)), default=badge
        )

    def has_pin(self, badge: str) -> bool:
        return badge in self.members and self.members[badge].has_pin

    def pins_set_between(self, one: str | None, other: str | None) -> list[str]:
        """Those of the two whose PIN the other approved."""
        pairs = ((one, other), (other, one))
        return [own for own, by in pairs if by and own in self.members and self.members[own].pin_set_by == by]

    @cached_property
    def needs_restore_code(self) -> bool:
        """Only a restore can leave no manager with a PIN, unless the roster has given them none."""
        managers = [who for who in self.members.values() if who.enabled and who.role == "manager"]
        had_a_roster = any(who.on_roster for who in self.members.values())
        lost = any(who.pin_lost for who in managers) if had_a_roster else bool(self.members)
        return lost and not any(who.has_pin for who in managers)

    @cached_property
    def has_approver(self) -> bool:
        return any(who.enabled and who.has_pin and who.role in SUPERVISORS for who in self.members.values())

    @cached_property
    def pins_to_set(self) -> list[Member]:
        """A dealer is not among them, being asked at the next sign-in."""
        return [
            who for who in self.members.values() if who.pin_lost and who.enabled and who.role in SUPERVISORS
        ]

    def with_locks_moved(self, by: timedelta) -> "Staff":
        return replace(self, locked_until={badge: until + by for badge, until in self.locked_until.items()})

    def _with(self, badges: Collection[str], **changes: Any) -> "Staff":
        changed = {badge: replace(who, **changes) for badge, who in self.members.items() if badge in badges}
        return replace(self, members=self.members | changed)

    def _unlocking(self, badges: Collection[str]) -> "Staff":
        locks = {badge: until for badge, until in self.locked_until.items() if badge not in badges}
        return replace(self, locked_until=locks)

    def _signing_out(self, badges: Collection[str]) -> "Staff":
        return replace(self, dealer=None) if self.dealer in badges else self
