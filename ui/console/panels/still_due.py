"""Rounds that have something left to pay or take, and the dealer's Done for each."""

from functools import partial

from dealer_assist.table.api.commands import MarkCallsDone
from dealer_assist.table.api.view import RoundView, View
from ui.console.page import Key, Page, Tone
from ui.console.panel_stack import Panel, PanelStack
from ui.felt.lines import left_to_do
from ui.felt.scene import Scene
from ui.situation import awaiting_the_pit, has_differences
from ui.wording import seats_name

_A_PAGE = 4


def still_due_key(stack: PanelStack) -> Key:
    numbers = [str(round_.number) for round_ in _rounds_due(stack.view)]
    note = f"round {numbers[0]}" if len(numbers) == 1 else f"{len(numbers)} rounds" if numbers else ""
    refusal = None if numbers else "Nothing is left to do from any round."
    return Key("Still due", lambda: stack.open(_StillDue(stack)), None, note, "chosen", refusal)


def due_keys(stack: PanelStack) -> list[Key]:
    """For the main page. Done is offered there only while it can mean just one round."""
    due = _rounds_due(stack.view)
    done = [_done_key(stack, due[0].number)] if len(due) == 1 else []
    return [still_due_key(stack), *done] if stack.view.outstanding else done


def _rounds_due(view: View) -> list[RoundView]:
    return [*view.outstanding, *([view.round] if view.round and has_differences(view.round) else [])]


def _round_due(view: View, number: int) -> RoundView | None:
    return next((round_ for round_ in _rounds_due(view) if round_.number == number), None)


def _nothing_due(view: View, number: int) -> str | None:
    return None if _round_due(view, number) else f"Round {number} has nothing left to do."


def _done_key(stack: PanelStack, number: int, cap: str | None = None) -> Key:
    view, done = stack.view, partial(stack.send, MarkCallsDone(round=number))
    waits = awaiting_the_pit(view, _round_due(view, number))
    refusal = f"The pit has yet to answer about round {number}." if waits else _nothing_due(view, number)
    return Key(f"Done: round {number}", done, cap, "chips have moved", "plain" if cap else "chosen", refusal)


class _StillDue(Panel):
    """One round lies on the felt, with its calls at its seats. The keys list the rounds side by side.

    A round that is done keeps its keys, greyed, so that another's Done never comes under the same finger.
    """

    def __init__(self, stack: PanelStack) -> None:
        super().__init__(stack)
        self._listed = [round_.number for round_ in _rounds_due(stack.view)]
        self._number, self._first = self._listed[0], 0

    def page(self) -> Page:
        stack, listed = self.stack, self._listed[self._first : self._first + _A_PAGE]
        return Page(
            f"Round {self._number} has this left to do. Touch its Done once the chips have moved.",
            [self._round_key(number, cap) for cap, number in enumerate(listed, 1)],
            [_done_key(stack, number, str(cap)) for cap, number in enumerate(listed, _A_PAGE + 1)],
            Key("Close", stack.home),
            corner=[Key("More", self._turn, "+")] if len(self._listed) > _A_PAGE else None,
        )

    def scene(self) -> Scene:
        return Scene(_round_due(self.stack.view, self._number), "due", self.stack.view.held)

    def follow(self, before: View) -> None:
        view = self.stack.view
        numbers = [round_.number for round_ in _rounds_due(view)]
        self._listed += [number for number in numbers if number not in self._listed]
        # A card out of the shoe means that the game goes on, and the dealer needs the felt back.
        if not numbers or view.cards_drawn != before.cards_drawn:
            self.stack.close(self)
        elif self._number not in numbers:
            self._show_first_due()

    def _round_key(self, number: int, cap: int) -> Key:
        view, note = self.stack.view, "done"
        if round_ := _round_due(view, number):
            to_do = left_to_do(view, round_)
            note = seats_name(seat for seat, _ in to_do) + (f": {to_do[0][1]}" if len(to_do) == 1 else "")
        tone: Tone = "chosen" if number == self._number else "plain"
        return Key(
            f"Round {number}", partial(self._show, number), str(cap), note, tone, _nothing_due(view, number)
        )

    def _turn(self) -> None:
        self._first = self._first + _A_PAGE if self._first + _A_PAGE < len(self._listed) else 0
        self._show_first_due()

    def _show_first_due(self) -> None:
        from_this_page = self._listed[self._first :] + self._listed
        self._show(next(number for number in from_this_page if _round_due(self.stack.view, number)))

    def _show(self, number: int) -> None:
        self._number = number
