"""The panel that asks for a badge or a player's card."""

from collections.abc import Callable
from dataclasses import replace

from dealer_assist.table.api.codes import LONGEST_CODE, code_in
from ui.console.page import Page
from ui.console.panel_stack import PanelStack
from ui.console.panels.entry import TextEntry


class CodeEntry(TextEntry):
    """From a reader, whose code takes the place of anything keyed so far, or by hand."""

    def __init__(self, stack: PanelStack, prompt: str, then: Callable[[str], object]) -> None:
        super().__init__(stack, prompt, self._take, LONGEST_CODE)
        self._with_code = then

    def page(self) -> Page:
        return replace(super().page(), on_code=self._take)

    def _take(self, typed: str) -> None:
        self.text = ""
        if code := code_in(typed):
            self._with_code(code)
        else:
            self.stack.refuse("There is no number in that.")
