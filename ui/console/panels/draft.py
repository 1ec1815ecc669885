"""A correction while it is put together, and the questions that add to it: which seat, amount or card."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.wagers import Decision, Wager
from dealer_assist.table.api import commands
from dealer_assist.table.api.commands import MOST_FIXES, Correction
from dealer_assist.table.api.view import CardView, Preview, Report, RoundView, View
from ui.console import keypad_map
from ui.console.page import ROW, Key, Page, Scene, Tone, two_rows
from ui.console.panel_stack import Panel, PanelStack
from ui.console.panels.amounts import Spot, WagerPad, seat_of
from ui.console.panels.decisions import AskDecision
from ui.console.panels.entry import numbered
from ui.console.panels.preview import felt_changed, plain_refusal
from ui.situation import hand_at, has_amount, open_round, wager_at, went_to_war
from ui.widgets.keypad import BACK
from ui.wording import draw_name, place_name

NO_AMOUNT = Wager()
"""A seat in play whose amount is to follow. An empty seat is None."""

_CARDS_A_PAGE = 2 * ROW - 1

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
        # The view has only today's rules.
        offered = view.rules.offers_war_tie or bool(round_ and round_.rules_version != view.rules_version)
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


class Step(Panel):
    def __init__(self, draft: Draft, prompt: str = "") -> None:
        super().__init__(draft.stack)
        self.draft, self.prompt = draft, prompt

    def scene(self) -> Scene:
        return self.draft.scene()


class PickSeat(Step):
    def __init__(
        self, draft: Draft, prompt: str, seats: Sequence[int], then: Callable[[int], object]
    ) -> None:
        super().__init__(draft, prompt)
        self._seats, self._then = seats, then

    def page(self) -> Page:
        keys = [Key(f"Seat {seat}", partial(self._then, seat), str(seat)) for seat in self._seats]
        return Page(self.prompt if keys else "No seat in this round fits that.", keys, on_felt=self._point)

    def _point(self, seat: int | None, _: int | None) -> None:
        if seat is not None and seat in self._seats:
            self._then(seat)


class PickCard(Step):
    """Any card can be chosen among the keys, where burns and held cards are too; or on the felt."""

    def __init__(
        self,
        draft: Draft,
        prompt: str,
        then: Callable[[int], object],
        fits: Callable[[CardView], bool] = lambda _: True,
        main: Key | None = None,
    ) -> None:
        super().__init__(draft, prompt)
        self._then, self._fits, self._main = then, fits, main
        self.marked: frozenset[int] = frozenset()
        self._turns = 0

    def scene(self) -> Scene:
        return self.draft.scene(self.marked)

    def page(self) -> Page:
        draws = [draw for draw in self.draft.draws if self._fits(draw)]
        pages = [draws[at : at + _CARDS_A_PAGE] for at in range(0, len(draws), _CARDS_A_PAGE)] or [[]]
        keys = numbered([self._key(draw) for draw in pages[self._turns % len(pages)]])
        if len(pages) > 1:
            keys.append(Key("More", self._turn, "+"))
        rows = two_rows(keys) if len(keys) > ROW else (keys, ())
        return Page(
            self.prompt if draws else "No card in this round fits that.",
            *rows,
            self._main,
            on_felt=self._point,
        )

    def _key(self, draw: CardView) -> Key:
        place = place_name(draw.place)
        tone: Tone = "chosen" if draw.draw in self.marked else "plain"
        return Key(
            f"{place}: {draw_name(draw)}", partial(self._pick, draw.draw), note=place, tone=tone, art=draw
        )

    def _turn(self) -> None:
        self._turns += 1

    def _point(self, _: int | None, pointed: int | None) -> None:
        if pointed and any(draw.draw == pointed and self._fits(draw) for draw in self.draft.draws):
            self._pick(pointed)

    def _pick(self, draw: int) -> None:
        self.marked = frozenset([draw])
        self._then(draw)


class PickBurns(PickCard):
    """Starts from the burns as they stand; each touch turns one card into a burn, or back."""

    def __init__(self, draft: Draft, then: Callable[[tuple[int, ...]], object]) -> None:
        prompt = "Mark exactly the cards that were burned. They are in the order drawn."
        main = Key("OK", lambda: then(self._burned()))
        super().__init__(
            draft, prompt, lambda _: None, lambda draw: draw not in draft.stack.view.burned_cards, main
        )
        self.marked = frozenset(draw.draw for draw in draft.draws if draw.place and not draw.place.face_up)

    def _burned(self) -> tuple[int, ...]:
        return tuple(draw.draw for draw in filter(self._fits, self.draft.draws) if draw.draw in self.marked)

    def _pick(self, draw: int) -> None:
        self.marked ^= {draw}


def touch_drafted_seat(draft: Draft, seat: int, spot: Spot = "initial") -> None:
    if draft.round and draft.round.seats_only:
        draft.set_wagers({seat: None if draft.wager(seat) else NO_AMOUNT})
    elif spot == "tie" and draft.has_two_tie_wagers(seat):
        draft.stack.open(_WhichTie(draft, seat))
    elif draft.round:
        draft.stack.open(_OnTheFelt(draft, seat, spot))


def ask_decision(draft: Draft, seat: int) -> None:
    def decided(decision: Decision) -> None:
        fix = commands.CorrectDecision(seat=seat, choice=decision.choice, tie=decision.tie)
        draft.add("Wrong decision keyed", fix)

    if (round_ := draft.laid_out) and (hand := hand_at(round_, seat)):
        draft.stack.open(AskDecision(draft.stack, round_, hand, decided))


class _WhichTie(Step):
    """The first deal tied, so a war's Tie Wager that was put on it by mistake would be paid."""

    def __init__(self, draft: Draft, seat: int) -> None:
        super().__init__(draft, f"Seat {seat} went to war. Which Tie Wager?")
        self._seat = seat

    def page(self) -> Page:
        draft, seat = self.draft, self._seat
        keys = [
            Key(
                "First deal",
                lambda: self.stack.open(_OnTheFelt(draft, seat, "tie")),
                note="down before any card",
            ),
            Key("The war", partial(ask_decision, draft, seat), note="down with the War Wager"),
        ]
        return Page(self.prompt, numbered(keys), seat=seat)


class _OnTheFelt(WagerPad):
    """What really lay at one seat. Each key changes the draft, and nothing else until that is confirmed."""

    def __init__(self, draft: Draft, seat: int, spot: Spot) -> None:
        super().__init__(draft.stack, seat, draft.wager(seat), spot)
        self._draft = draft

    def scene(self) -> Scene:
        return self._draft.scene()

    def page(self) -> Page:
        draft = self._draft
        nothing = None if draft.fixes else "Nothing is changed yet. Key what is on the felt."
        preview = Key("Preview", partial(draft.go_on, "preview"), refusal=nothing or draft.refusal)
        played = f"Seat {self.seat} is in the round already." if wager_at(draft.round, self.seat) else None
        page = self.pad_page(
            preview,
            Key("Undo", self.take_back, BACK) if draft.fixes else Key("Back", self.stack.back, BACK),
            Key("No amount", self._no_amount, keypad_map.NO_AMOUNT, refusal=draft.only_amounts or played),
            Key("Fix more", partial(draft.go_on, "page")),
            "What is on the felt? ",
        )
        if self.awaits != "figures":
            return replace(page, on_tie_spot=self._touch_tie_spot)
        # Typed on the keypad, an amount ends with Enter, so that the digits can be seats again.
        main = Key("OK", self.rest, refusal=self.unclear) if self.ends_with_enter else page.main
        top = [replace(key, cap=None) if key.cap == keypad_map.NO_AMOUNT else key for key in page.top]
        return replace(page, top=top, main=main, on_tie_spot=self._touch_tie_spot)

    def follow(self, before: View) -> None:
        if felt_changed(before, self.stack.view):
            self._draft.lay_out()

    def change(self, wager: Wager, *, amends: bool) -> bool:
        self.wager = wager
        return self._draft.put_wagers({self.seat: wager if has_amount(wager) else None}, amends=amends)

    def can_make(self, amount: Money) -> bool:
        # The view has only today's chips. Under other rules, the preview refuses what theirs cannot make.
        round_ = self._draft.round
        other_rules = bool(round_ and round_.rules_version != self.stack.view.rules_version)
        return other_rules or super().can_make(amount)

    def take_back(self) -> None:
        self._draft.undo()
        self._catch_up()

    def why_no_move(self) -> str | None:
        nobody = None if self._draft.wager(self.seat) else f"Nobody is at seat {self.seat}."
        return self._draft.only_amounts or nobody

    def move(self, to: int) -> None:
        draft = self._draft
        if draft.wager(to):
            self.stack.refuse(f"Seat {to} is taken. Move or empty that seat first.")
        else:
            draft.put_wagers({self.seat: None, to: draft.wager(self.seat)}, moved_from=self.seat)
            self.seat = to
            self._catch_up()

    def go_to(self, seat: int, spot: Spot = "initial") -> None:
        self.leave()
        touch_drafted_seat(self._draft, seat, spot)

    def leave(self) -> None:
        """Fixes that were begun at a seat have no page beneath the pad yet, and must not go with it."""
        if self._draft.fixes:
            self._draft.go_on("page")
        else:
            self.stack.close(self)

    def turn_to(self, spot: Spot) -> None:
        if spot == "tie" != self._spot and self._draft.has_two_tie_wagers(self.seat):
            self.go_to(self.seat, spot)
        else:
            super().turn_to(spot)

    def seat_key(self, seat: int) -> Key:
        hold = partial(self._touch_tie_spot, seat) if self.awaits == "seat" else None
        return replace(super().seat_key(seat), hold=hold)

    def _touch_tie_spot(self, seat: int) -> None:
        if switched := self._draft.with_tie_switched(seat):
            self.rest()
            self._draft.put_wagers({seat: switched})
            self._catch_up()
        else:
            self.go_to(seat, "tie" if self._draft.wager(seat) else "initial")

    def _no_amount(self) -> None:
        self.rest()
        self._draft.put_wagers({self.seat: NO_AMOUNT})
        self._catch_up()

    def _catch_up(self) -> None:
        self.wager = self._draft.wager(self.seat) or Wager()
