"""The ledger of calls: what each round owes, and how much of that the dealer has done.

The ledger never looks at chips. It knows what a round owes, which is its payouts, and what was shown.
From those it keeps one entry for each wager, and the screen always has what is owed less what is done.

A call goes through three steps, and can be done only once it has been shown:

    owed -- it reaches the screen --> shown -- the dealer moves on, or says so --> done

The dealer moves on when a later deal's cards begin, a shoe is loaded, a relief signs in or the table closes.
That is only our presumption, so an entry also keeps what the dealer has confirmed. Two things take a step
back. A doubt raised just after a call means that the dealer is still dealing, so the call counts as never
shown. And with a correction the dealer says what became of the calls: see `Account.corrected`.

A carried amount is a guess, and the dealer settles what lies on the felt. If the screen says PAY 25 and 75
lies there, 75 is paid. So putting a carried amount right restates its entry too, and makes no difference.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property

from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.payouts import Payout, WagerKind, surrender_refund
from dealer_assist.game.rules import Rules
from dealer_assist.game.wagers import Wager
from dealer_assist.table.api.fields import Moved, Paid
from dealer_assist.table.model import play_events
from dealer_assist.table.model.event import Event, event
from dealer_assist.table.model.round import Round
from dealer_assist.table.model.shoe import ShoeLoaded
from dealer_assist.table.model.staff import DealerSignedIn
from dealer_assist.table.model.stored import StoredRound
from dealer_assist.table.model.tray import TableClosed, TableOpened

Key = tuple[int, WagerKind, bool]


@dataclass(frozen=True, slots=True)
class WagerEntry:
    """One wager's settlement at each step. None means that its chips lie as they were put down."""

    key: Key
    """The seat, which of its wagers, and whether it is for the dealer."""
    shown: Payout | None = None
    done: Payout | None = None
    confirmed: Payout | None = None
    shown_at: datetime | None = None
    presumed_in: int | None = None
    """If it is only presumed done, how many deals had begun while it was on the screen."""
    on_felt_stake: bool = False
    """It was done while its amount was carried, so on what lay there, whatever has been keyed since."""

    @property
    def seat(self) -> int:
        return self.key[0]

    def shown_between(self, since: datetime, now: datetime) -> bool:
        return self.shown_at is not None and since < self.shown_at <= now

    def unshown(self) -> "WagerEntry":
        return replace(self, shown=self.done)

    def presumed(self, deals: int) -> "WagerEntry":
        if self.done == self.shown:
            return self
        return replace(self, done=self.shown, presumed_in=deals, on_felt_stake=False)

    def settled_as(self, payout: Payout | None) -> "WagerEntry":
        return WagerEntry(
            self.key, payout, payout, payout, on_felt_stake=self.on_felt_stake and payout == self.done
        )


@event("calls_shown")
class CallsShown(Event):
    """All that the round owes is on the screen."""

    round: int
    deals_begun: int


@event("calls_withheld")
class CallsWithheld(Event):
    """Calls that reached the screen after `since` count as never shown."""

    round: int
    since: datetime


@event("calls_done")
class CallsDone(Event):
    round: int
    presumed: bool


@event("calls_corrected")
class CallsCorrected(Event):
    round: int
    entries: tuple[WagerEntry, ...]


@dataclass(frozen=True)
class Account:
    round: StoredRound
    entries: tuple[WagerEntry, ...] = ()
    shown_in: int = 0
    """How many deals had begun when a call last reached the screen."""

    @cached_property
    def done(self) -> dict[Key, Payout]:
        return {entry.key: entry.done for entry in self.entries if entry.done}

    @cached_property
    def owed(self) -> dict[Key, Payout]:
        """While a correction has left a seat with no result, what was done there stands."""
        stands = {key: done for key, done in self.done.items() if not self.round.has_result(done.seat)}
        return stands | {payout.key: payout for payout in self.round.payouts}

    @cached_property
    def has_unshown(self) -> bool:
        return self.owed != {entry.key: entry.shown for entry in self.entries if entry.shown}

    @cached_property
    def on_screen(self) -> tuple[WagerEntry, ...]:
        return tuple(entry for entry in self.entries if entry.shown != entry.done)

    def each(self, change: Callable[[WagerEntry], WagerEntry]) -> "Account":
        """Every entry changed, with one added for any payout that had none."""
        entries = {key: WagerEntry(key) for key in self.owed} | {entry.key: entry for entry in self.entries}
        changed = map(change, entries.values())
        return replace(self, entries=tuple(e for e in changed if e.shown or e.done or e.confirmed))

    def shown(self, at: datetime, deals_begun: int) -> "Account":
        def show(entry: WagerEntry) -> WagerEntry:
            owed = self.owed.get(entry.key)
            return entry if entry.shown == owed else replace(entry, shown=owed, shown_at=at)

        return replace(self.each(show), shown_in=deals_begun)

    def presumed(self) -> "Account":
        return self.each(lambda entry: entry.presumed(self.shown_in)) if self.on_screen else self

    def is_guess(self, seat: int, kind: WagerKind) -> bool:
        """Whether the dealer settles that wager by the felt, not by the amount on the screen."""
        settled_so = any(entry.on_felt_stake for entry in self.entries if entry.key == (seat, kind, False))
        return settled_so or self.round.staked[seat].is_carried(kind)

    def restated(self, rules: Rules, corrected: Round) -> "Account":
        """For the corrected round, with each carried amount replaced by what really lay there."""
        before, after = self.round.staked, corrected.staked
        unsettled = {entry.seat for entry in self.on_screen}
        settled = {entry.seat: entry for entry in self.entries if entry.seat not in unsettled}
        account = replace(self, round=corrected)
        known = {entry.key for entry in self.entries}

        def restate(entry: WagerEntry) -> WagerEntry:
            seat, kind, for_dealer = entry.key
            was, now = before.get(seat), after.get(seat)
            if was is None or for_dealer or not self.is_guess(seat, kind):
                return entry
            if entry.key not in known and seat in settled and was.stake(kind) is None:
                # A Tie Wager that the screen lacked was settled with the rest of the seat, and as surely.
                owed, deals = account.owed[entry.key], settled[seat].presumed_in
                return WagerEntry(entry.key, owed, owed, None if deals else owed, None, deals, True)
            shown, done, confirmed = (
                _restated(rules, payout, was, now) for payout in (entry.shown, entry.done, entry.confirmed)
            )
            return replace(entry, shown=shown, done=done, confirmed=confirmed, on_felt_stake=done is not None)

        return account.each(restate)

    def in_question(self, deals_left: int | None) -> set[Key]:
        """The wagers whose calls a correction changes, and those presumed done along with them.

        Cards that seemed to begin a later deal may turn out to be an earlier one's. Then only `deals_left`
        deals have begun, and what we presumed from those cards is in question too.
        """
        payouts = {payout.key: payout for payout in self.round.payouts}
        shown = {entry.key: entry.shown for entry in self.entries if entry.shown}
        changed = {key for key in shown | payouts if shown.get(key) != payouts.get(key)}
        changed -= {entry.key for entry in self.entries if self._is_answered(entry)}
        together = {(entry.seat, entry.presumed_in) for entry in self.entries if entry.key in changed}
        for entry in self.entries:
            if (deals := entry.presumed_in) is not None:
                never_moved_on = deals_left is not None and deals >= deals_left
                changed |= {entry.key} if never_moved_on or (entry.seat, deals) in together else set()
        return changed

    def seats_to_ask(self, deals_left: int | None) -> tuple[int, ...]:
        """Nobody is asked unless a call that was shown is in question."""
        keys = self.in_question(deals_left)
        was_shown = any(entry.shown and entry.key in keys for entry in self.entries)
        return tuple(sorted({seat for seat, _, _ in keys})) if was_shown else ()

    def _is_answered(self, entry: WagerEntry) -> bool:
        """The dealer has said what was done, and the seat is still waiting for a card."""
        waiting = not (self.round.has_result(entry.seat) or self.round.hangs_on_hidden_card(entry.seat))
        return waiting and entry.shown == entry.confirmed

    def corrected(self, paid: Paid, asked: Collection[int], deals_left: int | None) -> "Account":
        """What is done, once the dealer has said what became of the calls at each seat."""
        payouts = {payout.key: payout for payout in self.round.payouts}

        in_question = self.in_question(deals_left)
        waited = bool(asked) and paid == "not_yet"

        def correct(entry: WagerEntry) -> WagerEntry:
            if (moved := moved_at(paid, entry.seat)) != "not_yet":
                chips = {"nothing": None, "screen": entry.shown, "felt": payouts.get(entry.key)}
                return entry.settled_as(chips[moved])
            if entry.seat in asked and entry.key in in_question:
                return entry.settled_as(entry.confirmed)
            return entry.unshown() if waited or entry.key in in_question else entry

        return self.each(correct)

    def with_wagers_left_down(self) -> "Account":
        """For a withdrawn round. Its wagers stay on the felt for the next, so none is to be returned."""
        return self.each(lambda entry: entry if entry.done else entry.settled_as(self.owed.get(entry.key)))


def moved_at(paid: Paid, seat: int) -> Moved:
    return paid if isinstance(paid, str) else paid.get(seat, "nothing")


def _restated(rules: Rules, payout: Payout | None, was: Wager, now: Wager | None) -> Payout | None:
    if payout is None or now is None or (amount := now.stake(payout.wager)) is None:
        return None
    wars = payout.stake.cents // was.initial.cents if was.initial else payout.wars
    stake = amount * wars if payout.wager == "war" else amount
    gains: dict[str, Money] = {
        "pay": stake * payout.odds,
        "take": -stake,
        "surrender": surrender_refund(rules, stake) - stake,
    }
    return replace(payout, stake=stake, net=gains.get(payout.action, ZERO))


@dataclass(frozen=True, slots=True)
class Ledger:
    accounts: dict[int, Account] = field(default_factory=dict)
    """For the last two rounds, and any other that has something left. The last corrected comes last."""
    latest: int = 0

    @property
    def has_calls_left(self) -> bool:
        return any(account.has_unshown or account.on_screen for account in self.accounts.values())

    def account(self, round: Round) -> Account:
        """A round with no account had all its calls presumed done."""
        presumed = (WagerEntry(payout.key, shown=payout, done=payout) for payout in round.payouts)
        return self.accounts.get(round.number) or Account(round, tuple(presumed))

    def apply(self, event: Event, at: datetime) -> "Ledger":
        match event:
            case play_events.RoundOpened(record):
                presumed = {number: account.presumed() for number, account in self.accounts.items()}
                kept = {n: each for n, each in presumed.items() if n == record.follows or each.has_unshown}
                return Ledger(kept | {record.number: Account(record)}, record.number)
            case play_events.RoundCorrected(record) | play_events.RoundSettled(record):
                others = {number: each for number, each in self.accounts.items() if number != record.number}
                account = replace(self.account(record), round=record)
                return replace(self, accounts=others | {record.number: account})
            case play_events.RoundWithdrawn(number, restored, keeps_number):
                kept = {n: each for n, each in self.accounts.items() if keeps_number or n != number}
                return Ledger(kept | {restored.number: self.account(restored)}, restored.number)
            case TableClosed() | TableOpened():
                return replace(self, accounts={n: each.presumed() for n, each in self.accounts.items()})
            case ShoeLoaded() | DealerSignedIn() if self.latest:
                return self._with(self.accounts[self.latest].presumed())
        concerned = self.accounts.get(event.of_round or 0)
        changed = concerned and _followed(concerned, event, at)
        return self._with(changed) if changed else self

    def _with(self, account: Account) -> "Ledger":
        return replace(self, accounts=self.accounts | {account.round.number: account})


def _followed(account: Account, event: Event, at: datetime) -> Account | None:
    match event:
        case play_events.PayoutsCalled(_, deals, outcomes, payouts):
            return replace(account, round=account.round.with_results(deals, outcomes, payouts))
        case play_events.SeatDecided(_, seat):
            # A surrender touched by mistake is changed before any chip moves.
            return account.each(lambda e: e.unshown() if e.key[:2] == (seat, "initial") else e)
        case CallsShown(_, deals_begun):
            return account.shown(at, deals_begun)
        case CallsWithheld(_, since):
            return account.each(lambda e: e.unshown() if e.shown_between(since, at) else e)
        case CallsDone(presumed=True):
            return account.presumed()
        case CallsDone():
            return account.each(lambda entry: entry.settled_as(entry.shown))
        case CallsCorrected(_, entries):
            return replace(account, entries=entries)
    return None
