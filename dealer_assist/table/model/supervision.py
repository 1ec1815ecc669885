"""The pit's hold on the table: a pause, the dealer's question, and the requests already answered."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal

from dealer_assist.table.model.batches import BatchHeld
from dealer_assist.table.model.event import Event, event
from dealer_assist.table.model.house import (
    TableStarted,
)
from dealer_assist.table.model.play_events import FeltDoubted, HeldCardsCorrected, RoundCorrected, RoundOpened
from dealer_assist.table.model.shoe import CardsFlagged, ShoeLoaded
from dealer_assist.table.model.tray import (
    TableClosed,
)


@event("table_paused")
class TablePaused(Event):
    reason: str
    approver: str | None = None


@event("table_resumed")
class TableResumed(Event):
    approver: str | None = None


@event("pit_asked")
class PitAsked(Event):
    question: int
    command: dict[str, Any]


@event("question_closed")
class QuestionClosed(Event):
    question: int
    outcome: Literal["approved", "denied", "withdrawn"]
    approver: str | None = None


@event("pit_request_answered")
class PitRequestAnswered(Event):
    request: str
    sender: str
    do: str
    refusal: str | None = None


REQUESTS_REMEMBERED = 200


@dataclass(frozen=True, slots=True)
class Supervision:
    paused: str | None = None
    questions: int = 0
    question: PitAsked | None = None
    overtaken: bool = False
    """Whether approving the question might no longer do what the dealer previewed."""
    denied: bool = False
    approved: bool = False
    answered: tuple[str, ...] = ()
    """The latest requests from the pit."""

    def apply(self, event: Event, at: datetime) -> "Supervision":
        if self.question and _overtakes(event, self.question.command):
            return replace(self, overtaken=True)
        match event:
            case TablePaused(reason):
                return replace(self, paused=reason)
            case TableResumed():
                return replace(self, paused=None)
            case PitAsked(number):
                return replace(
                    self, questions=number, question=event, overtaken=False, denied=False, approved=False
                )
            case QuestionClosed(_, outcome):
                return replace(
                    self, question=None, denied=outcome == "denied", approved=outcome == "approved"
                )
            case BatchHeld() | CardsFlagged() | ShoeLoaded() if self.question and not _is_correction(
                self.question.command
            ):
                # It was about the cards as they stood. A correction is tied to its round already.
                return replace(self, question=None)
            case RoundOpened() if self.denied:
                return replace(self, denied=False)
            case PitRequestAnswered(request):
                return replace(self, answered=(*self.answered, request)[-REQUESTS_REMEMBERED:])
        return self


def _is_correction(asked: dict[str, Any]) -> bool:
    return "cards_drawn" in asked


def _overtakes(event: Event, asked: dict[str, Any]) -> bool:
    if not _is_correction(asked):
        return False
    match event:
        case FeltDoubted(cause):
            # A deal stalls while the dealer waits for the answer. But with the link down, cards go unseen.
            return cause == "link_lost"
        case RoundCorrected(record, fix, held=held):
            bears_on_it = record.number == asked.get("round") and fix.get("seat") in (None, asked.get("seat"))
            return bears_on_it or held is not None
    return isinstance(event, (HeldCardsCorrected, RoundOpened, ShoeLoaded, TableStarted, TableClosed))
