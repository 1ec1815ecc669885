"""The roster and the tables' own staff as rows, for the screen and the command line. Imports no Qt."""

from collections.abc import Mapping, Sequence

from dealer_assist.pit.own_staff import OwnBadge
from dealer_assist.pit.staffing import Staffing
from dealer_assist.pit.status import LiveStatus
from dealer_assist.table.api.codes import code_key
from dealer_assist.table.api.inputs import RosterMember

STAFF_COLUMNS = ("Badge", "Name", "Role", "PIN set", "Standing")


def staff_rows(staffing: Staffing, statuses: Mapping[str, LiveStatus]) -> list[Sequence[str]]:
    """Those who need attention first, and the leavers last."""
    unlike: dict[str, list[str]] = {}
    for table, status in sorted(statuses.items()):
        for badge, standing in status.unlike_roster.items():
            unlike.setdefault(code_key(badge), []).append(f"{standing} at {table}")
    listed = sorted(staffing.listed.items(), key=lambda each: (not each[1].enabled, each[1].name.casefold()))
    unlisted = sorted(
        staffing.unlisted.values(), key=lambda each: (not each.clashes, each.first.name.casefold())
    )
    return [
        *map(_of_its_tables, unlisted),
        *(_listed(member, unlike.get(key, []), key in staffing.own) for key, member in listed),
    ]


def is_up_to_date(status: LiveStatus, staffing: Staffing) -> bool:
    return status.roster_at == staffing.changed_at


def _listed(member: RosterMember, unlike: list[str], was_at_a_table: bool) -> Sequence[str]:
    lacking = "not in the pit" if was_at_a_table else "no PIN"
    pin = f"{member.pin.at.astimezone():%Y-%m-%d %H:%M}" if member.pin else lacking
    standing = "enabled" + f", but {', '.join(unlike)}" * bool(unlike)
    return member.badge, member.name, member.role, pin, standing if member.enabled else "disabled"


def _of_its_tables(badge: OwnBadge) -> Sequence[str]:
    first = badge.first
    only = f"not on the roster: {'enabled' if first.enabled else 'disabled'} at {', '.join(badge.at)}"
    return first.badge, first.name, first.role, "", f"clash: {badge.described}" if badge.clashes else only
