"""The tray: its counts, its slips, and the count room's drop."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from dealer_assist.game.chips import worth
from dealer_assist.game.money import Money
from dealer_assist.game.notation import Notation
from dealer_assist.table.api import commands
from dealer_assist.table.api.view import SlipView
from dealer_assist.table.handlers.tray import DROP_DAYS
from ui.console.page import Key
from ui.console.panel_stack import PanelStack
from ui.console.panels.approval import ask_floor, with_reason
from ui.console.panels.entry import AmountEntry, Choice, PagedChoice
from ui.console.sheets.lists import Item, Roll
from ui.console.sheets.rack import Rack
from ui.console.shift.counting import Chips, Counting
from ui.console.shift.sheet_panels import Receipt, SheetChoice

_TITLES = {
    "open_table": "Opener",
    "count_tray": "Shift count",
    "close_table": "Closer",
    "fill": "Fill",
    "credit": "Credit",
}
_NOTES = {"fill": "chips in", "credit": "chips out"}


def open_tray(stack: PanelStack) -> None:
    def keys() -> list[Key]:
        none = (
            stack.view.refusals.get("void_slip")
            if _standing_slips(stack)
            else "No slip stands since the opener."
        )
        return [
            *(count_key(stack, verb) for verb in _TITLES),
            Key("Void a slip", partial(_void_slip, stack), refusal=none),
            Key("Drop", partial(_enter_drop, stack), note="from the count room"),
        ]

    stack.open(
        SheetChoice(stack, "The tray. The dealer and the floor both sign.", keys, partial(_slips, stack))
    )


def count_key(stack: PanelStack, verb: str, label: str | None = None) -> Key:
    kind: Callable[..., commands.Command] = commands.COMMANDS[verb]

    def sign(chips: Chips, badge: str) -> None:
        command = partial(kind, chips=chips)
        what = f"{_TITLES[verb]} of {stack.notation.priced(worth(chips))}."
        ask_floor(stack, command, partial(_signed, stack, verb, chips), what=what, badge=badge)

    return Key(
        label or _TITLES[verb],
        lambda: stack.open(Counting(stack, _TITLES[verb], sign)),
        note=_NOTES.get(verb, ""),
        refusal=stack.view.refusals.get(verb),
    )


def _signed(stack: PanelStack, verb: str, chips: Chips) -> None:
    title, total = _TITLES[verb], stack.notation.priced(worth(chips))
    stack.counts.pop(title, None)
    if slip := next((slip for slip in reversed(stack.view.slips) if slip.slip == verb), None):
        text = f"{_name(slip)} is recorded: {total}. Write its number on the slip."
        stack.end_with(Receipt(stack, text, Rack.of(_name(slip), chips, stack.view.house)))
        return
    if verb != "count_tray":
        # What was half keyed belongs to a tray that has now been opened or closed.
        stack.counts.clear()
    stack.done(f"The {title.lower()} is recorded.")


def _name(slip: SlipView) -> str:
    return f"{slip.slip.capitalize()} {slip.number}"


def _standing_slips(stack: PanelStack) -> list[SlipView]:
    return [slip for slip in reversed(stack.view.slips) if not slip.void]


def _slips(stack: PanelStack) -> Roll | None:
    items = tuple(
        Item(_name(slip), "void" if slip.void else stack.notation.priced(slip.amount), slip.void)
        for slip in reversed(stack.view.slips)
    )
    return Roll("Slips since the opener", "", items) if items else None


def _void_slip(stack: PanelStack) -> None:
    def void(slip: SlipView) -> None:
        with_reason(
            stack,
            partial(commands.VoidSlip, slip=slip.slip, number=slip.number),
            ("Keyed wrongly", "Chips differ from the slip", "Keyed twice"),
            f"{_name(slip)} is void.",
        )

    def keys() -> list[Key]:
        return [
            Key(_name(slip), partial(void, slip), note=stack.notation.priced(slip.amount))
            for slip in _standing_slips(stack)
        ]

    stack.open(PagedChoice(stack, "Which slip is void? It keeps its number.", keys))


def _enter_drop(stack: PanelStack) -> None:
    def approve(day: date, notation: Notation, amount: Money) -> None:
        command = partial(commands.EnterDrop, amount=amount, day=day, currency=notation.currency)
        done = partial(stack.done, f"The drop for {day:%A} is recorded.")
        what = (
            f"A drop of {notation.priced(amount)} replaces any earlier one for {day:%A}. Both stay on record."
        )
        ask_floor(stack, command, done, what=what)

    def key(day: date, currency: str) -> Key:
        notation = replace(stack.notation, currency=currency)
        named = f" in {currency}" if day in view.drop_currencies else ""
        prompt = f"The count room’s drop{named} for {day:%A} {day.day} {day:%B}:"
        return Key(
            f"{day:%A}",
            lambda: stack.open(
                AmountEntry(stack, prompt, partial(approve, day, notation), notation=notation)
            ),
            note=("today" if day == view.day else f"{day.day} {day:%B}") + named,
        )

    view = stack.view
    days = [view.day - timedelta(days=back) for back in range(DROP_DAYS)] if view.day else []
    keys = [key(day, each) for day in days for each in view.drop_currencies.get(day, [view.house.currency])]
    stack.open(
        Choice(
            stack,
            "Which gaming day’s drop? A new figure replaces any earlier one, and both are kept.",
            lambda: keys,
        )
    )
