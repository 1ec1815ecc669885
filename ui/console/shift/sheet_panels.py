"""Panels that lay a sheet on the felt, for as long as no card needs it."""

from collections.abc import Callable, Sequence

from dealer_assist.table.api.view import View
from ui.console.page import Key, Page
from ui.console.panel_stack import Panel, PanelStack
from ui.console.panels.entry import Choice
from ui.console.sheets.sheet import Sheet


class SheetChoice(Choice):
    def __init__(
        self,
        stack: PanelStack,
        prompt: str,
        keys: Callable[[], Sequence[Key]],
        sheet: Callable[[], Sheet | None],
    ) -> None:
        super().__init__(stack, prompt, keys)
        self._sheet = sheet

    def sheet(self) -> Sheet | None:
        return self._sheet()


class Receipt(Panel):
    """Ends a task with something to read or copy down. The next card puts it away."""

    def __init__(self, stack: PanelStack, text: str, sheet: Sheet | None = None) -> None:
        super().__init__(stack)
        self._text, self._sheet = text, sheet

    def page(self) -> Page:
        return Page(self._text, main=Key("Done", self.stack.home))

    def sheet(self) -> Sheet | None:
        return self._sheet

    def follow(self, before: View) -> None:
        if self.stack.view.cards_drawn != before.cards_drawn:
            self.stack.close(self)
