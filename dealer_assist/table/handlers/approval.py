"""Who may approve."""

from dealer_assist.table.api.codes import code_key
from dealer_assist.table.api.commands import Refusal
from dealer_assist.table.api.fields import SUPERVISORS
from dealer_assist.table.model.change import Change
from dealer_assist.table.model.readiness import is_informal
from dealer_assist.table.model.staff import FloorCalled

PIT_PREFIX = "pit:"
NEEDS_FLOOR = "It needs the floor's badge and PIN."
_NEEDS_MANAGER = "It needs a manager's badge and PIN."


def approval(change: Change, why: str, *, manager: bool = False, dealer: str | None = None) -> str | None:
    """The badge of a supervisor who approves. `why` opens the refusal if there is none.

    `dealer` is whose work is being approved, if that may not be the dealer now at the table.
    """
    badge, staff = supervisor(change, why, manager=manager), change.state.staff
    if badge and any(is_badge_of(badge, each) for each in (staff.dealer, dealer) if each):
        raise Refusal("A dealer cannot approve their own work.")
    if badge and staff.floor_called and not change.from_pit:
        change.emit(FloorCalled(on=False))
    return badge


def supervisor(change: Change, why: str, *, manager: bool = False) -> str | None:
    """As `approval`, for what is no dealer's work."""
    badge = change.approver
    if badge is None:
        if is_informal(change.state):
            return None
        raise Refusal(f"{why} {_NEEDS_MANAGER if manager else NEEDS_FLOOR}")
    if not change.from_pit:
        member = change.state.staff.members.get(badge)
        if member is None or not member.enabled:
            raise Refusal("That badge is disabled.")
        if not member.has_pin:
            raise Refusal("That badge has no PIN. The restore code only lets the first manager choose one.")
        if member.role not in (("manager",) if manager else SUPERVISORS):
            raise Refusal(f"Only {'' if manager else 'the floor or '}a manager can approve that.")
    return badge


def is_badge_of(approver: str, badge: str) -> bool:
    """A name in the pit stands for the badge that reads the same."""
    return code_key(approver.removeprefix(PIT_PREFIX)) == code_key(badge)
