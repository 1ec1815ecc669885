"""After the computer's clock has jumped, the floor says which time is right."""

from datetime import UTC, datetime, timedelta
from functools import partial

from dealer_assist.table.api import commands
from dealer_assist.table.api.view import View
from ui.console.page import Key
from ui.console.panel_stack import PanelStack
from ui.console.panels.approval import ask_floor
from ui.console.panels.entry import Choice


def table_time(view: View) -> datetime:
    return datetime.now(UTC) - timedelta(seconds=view.clock_ahead)


def which_time_key(stack: PanelStack) -> Key:
    def key(label: str, moment: datetime, press: partial[None]) -> Key:
        local = moment.astimezone(stack.zone)
        return Key(f"{local:%H:%M}, {local.day} {local:%B %Y}", press, note=label)

    def keys() -> list[Key]:
        keep = partial(stack.done, "The table keeps its own time. Have the computer's clock set.")
        done = partial(stack.done, "The table has taken the computer's time.")
        return [
            key("the table’s", table_time(stack.view), keep),
            key("the computer’s", datetime.now(UTC), partial(ask_floor, stack, commands.SetClock, done)),
        ]

    return Key("Check the time", lambda: stack.open(Choice(stack, "Floor: which is the time now?", keys)))
