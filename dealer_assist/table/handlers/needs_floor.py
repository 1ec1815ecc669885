"""Why a correction to a round is more than its dealer may do alone. Each gives a reason, or None."""

from dealer_assist.table.api import commands
from dealer_assist.table.handlers.dealing import why_no_decision
from dealer_assist.table.handlers.fixes import OUT_OF_PLAY, SeatFix
from dealer_assist.table.handlers.late_changes import late_change
from dealer_assist.table.model.round import Round
from dealer_assist.table.model.state import State

EARLIER_ROUND = "It changes an earlier round."
RESULT_SHOWN = "It changes a result that has been shown."
_ALL_OUT = "The cards are all out, and one has yet to be keyed."


def why_floor_to_reprice(state: State, old: Round, new: Round, fix: SeatFix) -> str | None:
    if _is_counted(state, old):
        return EARLIER_ROUND
    if fix.seat in old.skipped or fix.seat in new.skipped:
        return RESULT_SHOWN
    return why_floor_for_decision(old, fix) or _why_floor_for_amount(state, new, fix.seat)


def why_floor_for_layout(state: State, old: Round, laid: Round, fix: commands.Correction) -> str | None:
    rules = state.house.rules_of(old)
    before = old.layout(rules)
    shown, now = before.deals, laid.layout(rules).deals
    if any(draw.face_up and draw.seal for draw in laid.draws):
        return "It turns over a hidden card."
    if now[: len(shown)] != shown or (not old.open and now != shown):
        return RESULT_SHOWN
    # An earlier correction has taken its result off the screen, but the cards have been seen.
    has_paid = any(payout.action != "return" for payout in old.paid)
    if old.open and (old.booked is not None or (has_paid and not shown)):
        return RESULT_SHOWN
    if _is_counted(state, old):
        return EARLIER_ROUND
    if before.unread and isinstance(fix, SeatFix):
        return _ALL_OUT
    still_up = {draw.id for draw in laid.draws if draw.face_up}
    if any(draw.face_up and draw.card and draw.id not in still_up for draw in old.draws):
        return OUT_OF_PLAY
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
    layout = round.layout(rules)
    moved = late_change(rules, round, layout, seat)
    if moved and layout.unread:
        # What it wins is plain on the felt, and cannot be measured here.
        return _ALL_OUT
    if moved <= limit:
        return None
    return (
        f"It changes an amount by more than {limit.spoken}."
        if limit
        else "It changes an amount after the cards."
    )
