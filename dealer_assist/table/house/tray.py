"""Opening and closing the table, on a count of its tray."""

from dealer_assist.table import commands
from dealer_assist.table.change import Change, Handlers, Refusal, refuse_if
from dealer_assist.table.house.events import TableClosed, TableOpened
from dealer_assist.table.house.staff import approval
from dealer_assist.table.play.events import WagersSet
from dealer_assist.table.play.flow import end_shoe
from dealer_assist.table.readiness import why_no_wager


def open_table(change: Change, command: commands.OpenTable) -> None:
    if change.state.tray.open:
        raise Refusal("The table is already open.")
    change.emit(
        TableOpened(command.chips, _signing_dealer(change), approval(change, "This opens the table."))
    )


def close_table(change: Change, command: commands.CloseTable) -> None:
    refuse_if(why_no_wager(change.state))
    closed = TableClosed(command.chips, _signing_dealer(change), approval(change, "This closes the table."))
    end_shoe(change)
    change.emit(WagersSet({}, "table"))
    change.emit(closed)


def _signing_dealer(change: Change) -> str:
    if change.state.staff.dealer is None:
        raise Refusal("A dealer signs for the tray: sign in first.")
    return change.state.staff.dealer


HANDLERS: Handlers = {commands.OpenTable: open_table, commands.CloseTable: close_table}
