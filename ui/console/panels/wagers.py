"""What a touch on a seat does: its next wager between rounds, its decision in a tie, else a correction."""

from dataclasses import replace
from datetime import timedelta
from functools import partial

from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.wagers import Decision, Wager
from dealer_assist.table.api.commands import (
    Command,
    CorrectWager,
    Decide,
    MoveWager,
    NameSeat,
    SetWager,
    Undo,
    UndoWager,
)
from dealer_assist.table.api.inputs import AmountTyping
from dealer_assist.table.api.view import HandView, Report, RoundView, View
from ui.console import keypad_map
from ui.console.late_keys import LateKeys
from ui.console.page import Key, Page
from ui.console.panel_stack import REACTION_SECONDS, PanelStack
from ui.console.panels.amounts import Spot, WagerPad, seat_of
from ui.console.panels.approval import finish_or_sign, needs_floor, offer_floor
from ui.console.panels.corrections import quick_draft
from ui.console.panels.decisions import AskDecision
from ui.console.panels.draft_steps import touch_drafted_seat
from ui.console.panels.entry import NameEntry
from ui.console.panels.menu import cover_card_key
from ui.console.panels.mistyped import keyed_cards, retype_card
from ui.console.shift import staff
from ui.situation import (
    doubtful_ties,
    hand_at,
    has_amount,
    open_round,
    wager_at,
    went_to_war,
    why_not_correctable,
)
from ui.widgets.keypad import BACK

_PAUSE_SECONDS = 2
"""The keys of one amount come closer together than this."""
_UNFINISHED_SECONDS = 5
"""An amount may still be unfinished after this long, when its dealer has stopped to draw two cards."""

_UNDO_LABELS = {
    None: "Undo",
    "wager": "Undo wager",
    "deal": "Undo Deal",
    "cover_card": "Undo cover card",
    "load_shoe": "Undo Load",
}


def touch_seat(stack: PanelStack, seat: int | None, spot: Spot = "initial") -> None:
    if seat is None:
        return
    stack.home()
    view = stack.view
    round_ = open_round(view)
    if round_ and (hand := hand_at(round_, seat)) and hand.may_decide:
        stack.open(_Deciding(stack, round_, hand))
    elif round_:
        touch_drafted_seat(quick_draft(stack), seat, spot)
    elif refusal := view.refusals.get("wager"):
        stack.refuse(refusal)
    elif view.seats_only:
        if not stack.has_just_switched(seat, "initial"):
            finish_or_sign(stack, SetWager(seat=seat, initial=ZERO, no_amount=not seat_of(view, seat).wager))
    else:
        stack.open(NextWager(stack, seat, spot))


def touch_tie_spot(stack: PanelStack, seat: int) -> None:
    """Between rounds, puts the Tie Wager on at its last amount, or takes it off."""
    view, standing = stack.view, seat_of(stack.view, seat)
    wager = standing.wager or Wager()
    if open_round(view):
        doubtful = next((hand for hand, _ in doubtful_ties(view) if hand.seat == seat), None)
        if doubtful and not (view.rules.offers_war_tie and went_to_war(doubtful)):
            return no_tie_wager(stack, doubtful)
        return touch_seat(stack, seat, "tie")
    if stack.has_just_switched(seat, "tie"):
        return None
    if not has_amount(wager) and (standing.wager or not view.rules.tie_alone):
        return touch_seat(stack, seat)
    if wager.tie or standing.last_tie:
        command = _set(seat, replace(wager, tie=ZERO if wager.tie else standing.last_tie))
        return stack.send(command, refused=partial(offer_floor, stack, command))
    return touch_seat(stack, seat, "tie")


def no_tie_wager(stack: PanelStack, hand: HandView) -> None:
    """The carried Tie Wager that won was not on the felt."""
    number = stack.view.round.number if stack.view.round else None
    stack.finish(
        CorrectWager(round=number, seat=hand.seat, initial=hand.wager.initial, tie=ZERO, paid="not_yet")
    )


def _set(seat: int, wager: Wager) -> SetWager:
    return SetWager(seat=seat, initial=wager.initial, tie=wager.tie, for_dealer=wager.for_dealer)


def undo_key(stack: PanelStack) -> Key:
    """It says what it will take back."""
    view = stack.view
    if not view.undoes and keyed_cards(view):
        return Key("Undo card", partial(retype_card, stack), BACK)
    undo = partial(stack.send, Undo(), refused=partial(offer_floor, stack, Undo()))
    refusal = None if view.undoes else view.refusals.get("undo", "There is nothing to undo.")
    return Key(_UNDO_LABELS[view.undoes], undo, BACK, refusal=refusal)


class NextWager(WagerPad):
    """Each key goes straight to the table, so a card that comes early finds the amount already there."""

    outlasts_alerts = True

    def __init__(self, stack: PanelStack, seat: int, spot: Spot) -> None:
        super().__init__(stack, seat, seat_of(stack.view, seat).wager, spot)
        self._opened_at = stack.now()
        self._on_their_way = 0
        """The pad's own changes that the table has yet to answer. Until then the view is behind the pad."""

    def page(self) -> Page:
        stack, view, seat = self.stack, self.stack.view, self.seat
        last = Key(
            "Last round",
            lambda: touch_drafted_seat(quick_draft(stack), seat),
            refusal=why_not_correctable(view, view.round),
        )
        page = self.pad_page(Key("Done", stack.home), undo_key(stack), last, cover_card_key(stack))
        naming = [Key("Name", self._ask_name, keypad_map.NAME)] if view.rules.points else []
        return replace(
            page,
            corner=[*(page.corner or ()), *naming],
            on_tie_spot=self._touch_tie_spot,
            on_code=None if view.rules.points or self.typing else partial(staff.sign_in, stack),
        )

    def seat_key(self, seat: int) -> Key:
        holds = self.stack.view.rules.tie_odds and self.awaits == "seat"
        return replace(super().seat_key(seat), hold=partial(self._touch_tie_spot, seat) if holds else None)

    def follow(self, before: View) -> None:
        stack, view = self.stack, self.stack.view
        # With one player, a round can open and settle between two views.
        if view.round and (open_round(view) or not before.round or view.round.number > before.round.number):
            self._give_way_to(view.round)
        elif view.seats_only or "wager" in view.refusals:
            stack.close(self)
        elif not self._on_their_way:
            if (was := seat_of(before, self.seat).wager) != seat_of(view, self.seat).wager:
                # While an answer is awaited, it was the dealer's Undo or a touch on the Tie Wager's spot.
                self.as_found = None if stack.unanswered else self.as_found or was or Wager()
            self._catch_up()

    def may_stand(self, amount: Money) -> bool:
        view = self.stack.view
        if self._is_below_the_minimum(amount) and not view.house.chips.by_custom:
            # A card would find the 1,000 of 1,000,000 standing, and the seat would be paid on that.
            return False
        # Once the cards have begun, lowering is free and raising is not, so the 6 of 65 would stay.
        return view.held < 2

    def typing_changed(self) -> None:
        """If the round opens on an unfinished amount, the table calls it as a guess."""
        typing = self.typing
        if not (typing and typing.text):
            self.stack.report(AmountTyping())
            return
        # By touch nothing need end an amount, so only a pause shows that it is whole.
        may_be_whole = typing.amount and not (
            typing.ends_with_enter or self._is_below_the_minimum(typing.amount)
        )
        pause = timedelta(seconds=_PAUSE_SECONDS) if may_be_whole else None
        self.stack.report(AmountTyping(self.seat, self._spot, pause))

    def change(self, wager: Wager, *, amends: bool) -> bool:
        changes, self.wager = wager != self.wager, wager
        self._send(self._command(wager).model_copy(update={"amends": amends}))
        return amends or changes

    def take_back(self) -> None:
        self._send(UndoWager())

    def why_no_move(self) -> str | None:
        # A sensor empties the seat as the chips leave it, and the player's rating or name has yet to follow.
        seat = seat_of(self.stack.view, self.seat)
        known = seat.wager or seat.rated or seat.name or self.seat in self.stack.view.last_buy_ins
        return None if known else f"Nobody is at seat {self.seat}."

    def move(self, to: int) -> None:
        def follow_the_player(_: Report) -> None:
            if self.awaits == "seat":
                self.seat, self.as_found = to, None
                self._catch_up()

        command = MoveWager(seat=self.seat, to=to)
        self.stack.send(command, follow_the_player, partial(self._refused, command))

    def go_to(self, seat: int, spot: Spot = "initial") -> None:
        touch_seat(self.stack, seat, spot)

    def _is_below_the_minimum(self, amount: Money) -> bool:
        view = self.stack.view
        minimum = seat_of(view, self.seat).kept_minimum or view.limits.minimum
        return self._spot == "initial" and amount < minimum

    def _command(self, wager: Wager) -> SetWager:
        return _set(self.seat, wager).model_copy(update={"spot": self._spot})

    def _give_way_to(self, round_: RoundView) -> None:
        """Says what became of an unfinished amount, and keeps the rest of it off the round's keys."""
        stack, seat, at_rest = self.stack, self.seat, self.awaits == "seat"
        typing = self.drop_typing()
        stack.close(self)
        since = stack.now() - (typing.at if typing else self._opened_at)
        remedy = f"Touch the seat{'' if open_round(stack.view) else ', then Last round,'} to correct it."
        wager = wager_at(round_, seat) or Wager()
        amount: Money = getattr(wager, self._spot)
        if at_rest:
            words = "The round has opened."
        elif typing and typing.amount and not typing.held_back and amount:
            whose = {"initial": "", "tie": "’s Tie Wager", "for_dealer": "’s wager for the dealer"}[
                self._spot
            ]
            is_guess = self._spot != "for_dealer" and wager.is_carried(self._spot)
            how = ", as a guess" if is_guess else ""
            words = f"Seat {seat}{whose} is in at {stack.notation.spoken(amount)}{how}. {remedy}"
            if is_guess:
                stack.refuse(words)
        else:
            words = f"The round opened before seat {seat}’s amount was in. {remedy}"
            (stack.refuse if typing else stack.say)(words)
        unfinished = not at_rest and since < _UNFINISHED_SECONDS
        stack.late_keys = LateKeys(words, _PAUSE_SECONDS if unfinished else REACTION_SECONDS, stack.now())

    def _touch_tie_spot(self, seat: int) -> None:
        if (typing := self.typing) and typing.held_back:
            # The Tie Wager goes with the amounts that the table has, so it waits for this one.
            self.drop_typing()
            command = self._command(self._with(typing.amount))
            self.stack.send(
                command, lambda _: touch_tie_spot(self.stack, seat), partial(self._refused, command)
            )
        else:
            self.rest()
            touch_tie_spot(self.stack, seat)

    def _ask_name(self) -> None:
        def name(text: str | None) -> None:
            self.stack.finish(NameSeat(seat=self.seat, name=text))

        self.rest()
        entry = NameEntry(self.stack, f"Who is at seat {self.seat}?", name)
        entry.instead = Key("No name", partial(name, None))
        self.stack.open(entry)

    def _catch_up(self) -> None:
        self.wager = seat_of(self.stack.view, self.seat).wager or Wager()

    def _send(self, command: Command) -> None:
        self.as_found = None
        self._on_their_way += 1
        answered = partial(self._answered, command)
        self.stack.send(command, answered, answered)

    def _answered(self, command: Command, report: Report) -> None:
        self._on_their_way -= 1
        if report.refusal:
            self._refused(command, report)
        elif not self._on_their_way:
            self._catch_up()

    def _refused(self, command: Command, report: Report) -> None:
        self._catch_up()
        stack, typing = self.stack, self.typing
        if typing and typing.amount and needs_floor(report):
            typing.stands &= isinstance(command, SetWager) and command.amends
            self.hold_back(typing)
            return stack.say("This amount needs the floor: key the rest, then touch Done.")
        self.drop_typing()
        if needs_floor(report) and stack.unanswered:
            # What was sent behind it may open the round, and the floor would then sign for the next one.
            return stack.refuse(f"Seat {self.seat} has not changed: that needs the floor. Touch the seat.")
        return offer_floor(stack, command, report)


class _Deciding(AskDecision):
    def __init__(self, stack: PanelStack, round_: RoundView, hand: HandView) -> None:
        super().__init__(stack, round_, hand, self._decide)

    def page(self) -> Page:
        stack, seat, page = self.stack, self.hand.seat, super().page()
        doubtful = [hand for hand, _ in doubtful_ties(stack.view) if hand.seat == seat]
        none = [
            Key("No Tie Wager", partial(no_tie_wager, stack, hand), keypad_map.NONE, "was down")
            for hand in doubtful
        ]
        amount = Key("Correct the wager", lambda: touch_drafted_seat(quick_draft(stack), seat), "8")
        return replace(
            page, top=[*page.top, amount, *none], on_felt=lambda other, _: touch_seat(stack, other)
        )

    def follow(self, before: View) -> None:
        hand = hand_at(open_round(self.stack.view), self.hand.seat)
        if hand and hand.may_decide:
            self.hand = hand
        else:
            self.stack.close(self)

    def _decide(self, decision: Decision) -> None:
        finish_or_sign(self.stack, Decide(seat=self.hand.seat, choice=decision.choice, tie=decision.tie))
