"""A live table that is open, with a manager, a supervisor and a dealer who each have a PIN."""

from dealer_assist.table.handlers.pins import MOST_TRIES
from dealer_assist.table.model.change import Change

MANAGER, SUPERVISOR = {"badge": "M-1", "pin": "481516"}, {"badge": "F-2", "pin": "730519"}
DEALER = {"badge": "D-7", "pin": "234200"}
CHIPS = {"100": 50}


def open_up(table):
    table.do("add_staff", name="Mia Chen", role="manager", **MANAGER)
    table.do("add_staff", name="Fay Ward", role="floor", approver=MANAGER, **SUPERVISOR)
    table.do("add_staff", name="Ann Lee", role="dealer", approver=MANAGER, **DEALER)
    table.do("sign_in", **DEALER)
    table.do("open_table", chips=CHIPS, approver=MANAGER)
    table.do("register_cards", colours=["red", "blue"], approver=MANAGER)
    return table


def lock(table, who=SUPERVISOR):
    for _ in range(MOST_TRIES):
        assert "do not match" in table.ask("call_floor", approver=who | {"pin": "999173"}).refusal


def write_in(staged, *events, credentials=()):
    """Entries as a restore or an earlier version wrote them. The table then starts on them."""
    table = staged.table
    change = Change(table.state, table.status, table.status, table.record, staged.now)
    change.credentials += credentials
    for event in events:
        change.emit(event)
    table.record.commit(change, "(table)")
    staged.restart()
