"""Which table this is, what it deals, who works it, and whether it is open."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from dealer_assist.game.money import ZERO
from dealer_assist.game.rules import Rules
from dealer_assist.table.events import Event
from dealer_assist.table.house import events as house
from dealer_assist.table.roles import Role
from dealer_assist.table.view import Limits


@dataclass(frozen=True, slots=True)
class House:
    journal: str = ""
    table: str = ""
    practice: bool = False
    rule_sets: tuple[Rules, ...] = ()
    """Every version so far, from 1, since old rounds keep their own."""
    limits: Limits = field(default_factory=lambda: Limits(0, ZERO, ZERO, ZERO, ZERO))

    def apply(self, event: Event, at: datetime) -> "House":
        match event:
            case house.JournalStarted(journal, table, practice):
                return replace(self, journal=journal, table=table, practice=practice)
            case house.RulesAdopted(_, rules):
                return replace(self, rule_sets=(*self.rule_sets, rules))
            case house.LimitsSet(limits):
                return replace(self, limits=limits)
        return self


@dataclass(frozen=True, slots=True)
class Member:
    name: str
    role: Role


@dataclass(frozen=True, slots=True)
class Staff:
    members: dict[str, Member] = field(default_factory=dict)
    dealer: str | None = None
    floor_called: bool = False

    def apply(self, event: Event, at: datetime) -> "Staff":
        match event:
            case house.StaffAdded(badge, name, role):
                return replace(self, members=self.members | {badge: Member(name, role)})
            case house.DealerSignedIn(badge):
                return replace(self, dealer=badge)
            case house.FloorCalled(on):
                return replace(self, floor_called=on)
        return self


@dataclass(frozen=True, slots=True)
class Tray:
    open: bool = False

    def apply(self, event: Event, at: datetime) -> "Tray":
        match event:
            case house.TableOpened():
                return replace(self, open=True)
            case house.TableClosed():
                return replace(self, open=False)
        return self
