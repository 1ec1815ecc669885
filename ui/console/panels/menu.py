"""The dealer's standing keys, and the menu that puts every one of them on the keypad."""

from dataclasses import replace
from functools import partial

from dealer_assist.table.api import commands
from dealer_assist.table.api.view import View
from ui.console import keypad_map
from ui.console.page import Action, Key, Page, Tone, two_rows
from ui.console.panel_stack import Panel, PanelStack
from ui.console.panels.alerts import alert_key, open_alert_list
from ui.console.panels.approval import finish_or_sign
from ui.console.panels.corrections import open_corrections
from ui.console.panels.entry import numbered
from ui.console.panels.equipment import cover_card
from ui.console.panels.recall import open_recall
from ui.console.panels.still_due import still_due_key
from ui.console.sheets.sheet import Sheet
from ui.console.sheets.standings import standings_sheet
from ui.console.shift.menu import shift_key
from ui.console.shift.players import buy_in_key
from ui.console.shift.staff import sign_in_key
from ui.situation import has_alert, has_no_floor, pressing_alert
from ui.wording import balance, ordinal


def command_key(stack: PanelStack, label: str, command: commands.Command) -> Key:
    """Greyed for the very reason that the table would refuse it."""
    return Key(label, partial(finish_or_sign, stack, command), refusal=stack.view.refusals.get(command.do))


def menu_key(stack: PanelStack) -> Key:
    def open_menu() -> None:
        stack.home()
        stack.open(_Menu(stack))

    return Key("Menu", open_menu, keypad_map.MENU, hold=partial(open_corrections, stack))


def correct_key(stack: PanelStack) -> Key:
    return Key("Correct", partial(open_corrections, stack), keypad_map.CORRECT)


def recall_key(stack: PanelStack) -> Key:
    return Key(
        "Recall",
        partial(open_recall, stack),
        refusal=None if stack.view.round else "No round has been dealt.",
    )


def floor_key(stack: PanelStack) -> Key:
    called = has_alert(stack.view, "floor_called")
    return command_key(stack, "Cancel call" if called else "Call floor", commands.CallFloor(on=not called))


def cover_card_key(stack: PanelStack, cap: str | None = keypad_map.COVER_CARD) -> Key:
    view = stack.view
    label = "Cover card" if view.rules.cover_card else "End the shoe"
    tone: Tone = "chosen" if view.last_round and view.phase != "no_shoe" else "plain"
    return Key(label, partial(cover_card, stack), cap, tone=tone, refusal=view.refusals.get("cover_card"))


def rebet_key(stack: PanelStack) -> Key:
    return command_key(stack, "Rebet", commands.Rebet())


def clear_key(stack: PanelStack) -> Key:
    return command_key(stack, "Clear", commands.ClearWagers())


def standings_keys(view: View) -> list[Key]:
    return [
        Key(
            f"{ordinal(each.rank)}: {each.name or f'seat {each.seat}'}",
            lambda: None,
            note=f"{balance(each.stack, view.house.notation)} points",
            tone="chosen" if each.rank == 1 else "plain",
        )
        for each in (view.session.standings if view.session else ())
    ]


class _Menu(Panel):
    def __init__(self, stack: PanelStack) -> None:
        super().__init__(stack)
        # The alert that the dealer saw on opening the menu, and not one that has come since.
        self._alert = pressing_alert(stack.view)

    def page(self) -> Page:
        stack, view = self.stack, self.stack.view
        shift = [] if has_no_floor(view) else [shift_key(stack, "0")]
        keys = [*numbered(_menu(stack)), *shift, cover_card_key(stack), self._strip_action()]
        return Page("Menu", *two_rows(keys), None if view.rules.points else buy_in_key(stack))

    def _strip_action(self) -> Key:
        stack, alert = self.stack, self._alert
        key = alert_key(stack, alert) if alert and alert in stack.view.alerts else None
        if stack.fault:
            key = Key("Seen", stack.clear_fault)
        if not key:
            return Key(
                "Alert’s action", stack.home, keypad_map.STRIP_ACTION, refusal="No alert asks for one."
            )

        def act(press: Action = key.press) -> None:
            stack.home()
            press()

        return Key("Alert’s action", act, keypad_map.STRIP_ACTION, key.label, refusal=key.refusal)


class _Standings(Panel):
    def page(self) -> Page:
        return Page("Standings", main=Key("Close", self.stack.home))

    def sheet(self) -> Sheet | None:
        return standings_sheet(self.stack.view)


def _menu(stack: PanelStack) -> list[Key]:
    view = stack.view
    return [
        correct_key(stack),
        recall_key(stack),
        Key("Standings", lambda: stack.open(_Standings(stack))) if has_no_floor(view) else floor_key(stack),
        sign_in_key(stack),
        rebet_key(stack),
        clear_key(stack),
        command_key(
            stack,
            "Keep amounts" if view.seats_only else "Seats only",
            commands.SeatsOnly(on=not view.seats_only),
        ),
        replace(still_due_key(stack), tone="plain"),
        Key(
            "Alerts", partial(open_alert_list, stack), refusal=None if view.alerts else "There are no alerts."
        ),
    ]
