"""A key that changes by itself under the dealer's hand ignores a press for a moment."""

from collections.abc import Sequence
from math import inf
from typing import Literal

from ui.console.page import Key
from ui.console.panel_stack import REACTION_SECONDS, PanelStack
from ui.widgets.keypad import ENTER

_Place = tuple[Literal["screen", "keypad"], str]


class ChangedKeys:
    def __init__(self, stack: PanelStack) -> None:
        self._stack = stack
        self._meanings: dict[_Place, tuple[str, bool]] = {}
        self._until: dict[_Place, float] = {}
        self.catch_up()

    def offer(self, keys: Sequence[Key], now: float) -> None:
        before, self._meanings = self._meanings, {}
        for key in keys:
            # The gold key is pressed without a look, so for that key a change of greying is a change too.
            meaning = key.label, key.cap == ENTER and bool(key.refusal)
            self._meanings["screen", key.label] = meaning
            if key.cap:
                self._meanings["keypad", key.cap] = meaning
        until = now + REACTION_SECONDS if self._changed_by_itself() else -inf
        self._until = {
            place: self._until.get(place, -inf) if before.get(place) == meaning else until
            for place, meaning in self._meanings.items()
            # A keypad key that did nothing before cannot have been meant for something else.
            if place in before or place[0] == "screen" or place[1] == ENTER
        }
        self.catch_up()

    def ignores(self, key: Key, now: float, *, by_keypad: bool) -> bool:
        place: _Place = ("keypad", key.cap or "") if by_keypad else ("screen", key.label)
        return now < self._until.get(place, -inf)

    def catch_up(self) -> None:
        """Notes the view and the fault, so that only a later one counts as a change that came by itself."""
        self._view, self._fault = self._stack.view, self._stack.fault

    def _changed_by_itself(self) -> bool:
        """The view that a press brings about arrives ahead of the answer to that press."""
        stack, view = self._stack, self._stack.view
        from_the_shoe = view.cards_drawn > self._view.cards_drawn and not view.keyed_cards
        new_fault = stack.fault not in (None, self._fault)
        return from_the_shoe or new_fault or (view is not self._view and not stack.unanswered)
