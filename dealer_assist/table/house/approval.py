"""Who may approve."""

from dealer_assist.table.change import Change, Refusal
from dealer_assist.table.house.events import FloorCalled
from dealer_assist.table.roles import SUPERVISORS
from dealer_assist.table.state import State

PIT_PREFIX = "pit:"


def is_informal(state: State) -> bool:
    """A practice game for points has no floor to ask."""
    return state.house.practice and state.rules.points


def approval(change: Change, why: str, *, manager: bool = False) -> str | None:
    """The badge of a supervisor who approves. `why` opens the refusal if there is none."""
    staff, badge = change.state.staff, change.approver
    if badge is None:
        if is_informal(change.state):
            return None
        raise Refusal(f"{why} It needs {'a manager' if manager else 'the floor'}'s badge and PIN.")
    if badge.removeprefix(PIT_PREFIX) == staff.dealer:
        raise Refusal("The dealer at the table cannot approve their own work.")
    if not change.from_pit:
        member = staff.members.get(badge)
        if member is None or not member.enabled:
            raise Refusal("That badge is disabled.")
        if member.role not in (("manager",) if manager else SUPERVISORS):
            raise Refusal(f"Only {'' if manager else 'the floor or '}a manager can approve that.")
    if staff.floor_called:
        change.emit(FloorCalled(on=False))
    return badge
