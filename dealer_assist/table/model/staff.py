"""Who works the table."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from dealer_assist.table.api.fields import Role
from dealer_assist.table.model.event import Event, event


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


@dataclass(frozen=True, slots=True)
class Staff:
    members: dict[str, Member] = field(default_factory=dict)
    dealer: str | None = None
    floor_called: bool = False

    def apply(self, event: Event, at: datetime) -> "Staff":
        match event:
            case StaffAdded(badge, name, role, has_pin):
                return replace(self, members=self.members | {badge: Member(name, role, has_pin)})
            case PinChanged(badge):
                return replace(
                    self, members=self.members | {badge: replace(self.members[badge], has_pin=True)}
                )
            case StaffEnabled(badge) | StaffDisabled(badge):
                member = replace(self.members[badge], enabled=isinstance(event, StaffEnabled))
                dealer = None if badge == self.dealer else self.dealer
                return replace(self, members=self.members | {badge: member}, dealer=dealer)
            case DealerSignedIn(badge):
                return replace(self, dealer=badge)
            case FloorCalled(on):
                return replace(self, floor_called=on)
        return self
