"""Pausing the table, the dealer's questions to the pit, and the pit's requests to the table."""

from collections.abc import Callable
from dataclasses import replace

from dealer_assist.table.api import commands
from dealer_assist.table.api.commands import Refusal
from dealer_assist.table.api.fields import SUPERVISORS
from dealer_assist.table.api.inputs import PitRequest
from dealer_assist.table.handlers.approval import PIT_PREFIX, approval
from dealer_assist.table.handlers.corrections import described, planned
from dealer_assist.table.handlers.flow import carry_on
from dealer_assist.table.handlers.markers import check_marker_command
from dealer_assist.table.model.change import Change, Handlers
from dealer_assist.table.model.play_events import RoundCorrected
from dealer_assist.table.model.supervision import (
    PitAsked,
    PitRequestAnswered,
    QuestionClosed,
    QuestionOvertaken,
    TablePaused,
    TableResumed,
)

Act = Callable[[Change, object], None]

ASKABLE = (
    commands.Correction,
    commands.ClearBatch,
    commands.HandShuffle,
    commands.RuleOnCards,
    commands.Marker,
    commands.OnMarker,
)
"""What can be judged on video, and a player's credit. Counts, slips and cards are signed for at the table."""

_WHAT_IT_IS_ABOUT = ("do", "round", "seat", "draw", "before", "colour", "number")

_FROM_THE_PIT = (
    commands.AnswerDealer,
    commands.SetLimits,
    commands.Pause,
    commands.Resume,
    commands.ClearBatch,
    commands.RuleOnCards,
    commands.PassMarker,
    commands.Acknowledge,
    commands.CallFloor,
)


def pause(change: Change, command: commands.Pause) -> None:
    change.emit(TablePaused(command.reason, approval(change, "This pauses the table.")))


def resume(change: Change, _: commands.Resume) -> None:
    if not change.state.supervision.paused:
        raise Refusal("The table is not paused.")
    change.emit(TableResumed(approval(change, "This resumes the table.")))
    carry_on(change)


def ask_pit(change: Change, command: commands.AskPit) -> None:
    supervision = change.state.supervision
    if supervision.question or supervision.denied:
        change.emit(QuestionClosed(supervision.questions, "withdrawn"))
    if command.command is None:
        return
    asked = commands.read_command(command.command)
    if not isinstance(asked, ASKABLE):
        raise Refusal(f"{asked.do} is approved at the table, not from the pit.")
    if isinstance(asked, commands.Correction):
        _ask_for_correction(change, supervision.questions + 1, asked)
    else:
        check_marker_command(change.state, asked)
        change.emit(PitAsked(supervision.questions + 1, asked.described()))


def _ask_for_correction(change: Change, number: int, command: commands.Correction) -> None:
    if not command.reason:
        raise Refusal("Give the pit a reason.")
    made = planned(change, command)
    # It is tied to this round, and to its plan instead of the count of cards, so that dealing can go on.
    tied = {"round": made.before.round.number if made.changes_round else None, "cards_drawn": None}
    asked = described(replace(made, command=command.model_copy(update=tied)))
    change.emit(PitAsked(number, asked, made.digest, made.effects))


def follow_question(change: Change) -> None:
    """Notices when what the pit is looking at would no longer do the same."""
    supervision = change.state.supervision
    asked = supervision.question
    if not (change.events and asked) or supervision.overtaken:
        return
    command = commands.read_command(asked.command)
    if isinstance(command, commands.Marker):
        was, now = (state.players.seated.get(command.seat) for state in (change.before, change.state))
        if was != now:
            change.emit(QuestionOvertaken(asked.question))
    elif isinstance(command, commands.Correction) and asked.digest:
        _follow_correction(change, asked, command)


def _follow_correction(change: Change, asked: PitAsked, command: commands.Correction) -> None:
    try:
        made = planned(change, command)
    except Refusal:
        made = None
    corrected = any(isinstance(event, RoundCorrected) for event in change.events)
    if made is None or made.digest != asked.digest or (corrected and made.effects != asked.effects):
        change.emit(QuestionOvertaken(asked.question))
    elif made.effects != asked.effects:
        # The deal has gone on, so the pit can now be told what the same correction comes to.
        change.emit(replace(asked, effects=made.effects))


def drop_answered_question(change: Change, given: object) -> None:
    """A supervisor has done it without answering, so the question must not wait to be approved again."""
    asked = change.state.supervision.question
    if not (asked and change.approver and isinstance(given, ASKABLE)):
        return
    latest = change.before.play.round
    done = given.described() | {"round": getattr(given, "round", None) or (latest and latest.number)}
    about = ((done.get(field), asked.command.get(field)) for field in _WHAT_IT_IS_ABOUT)
    if all(one == other for one, other in about if one and other):
        change.emit(QuestionClosed(asked.question, "withdrawn"))


def handlers(act: Act) -> Handlers:
    """`act` carries out any command, for the two handlers here that pass one on."""

    def answer_dealer(change: Change, command: commands.AnswerDealer) -> None:
        asked = change.state.supervision.question
        if asked is None or asked.question != command.question:
            raise Refusal("The dealer is no longer asking that.")
        if command.approve and change.state.supervision.overtaken:
            raise Refusal("The table has moved on since the dealer asked. They must check it and ask again.")
        approver = approval(change, "This answers the dealer.")
        change.emit(QuestionClosed(asked.question, "approved" if command.approve else "denied", approver))
        if command.approve:
            act(change, commands.read_command(asked.command))

    def pit_request(change: Change, request: PitRequest) -> None:
        if request.id in change.state.supervision.answered:
            return
        change.approver, change.from_pit = f"{PIT_PREFIX}{request.sender}", True
        refusal = change.attempt(lambda: act(change, _admitted(change, request)))
        change.emit(
            PitRequestAnswered(request.id, request.sender, f"{request.command.get('do')!s:.40}", refusal)
        )

    plain: Handlers = {commands.Pause: pause, commands.Resume: resume, commands.AskPit: ask_pit}
    return plain | {commands.AnswerDealer: answer_dealer, PitRequest: pit_request}


def _admitted(change: Change, request: PitRequest) -> commands.Command:
    command, latest = commands.read_command(request.command), change.state.play.round
    staff = change.state.staff
    if sender := staff.members.get(staff.as_stored(request.sender)):
        if not sender.enabled:
            raise Refusal("That badge is disabled at this table.")
        if sender.role not in SUPERVISORS:
            raise Refusal("Only the floor or a manager can approve that.")
    if change.now > request.expires:
        raise Refusal("The request expired before it reached the table.")
    if request.round not in (None, latest.number if latest else 0):
        raise Refusal(f"The request was about round {request.round}, and the table has moved on.")
    if not isinstance(command, _FROM_THE_PIT):
        raise Refusal(f"{command.do} is done at the table, not from the pit.")
    if command.holds_a_pin:
        raise Refusal("A PIN is never sent with a request.")
    return command
