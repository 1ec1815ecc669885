"""What one round first called and what the dealer did, by folding the table's own ledger of calls again."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime

from dealer_assist.game.payouts import Payout
from dealer_assist.journal.entries import Entry
from dealer_assist.table.model import play_events
from dealer_assist.table.model.calls import Account, CallsDone, CallsShown, WagerEntry
from dealer_assist.table.model.event import Event
from dealer_assist.table.model.play import Play
from dealer_assist.table.model.shoe import ShoeLoaded
from dealer_assist.table.model.staff import DealerSignedIn
from dealer_assist.table.model.state import State
from dealer_assist.table.model.tray import TableClosed, TableOpened
from dealer_assist.table.storage.taken_back import STEP_KINDS, still_standing
from dealer_assist.table.storage.upgrades import replayed

OUTSIDE_KINDS = [
    each.kind
    for each in (
        play_events.RoundOpened,
        play_events.RoundWithdrawn,
        play_events.FeltDoubted,
        play_events.FeltChecked,
        ShoeLoaded,
        DealerSignedIn,
        TableClosed,
        TableOpened,
    )
] + STEP_KINDS
"""Entries that are not the round's own, and yet say whether its calls were shown or done."""


@dataclass(frozen=True, slots=True)
class RoundCalls:
    first: tuple[Payout, ...]
    """Each seat's calls as they first reached the screen."""
    done: tuple[Payout, ...]
    confirmed: frozenset[int]
    """The seats where the dealer said so. Elsewhere it is presumed, since play went on."""
    shown: tuple[tuple[datetime, tuple[WagerEntry, ...]], ...]
    """The ledger each time that calls reached the screen."""


def calls_of(number: int, own_and_outside: Iterable[Entry]) -> RoundCalls:
    """From the round's entries and those of `OUTSIDE_KINDS` that follow them, in order."""
    state: State = _Following(number=number)
    dealer_said = False
    for entry in still_standing(list(own_and_outside)):
        state = replayed(state, entry)
        if entry.kind == play_events.RoundCorrected.kind:
            # With no answer to "Have chips moved?", or in version 1, the table guessed.
            dealer_said = entry.version > 1 and "paid" in entry.data["fix"]
        elif entry.kind == CallsDone.kind and not entry.data["presumed"]:
            dealer_said = True
    assert isinstance(state, _Following)
    entries = state.account.entries if state.account else ()
    presumed = {entry.seat for entry in entries if entry.done != entry.confirmed}
    return RoundCalls(
        first=tuple(payout for seat in sorted(state.first) for payout in state.first[seat].payouts),
        done=tuple(entry.done for entry in entries if entry.done),
        confirmed=frozenset({entry.seat for entry in entries} - presumed if dealer_said else ()),
        shown=state.shown,
    )


@dataclass(frozen=True, slots=True)
class _FirstCall:
    payouts: tuple[Payout, ...] = ()
    complete: bool = False

    def after(self, shown: tuple[Payout, ...], in_play: bool) -> "_FirstCall":
        """A war's result adds to its Tie Wager's call. Anything that replaces a call is a second one."""
        if self.complete or not set(self.payouts) <= set(shown):
            return replace(self, complete=True)
        return _FirstCall(shown, complete=not in_play)


@dataclass(frozen=True)
class _Following(State):
    """Folds only the ledger and the doubt, since the other parts need entries that are not here."""

    number: int = 0
    account: Account | None = None
    """The round's, kept after the ledger has let it go."""
    first: dict[int, _FirstCall] = field(default_factory=dict)
    shown: tuple[tuple[datetime, tuple[WagerEntry, ...]], ...] = ()

    def apply(self, event: Event, at: datetime) -> "_Following":
        if isinstance(event, play_events.FeltDoubted | play_events.FeltChecked):
            return replace(self, play=Play().apply(event, at))
        ledger, first = self.calls.apply(event, at), dict(self.first)
        account = ledger.accounts.get(self.number) or (self.account and self.account.presumed())
        history = self.shown
        if account and isinstance(event, CallsShown) and event.round == self.number:
            history += ((at, account.entries),)
            for seat in {payout.seat for payout in account.round.payouts}:
                shown = tuple(payout for payout in account.round.payouts if payout.seat == seat)
                first[seat] = first.get(seat, _FirstCall()).after(shown, account.round.is_in_play(seat))
        return replace(self, calls=ledger, account=account, first=first, shown=history)
