"""One tied seat's choice: war, with or without a Tie Wager on the war deal, or surrender."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from dealer_assist.game.money import Money
from dealer_assist.game.wagers import Decision
from dealer_assist.table.api.view import HandView, RoundView
from ui.console.page import Key, Page
from ui.console.panel_stack import Panel, PanelStack
from ui.console.panels.amounts import tie_presets
from ui.console.panels.entry import AmountEntry


class AskDecision(Panel):
    def __init__(
        self, stack: PanelStack, round_: RoundView, hand: HandView, then: Callable[[Decision], object]
    ) -> None:
        super().__init__(stack)
        self._round, self.hand, self._then = round_, hand, then

    def page(self) -> Page:
        view, seat = self.stack.view, self.hand.seat
        # The view has only today's rules. Under others, the preview refuses what they did not offer.
        other_rules = self._round.rules_version != view.rules_version
        refusal = None if view.rules.surrender or other_rules else "This house offers no surrender."
        choices = [
            self._key("War", Decision("war"), 1),
            replace(self._key("Surrender", Decision("surrender"), 2), refusal=refusal),
        ]
        ties = []
        if (view.rules.offers_war_tie or other_rules) and not self._round.seats_only:
            for cap, tie in enumerate(tie_presets(view, seat, count=5), 3):
                ties.append(
                    replace(self._key(tie.spoken, Decision("war", tie), cap), note="war with Tie Wager")
                )
            ties.append(Key("Other amount", self._ask_amount, ".", "war with Tie Wager"))
        return Page(f"Seat {seat}. What did the player choose?", choices, ties, seat=seat)

    def _key(self, label: str, decision: Decision, cap: int) -> Key:
        chosen = decision == self.hand.decision
        return Key(label, partial(self._then, decision), str(cap), tone="chosen" if chosen else "plain")

    def _ask_amount(self) -> None:
        def to_war(tie: Money) -> None:
            self._then(Decision("war", tie))

        self.stack.open(
            AmountEntry(self.stack, f"Seat {self.hand.seat}. Tie Wager on the war:", to_war, self.hand.seat)
        )
