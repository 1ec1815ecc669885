"""The pit's hold on the table: a pause, the dealer's question, and the requests already answered."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal

from dealer_assist.table.api.commands import COMMANDS, Command, Correction, Marker, OnMarker
from dealer_assist.table.api.view import Effect
from dealer_assist.table.model.batches import BatchHeld
from dealer_assist.table.model.event import Event, event
from dealer_assist.table.model.house import TableStarted
from dealer_assist.table.model.play_events import FeltDoubted, RoundOpened
from dealer_assist.table.model.shoe import CardsFlagged, ShoeLoaded
from dealer_assist.table.model.tray import TableClosed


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
    digest: str | None = None
    """Of a correction's plan. The pit's approval holds for as long as this stays the same."""
    effects: tuple[Effect, ...] = ()

    @property
    def is_correction(self) -> bool:
        return issubclass(COMMANDS.get(self.command.get("do", ""), Command), Correction)

    @property
    def is_about_a_marker(self) -> bool:
        return issubclass(COMMANDS.get(self.command.get("do", ""), Command), Marker | OnMarker)


@event("question_overtaken")
class QuestionOvertaken(Event):
    """The correction would no longer do what the dealer previewed, or the marker's player has gone."""

    question: int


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
        match event:
            case QuestionOvertaken():
                return replace(self, overtaken=True)
            case TableClosed() if self.question and self.question.is_about_a_marker:
                # Its chips would be booked to another tray than the one that they moved in.
                return replace(self, overtaken=True)
            case TableStarted() | TableClosed() | FeltDoubted("link_lost") if self.question:
                # Cards may have been drawn unseen, or taken up, which no plan can show.
                return replace(self, overtaken=self.overtaken or self.question.is_correction)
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
            case BatchHeld() | CardsFlagged() | ShoeLoaded() if self.question and not (
                self.question.is_correction or self.question.is_about_a_marker
            ):
                # It was about the cards as they stood. A correction is tied to its round already.
                return replace(self, question=None)
            case RoundOpened() if self.denied:
                return replace(self, denied=False)
            case PitRequestAnswered(request):
                return replace(self, answered=(*self.answered, request)[-REQUESTS_REMEMBERED:])
        return self
