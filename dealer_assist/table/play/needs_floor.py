"""Why a correction to a round is more than its dealer may do alone. Each gives a reason, or None."""

from dealer_assist.table import commands
from dealer_assist.table.play.dealing import why_no_decision
from dealer_assist.table.play.fixes import SeatFix
from dealer_assist.table.play.late_changes import late_change
from dealer_assist.table.play.round import Round
from dealer_assist.table.state import State

EARLIER_ROUND = "It changes an earlier round."
_RESULT_SHOWN = "It changes a result that has been shown."


def why_floor_to_reprice(state: State, old: Round, new: Round, fix: SeatFix) -> str | None:
    if _is_counted(state, old):
        return EARLIER_ROUND
    if fix.seat in old.skipped or fix.seat in new.skipped:
        return _RESULT_SHOWN
    return why_floor_for_decision(old, fix) or _why_floor_for_amount(state, new, fix.seat)


def why_floor_for_layout(state: State, old: Round, laid: Round, fix: commands.Correction) -> str | None:
    rules = state.house.rules_of(old)
    shown, now = old.layout(rules).deals, laid.layout(rules).deals
    if any(draw.face_up and draw.seal for draw in laid.draws):
        return "It turns over a hidden card."
    if now[: len(shown)] != shown or (not old.open and now != shown):
        return _RESULT_SHOWN
    # An earlier correction has taken its result off the screen, but the cards have been seen.
    has_paid = any(payout.action != "return" for payout in old.paid)
    if old.open and (old.booked is not None or (has_paid and not shown)):
        return _RESULT_SHOWN
    if _is_counted(state, old):
        return EARLIER_ROUND
    if isinstance(fix, commands.CorrectWager) and fix.seat in laid.wagers:
        return _why_floor_for_amount(state, laid, fix.seat)
    return None


def why_floor_for_decision(round: Round, fix: commands.Correction) -> str | None:
    too_late = isinstance(fix, commands.CorrectDecision) and why_no_decision(round, fix.seat)
    return "It changes a decision that has been played out." if too_late else None


def _is_counted(state: State, round: Round) -> bool:
    return state.tray.counted_at is not None and state.tray.counted_at > round.opened_at


def _why_floor_for_amount(state: State, round: Round, seat: int) -> str | None:
    rules, limit = state.house.rules_of(round), state.house.limits.late_change_limit
    if late_change(rules, round, round.layout(rules), seat) <= limit:
        return None
    return (
        f"It changes an amount by more than {limit.spoken}."
        if limit
        else "It changes an amount after the cards."
    )
