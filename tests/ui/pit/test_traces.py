"""What a table's staff and its clock did reaches the pit, and stays when the table stops."""

from datetime import timedelta

from dealer_assist.table.api.inputs import ClockRead, PitCompared
from tests.dealer_assist.reports.books import FLOOR, MANAGER
from tests.dealer_assist.table.live import lock


def test_a_lock_a_jump_and_a_pin_set_by_another_are_listed(casino):
    table = casino.table()
    table.do("change_pin", badge="ann", pin="590318", approver=MANAGER)
    lock(table, FLOOR)
    table.signal(ClockRead(table.now - timedelta(days=3_653)))
    table.signal(PitCompared(40))
    person = casino.sit()
    person.open_table()
    table.shipping.ship(stopped=True)
    person.until(lambda: person.reads("Off · "), shipping=False)
    first, *faults, last = (alert.code for alert in person.alerts)
    assert (first, sorted(faults), last) == ("record_in_pit", ["badge_locked", "clock_jumped"], "pin_set")
