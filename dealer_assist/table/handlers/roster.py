"""Keeping the table's staff in step with the pit's roster.

The roster arrives whole, and only what differs is journaled. A standing or a PIN is taken only if it is later
than the one that the table has, so a pit that is restored from an old backup brings no leaver back.
"""

from datetime import datetime

from dealer_assist.journal.credentials import Credential
from dealer_assist.table.api.codes import code_key
from dealer_assist.table.api.inputs import RosterMember, RosterPin, RosterRead
from dealer_assist.table.handlers.approval import PIT_PREFIX
from dealer_assist.table.model.change import Change, Handlers
from dealer_assist.table.model.staff import Listing, Member, PinChanged, RosterFollowed, StaffListed

_MATCHES_NO_PIN = ""


def take_roster(change: Change, roster: RosterRead) -> None:
    if change.state.house.practice:
        return
    if bool(roster.members) != change.state.staff.follows_roster:
        change.emit(RosterFollowed(bool(roster.members)))
    stored: dict[str, list[str]] = {}
    for badge in change.state.staff.members:
        stored.setdefault(code_key(badge), []).append(badge)
    for listed in roster.members:
        # A leaver who never worked here is not added, so that the years do not grow the table's state.
        for badge in stored.get(code_key(listed.badge), [listed.badge] if listed.enabled else []):
            _list(change, badge, listed)
            if listed.pin and listed.enabled:
                _take_pin(change, badge, listed.pin)


def _list(change: Change, badge: str, listed: RosterMember) -> None:
    member = change.state.staff.members.get(badge)
    enabled, listing = _standing(member, Listing(listed.enabled, listed.switched_at))
    if member and (member.name, member.role, member.listing) == (listed.name, listed.role, listing):
        return
    if member and member.has_pin and member.loses_pin_as(listed.role):
        change.credentials.append(Credential(badge, _MATCHES_NO_PIN))
    by = f"{PIT_PREFIX}{listed.changed_by}"
    change.emit(StaffListed(badge, listed.name, listed.role, enabled, listing, by))


def _standing(member: Member | None, listing: Listing) -> tuple[bool, Listing]:
    """A badge that this table has disabled stays so, until someone enables it here or in the pit."""
    known = member.listing if member else None
    if (
        member is None
        or not listing.enabled
        or _is_later(listing.switched_at, known.switched_at if known else None)
    ):
        return listing.enabled, listing
    return member.enabled, known or listing


def _take_pin(change: Change, badge: str, pin: RosterPin) -> None:
    if _is_later(pin.at, change.state.staff.members[badge].roster_pin_at):
        change.credentials.append(Credential(badge, pin.hash))
        change.emit(PinChanged(badge, pin.set_by, pin.at))


def _is_later(moment: datetime | None, known: datetime | None) -> bool:
    return moment is not None and (known is None or moment > known)


HANDLERS: Handlers = {RosterRead: take_roster}
