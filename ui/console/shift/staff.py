"""Who works the table: signing in, badges, and their PINs."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from pydantic import SecretStr

from dealer_assist.table.api import commands
from dealer_assist.table.api.fields import SHORTEST_PIN, SUPERVISORS, Role
from dealer_assist.table.api.view import Report, StaffView
from dealer_assist.table.handlers.pins import WRONG_RESTORE_CODE
from dealer_assist.table.handlers.staff import CHOOSE_A_PIN, KEY_YOUR_PIN
from ui.console.page import Action, Key
from ui.console.panel_stack import PanelStack
from ui.console.panels.approval import AskPin, NewPin, PinEntry, ask_floor
from ui.console.panels.code_entry import CodeEntry
from ui.console.panels.entry import Choice, NameEntry
from ui.console.sheets.lists import ROLL_LENGTH, Item, Roll
from ui.console.shift.sheet_panels import SheetChoice
from ui.situation import has_alert


def sign_in_key(stack: PanelStack) -> Key:
    label = "Relief" if stack.view.dealer else "Sign in"
    refusal = stack.view.refusals.get("sign_in") if stack.view.staff else "Nobody is on the staff yet."
    return Key(label, partial(ask_badge, stack), refusal=refusal)


def ask_badge(stack: PanelStack, first_character: str = "") -> None:
    """On a full keyboard the badge's first character is enough to get here."""
    entry = CodeEntry(stack, "Dealer: show or key your badge.", partial(sign_in, stack))
    entry.text = first_character
    stack.open(entry)


class _SigningIn(PinEntry):
    label, shortest = "Sign in", SHORTEST_PIN


def sign_in(stack: PanelStack, badge: str) -> None:
    """The view names no badge, so it is the table's refusal that says what else this one needs."""

    def with_pin(pin: SecretStr) -> commands.SignIn:
        return commands.SignIn(badge=badge, pin=pin)

    def approve(pin: SecretStr) -> None:
        ask_floor(stack, partial(commands.SignIn, badge=badge, pin=pin), what="A first PIN.")

    def refused(report: Report) -> None:
        if report.refusal == KEY_YOUR_PIN:
            stack.open(_SigningIn(stack, "Dealer", with_pin, lambda _: stack.home()))
        elif report.refusal == CHOOSE_A_PIN:
            stack.open(NewPin(stack, "Dealer", badge, approve))
        else:
            stack.refuse(report.refusal)

    stack.home()
    stack.send(commands.SignIn(badge=badge), refused=refused)


def add_staff_key(stack: PanelStack) -> Key:
    if not stack.view.staff:
        return Key("Add manager", partial(_add, stack, "manager"))
    roles = [Key(role.capitalize(), partial(_add, stack, role)) for role in get_args(Role)]
    choice = Choice(stack, "In which role?", lambda: roles)
    return Key("Add staff", partial(stack.open, choice), refusal=stack.view.refusals.get("add_staff"))


def open_staff(stack: PanelStack) -> None:
    first = 0

    def turn() -> None:
        nonlocal first
        first = first + ROLL_LENGTH if first + ROLL_LENGTH < len(stack.view.staff) else 0

    def keys() -> list[Key]:
        everyone = len(stack.view.staff)
        shown = f"these are {first + 1} to {min(first + ROLL_LENGTH, everyone)} of {everyone}"
        return [
            add_staff_key(stack),
            Key("Disable", partial(_switch, stack, commands.DisableStaff, "disabled"), note="a badge"),
            Key("Enable", partial(_switch, stack, commands.EnableStaff, "enabled"), note="a badge"),
            Key(
                "Change PIN",
                partial(_change_pin, stack, "Its owner, with the old PIN, or a manager", stack.home),
                note="or end a lockout",
            ),
            *([Key("More", turn, note=shown)] if everyone > ROLL_LENGTH else []),
        ]

    def roll() -> Roll | None:
        in_order = sorted(stack.view.staff, key=lambda each: (not each.enabled, each.name))
        items = tuple(
            Item(each.name, _standing(each, stack.view.practice), not each.enabled)
            for each in in_order[first : first + ROLL_LENGTH]
        )
        return Roll("Staff", "", items) if items else None

    stack.open(SheetChoice(stack, "The floor looks after dealers, and a manager after everyone.", keys, roll))


def _standing(member: StaffView, practice: bool) -> str:
    if not member.enabled:
        return "disabled"
    return (
        member.role
        if member.has_pin or practice or member.role == "surveillance"
        else f"{member.role}, no PIN"
    )


def lost_pins_key(stack: PanelStack) -> Key:
    """After a restore: first a manager's own PIN, with the restore code, and then the other supervisors'."""
    if has_alert(stack.view, "pins_lost"):
        return Key("Restore code", partial(_use_restore_code, stack))
    return Key("Set PINs", partial(_open_lost_pins, stack))


def _use_restore_code(stack: PanelStack) -> None:
    def send(badge: str, pin: SecretStr, code: SecretStr) -> None:
        stack.back()
        command = commands.ChangePin(badge=badge, pin=pin, approver=commands.Approver(badge=badge, pin=code))
        stack.send(command, done, partial(refused, badge, pin))

    def refused(badge: str, pin: SecretStr, report: Report) -> None:
        if report.refusal == WRONG_RESTORE_CODE:
            prompt = f"{WRONG_RESTORE_CODE} Key the code again. The PIN that you chose is kept."
            stack.open(AskPin(stack, prompt, "OK", partial(send, badge, pin)))
        else:
            stack.refuse(report.refusal)

    def done(_: Report) -> None:
        _open_lost_pins(stack)
        stack.say("The PIN is set, and the restore code is used up.")

    def ask_pin(badge: str, code: SecretStr) -> None:
        stack.open(NewPin(stack, "Manager", badge, lambda pin: send(badge, pin, code)))

    def ask_code(badge: str) -> None:
        stack.open(
            AskPin(stack, "Manager: key the code that the restore printed.", "OK", partial(ask_pin, badge))
        )

    stack.open(CodeEntry(stack, "Manager: show or key your badge.", ask_code))


def _open_lost_pins(stack: PanelStack) -> None:
    supervisors = (each for each in stack.view.staff if each.enabled and each.role in SUPERVISORS)
    waiting = tuple(Item(each.name, each.role) for each in supervisors if not each.has_pin)
    stack.home()
    if has_alert(stack.view, "pins_to_set"):
        again, seen = partial(_open_lost_pins, stack), partial(commands.Acknowledge, code="pins_to_set")
        keys = [
            Key("Set a PIN", partial(_change_pin, stack, "Manager", again), note="a manager approves"),
            Key("Leave them", partial(ask_floor, stack, seen), note="Staff can set them later"),
        ]
        # In a round the sheet stays off the felt, so the strip has the names too.
        names = ", ".join(each.name for each in waiting)
        prompt = f"{names} cannot approve yet. A dealer chooses a PIN on signing in."
        stack.open(SheetChoice(stack, prompt, lambda: keys, lambda: Roll("Without a PIN", "", waiting)))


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
            stack.open(NewPin(stack, name, badge, partial(send, name, badge)))
        else:
            send(name, badge, None)

    def ask_their_badge(name: str) -> None:
        stack.open(CodeEntry(stack, f"{name}: show or key your badge.", partial(ask_pin, name)))

    stack.open(NameEntry(stack, f"New {role}: key the name.", ask_their_badge))


def _switch(stack: PanelStack, command: Callable[..., commands.Command], state: str) -> None:
    def approve(badge: str) -> None:
        done = partial(stack.done, f"That badge is {state}.")
        ask_floor(stack, partial(command, badge=badge), done, who="Floor or manager")

    stack.open(CodeEntry(stack, f"Show or key the badge to be {state}.", approve))


def _change_pin(stack: PanelStack, who_approves: str, then: Action) -> None:
    def done() -> None:
        then()
        stack.say("The PIN is changed.")

    def approve(badge: str, pin: SecretStr) -> None:
        ask_floor(stack, partial(commands.ChangePin, badge=badge, pin=pin), done, who=who_approves)

    def ask_pin(badge: str) -> None:
        stack.open(NewPin(stack, "Its owner", badge, partial(approve, badge)))

    stack.open(CodeEntry(stack, "Show or key the badge whose PIN changes.", ask_pin))
