"""A correction while it is put together."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import Literal

from dealer_assist.game.money import ZERO
from dealer_assist.game.wagers import Decision, Wager
from dealer_assist.table.api import commands
from dealer_assist.table.api.commands import MOST_FIXES, Correction
from dealer_assist.table.api.view import CardView, Preview, Report, RoundView
from ui.console.panel_stack import PanelStack
from ui.console.panels.amounts import seat_of
from ui.console.panels.preview import plain_refusal
from ui.felt.scene import Scene
from ui.situation import hand_at, has_amount, has_other_rules, open_round, wager_at, went_to_war

NO_AMOUNT = Wager()
"""A seat in play whose amount is to follow. An empty seat is None."""

Next = Literal["page", "preview"] | None
"""Where a draft goes on to. None is the Correct page if it began there, and else its preview."""

_Fixes = dict[Hashable, tuple[Correction, str]]
"""Each with its reason, by the seat or card that it is about. A later fix to the same one replaces it."""


class Draft:
    """The fixes to one round so far. It stays with that round even if another opens meanwhile."""

    def __init__(
        self, stack: PanelStack, go_on: Callable[["Draft", Next], object], round_: RoundView | None = None
    ) -> None:
        self.stack, self._go_on, self._round = stack, go_on, round_ or stack.view.round
        self._fixes: _Fixes = {}
        self._before: list[_Fixes] = []
        self._laid: Preview | None = None
        self.refusal: str | None = None
        """Why the table would refuse the fixes as they stand. One more may well put that right."""
        self.only_amounts: str | None = None
        """Why the round's cards, seats and choices can no longer change."""
        if round_ and (latest := stack.view.round) and round_.number < latest.number - 1:
            stack.send(commands.Recall(round=latest.number - 1), self._hear_of_the_round_between)

    def _hear_of_the_round_between(self, report: Report) -> None:
        # A void one may have been withdrawn, and then only the table knows which are the last two.
        if report.recall and not report.recall.void:
            self.only_amounts = "Before the last two rounds, only amounts can change."

    @property
    def round(self) -> RoundView | None:
        """Without the fixes."""
        for shown in (self.stack.view.round, *self.stack.view.outstanding):
            if shown and self._round and shown.number == self._round.number:
                self._round = shown
        return self._round

    @property
    def laid_out(self) -> RoundView | None:
        """With the fixes, as far as the table would accept them."""
        return (self._laid and self._laid.round) or self.round

    @property
    def fixes(self) -> list[Correction]:
        return [fix for fix, _ in self._fixes.values()]

    @property
    def reason(self) -> str:
        first, *others = dict.fromkeys(reason for _, reason in self._fixes.values())
        return "Screen differed from the felt" if others else first

    @property
    def draws(self) -> list[CardView]:
        """The round's cards in the order drawn and any that came after, each where the fixes put it."""
        view, laid = self.stack.view, {draw.draw: draw for draw in _draws(self.laid_out)}
        own = (laid.get(draw.draw) or replace(draw, place=None) for draw in _draws(self.round))
        since = (*view.burned_cards, *view.held_cards) if self._is_latest else ()
        return [*own, *(laid.get(draw.draw, draw) for draw in since)]

    @property
    def _is_latest(self) -> bool:
        return self.round is self.stack.view.round

    def wager(self, seat: int) -> Wager | None:
        match self._fixes.get(("seat", seat)):
            case (commands.CorrectWager() as fix, _):
                wager = Wager(fix.initial, fix.tie, fix.for_dealer or ZERO)
                return NO_AMOUNT if fix.no_amount else wager if has_amount(wager) else None
            case (commands.SkipSeat(), _):
                return None
        return wager_at(self.round, seat)

    def has_two_tie_wagers(self, seat: int) -> bool:
        """Whether a Tie Wager at this seat could be on the first deal or on the war."""
        view, round_ = self.stack.view, self.laid_out
        offered = view.rules.offers_war_tie or has_other_rules(view, round_)
        return offered and went_to_war(hand_at(round_, seat))

    def scene(self, marked: frozenset[int] = frozenset()) -> Scene:
        held = self._laid.held if self._laid else self.stack.view.held
        seats = (fix.seat for fix in self.fixes if isinstance(fix, commands.CorrectWager | commands.SkipSeat))
        changes = {seat: (wager_at(self.round, seat), self.wager(seat)) for seat in seats}
        marked |= {fix.draw for fix in self.fixes if isinstance(fix, commands.ChangeCard)}
        choices = (fix for fix in self.fixes if isinstance(fix, commands.CorrectDecision))
        decisions = {fix.seat: Decision(fix.choice, fix.tie) for fix in choices}
        return Scene(
            self.laid_out, "draft" if self._fixes else "correcting", held, marked, changes, decisions
        )

    def correction(self) -> Correction:
        fixes, number = self.fixes, self.round.number if self.round else None
        came_last = all(isinstance(fix, commands.InsertCard) and fix.before is None for fix in fixes)
        if came_last and self._is_latest and not open_round(self.stack.view):
            # Such a card came after the round was over, so it is no part of it.
            number = None
        whole = fixes[0] if len(fixes) == 1 else commands.Correct(fixes=tuple(fixes))
        return whole.model_copy(update={"round": number})

    def add(self, reason: str, *fixes: Correction) -> None:
        self._change(self._fixes | {_subject(fix): (fix, reason) for fix in fixes})
        self.go_on()

    def go_on(self, to: Next = None) -> None:
        self._go_on(self, to)

    def set_wagers(self, wagers: dict[int, Wager | None]) -> None:
        self.put_wagers(wagers)
        self.go_on()

    def with_tie_switched(self, seat: int) -> Wager | None:
        """With the Tie Wager off, or on at its last amount. None where the dealer must be asked."""
        wager, last = self.wager(seat), seat_of(self.stack.view, seat).last_tie
        if wager and wager.initial and (wager.tie or last) and not self.has_two_tie_wagers(seat):
            return replace(wager, tie=ZERO if wager.tie else last)
        return None

    def put_wagers(
        self, wagers: dict[int, Wager | None], *, amends: bool = False, moved_from: int | None = None
    ) -> bool:
        """None empties a seat, and one put back as it was needs no fix. Says if Undo gained a step."""
        if amends:
            self._fixes = self._before.pop()
        fixes = dict(self._fixes)
        for seat, wager in wagers.items():
            was = wager_at(self.round, seat)
            origin = self._origin(moved_from or seat) if wager else None
            fix = _wager_fix(seat, wager, None if origin == seat else origin)
            same_player = was and wager and not fix.moved_from
            reason = "Wrong amount on the console" if same_player else "Wrong seats on the console"
            fixes["seat", seat] = fix, reason
            if fix == _wager_fix(seat, was):
                del fixes["seat", seat]
        return self._change(fixes)

    def _origin(self, seat: int) -> int | None:
        """Where the round has the player whom the fixes put at this seat. None for a newcomer."""
        wagers = (fix for fix in self.fixes if isinstance(fix, commands.CorrectWager))
        origins = {fix.seat: fix.moved_from for fix in wagers if fix.moved_from}
        stayed = wager_at(self.round, seat) and seat not in origins.values()
        return origins.get(seat, seat if stayed else None)

    def undo(self) -> None:
        self._fixes = self._before.pop()
        self.lay_out()

    def lay_out(self) -> None:
        """Asks the table where the cards would lie, so that the screen can be compared with the felt."""
        if self._fixes:
            hear = partial(self._hear, self._fixes)
            asked = self.correction().model_copy(update={"preview": True, "paid": "not_yet"})
            self.stack.send(asked, hear, hear)
        else:
            self._laid = self.refusal = None

    def _hear(self, asked: _Fixes, report: Report) -> None:
        if asked is self._fixes:
            self._laid, self.refusal = report.preview, plain_refusal(report)

    def _change(self, fixes: _Fixes) -> bool:
        changes = fixes != self._fixes and len(fixes) <= MOST_FIXES
        if len(fixes) > MOST_FIXES:
            self.stack.refuse(f"One correction takes {MOST_FIXES} fixes at most. Confirm these first.")
        if changes:
            self._before.append(self._fixes)
            self._fixes = fixes
        self.lay_out()
        return changes


def _draws(round_: RoundView | None) -> tuple[CardView, ...]:
    return round_.draws if round_ else ()


def _subject(fix: Correction) -> Hashable:
    match fix:
        case commands.CorrectWager(seat=seat) | commands.SkipSeat(seat=seat):
            return "seat", seat
        case commands.CorrectDecision(seat=seat):
            return "decision", seat
        case (
            commands.ChangeCard(draw=draw) | commands.RemoveCard(draw=draw) | commands.DiscardCard(draw=draw)
        ):
            return "card", draw
    # Two missed cards may well belong at one place.
    return object() if isinstance(fix, commands.InsertCard) else fix.do


def _wager_fix(seat: int, wager: Wager | None, moved_from: int | None = None) -> commands.CorrectWager:
    staked = wager or Wager()
    no_amount = wager is not None and not has_amount(wager)
    return commands.CorrectWager(
        seat=seat,
        initial=staked.initial,
        tie=staked.tie,
        for_dealer=staked.for_dealer,
        no_amount=no_amount,
        moved_from=moved_from,
    )
