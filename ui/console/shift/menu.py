"""The shift's menu, and the steps that lead a closed table to its first deal."""

from functools import partial

from dealer_assist.table.api import commands
from dealer_assist.table.api.view import View
from ui.console.page import Key
from ui.console.panel_stack import Desk
from ui.console.panels.approval import ask_floor, with_reason
from ui.console.panels.entry import Choice
from ui.console.sheets.lists import Steps
from ui.console.shift import cards, players, staff, tray
from ui.console.shift.limits import ChangeLimits
from ui.console.wording import has_alert

_STEPS = {
    "add_staff": ("Staff", "A manager first, then the floor and dealers"),
    "sign_in": ("Sign in", "The dealer shows or keys a badge"),
    "open_table": ("Opener", "Count the tray, and the floor signs"),
    "register_cards": ("Cards", "The floor inspects and registers them"),
    "load_shoe": ("Load", "Shuffle, and load the shoe"),
}


def shift_key(desk: Desk, cap: str | None = None) -> Key:
    def keys() -> list[Key]:
        return [
            Key("Tray", partial(tray.open_tray, desk), note="counts, fills, credits, drop"),
            Key("Players", partial(players.open_players, desk), note="buy-ins, ratings"),
            Key("Limits", lambda: desk.open(ChangeLimits(desk)), note="now or at a set time"),
            Key("Staff", partial(staff.open_staff, desk), note="badges, PINs"),
            Key("Cards", partial(cards.open_cards, desk), note="register, check, replace"),
            resume_key(desk) if has_alert(desk.view, "paused") else _pause_key(desk),
        ]

    return Key("Shift", lambda: desk.open(Choice(desk, "The shift", keys)), cap)


def resume_key(desk: Desk) -> Key:
    return Key("Resume", partial(ask_floor, desk, commands.Resume))


def _pause_key(desk: Desk) -> Key:
    reasons = ("Dispute", "Tray count", "Equipment", "Spill")
    return Key("Pause", partial(with_reason, desk, commands.Pause, reasons), note="after this round")


def needed_key(desk: Desk) -> Key | None:
    """The next step towards dealing."""
    match desk.view.needs:
        case "add_staff":
            return staff.add_staff_key(desk)
        case "sign_in":
            return staff.sign_in_key(desk)
        case "open_table":
            return tray.count_key(desk, "open_table", "Open the table")
        case "register_cards":
            return cards.register_key(desk)
    return None


def opening_steps(view: View) -> Steps | None:
    """Only for a table that has never dealt, whose felt has nothing to show."""
    if view.round or view.practice or view.phase not in ("closed", "no_shoe"):
        return None
    return Steps(
        "Opening this table", "", tuple(_STEPS.values()), list(_STEPS).index(view.needs or "load_shoe")
    )
