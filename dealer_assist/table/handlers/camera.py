"""The camera's verdicts. They mark cards and raise an alert, and never stop or change a round."""

from dealer_assist.table.api.inputs import Status
from dealer_assist.table.api.signals import FeltVerdict, Mark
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
    """The last verdict, unless the round has since been mended, voided or followed by another."""
    verdict = status.verdict
    if round is None or round.void or verdict is None or verdict.round != round.number:
        return None
    return verdict if len(marks(round, verdict)) == len(verdict.cards) else None


def felt_seen(change: Change, verdict: FeltVerdict) -> None:
    before = change.status_before.verdict
    known = (
        before is not None
        and (before.round, before.still) == (verdict.round, verdict.still)
        and before.mismatch
    )
    if verdict.mismatch and not known:
        draws = tuple(seen.draw for seen in verdict.cards if seen.mark == "mismatch")
        change.emit(CameraDisagreed(verdict.round, draws, verdict.mismatch, verdict.still))


HANDLERS: Handlers = {FeltVerdict: felt_seen}
