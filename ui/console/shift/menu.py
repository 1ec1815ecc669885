"""The shift's menu, and the steps that lead a closed table to its first deal."""

from functools import partial

from dealer_assist.table.api import commands
from dealer_assist.table.api.view import View
from ui.console.page import Key
from ui.console.panel_stack import PanelStack
from ui.console.panels.approval import ask_floor, with_reason
from ui.console.panels.entry import Choice
from ui.console.sheets.lists import Steps
from ui.console.shift import cards, markers, players, staff, tray
from ui.console.shift.limits import ChangeLimits
from ui.situation import has_alert

_STEPS = {
    "add_staff": ("Staff", "A manager first, then the floor and dealers"),
    "sign_in": ("Sign in", "The dealer’s badge and PIN"),
    "open_table": ("Opener", "Count the tray, and the floor signs"),
    "register_cards": ("Cards", "The floor inspects and registers them"),
    "load_shoe": ("Load", "Shuffle, and load the shoe"),
}


def shift_key(stack: PanelStack, cap: str | None = None) -> Key:
    def keys() -> list[Key]:
        return [
            Key("Tray", partial(tray.open_tray, stack), note="counts, fills, credits, drop"),
            Key("Players", partial(players.open_players, stack), note="buy-ins, ratings"),
            Key("Limits", lambda: stack.open(ChangeLimits(stack)), note="now or at a set time"),
            Key("Staff", partial(staff.open_staff, stack), note="badges, PINs"),
            Key("Cards", partial(cards.open_cards, stack), note="register, check, replace"),
            resume_key(stack) if has_alert(stack.view, "paused") else _pause_key(stack),
            markers.markers_key(stack),
        ]

    return Key("Shift", lambda: stack.open(Choice(stack, "The shift", keys)), cap)


def resume_key(stack: PanelStack) -> Key:
    return Key("Resume", partial(ask_floor, stack, commands.Resume))


def _pause_key(stack: PanelStack) -> Key:
    reasons = ("Dispute", "Tray count", "Equipment", "Spill")
    return Key("Pause", partial(with_reason, stack, commands.Pause, reasons), note="after this round")


def needed_key(stack: PanelStack) -> Key | None:
    """The next step towards dealing."""
    if stack.view.needs and has_alert(stack.view, "pins_lost"):
        return staff.lost_pins_key(stack)
    match stack.view.needs:
        case "add_staff":
            return staff.add_staff_key(stack)
        case "sign_in":
            return staff.sign_in_key(stack)
        case "open_table":
            return tray.count_key(stack, "open_table", "Open the table")
        case "register_cards":
            return cards.register_key(stack)
    return None


def opening_steps(view: View) -> Steps | None:
    """Only for a table that has never dealt, whose felt has nothing to show."""
    if view.round or view.practice or view.phase not in ("closed", "no_shoe"):
        return None
    return Steps(
        "Opening this table", "", tuple(_STEPS.values()), list(_STEPS).index(view.needs or "load_shoe")
    )
