"""The dealer's standing keys, and the menu that puts every one of them on the keypad."""

from functools import partial

from dealer_assist.table.api import commands
from dealer_assist.table.api.view import View
from ui.console.page import Key, Page, Tone, two_rows
from ui.console.panel_stack import Desk, Panel
from ui.console.panels.alerts import alert_key
from ui.console.panels.correct import open_corrections
from ui.console.panels.entry import Choice, numbered
from ui.console.panels.equipment import cover_card
from ui.console.panels.recall import open_recall
from ui.console.shift.menu import shift_key
from ui.console.shift.players import buy_in_key
from ui.console.shift.staff import sign_in_key
from ui.console.wording import balance, has_alert, has_no_floor, ordinal


def command_key(
    desk: Desk, label: str, command: commands.Command, cap: str | None = None, note: str = ""
) -> Key:
    """Greyed for the very reason that the table would refuse it."""
    return Key(label, partial(desk.finish, command), cap, note, refusal=desk.view.refusals.get(command.do))


def menu_key(desk: Desk) -> Key:
    def open_menu() -> None:
        desk.home()
        desk.open(_Menu(desk))

    return Key("Menu", open_menu, "*")


def correct_key(desk: Desk, cap: str | None = None) -> Key:
    return Key("Correct", partial(open_corrections, desk), cap)


def recall_key(desk: Desk) -> Key:
    return Key(
        "Recall", partial(open_recall, desk), refusal=None if desk.view.round else "No round has been dealt."
    )


def floor_key(desk: Desk) -> Key:
    called = has_alert(desk.view, "floor_called")
    return command_key(desk, "Cancel call" if called else "Call floor", commands.CallFloor(on=not called))


def cover_card_key(desk: Desk, cap: str | None = None) -> Key:
    view = desk.view
    label = "Cover card" if view.rules.cover_card else "End the shoe"
    tone: Tone = "chosen" if view.last_round and view.phase != "no_shoe" else "plain"
    return Key(label, partial(cover_card, desk), cap, tone=tone, refusal=view.refusals.get("cover_card"))


def rebet_key(desk: Desk) -> Key:
    return command_key(desk, "Rebet", commands.Rebet())


def clear_key(desk: Desk) -> Key:
    return command_key(desk, "Clear", commands.ClearWagers())


def standings_keys(view: View) -> list[Key]:
    return [
        Key(
            f"{ordinal(each.rank)}: seat {each.seat}",
            lambda: None,
            note=f"{balance(each.stack)} points",
            tone="chosen" if each.rank == 1 else "plain",
        )
        for each in (view.session.standings if view.session else ())
    ]


class _Menu(Panel):
    def page(self) -> Page:
        desk, view = self.desk, self.desk.view
        shift = [] if has_no_floor(view) else [shift_key(desk, "0")]
        keys = [*numbered(_menu(desk)), *shift]
        return Page("Menu", *two_rows(keys), None if view.rules.points else buy_in_key(desk))


def _menu(desk: Desk) -> list[Key]:
    view = desk.view
    alerts = partial(Choice, desk, "Alerts, the most pressing first.", partial(_alert_keys, desk))
    return [
        correct_key(desk),
        recall_key(desk),
        floor_key(desk),
        sign_in_key(desk),
        rebet_key(desk),
        clear_key(desk),
        command_key(
            desk,
            "Keep amounts" if view.seats_only else "Seats only",
            commands.SeatsOnly(on=not view.seats_only),
        ),
        cover_card_key(desk),
        Key("Alerts", lambda: desk.open(alerts()), refusal=None if view.alerts else "There are no alerts."),
    ]


def _alert_keys(desk: Desk) -> list[Key]:
    keys = []
    for alert in desk.view.alerts[:9]:
        action = alert_key(desk, alert)
        keys.append(
            Key(alert.text, action.press, note=action.label, refusal=action.refusal)
            if action
            else Key(alert.text, partial(desk.say, alert.text))
        )
    return keys
