"""What a change of chips or currency must not leave behind."""

from tests.staged import APPROVED, FLOOR, IN_EUROS


def test_a_new_currency_waits_for_a_difference_that_is_due_in_the_old(stage):
    table = stage().start(seat1=25)
    table.draw("AH 2C")
    table.do("close_table", chips={}, approver=FLOOR)
    table.do("correct_wager", seat=1, initial=50, **APPROVED)
    table.reconfigure(**IN_EUROS)
    table.restart()
    assert (table.view.house.currency, table.calls()) == ("USD", {1: "give 25"})
    assert "last calls are done" in table.alerts["chips_pending"].text
    table.do("calls_done")
    assert (table.view.house.currency, table.calls()) == ("EUR", {})


def test_a_new_currency_waits_for_a_call_that_was_withheld(stage):
    table = stage(table={"quiet_seconds": 3}).start(seat1=25)
    table.do("deal")
    table.draw("AH 2C 3D")
    table.do("close_table", chips={}, approver=FLOOR)
    table.reconfigure(**IN_EUROS)
    for verb in ("confirm_felt", "calls_done"):
        assert table.view.house.currency == "USD" or not table.calls()
        table.ask(verb)
    assert (table.view.house.currency, table.calls()) == ("EUR", {})


def test_limits_announced_in_the_old_currency_never_come_in(stage):
    table = stage()
    table.do("set_limits", minimum=100, at="2030-03-01T18:00:00Z", approver=FLOOR)
    table.reconfigure(**IN_EUROS)
    table.do("close_table", chips={}, approver=FLOOR)
    table.wait(hours=2)
    assert (table.view.house.currency, str(table.view.limits.minimum)) == ("EUR", "5.00")


def test_the_pit_cannot_approve_a_correction_asked_in_the_old_currency(stage):
    table = stage().start(seat1=25)
    table.draw("AH 2C")
    table.do("close_table", chips={}, approver=FLOOR)
    table.do("ask_pit", command={"do": "correct_wager", "seat": 1, "initial": 50, "reason": "misread"})
    table.reconfigure(**IN_EUROS)
    assert "moved on" in table.refusal("answer_dealer", question=1, approve=True, approver=FLOOR)


def test_a_load_that_brought_in_new_chips_is_not_taken_back(stage):
    points = {"rules": {"preset": "home"}}
    table = stage(**points).start()
    table.reconfigure(**points, house={"chips": {2.5: "pink", 5: "red"}})
    table.do("load_shoe")
    assert (len(table.view.house.chips.colours), table.view.undoes) == (2, None)
