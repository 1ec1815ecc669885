"""Markers: issued, repaid, passed to the cage or voided, each with the floor's approval."""

from datetime import date, datetime

from dealer_assist.table.api import commands
from dealer_assist.table.api.commands import Refusal, refuse_if
from dealer_assist.table.handlers.approval import approval
from dealer_assist.table.model.change import Change, Handlers
from dealer_assist.table.model.chips import check_in_chips
from dealer_assist.table.model.markers import MarkerIssued, MarkerPassed, MarkerRepaid, UnpaidMarker
from dealer_assist.table.model.readiness import why_no_marker, why_no_slip
from dealer_assist.table.model.state import State
from dealer_assist.table.model.wagers import check_seat


def issue(change: Change, command: commands.Marker) -> None:
    state = change.state
    player = _borrower(state, command)
    assert state.staff.dealer
    change.emit(
        MarkerIssued(
            number=state.markers.last_number + 1,
            day=change.day,
            seat=command.seat,
            player=player,
            amount=command.amount,
            currency=state.rules.currency,
            dealer=state.staff.dealer,
            approver=approval(change, "This is a marker."),
        )
    )


def repay(change: Change, command: commands.RepayMarker) -> None:
    marker, dealer = _repayable(change.state, command), change.state.staff.dealer
    approver, owed = approval(change, "This repays a marker."), marker.owed - command.amount
    assert dealer
    change.emit(
        MarkerRepaid(marker.number, command.amount, owed, marker.player, marker.issued_at, dealer, approver)
    )


def pass_to_cage(change: Change, command: commands.PassMarker) -> None:
    marker = _unpaid(change.state, command.number, command.issued_at)
    dealer = change.state.staff.dealer if change.state.tray.open and not change.from_pit else None
    approver = approval(change, "This passes a marker to the cage.")
    change.emit(MarkerPassed(marker.number, marker.owed, marker.player, marker.issued_at, dealer, approver))


def voidable(state: State, number: int, day: date) -> UnpaidMarker:
    named = _numbered(state, number)
    if marker := next((marker for marker in named if marker.may_void_on(day)), None):
        return marker
    why = "has been partly repaid" if named[-1].owed != named[-1].amount else "is too old"
    raise Refusal(f"Marker {number} {why}, so it cannot be voided: repay it, or pass it to the cage.")


def check_marker_command(state: State, command: commands.Command) -> None:
    """Refuses what no approval would let through, so that the pit is not asked in vain."""
    match command:
        case commands.Marker():
            _borrower(state, command)
        case commands.RepayMarker():
            _repayable(state, command)
        case commands.PassMarker():
            _unpaid(state, command.number, command.issued_at)


def _borrower(state: State, command: commands.Marker) -> str:
    refuse_if(why_no_slip(state))
    check_seat(state.house.limits.seats, command.seat)
    if command.seat not in state.players.seated:
        raise Refusal(f"Seat {command.seat} has no rated player. A marker needs one: rate the player first.")
    refuse_if(why_no_marker(state))
    if not command.amount:
        raise Refusal("A marker is for more than 0.")
    check_in_chips(state.rules, command.amount)
    return state.players.seated[command.seat]


def _repayable(state: State, command: commands.RepayMarker) -> UnpaidMarker:
    refuse_if(why_no_slip(state))
    marker = _unpaid(state, command.number, command.issued_at)
    if marker.currency != state.rules.currency:
        raise Refusal(
            f"Marker {marker.number} is in {marker.currency}, so it can only be passed to the cage."
        )
    if not command.amount:
        raise Refusal("A repayment is more than 0.")
    if command.amount > marker.owed:
        raise Refusal(f"Only {state.house.notation.spoken(marker.owed)} is owed on marker {marker.number}.")
    check_in_chips(state.rules, command.amount)
    return marker


def _unpaid(state: State, number: int, issued_at: datetime | None) -> UnpaidMarker:
    named = [marker for marker in _numbered(state, number) if issued_at in (None, marker.issued_at)]
    if not named:
        raise Refusal(f"No unpaid marker {number} was issued at that time.")
    if len(named) > 1:
        raise Refusal(f"More than one computer issued a marker {number}: say which, with issued_at.")
    return named[0]


def _numbered(state: State, number: int) -> list[UnpaidMarker]:
    if named := [marker for marker in state.markers.unpaid if marker.number == number]:
        return named
    if number > state.markers.last_number:
        raise Refusal(f"There is no marker {number}.")
    raise Refusal(f"Nothing is owed on marker {number}: it is repaid, void or with the cage.")


HANDLERS: Handlers = {commands.Marker: issue, commands.RepayMarker: repay, commands.PassMarker: pass_to_cage}
