"""Who works the table, and who may approve."""

from dealer_assist.journal.credentials import Credential
from dealer_assist.table import commands
from dealer_assist.table.cards.events import BurnsDue
from dealer_assist.table.change import Change, Handlers, Refusal, refuse_if
from dealer_assist.table.house.events import DealerSignedIn, FloorCalled, StaffAdded
from dealer_assist.table.play.flow import carry_on
from dealer_assist.table.readiness import why_not_between_rounds
from dealer_assist.table.roles import SUPERVISORS
from dealer_assist.table.state import State


def is_informal(state: State) -> bool:
    """A practice game for points has no floor to ask."""
    return state.house.practice and state.rules.points


def approval(change: Change, why: str) -> str | None:
    """The badge of a supervisor who approves. `why` opens the refusal if there is none."""
    staff, badge = change.state.staff, change.approver
    if badge is None:
        if is_informal(change.state):
            return None
        raise Refusal(f"{why} It needs the floor's badge and PIN.")
    if badge not in staff.members or staff.members[badge].role not in SUPERVISORS:
        raise Refusal("Only the floor or a manager can approve.")
    if badge == staff.dealer:
        raise Refusal("The dealer at the table cannot approve their own work.")
    if staff.floor_called:
        change.emit(FloorCalled(on=False))
    return badge


def add_staff(change: Change, command: commands.AddStaff) -> None:
    members, approver = change.state.staff.members, None
    if not members and command.role != "manager":
        raise Refusal("A table's first member of staff is a manager.")
    if members:
        approver = approval(change, "This adds a member of staff.")
    if approver and command.role != "dealer" and members[approver].role != "manager":
        raise Refusal("The floor can add dealers. Anyone else needs a manager.")
    if command.badge in members:
        raise Refusal(f"Badge {command.badge} is already on the staff.")
    assert change.pin_hash
    change.credentials.append(Credential(command.badge, change.pin_hash))
    change.emit(StaffAdded(command.badge, command.name, command.role, approver))


def sign_in(change: Change, command: commands.SignIn) -> None:
    state = change.state
    refuse_if(why_not_between_rounds(state))
    member = state.staff.members.get(command.badge)
    if member is None:
        raise Refusal("That badge is not on the staff.")
    if member.role == "surveillance":
        raise Refusal("Surveillance does not deal.")
    if command.badge == state.staff.dealer:
        return
    change.emit(DealerSignedIn(command.badge))
    if state.shoe.in_play and state.rules.burn_new_dealer > state.shoe.burns_due:
        change.emit(BurnsDue(state.rules.burn_new_dealer))
    carry_on(change)


def call_floor(change: Change, command: commands.CallFloor) -> None:
    if command.on != change.state.staff.floor_called:
        change.emit(FloorCalled(command.on))


HANDLERS: Handlers = {commands.AddStaff: add_staff, commands.SignIn: sign_in, commands.CallFloor: call_floor}
