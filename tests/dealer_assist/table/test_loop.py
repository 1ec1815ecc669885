from dealer_assist.table.api.commands import read_command
from dealer_assist.table.loop import Loop
from tests.waiting import until


def wager(seat):
    return read_command({"do": "wager", "seat": seat, "initial": 25})


def test_the_late_listener_hears_every_report_in_order_and_the_last_before_the_loop_ends(stage):
    at_once, late = [], []
    with Loop(stage().table, at_once.append, late.extend) as loop:
        answer = loop.submit(wager(1)).result()
        until(lambda: answer in late)
        for seat in (2, 3, 4):
            loop.submit(wager(seat))
    assert late == at_once
    assert [report.view for report in late if report.view][-1].seats[3].wager
