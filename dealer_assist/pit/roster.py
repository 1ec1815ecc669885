"""The roster as it is stored: every change to a badge is a row, and its latest row stands."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, literal, select

from dealer_assist.pit.database import PitDatabase
from dealer_assist.pit.schema import pins, roster
from dealer_assist.table.api.codes import code_key
from dealer_assist.table.api.fields import Role
from dealer_assist.table.api.inputs import RosterMember, RosterPin, RosterRead

MOST_STAFF = 2_000
"""The most who can be enabled at once, since every table holds them all."""


class Person(NamedTuple):
    badge: str
    name: str
    role: Role
    enabled: bool = True

    @classmethod
    def of(cls, member: RosterMember) -> "Person":
        return cls(member.badge, member.name, member.role, member.enabled)

    @property
    def key(self) -> str:
        return code_key(self.badge)


def read_roster(database: PitDatabase, connection: Connection, *, with_hashes: bool = False) -> RosterRead:
    """Only a table may read the hashes."""
    # The time is read first. If the roster changes meanwhile, that time is out of date and it is read again.
    changed_at = last_change(connection)
    members: dict[str, RosterMember] = {}
    for row in connection.execute(select(roster).order_by(roster.c.at)):
        # PostgreSQL checks who may change a row by its key, so a badge that does not fit its key is ignored.
        badge = row.badge if code_key(row.badge) == row.badge_key else row.badge_key
        if code_key(badge) == row.badge_key:
            before = members.get(row.badge_key)
            enables = row.enabled and (row.enables or (before and not before.enabled))
            enabled_at = row.at if enables else before.enabled_at if before else None
            members[row.badge_key] = RosterMember(
                badge, row.name, row.role, row.enabled, row.who, row.at, enabled_at
            )
    hashes = pins.c.pin_hash if with_hashes else literal("")
    for key, set_by, at, pin_hash in connection.execute(
        select(pins.c.badge_key, pins.c.set_by, pins.c.at, hashes)
    ):
        setter = members.get(code_key(set_by or ""))
        if key in members:
            members[key] = replace(
                members[key], pin=RosterPin(at, pin_hash, setter.badge if setter else None)
            )
    return RosterRead(tuple(members.values()), changed_at, database.clock(connection))


def members_by_key(database: PitDatabase, connection: Connection) -> dict[str, RosterMember]:
    return {code_key(each.badge): each for each in read_roster(database, connection).members}


def last_change(connection: Connection) -> datetime | None:
    times = (
        connection.scalar(select(each.c.at).order_by(each.c.at.desc()).limit(1)) for each in (roster, pins)
    )
    return max(filter(None, times), default=None)


def add_people(
    database: PitDatabase, connection: Connection, who: str, people: Iterable[Person], *, enables: bool
) -> None:
    """With `enables`, each is enabled even at a table that had disabled them by itself."""
    times = database.times_after(last_change(connection))
    rows = [
        {**each._asdict(), "badge_key": each.key, "enables": enables, "who": who, "at": next(times)}
        for each in people
    ]
    if rows:
        connection.execute(roster.insert(), rows)


def add_pin(
    database: PitDatabase, connection: Connection, who: str, badge: str, pin_hash: str, set_by: str | None
) -> None:
    at = next(database.times_after(last_change(connection)))
    row = {"badge_key": code_key(badge), "pin_hash": pin_hash, "set_by": set_by, "who": who, "at": at}
    connection.execute(pins.insert().values(row).inline())
