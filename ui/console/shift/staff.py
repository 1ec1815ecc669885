"""Who works the table: signing in, and adding, disabling and enabling badges."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from pydantic import SecretStr

from dealer_assist.table.api import commands
from dealer_assist.table.api.fields import SUPERVISORS, Role
from ui.console.page import Key
from ui.console.panel_stack import Desk
from ui.console.panels.approval import NewPin, ask_floor
from ui.console.panels.entry import LONGEST_BADGE, Choice, NameEntry, TextEntry
from ui.console.sheets.lists import Item, Roll
from ui.console.shift.paperwork import SheetChoice


def sign_in_key(desk: Desk) -> Key:
    label = "Relief" if desk.view.dealer else "Sign in"
    refusal = desk.view.refusals.get("sign_in") if desk.view.staff else "Nobody is on the staff yet."
    return Key(label, partial(ask_badge, desk), refusal=refusal)


def ask_badge(desk: Desk, first_character: str = "") -> None:
    """A badge reader types like a keyboard, so its first character is enough to get here."""
    entry = TextEntry(
        desk,
        "Dealer: show or key your badge.",
        lambda badge: desk.finish(commands.SignIn(badge=badge)),
        LONGEST_BADGE,
    )
    entry.text = first_character
    desk.open(entry)


def add_staff_key(desk: Desk) -> Key:
    if not desk.view.staff:
        return Key("Add manager", partial(_add, desk, "manager"))
    roles = [Key(role.capitalize(), partial(_add, desk, role)) for role in get_args(Role)]
    return Key("Add staff", lambda: desk.open(Choice(desk, "In which role?", lambda: roles)))


def open_staff(desk: Desk) -> None:
    def keys() -> list[Key]:
        return [
            add_staff_key(desk),
            Key("Disable", partial(_switch, desk, commands.DisableStaff, "disabled"), note="a badge"),
            Key("Enable", partial(_switch, desk, commands.EnableStaff, "enabled"), note="a badge"),
            Key("Change PIN", partial(_change_pin, desk), note="or end a lockout"),
        ]

    def roll() -> Roll | None:
        items = tuple(
            Item(each.name, each.role if each.enabled else "disabled", not each.enabled)
            for each in sorted(desk.view.staff, key=lambda each: (not each.enabled, each.name))
        )
        return Roll("Staff", "", items) if items else None

    desk.open(SheetChoice(desk, "The floor looks after dealers, and a manager after everyone.", keys, roll))


def _add(desk: Desk, role: Role) -> None:
    def send(name: str, badge: str, pin: SecretStr | None) -> None:
        command = partial(commands.AddStaff, badge=badge, name=name, role=role, pin=pin)
        done = partial(desk.done, f"{name} is on the staff.")
        if desk.view.staff:
            ask_floor(desk, command, done, who="Floor" if role == "dealer" else "Manager")
        else:
            desk.send(command(), lambda _: done())

    def ask_pin(name: str, badge: str) -> None:
        if role in SUPERVISORS:
            desk.open(NewPin(desk, name, partial(send, name, badge)))
        else:
            send(name, badge, None)

    def ask_their_badge(name: str) -> None:
        desk.open(TextEntry(desk, f"{name}: show or key your badge.", partial(ask_pin, name), LONGEST_BADGE))

    desk.open(NameEntry(desk, f"New {role}: key the name.", ask_their_badge))


def _switch(desk: Desk, command: Callable[..., commands.Command], state: str) -> None:
    def approve(badge: str) -> None:
        done = partial(desk.done, f"That badge is {state}.")
        ask_floor(desk, partial(command, badge=badge), done, who="Floor or manager")

    desk.open(TextEntry(desk, f"Show or key the badge to be {state}.", approve, LONGEST_BADGE))


def _change_pin(desk: Desk) -> None:
    def approve(badge: str, pin: SecretStr) -> None:
        command, done = (
            partial(commands.ChangePin, badge=badge, pin=pin),
            partial(desk.done, "The PIN is changed."),
        )
        ask_floor(desk, command, done, who="Its owner, with the old PIN, or a manager")

    def ask_pin(badge: str) -> None:
        desk.open(NewPin(desk, "Its owner", partial(approve, badge)))

    desk.open(TextEntry(desk, "Show or key the badge whose PIN changes.", ask_pin, LONGEST_BADGE))
