"""Who works the table. The floor looks after dealers, and a manager after everyone."""

from dealer_assist.journal.credentials import Credential
from dealer_assist.table.api import commands
from dealer_assist.table.api.commands import Refusal, refuse_if
from dealer_assist.table.api.fields import SUPERVISORS
from dealer_assist.table.handlers.approval import PIT_PREFIX, approval, supervisor
from dealer_assist.table.handlers.flow import carry_on, rule_spare
from dealer_assist.table.model.change import Change, Handlers
from dealer_assist.table.model.notices import NoticeRaised
from dealer_assist.table.model.readiness import follows_roster, why_no_staff_added, why_not_between_rounds
from dealer_assist.table.model.shoe import BurnsDue
from dealer_assist.table.model.staff import (
    DealerSignedIn,
    FloorCalled,
    Member,
    PinChanged,
    StaffAdded,
    StaffDisabled,
    StaffEnabled,
)

KEY_YOUR_PIN = "Signing in takes that badge's PIN."
CHOOSE_A_PIN = "That badge has no PIN yet: choose one, with an approver."


def add_staff(change: Change, command: commands.AddStaff) -> None:
    refuse_if(why_no_staff_added(change.state, change.status))
    members, approver = change.state.staff.members, None
    if members:
        approver = approval(change, "This adds a member of staff.", manager=command.role != "dealer")
    elif command.role != "manager" or not change.pin_hash:
        raise Refusal("A table's first member of staff is a manager, who sets a PIN at the table.")
    if change.state.staff.as_stored(command.badge) in members:
        raise Refusal(f"Badge {command.badge} is already on the staff.")
    refuse_if(why_refused_as_badge(command.badge))
    if change.pin_hash:
        change.credentials.append(Credential(command.badge, change.pin_hash))
    change.emit(StaffAdded(command.badge, command.name, command.role, bool(change.pin_hash), approver))


def why_refused_as_badge(badge: str) -> str | None:
    if badge.startswith((PIT_PREFIX, "(")):
        return f'A badge cannot begin with "{PIT_PREFIX}" or "(": the journal uses those.'
    return None


def change_pin(change: Change, command: commands.ChangePin) -> None:
    badge, member = _member(change, command.badge)
    if not member.enabled:
        raise Refusal("That badge is disabled.")
    if member.role != "dealer" and member.roster_pin_at and follows_roster(change.state, change.status):
        raise Refusal("A supervisor's PIN is changed in the pit, for every table at once.")
    has_restore_code = member.role == "manager" and change.state.staff.needs_restore_code
    if change.approver == badge and (member.has_pin or has_restore_code):
        _set_pin(change, badge, badge)
    else:
        _set_pin(change, badge, _pin_approval(change, "This sets someone else's PIN.", manager=True))


def disable_staff(change: Change, command: commands.DisableStaff) -> None:
    badge, member = _member(change, command.badge)
    approver = approval(change, "This disables a badge.", manager=member.role != "dealer")
    managers = [who for who in _others(change, badge) if who.role == "manager"]
    if not member.enabled:
        raise Refusal("That badge is already disabled.")
    is_last = member.role == "manager" and not any(who.has_pin for who in managers)
    if is_last and not follows_roster(change.state, change.status):
        raise Refusal("That is the table's last manager with a PIN. Add another first.")
    change.emit(StaffDisabled(badge, approver))


def enable_staff(change: Change, command: commands.EnableStaff) -> None:
    badge, member = _member(change, command.badge)
    approver = approval(change, "This enables a badge.", manager=member.role != "dealer")
    if member.enabled:
        raise Refusal("That badge is not disabled.")
    if member.on_roster and not member.on_roster.enabled and follows_roster(change.state, change.status):
        raise Refusal("The pit has disabled that badge, and only the pit can enable it.")
    change.emit(StaffEnabled(badge, approver))


def sign_in(change: Change, command: commands.SignIn) -> None:
    state, (badge, member) = change.state, _member(change, command.badge)
    refuse_if(why_not_between_rounds(state))
    if not member.enabled:
        raise Refusal("That badge is disabled.")
    if member.role == "surveillance":
        raise Refusal("Surveillance does not deal.")
    if badge != state.staff.dealer and all(who.role == "surveillance" for who in _others(change, badge)):
        raise Refusal("Add more staff first: once you deal, nobody could approve it.")
    if not state.house.practice:
        _take_or_set_pin(change, badge, member)
    if badge == state.staff.dealer:
        return
    change.emit(DealerSignedIn(badge))
    if state.shoe.in_play and state.rules.burn_new_dealer > state.shoe.burns_due:
        rule_spare(change, state.play.held[: state.rules.burn_new_dealer])
        change.emit(BurnsDue(state.rules.burn_new_dealer))
    carry_on(change)


def _take_or_set_pin(change: Change, badge: str, member: Member) -> None:
    if member.has_pin:
        refuse_if(None if change.signer == badge else KEY_YOUR_PIN)
        return
    refuse_if(None if change.pin_hash else CHOOSE_A_PIN)
    _set_pin(change, badge, _pin_approval(change, "This sets a first PIN.", manager=member.role != "dealer"))


def _pin_approval(change: Change, why: str, *, manager: bool) -> str | None:
    """If the table's only supervisor is dealing, they may approve a PIN, or nobody could relieve them."""
    others = _others(change, change.state.staff.dealer or "")
    alone = not any(who.has_pin and who.role in SUPERVISORS for who in others)
    return (supervisor if alone else approval)(change, why, manager=manager)


def _set_pin(change: Change, badge: str, approver: str | None) -> None:
    """The table cannot see whose fingers chose it, so the pit is told who else may know it."""
    assert change.pin_hash
    change.credentials.append(Credential(badge, change.pin_hash))
    change.emit(PinChanged(badge, approver))
    if approver and approver != badge and not change.state.house.practice:
        members = change.state.staff.members
        text = (
            f"{members[approver].name} approved a new PIN for {members[badge].name} at {change.time_of_day}."
        )
        change.emit(NoticeRaised("pin_set", text, by=approver))


def call_floor(change: Change, command: commands.CallFloor) -> None:
    if command.on != change.state.staff.floor_called:
        change.emit(FloorCalled(command.on))


def _others(change: Change, badge: str) -> list[Member]:
    return [who for theirs, who in change.state.staff.members.items() if who.enabled and theirs != badge]


def _member(change: Change, badge: str) -> tuple[str, Member]:
    staff = change.state.staff
    if (stored := staff.as_stored(badge)) not in staff.members:
        raise Refusal("That badge is not on the staff.")
    return stored, staff.members[stored]


HANDLERS: Handlers = {
    commands.AddStaff: add_staff,
    commands.ChangePin: change_pin,
    commands.DisableStaff: disable_staff,
    commands.EnableStaff: enable_staff,
    commands.SignIn: sign_in,
    commands.CallFloor: call_floor,
}
