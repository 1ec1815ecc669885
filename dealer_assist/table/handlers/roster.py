"""Keeping the table's staff in step with the pit's roster.

The roster arrives whole, and only what differs is journaled. A row or a PIN that is older than the table's
is passed over, so a pit that is restored from an old backup brings back no leaver and no old role.
"""

from datetime import datetime

from dealer_assist.journal.credentials import Credential
from dealer_assist.table.api.codes import code_key, name_key
from dealer_assist.table.api.inputs import RosterMember, RosterPin, RosterRead
from dealer_assist.table.handlers.approval import PIT_PREFIX
from dealer_assist.table.model.change import Change, Handlers
from dealer_assist.table.model.staff import Member, PinChanged, RosterFollowed, RosterRow, StaffListed

_MATCHES_NO_PIN = ""


def take_roster(change: Change, roster: RosterRead) -> None:
    if change.state.house.practice:
        return
    if bool(roster.members) != change.state.staff.pit_has_roster:
        change.emit(RosterFollowed(bool(roster.members)))
    stored: dict[str, list[str]] = {}
    for badge in change.state.staff.members:
        stored.setdefault(code_key(badge), []).append(badge)
    for listed in roster.members:
        # A leaver who never worked here is not added, so that the years do not grow the table's state.
        for badge in stored.get(code_key(listed.badge), [listed.badge] if listed.enabled else []):
            _take_row(change, badge, listed, roster.read_at)
            if listed.pin and listed.enabled:
                _take_pin(change, badge, listed.pin)


def _take_row(change: Change, badge: str, listed: RosterMember, read_at: datetime) -> None:
    member = change.state.staff.members.get(badge)
    if member and member.on_roster and listed.changed_at <= member.on_roster.at:
        return
    enabled = listed.enabled and (
        member is None or member.enabled or _is_let_back(change, member, listed, read_at)
    )
    loses_pin = member is not None and _may_be_anothers_pin(member, listed)
    if loses_pin:
        change.credentials.append(Credential(badge, _MATCHES_NO_PIN))
    row, by = RosterRow(listed.changed_at, listed.enabled), f"{PIT_PREFIX}{listed.changed_by}"
    change.emit(StaffListed(badge, listed.name, listed.role, enabled, row, by, loses_pin))


def _is_let_back(change: Change, member: Member, listed: RosterMember, read_at: datetime) -> bool:
    """Only by an Enable in the pit that came after the badge was disabled. A new name is not enough."""
    if listed.enabled_at is None or (member.on_roster and listed.enabled_at <= member.on_roster.at):
        return False
    # The pit's time is put on the table's clock, which may differ.
    return member.disabled_at is None or change.now - (read_at - listed.enabled_at) > member.disabled_at


def _may_be_anothers_pin(member: Member, listed: RosterMember) -> bool:
    """The roster's manager 7001 may not be the dealer who has that badge here, and who chose its PIN."""
    has_changed = (name_key(member.name), member.role) != (name_key(listed.name), listed.role)
    return member.has_pin and has_changed and (listed.pin is None or member.pin_to_send)


def _take_pin(change: Change, badge: str, pin: RosterPin) -> None:
    known = change.state.staff.members[badge].roster_pin_at
    if known is None or pin.at > known:
        change.credentials.append(Credential(badge, pin.hash))
        change.emit(PinChanged(badge, pin.set_by, pin.at))


HANDLERS: Handlers = {RosterRead: take_roster}
