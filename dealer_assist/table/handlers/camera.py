"""The camera's verdicts. They mark cards and withhold the calls, and never change a round."""

from dealer_assist.table.api.inputs import Status
from dealer_assist.table.api.signals import FeltVerdict, Mark
from dealer_assist.table.handlers.flow import doubt
from dealer_assist.table.model.change import Change, Handlers
from dealer_assist.table.model.play_events import CameraDisagreed
from dealer_assist.table.model.round import Round


def marks(round: Round, verdict: FeltVerdict | None) -> dict[int, Mark]:
    """By draw, for the cards that still lie as they did when the camera looked."""
    if verdict is None or verdict.round != round.number:
        return {}
    lying = {(draw.id, draw.place, draw.card) for draw in round.draws}
    return {seen.draw: seen.mark for seen in verdict.cards if (seen.draw, seen.place, seen.card) in lying}


def standing_verdict(round: Round | None, status: Status) -> FeltVerdict | None:
    """The last verdict, unless the round has since been corrected, voided or followed by another."""
    verdict = status.verdict
    if round is None or round.void or verdict is None or verdict.round != round.number:
        return None
    return verdict if len(marks(round, verdict)) == len(verdict.cards) else None


def felt_seen(change: Change, verdict: FeltVerdict) -> None:
    before, draws = change.status_before.verdict, _mismatched(verdict)
    known = (
        before is not None
        and (before.round, before.still) == (verdict.round, verdict.still)
        and before.mismatch
        and set(draws) <= set(_mismatched(before))
    )
    if verdict.mismatch and not known:
        change.emit(CameraDisagreed(verdict.round, draws, verdict.mismatch, verdict.still))
        play = change.state.play
        if standing_verdict(play.round, change.status) and (play.disputed or not draws):
            doubt(change, "camera")


def _mismatched(verdict: FeltVerdict) -> tuple[int, ...]:
    return tuple(seen.draw for seen in verdict.cards if seen.mark == "mismatch")


HANDLERS: Handlers = {FeltVerdict: felt_seen}
