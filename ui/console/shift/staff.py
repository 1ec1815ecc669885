"""Who works the table: signing in, and adding, disabling and enabling badges."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from pydantic import SecretStr

from dealer_assist.table.api import commands
from dealer_assist.table.api.fields import SUPERVISORS, Role
from ui.console.page import Key
from ui.console.panel_stack import PanelStack
from ui.console.panels.approval import NewPin, ask_floor
from ui.console.panels.entry import LONGEST_BADGE, Choice, NameEntry, TextEntry
from ui.console.sheets.lists import Item, Roll
from ui.console.shift.paperwork import SheetChoice


def sign_in_key(stack: PanelStack) -> Key:
    label = "Relief" if stack.view.dealer else "Sign in"
    refusal = stack.view.refusals.get("sign_in") if stack.view.staff else "Nobody is on the staff yet."
    return Key(label, partial(ask_badge, stack), refusal=refusal)


def ask_badge(stack: PanelStack, first_character: str = "") -> None:
    """A badge reader types like a keyboard, so its first character is enough to get here."""
    entry = TextEntry(
        stack,
        "Dealer: show or key your badge.",
        lambda badge: stack.finish(commands.SignIn(badge=badge)),
        LONGEST_BADGE,
    )
    entry.text = first_character
    stack.open(entry)


def add_staff_key(stack: PanelStack) -> Key:
    if not stack.view.staff:
        return Key("Add manager", partial(_add, stack, "manager"))
    roles = [Key(role.capitalize(), partial(_add, stack, role)) for role in get_args(Role)]
    return Key("Add staff", lambda: stack.open(Choice(stack, "In which role?", lambda: roles)))


def open_staff(stack: PanelStack) -> None:
    def keys() -> list[Key]:
        return [
            add_staff_key(stack),
            Key("Disable", partial(_switch, stack, commands.DisableStaff, "disabled"), note="a badge"),
            Key("Enable", partial(_switch, stack, commands.EnableStaff, "enabled"), note="a badge"),
            Key("Change PIN", partial(_change_pin, stack), note="or end a lockout"),
        ]

    def roll() -> Roll | None:
        items = tuple(
            Item(each.name, each.role if each.enabled else "disabled", not each.enabled)
            for each in sorted(stack.view.staff, key=lambda each: (not each.enabled, each.name))
        )
        return Roll("Staff", "", items) if items else None

    stack.open(SheetChoice(stack, "The floor looks after dealers, and a manager after everyone.", keys, roll))


def _add(stack: PanelStack, role: Role) -> None:
    def send(name: str, badge: str, pin: SecretStr | None) -> None:
        command = partial(commands.AddStaff, badge=badge, name=name, role=role, pin=pin)
        done = partial(stack.done, f"{name} is on the staff.")
        if stack.view.staff:
            ask_floor(stack, command, done, who="Floor" if role == "dealer" else "Manager")
        else:
            stack.send(command(), lambda _: done())

    def ask_pin(name: str, badge: str) -> None:
        if role in SUPERVISORS:
            stack.open(NewPin(stack, name, partial(send, name, badge)))
        else:
            send(name, badge, None)

    def ask_their_badge(name: str) -> None:
        stack.open(
            TextEntry(stack, f"{name}: show or key your badge.", partial(ask_pin, name), LONGEST_BADGE)
        )

    stack.open(NameEntry(stack, f"New {role}: key the name.", ask_their_badge))


def _switch(stack: PanelStack, command: Callable[..., commands.Command], state: str) -> None:
    def approve(badge: str) -> None:
        done = partial(stack.done, f"That badge is {state}.")
        ask_floor(stack, partial(command, badge=badge), done, who="Floor or manager")

    stack.open(TextEntry(stack, f"Show or key the badge to be {state}.", approve, LONGEST_BADGE))


def _change_pin(stack: PanelStack) -> None:
    def approve(badge: str, pin: SecretStr) -> None:
        command, done = (
            partial(commands.ChangePin, badge=badge, pin=pin),
            partial(stack.done, "The PIN is changed."),
        )
        ask_floor(stack, command, done, who="Its owner, with the old PIN, or a manager")

    def ask_pin(badge: str) -> None:
        stack.open(NewPin(stack, "Its owner", partial(approve, badge)))

    stack.open(TextEntry(stack, "Show or key the badge whose PIN changes.", ask_pin, LONGEST_BADGE))
