"""When the computer's clock jumps. `model/clock.py` has the theory."""

from dealer_assist.table.api import commands
from dealer_assist.table.api.commands import Refusal, refuse_if
from dealer_assist.table.api.inputs import ClockRead, Tick
from dealer_assist.table.handlers.approval import approval
from dealer_assist.table.handlers.dealing import follows_a_result
from dealer_assist.table.handlers.notices import raise_cash_notices
from dealer_assist.table.model.change import Change, Handlers
from dealer_assist.table.model.clock import EARLIEST, JUMP, ClockJumped, ClockSet, Guess, could_follow
from dealer_assist.table.model.notices import NoticeRaised
from dealer_assist.table.model.readiness import why_not_between_rounds


def clock_read(change: Change, read: ClockRead) -> None:
    if abs(read.computer - change.now - change.state.clock.ahead) > JUMP:
        change.emit(ClockJumped(read.computer, read.guessed))
        if not change.state.clock.ahead:
            _tell_of_recovery(change)


def follow_clock(change: Change, given: object) -> None:
    """Gives up a time that cannot be right for one that can, at a moment when no card is being timed."""
    state = change.state
    if (
        not (state.clock.ahead and isinstance(given, Tick))
        or state.play.open_round
        or follows_a_result(change)
    ):
        return
    computer = change.now + state.clock.ahead
    if state.clock.guess and could_follow(change.now, computer):
        _take_computers_time(change, state.clock.guess)
    elif (stop := state.clock.last_stop) and stop.guess.since - JUMP <= computer < stop.until:
        _take_computers_time(change, stop.guess)
    elif change.now < EARLIEST <= computer:
        _take_computers_time(change)
    else:
        return
    _tell_of_recovery(change)


def set_clock(change: Change, _: commands.SetClock) -> None:
    if not change.state.clock.ahead:
        raise Refusal("The table already keeps the computer's time.")
    refuse_if(why_not_between_rounds(change.state))
    _take_computers_time(change, approver=approval(change, "This changes the table's time."))


def _take_computers_time(change: Change, guess: Guess | None = None, approver: str | None = None) -> None:
    """Today's cash goes to the new day, and timers keep what they had left.

    After a guess that holds only for what came since. Cash taken last night, before the clock's battery
    died, stays in last night's totals.
    """
    by, players = change.state.clock.ahead, change.state.players
    cash_from = min((cash.number for cash in players.on(change.day)), default=players.last_buy_in + 1)
    if guess:
        cash_from = max(cash_from, guess.first_buy_in)
    cash_before = {seat: players.cash_of(change.day, seat, who) for seat, who in players.seated.items()}
    change.now += by
    change.emit(ClockSet(by, change.day, cash_from, guess.since if guess else None, approver))
    for seat, before in cash_before.items():
        raise_cash_notices(change, seat, before)


def _tell_of_recovery(change: Change) -> None:
    """A notice, since the pit must also learn of a jump that was over in a moment."""
    text = f"The computer's clock jumped, and was put right at {change.time_of_day}."
    if not change.state.notices.matching("clock_jumped", text):
        change.emit(NoticeRaised("clock_jumped", text))


HANDLERS: Handlers = {ClockRead: clock_read, commands.SetClock: set_clock}
