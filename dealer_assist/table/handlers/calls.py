"""Keeps the ledger of calls in step with the screen. No other handler says what has been shown or done."""

from datetime import timedelta

from dealer_assist.table.api import commands
from dealer_assist.table.model.calls import CallsDone, CallsShown, CallsWithheld
from dealer_assist.table.model.change import Change, Handlers
from dealer_assist.table.model.play_events import CardDrawn


def follow_calls(change: Change) -> None:
    """Runs after every input, once its handler has finished."""
    if not change.events or not change.state.play.round:
        return
    _withhold_what_was_just_shown(change)
    _presume_done_as_dealing_goes_on(change)
    state = change.state
    if change.status.storage_failure:
        # The journal is catching up, and no view will be made until it has.
        return
    for number, account in state.calls.accounts.items():
        is_latest = number == state.calls.latest
        if account.has_unshown and not (is_latest and state.play.doubt):
            change.emit(CallsShown(number, state.deals_begun if is_latest else 0))


def _withhold_what_was_just_shown(change: Change) -> None:
    if change.state.play.doubt and not change.before.play.doubt:
        account = change.state.calls.accounts[change.state.calls.latest]
        since = change.now - timedelta(seconds=change.status.config.table.quiet_seconds)
        if any(entry.shown_between(since, change.now) for entry in account.on_screen):
            change.emit(CallsWithheld(account.round.number, since))


def _presume_done_as_dealing_goes_on(change: Change) -> None:
    account = change.state.calls.accounts[change.state.calls.latest]
    drawn = (isinstance(event, CardDrawn) and event.source != "inserted" for event in change.events)
    if not (account.on_screen and any(drawn)):
        return
    play = change.state.play
    if change.state.deals_begun > account.shown_in or (len(play.held) > 1 and not play.open_round):
        change.emit(CallsDone(account.round.number, presumed=True))


def calls_done(change: Change, command: commands.MarkCallsDone) -> None:
    number = change.round(command.round).number
    if (account := change.state.calls.accounts.get(number)) and account.on_screen:
        change.emit(CallsDone(number, presumed=False))


HANDLERS: Handlers = {commands.MarkCallsDone: calls_done}
