"""A tied seat's choice: war, surrender, or war with a Tie Wager."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from dealer_assist.game.money import Money
from dealer_assist.game.wagers import Decision
from dealer_assist.table.api.view import HandView, RoundView, View
from ui.console import keypad_map
from ui.console.page import Key, Page
from ui.console.panel_stack import Panel, PanelStack
from ui.console.panels.amounts import quick_amounts
from ui.console.panels.entry import AmountEntry
from ui.situation import has_other_rules

_TIE_AMOUNTS = 5


class AskDecision(Panel):
    def __init__(
        self, stack: PanelStack, round_: RoundView, hand: HandView, then: Callable[[Decision], object]
    ) -> None:
        super().__init__(stack)
        self._round, self.hand, self._then = round_, hand, then

    def page(self) -> Page:
        view, seat = self.stack.view, self.hand.seat
        other_rules = has_other_rules(view, self._round)
        refusal = None if view.rules.surrender or other_rules else "This house offers no surrender."
        choices = [
            self._key("War", Decision("war"), 1),
            replace(self._key("Surrender", Decision("surrender"), 2), refusal=refusal),
        ]
        ties = []
        if (view.rules.offers_war_tie or other_rules) and not self._round.seats_only:
            note = "war with Tie Wager"
            for cap, tie in enumerate(quick_amounts(view, "tie")[:_TIE_AMOUNTS], 3):
                label = self.stack.notation.spoken(tie)
                ties.append(replace(self._key(label, Decision("war", tie), cap), note=note))
            ties.append(Key("Other amount", self._ask_amount, keypad_map.OTHER_AMOUNT, note))
        return Page(f"Seat {seat}. What did the player choose?", choices, ties, seat=seat)

    def _key(self, label: str, decision: Decision, cap: int) -> Key:
        chosen = decision == self.hand.decision
        return Key(label, partial(self._then, decision), str(cap), tone="chosen" if chosen else "plain")

    def _ask_amount(self) -> None:
        def to_war(tie: Money) -> None:
            self._then(Decision("war", tie))

        self.stack.open(_TieOnTheWar(self.stack, self.hand.seat, to_war, self.page().on_felt))


class _TieOnTheWar(AmountEntry):
    """What is typed counts without OK, once the dealer touches another seat or draws a card."""

    def __init__(
        self,
        stack: PanelStack,
        seat: int,
        then: Callable[[Money], object],
        on_felt: Callable[[int | None, int | None], object] | None,
    ) -> None:
        super().__init__(stack, f"Seat {seat}. Tie Wager on the war:", then, seat)
        self._on_felt = on_felt

    def page(self) -> Page:
        return replace(super().page(), on_felt=self._touch_felt if self._on_felt else None)

    def follow(self, before: View) -> None:
        if self.text and self.stack.view.cards_drawn > before.cards_drawn:
            self.accept()

    def _touch_felt(self, seat: int | None, draw: int | None) -> None:
        if self._on_felt and seat and (not self.text or self.accept()):
            self._on_felt(seat, draw)
