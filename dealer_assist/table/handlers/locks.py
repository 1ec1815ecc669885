"""A badge's lock after wrong PINs."""

from datetime import datetime, timedelta

from dealer_assist.table.api.inputs import LockedOut
from dealer_assist.table.handlers.pins import MOST_TRIES
from dealer_assist.table.model.change import Change, Handlers
from dealer_assist.table.model.notices import NoticeRaised
from dealer_assist.table.model.staff import BadgeLocked, BadgeUnlocked, LocksExtended

LOCKOUT = timedelta(minutes=15)


def lock(change: Change, locked: LockedOut) -> None:
    name = change.state.staff.members[locked.badge].name
    change.emit(BadgeLocked(locked.badge, change.now + LOCKOUT))
    text = f"{name}'s badge was locked at {change.time_of_day}, after {MOST_TRIES} wrong PINs."
    change.emit(NoticeRaised("badge_locked", text))


def follow_locks(change: Change) -> None:
    """A lock's end is journaled, so that a restart knows which locks were still running."""
    for badge, until in change.state.staff.locked_until.items():
        if until <= change.now:
            change.emit(BadgeUnlocked(badge))


def resume_locks(change: Change, last_entry: datetime) -> None:
    """The time since the last entry does not count, since only the computer's clock says how long it was."""
    if change.state.staff.locked_until:
        change.emit(LocksExtended(change.now - last_entry))


HANDLERS: Handlers = {LockedOut: lock}
