"""What a touch on a seat does: its next wager between rounds, its decision in a tie, else a correction."""

from dataclasses import replace
from functools import partial

from dealer_assist.game.money import ZERO
from dealer_assist.game.wagers import Decision, Wager
from dealer_assist.table.api.commands import Command, CorrectWager, Decide, SetWager, UndoWager
from dealer_assist.table.api.view import HandView, Report, RoundView, View
from ui.console.page import Key, Page
from ui.console.panel_stack import PanelStack
from ui.console.panels.amounts import Amounts, AskDecision, Spot, seat_of
from ui.console.panels.approval import finish_or_sign, offer_floor
from ui.console.panels.corrections import quick_draft
from ui.console.panels.draft import touch_drafted_seat
from ui.situation import doubtful_ties, hand_at, has_amount, open_round, went_to_war
from ui.widgets.keypad import BACK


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
        stack.say(refusal)
    elif view.seats_only:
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
    if not has_amount(wager) and (standing.wager or not view.rules.tie_alone):
        return touch_seat(stack, seat)
    if wager.tie or standing.last_tie:
        return finish_or_sign(stack, _set(seat, replace(wager, tie=ZERO if wager.tie else standing.last_tie)))
    return touch_seat(stack, seat, "tie")


def no_tie_wager(stack: PanelStack, hand: HandView) -> None:
    """The carried Tie Wager that won was not on the felt."""
    number = stack.view.round.number if stack.view.round else None
    stack.finish(
        CorrectWager(round=number, seat=hand.seat, initial=hand.wager.initial, tie=ZERO, paid="not_yet")
    )


def _set(seat: int, wager: Wager) -> SetWager:
    return SetWager(seat=seat, initial=wager.initial, tie=wager.tie, for_dealer=wager.for_dealer)


class NextWager(Amounts):
    """Each key goes straight to the table, so a card that comes early finds the amount already there."""

    def __init__(self, stack: PanelStack, seat: int, spot: Spot) -> None:
        super().__init__(stack, seat, seat_of(stack.view, seat).wager, spot)
        self._earlier: list[Wager] = []

    def page(self) -> Page:
        stack = self.stack
        played = hand_at(stack.view.round, self.seat)
        last = Key(
            "Last round", lambda: touch_drafted_seat(quick_draft(stack), self.seat), "8", "was different"
        )
        return replace(
            self.amounts_page("", "Done", *([last] if played else [])),
            corner=[Key("Undo", self._undo, BACK)] if self._earlier else None,
            on_felt=lambda seat, _: touch_seat(stack, seat),
            on_tie_spot=partial(touch_tie_spot, stack),
        )

    def follow(self, before: View) -> None:
        stack = self.stack
        if open_round(stack.view) or stack.view.seats_only:
            if open_round(stack.view) and (stack.panels[-1] is not self or not self._earlier):
                stack.say(
                    f"The round opened before seat {self.seat}’s amount was in. Touch the seat to correct it."
                )
            stack.close(self)
        elif not stack.unanswered:
            self.wager = seat_of(stack.view, self.seat).wager or Wager()

    def change(self, wager: Wager) -> None:
        self._earlier.append(self.wager)
        self.wager = wager
        self._send(_set(self.seat, wager))

    def finish(self) -> None:
        self.stack.home()

    def _undo(self) -> None:
        self.wager = self._earlier.pop()
        self._send(UndoWager())

    def _send(self, command: Command) -> None:
        self.stack.send(command, refused=partial(self._refused, command))

    def _refused(self, command: Command, report: Report) -> None:
        self.wager, self._earlier = seat_of(self.stack.view, self.seat).wager or Wager(), []
        offer_floor(self.stack, command, report)


class _Deciding(AskDecision):
    def __init__(self, stack: PanelStack, round_: RoundView, hand: HandView) -> None:
        super().__init__(stack, round_, hand, self._decide)

    def page(self) -> Page:
        stack, seat, page = self.stack, self.hand.seat, super().page()
        doubtful = [hand for hand, _ in doubtful_ties(stack.view) if hand.seat == seat]
        none = [Key("No Tie Wager", partial(no_tie_wager, stack, hand), "0", "was down") for hand in doubtful]
        amount = Key("Amount", lambda: touch_drafted_seat(quick_draft(stack), seat), "8", "is different")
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
