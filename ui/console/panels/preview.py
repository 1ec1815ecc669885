"""The last step of every correction: see the round as it would be, say if chips have moved, and confirm."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from dealer_assist.game.money import ZERO
from dealer_assist.game.notation import Notation
from dealer_assist.game.rules import MOST_SEATS
from dealer_assist.table.api.commands import Approver, ChangeCard, Correction
from dealer_assist.table.api.fields import Moved, Paid
from dealer_assist.table.api.view import Doubt, Preview, Report, RoundView, View
from dealer_assist.table.corrections.plan import without_fix_named
from ui.console.page import Key, Page
from ui.console.panel_stack import Panel, PanelStack
from ui.console.panels.approval import ask_floor, ask_reason
from ui.console.panels.entry import WhichSeat
from ui.felt.scene import Scene
from ui.situation import has_difference, has_no_floor, is_guess
from ui.wording import CHIPS_MOVED, counted

_OTHER_REASONS = ("Dealer error", "Equipment fault", "Player dispute", "Surveillance review")
_WORKING = "Working out the preview."
_DOUBTS: dict[Doubt, str] = {
    "cards_left_over": "a card would be left over",
    "extra_card": "a card would still be left over",
    "held_card": "a card would still be left over",
    "burn_put_back": "a burned card would be dealt after all",
    "stalled_deal": "the deal would still be short",
    "camera": "the camera still sees another card",
}
_MOST_NAMED = 3
"""More differences than this are read from the seats, as the strip has no room for them."""


class Confirm(Panel):
    """Nothing is confirmed but the preview on the screen: a card that arrives meanwhile makes a new one."""

    def __init__(
        self,
        stack: PanelStack,
        correction: Correction,
        reason: str,
        *,
        afterwards: Callable[[], object] | None = None,
        more: Key | None = None,
        without_floor: Key | None = None,
    ) -> None:
        super().__init__(stack)
        self._correction, self._reason, self._afterwards = correction, reason, afterwards
        self._more, self._without_floor = more, without_floor
        self._preview: Preview | None = None
        self._obstacle: str | None = None
        self._requests = 0
        self._for_all: Moved | None = None
        self._apart: dict[int, Moved] = {}
        self._seat: int | None = None
        """The seat that the next answer is for, if it is not for all."""
        self._shown_for: Paid | None = None
        """The answers that the preview on the screen was made with."""
        self._refresh()

    def page(self) -> Page:
        signs = self._why_the_floor()
        unanswered = "Say first whether chips have moved." if None in self._answers().values() else None
        others = (self._more, self._without_floor if signs else None)
        return Page(
            self._prompt(),
            self._answer_keys(),
            [Key("Cancel", self.stack.home, "0", "change nothing"), *filter(None, others)],
            Key(
                "Floor approves" if signs else "Confirm", self._confirm, refusal=self._obstacle or unanswered
            ),
            seat=self._seat,
            on_felt=lambda seat, _: self._set_apart(seat),
        )

    def scene(self) -> Scene | None:
        if not self._preview:
            return None
        answers = self._answers()
        named = {
            seat: answer and CHIPS_MOVED[answer]
            for seat, answer in answers.items()
            if self._apart or not answer
        }
        marked = frozenset(fix.draw for fix in self._correction.each_fix if isinstance(fix, ChangeCard))
        return Scene(self._preview.round, "preview", self._preview.held, marked, answers=named)

    def follow(self, before: View) -> None:
        if felt_changed(before, self.stack.view):
            self._refresh()

    def _prompt(self) -> str:
        if not (preview := self._preview):
            return self._obstacle or _WORKING
        if self._seat:
            return f"Have chips moved at seat {self._seat}?"
        if None in self._answers().values():
            return " ".join(filter(None, ("Have chips moved?", *_warnings(preview))))
        summary = _summary(preview, self.stack.notation)
        return " ".join(filter(None, (summary, *_warnings(preview), self._why_the_floor())))

    def _why_the_floor(self) -> str | None:
        return self._preview.needs_floor if self._preview and not has_no_floor(self.stack.view) else None

    # Have chips moved?

    def _answers(self) -> dict[int, Moved | None]:
        asked = self._preview.ask_paid if self._preview else ()
        return {seat: self._apart.get(seat, self._for_all) for seat in asked}

    def _paid(self) -> Paid:
        """The answer for all also covers seats whose calls do not change, so that none is called twice.

        A difference that is due at such a seat stays until Done. Every seat is named, since the table takes
        one that is left out to have had nothing paid.
        """
        for_all, asked = self._for_all or "not_yet", self._answers()
        if for_all == "not_yet" and not self._apart:
            return for_all
        hands = self._preview.round.hands if self._preview and self._preview.round else ()
        owing = (hand.seat for hand in hands if has_difference(hand))
        kept: dict[int, Moved] = {seat: "not_yet" for seat in owing if seat not in asked}
        return dict.fromkeys(range(1, MOST_SEATS + 1), for_all) | kept | self._apart

    def _answer_keys(self) -> list[Key]:
        if not (asked := list(self._answers())):
            return []
        given = self._apart.get(self._seat) if self._seat else self._for_all
        keys = [
            Key(label, partial(self._answer, answer), str(cap), tone="chosen" if answer == given else "plain")
            for cap, (answer, label) in enumerate(CHIPS_MOVED.items(), 1)
        ]
        which = WhichSeat(self.stack, "Which seat has an answer of its own?", self._set_apart, lambda: asked)
        apart = Key("One seat apart", partial(self.stack.open, which), "4", "or touch the seat")
        return [*keys, apart]

    def _set_apart(self, seat: int | None) -> None:
        self._to_the_top()
        asked = self._answers()
        self._seat = seat if seat != self._seat and seat in asked else None
        if seat and asked and seat not in asked:
            self.stack.say(f"Seat {seat}’s calls do not change, so it needs no answer.")

    def _answer(self, answer: Moved) -> None:
        if self._seat:
            self._apart[self._seat], self._seat = answer, None
        else:
            self._for_all = answer
        self._refresh()

    # To the table and back

    def _refresh(self) -> None:
        self._requests += 1
        self._obstacle, paid = _WORKING, self._paid()
        hear = partial(self._hear, self._requests, paid)
        self.stack.send(self._correction.model_copy(update={"preview": True, "paid": paid}), hear, hear)

    def _hear(self, request: int, paid: Paid, report: Report) -> None:
        if request != self._requests or self not in self.stack.panels:
            return
        old, new, same_answers = self._preview, report.preview, paid == self._shown_for
        self._preview, self._obstacle, self._shown_for = new, plain_refusal(report), paid
        if old and _gist(new) != _gist(old) and (same_answers or not new or new.ask_paid != old.ask_paid):
            self._to_the_top()
            self.stack.say(
                self._obstacle or "The cards have changed. This is the new preview: check it again."
            )
            # The answers were about other calls.
            self._for_all, self._apart, self._seat = None, {}, None
            if new and paid != self._paid():
                self._refresh()

    def _to_the_top(self) -> None:
        self.stack.close(self)
        self.stack.open(self)

    def _confirm(self) -> None:
        if self._why_the_floor():
            ask_reason(self.stack, (self._reason, *_OTHER_REASONS), self._ask_floor)
        else:
            self._obstacle = "The correction is on its way."
            self.stack.send(self._final(self._reason, None), lambda _: self._done(), self._refused)

    def _ask_floor(self, reason: str) -> None:
        ask_floor(self.stack, partial(self._approved, reason), self._done)

    def _approved(self, reason: str, approver: Approver | None) -> Correction | None:
        if self._obstacle:
            self.stack.say("The cards have changed. Check the preview again.")
            return None
        return self._final(reason, approver)

    def _final(self, reason: str, approver: Approver | None) -> Correction:
        # With the count of cards, the table refuses it if one slips in on the way there.
        seen = {"paid": self._shown_for, "cards_drawn": self.stack.view.cards_drawn}
        return self._correction.model_copy(update={"reason": reason, "approver": approver, **seen})

    def _refused(self, report: Report) -> None:
        self.stack.refuse(plain_refusal(report))
        self._refresh()

    def _done(self) -> None:
        self.stack.home()
        if self._afterwards:
            self._afterwards()


def felt_changed(before: View, after: View) -> bool:
    """Whether a preview that was made before may now be wrong."""
    one, other = (
        (view.cards_drawn, _without_chips_alerts(view.round), view.outstanding, view.held_cards, view.batch)
        for view in (before, after)
    )
    return one != other


def _without_chips_alerts(round_: RoundView | None) -> RoundView | None:
    """Chips that move while the floor signs change nothing in a preview."""
    return round_ and replace(round_, hands=tuple(replace(hand, chips_alert=None) for hand in round_.hands))


def plain_refusal(report: Report) -> str | None:
    """Without the number and JSON name of the fix at fault, neither of which the dealer has seen."""
    return report.refusal and without_fix_named(report.refusal)


def _gist(preview: Preview | None) -> Preview | None:
    """The next round's first card is held for a moment, which is no reason to check a round again."""
    return replace(preview, held=0) if preview and preview.round else preview


def _summary(preview: Preview, notation: Notation) -> str:
    if not preview.round:
        return f"No round changes. That leaves {counted(preview.held, 'card')} held for the next."
    owed = [
        f"{who} {'is owed' if difference > ZERO else 'owes'} {notation.spoken(abs(difference))}{end}"
        for hand in preview.round.hands
        for who, difference, end in (
            (f"Seat {hand.seat}", hand.difference, "?" if is_guess(hand.wager) else "."),
            (f"The dealer’s wager at {hand.seat}", hand.difference_for_dealer, "."),
        )
        if difference
    ]
    if len(owed) > _MOST_NAMED:
        return "The seats show what would be left to do."
    return " ".join(owed) or "Does the felt look like this?"


def _warnings(preview: Preview) -> list[str | None]:
    why = _DOUBTS.get(preview.doubt, "this does not say that the felt matches") if preview.doubt else None
    gives_back = f"Round {preview.withdraws} gives its cards back." if preview.withdraws else None
    return [gives_back, why and f"CHECK SEATS would be up: {why}."]
