"""Rounds that have something left to pay or take, and the dealer's Done for each."""

from functools import partial

from dealer_assist.table.api.commands import MarkCallsDone
from dealer_assist.table.api.view import RoundView, View
from ui.console.page import Key, Page, Scene
from ui.console.panel_stack import Panel, PanelStack
from ui.felt.lines import left_to_do
from ui.situation import has_differences

_A_PAGE = 4


def still_due_key(stack: PanelStack, cap: str | None = None) -> Key:
    numbers = [str(round_.number) for round_ in _rounds_due(stack.view)]
    note = f"round {numbers[0]}" if len(numbers) == 1 else f"{len(numbers)} rounds" if numbers else ""
    refusal = None if numbers else "Nothing is left to do from any round."
    return Key("Still due", lambda: stack.open(_StillDue(stack)), cap, note, "chosen", refusal)


def due_keys(stack: PanelStack) -> list[Key]:
    """For the main page. Done is offered there only while it can mean just one round."""
    due = _rounds_due(stack.view)
    done = [_done_key(stack, due[0])] if len(due) == 1 else []
    return [still_due_key(stack), *done] if stack.view.outstanding else done


def _rounds_due(view: View) -> list[RoundView]:
    return [*view.outstanding, *([view.round] if view.round and has_differences(view.round) else [])]


def _done_key(stack: PanelStack, round_: RoundView, cap: str | None = None) -> Key:
    done = partial(stack.send, MarkCallsDone(round=round_.number))
    return Key(
        f"Done: round {round_.number}", done, cap, "chips have moved", "chosen" if cap is None else "plain"
    )


class _StillDue(Panel):
    """One round lies on the felt, with its calls at its seats. The keys list the rounds side by side."""

    def __init__(self, stack: PanelStack) -> None:
        super().__init__(stack)
        self._number = _rounds_due(stack.view)[0].number

    def page(self) -> Page:
        stack, due = self.stack, _rounds_due(self.stack.view)
        first = due.index(self._round()) // _A_PAGE * _A_PAGE
        listed, following = due[first : first + _A_PAGE], due[first + _A_PAGE :] or due
        more = Key("More", partial(self._show, following[0].number), "+")
        return Page(
            f"Round {self._number} has this left to do. Touch its Done once the chips have moved.",
            [self._round_key(round_, cap) for cap, round_ in enumerate(listed, 1)],
            [_done_key(stack, round_, str(cap)) for cap, round_ in enumerate(listed, _A_PAGE + 1)],
            Key("Close", stack.home),
            corner=[more] if len(due) > _A_PAGE else None,
        )

    def scene(self) -> Scene:
        return Scene(self._round(), "due", self.stack.view.held)

    def follow(self, before: View) -> None:
        view = self.stack.view
        numbers = [round_.number for round_ in _rounds_due(view)]
        # A card out of the shoe means that the game goes on, and the dealer needs the felt back.
        if not numbers or view.cards_drawn != before.cards_drawn:
            self.stack.close(self)
        elif self._number not in numbers:
            self._number = numbers[0]

    def _round(self) -> RoundView:
        return next(round_ for round_ in _rounds_due(self.stack.view) if round_.number == self._number)

    def _round_key(self, round_: RoundView, cap: int) -> Key:
        to_do = left_to_do(self.stack.view, round_)
        seats = dict.fromkeys(str(seat) for seat, _ in to_do)
        note = f"seat {to_do[0][0]}: {to_do[0][1]}" if len(to_do) == 1 else f"seats {', '.join(seats)}"
        show = partial(self._show, round_.number)
        return Key(
            f"Round {round_.number}", show, str(cap), note, "chosen" if round_ is self._round() else "plain"
        )

    def _show(self, number: int) -> None:
        self._number = number
