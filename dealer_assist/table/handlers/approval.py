"""Who may approve."""

from dealer_assist.table.api.commands import Refusal
from dealer_assist.table.api.fields import SUPERVISORS
from dealer_assist.table.model.change import Change
from dealer_assist.table.model.staff import FloorCalled
from dealer_assist.table.model.state import State

PIT_PREFIX = "pit:"


def is_informal(state: State) -> bool:
    """A practice game for points has no floor to ask."""
    return state.house.practice and state.rules.points


def approval(change: Change, why: str, *, manager: bool = False, dealer: str | None = None) -> str | None:
    """The badge of a supervisor who approves. `why` opens the refusal if there is none.

    `dealer` is whose work is being approved, if that may not be the dealer now at the table.
    """
    staff, badge = change.state.staff, change.approver
    if badge is None:
        if is_informal(change.state):
            return None
        raise Refusal(f"{why} It needs {'a manager' if manager else 'the floor'}'s badge and PIN.")
    if not change.from_pit:
        member = staff.members.get(badge)
        if member is None or not member.enabled:
            raise Refusal("That badge is disabled.")
        if member.role not in (("manager",) if manager else SUPERVISORS):
            raise Refusal(f"Only {'' if manager else 'the floor or '}a manager can approve that.")
    if badge.removeprefix(PIT_PREFIX) in (staff.dealer, dealer):
        raise Refusal("A dealer cannot approve their own work.")
    if staff.floor_called and not change.from_pit:
        change.emit(FloorCalled(on=False))
    return badge
