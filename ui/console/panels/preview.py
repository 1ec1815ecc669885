"""The last step of every correction: see the round as it would be, then confirm it."""

from collections.abc import Callable
from functools import partial

from dealer_assist.game.money import ZERO
from dealer_assist.table.api.commands import Approver, Correction
from dealer_assist.table.api.view import Preview, Report, View
from ui.console.page import Key, Page, Scene
from ui.console.panel_stack import Panel, PanelStack
from ui.console.panels.approval import ask_floor, ask_reason
from ui.situation import has_alert
from ui.wording import counted

_OTHER_REASONS = ("Dealer error", "Equipment fault", "Player dispute", "Surveillance review")
_WORKING = "Working out the preview."
_CHECK_FIRST = "Check the seats on the felt first. Then put the earlier round right."


class Confirm(Panel):
    """Nothing is confirmed but the preview on the screen: a card that arrives meanwhile makes a new one."""

    def __init__(
        self, stack: PanelStack, correction: Correction, reason: str, afterwards: Callable[[], object] | None
    ) -> None:
        super().__init__(stack)
        self._correction, self._reason, self._afterwards = correction, reason, afterwards
        self._preview: Preview | None = None
        self._obstacle: str | None = None
        self._asked = 0
        self._refresh()

    def page(self) -> Page:
        preview = self._preview
        prompt = _summary(preview) if preview else self._obstacle or _WORKING
        label = "Floor approves" if preview and preview.needs_floor else "Confirm"
        cancel = Key("Cancel", self.stack.home, "0", "change nothing")
        return Page(prompt, bottom=[cancel], main=Key(label, self._confirm, refusal=self._why_not()))

    def scene(self) -> Scene | None:
        return Scene(self._preview.round, "preview", self._preview.held) if self._preview else None

    def follow(self, before: View) -> None:
        if _cards(self.stack.view) != _cards(before):
            self._refresh()

    def _why_not(self) -> str | None:
        unchecked = self._preview and _passes_over_a_doubt(self.stack.view, self._preview)
        return self._obstacle or (_CHECK_FIRST if unchecked else None)

    def _refresh(self) -> None:
        self._asked += 1
        self._obstacle = _WORKING
        hear = partial(self._hear, self._asked)
        self.stack.send(self._correction.model_copy(update={"preview": True}), hear, hear)

    def _hear(self, asked: int, report: Report) -> None:
        if asked != self._asked or self not in self.stack.panels:
            return
        if self._preview and report.preview != self._preview:
            self.stack.close(self)
            self.stack.open(self)
            self.stack.say(
                report.refusal or "The cards have changed. This is the new preview: check it again."
            )
        self._preview, self._obstacle = report.preview, report.refusal

    def _confirm(self) -> None:
        if self._preview and self._preview.needs_floor:
            ask_reason(self.stack, (self._reason, *_OTHER_REASONS), self._ask_floor)
        else:
            self._obstacle = "The correction is on its way."
            self.stack.send(self._final(self._reason, None), lambda _: self._done(), self._refused)

    def _ask_floor(self, reason: str) -> None:
        ask_floor(self.stack, partial(self._approved, reason), self._done)

    def _approved(self, reason: str, approver: Approver | None) -> Correction | None:
        if reason_not_to := self._why_not():
            self.stack.say(
                "The cards have changed. Check the preview again." if self._obstacle else reason_not_to
            )
            return None
        return self._final(reason, approver)

    def _final(self, reason: str, approver: Approver | None) -> Correction:
        # With the count of cards, the table refuses it if one slips in on the way there.
        fields = {"reason": reason, "approver": approver, "cards_drawn": self.stack.view.cards_drawn}
        return self._correction.model_copy(update=fields)

    def _refused(self, report: Report) -> None:
        self.stack.say(report.refusal)
        self._refresh()

    def _done(self) -> None:
        self.stack.home()
        if self._afterwards:
            self._afterwards()


def _cards(view: View) -> tuple[object, ...]:
    return view.cards_drawn, view.round, view.earlier, view.held_cards


def _passes_over_a_doubt(view: View, preview: Preview) -> bool:
    """Any correction takes CHECK SEATS down, even one to an earlier round that says nothing of the felt."""
    earlier = preview.round and view.round and preview.round.number != view.round.number
    return bool(earlier and not preview.withdraws) and has_alert(view, "check_felt")


def _summary(preview: Preview) -> str:
    hands = preview.round.hands if preview.round else ()
    owed = [
        f"{who} {'is owed' if difference > ZERO else 'owes'} {abs(difference).spoken}."
        for hand in hands
        for who, difference in (
            (f"Seat {hand.seat}", hand.difference),
            (f"The dealer’s wager at {hand.seat}", hand.difference_for_dealer),
        )
        if difference
    ]
    held = f"No round changes. That leaves {counted(preview.held, 'card')} held for the next."
    sentences = (
        *(owed or ["Does the felt look like this?" if preview.round else held]),
        preview.withdraws and f"Round {preview.withdraws} gives its cards back.",
        preview.needs_floor,
    )
    return " ".join(sentence for sentence in sentences if isinstance(sentence, str))
