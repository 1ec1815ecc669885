"""Chips on credit, and the chips that a rated player brings and takes away."""

from datetime import timedelta

import pytest

from dealer_assist.table.model import readiness
from dealer_assist.table.model.balance import BalanceCarried
from dealer_assist.table.model.event import adapter
from tests.dealer_assist.table.test_supervision import from_pit
from tests.staged import APPROVED, FLOOR, IN_EUROS, IN_WON, replayed_whole

APPROVE = {"do": "answer_dealer", "question": 1, "approve": True}


@pytest.fixture
def table(stage):
    """A player at seats 1 and 2 has marker 1, for 500."""
    table = stage().start(seat1=25)
    table.now += timedelta(microseconds=123_457)
    table.do("rate_player", seats=[1, 2], player="700123")
    table.do("marker", seat=2, amount=500, approver=FLOOR)
    return table


def owed(table):
    return [(marker.number, marker.owed.cents / 100) for marker in table.view.markers]


def close(table):
    table.do("close_table", chips={}, approver=FLOOR)


def noted(table):
    return [
        (entry.data["player"], entry.data["chips_in"], entry.data.get("chips_out"))
        for entry in table.entries("chips_noted")
    ]


def test_a_marker_is_repaid_in_parts_on_later_days_after_its_player_has_gone(table):
    assert table.view.markers[0].seats == (1, 2)
    table.do("repay_marker", number=1, amount=200, approver=FLOOR)
    close(table)
    table.wait(days=2)
    table.restart()
    assert (owed(table), table.view.markers[0].seats) == ([(1, 300)], ())
    assert table.refusal("repay_marker", number=1, amount=300, approver=FLOOR) == "The table is closed."
    table.do("open_table", chips={}, approver=FLOOR)
    table.do("repay_marker", number=1, amount=300, approver=FLOOR)

    repaid = [entry.data for entry in table.entries("marker_repaid")]
    assert [(each["owed"], each["player"]) for each in repaid] == [("300.00", "700123"), ("0.00", "700123")]
    assert table.view.refusals["repay_marker"] == "No marker is unpaid."
    assert replayed_whole(table.table.record) == table.table.state
    assert "700123" not in str(table.said)


def test_a_balance_carries_the_unpaid_markers_and_the_noted_chips(table):
    table.do("rate_player", seats=[3], player="800456", chips_in=300)
    carried = BalanceCarried(table.table.state)
    assert adapter(carried.kind).validate_python(carried.data()) == carried


@pytest.mark.parametrize(
    ("verb", "fields", "reason"),
    [
        ("marker", {"seat": 3, "amount": 100}, "Seat 3 has no rated player"),
        ("marker", {"seat": 1, "amount": 0}, "more than 0"),
        ("marker", {"seat": 1, "amount": 100, "approver": None}, "the floor's badge and PIN"),
        ("repay_marker", {"number": 1, "amount": 501}, "Only 500 is owed on marker 1"),
        ("repay_marker", {"number": 1, "amount": 0}, "more than 0"),
        ("repay_marker", {"number": 2, "amount": 5}, "There is no marker 2"),
        ("repay_marker", {"number": 1, "amount": 5, "approver": None}, "the floor's badge and PIN"),
        ("pass_marker", {"number": 1, "approver": None}, "the floor's badge and PIN"),
        ("rate_player", {"seats": [3], "chips_out": 5}, "Nobody is rated"),
        ("rate_player", {"seats": [1], "chips_in": 5}, "player's number"),
        ("correct_chips", {"seat": 1, "chips_in": 5}, "No chips have been noted"),
    ],
)
def test_bad_input_is_refused_with_its_cause(table, verb, fields, reason):
    assert reason in table.refusal(verb, **{"approver": FLOOR} | fields)


def test_a_marker_and_its_repayment_are_in_the_tables_chips(stage):
    table = stage(**IN_WON)
    table.do("rate_player", seats=[1], player="7")
    assert "cannot make" in table.refusal("marker", seat=1, amount=1_500, approver=FLOOR)
    table.do("marker", seat=1, amount=99_000_000_000, approver=FLOOR)
    assert "cannot make" in table.refusal("repay_marker", number=1, amount=1_500, approver=FLOOR)
    too_much = table.refusal("repay_marker", number=1, amount=99_000_000_001, approver=FLOOR)
    assert "99,000,000,000 is owed" in too_much
    assert set(table.alerts) <= {"no_shoe"}


def test_a_void_keeps_its_number_and_is_only_for_an_untouched_marker_since_the_opener(table):
    table.do("void_slip", slip="marker", number=1, **APPROVED)
    assert "Nothing is owed" in table.refusal("void_slip", slip="marker", number=1, **APPROVED)
    for _ in range(2):
        table.do("marker", seat=1, amount=100, approver=FLOOR)
    table.do("repay_marker", number=2, amount=25, approver=FLOOR)
    assert "partly repaid" in table.refusal("void_slip", slip="marker", number=2, **APPROVED)
    close(table)
    table.do("open_table", chips={}, approver=FLOOR)
    assert "too old" in table.refusal("void_slip", slip="marker", number=3, **APPROVED)
    assert owed(table) == [(2, 75), (3, 100)]


def test_markers_hold_up_no_deal_and_outlast_its_undo(table):
    table.do("deal")
    table.do("marker", seat=1, amount=20_000, approver=FLOOR)
    table.do("repay_marker", number=1, amount=100, approver=FLOOR)
    table.do("undo")
    assert (table.view.phase, owed(table), table.alerts) == ("betting", [(1, 400), (2, 20_000)], {})


def test_the_list_is_bounded_until_one_is_passed(table, monkeypatch):
    monkeypatch.setattr(readiness, "MOST_UNPAID", 2)
    table.do("marker", seat=1, amount=5, approver=FLOOR)
    assert table.refusal("marker", seat=1, amount=5, approver=FLOOR) == table.view.refusals["marker"]
    assert from_pit(table, {"do": "pass_marker", "number": 1}) is None
    table.do("marker", seat=1, amount=5, approver=FLOOR)


def test_a_marker_in_an_earlier_currency_can_only_be_passed(table):
    close(table)
    table.reconfigure(**IN_EUROS)
    assert "cannot be voided" in table.refusal("void_slip", slip="marker", number=1, **APPROVED)
    table.do("open_table", chips={}, approver=FLOOR)
    assert "in USD" in table.refusal("repay_marker", number=1, amount=500, approver=FLOOR)
    close(table)
    table.do("pass_marker", number=1, approver=FLOOR)
    assert (owed(table), table.entries("marker_passed")[0].data["amount"]) == ([], "500.00")


def test_the_pit_approves_a_marker_though_the_shoe_has_changed(table):
    assert "no rated player" in table.refusal("ask_pit", command={"do": "marker", "seat": 5, "amount": 100})
    table.do("ask_pit", command={"do": "marker", "seat": 1, "amount": 100})
    table.do("load_shoe")
    assert from_pit(table, APPROVE) is None
    assert table.entries("marker_issued")[-1].data["approver"] == "pit:boss"


def test_the_pits_approval_never_puts_a_marker_on_the_next_player_at_that_seat(table):
    table.do("ask_pit", command={"do": "marker", "seat": 1, "amount": 100})
    table.do("rate_player", seats=[1], player="800456")
    assert "moved on" in from_pit(table, APPROVE)
    assert owed(table) == [(1, 500)]


def test_a_repayment_asked_of_the_pit_lapses_at_the_closer(table):
    table.do("ask_pit", command={"do": "repay_marker", "number": 1, "amount": 100})
    close(table)
    table.do("open_table", chips={}, approver=FLOOR)
    assert "moved on" in from_pit(table, APPROVE)


def test_a_marker_signed_at_the_table_is_not_approved_again_from_the_pit(table):
    table.do("ask_pit", command={"do": "marker", "seat": 1, "amount": 100})
    table.do("marker", seat=1, amount=100, approver=FLOOR)
    assert "no longer asking" in from_pit(table, APPROVE)


def test_chips_are_noted_for_the_one_player_who_leaves(table):
    table.do("rate_player", seats=[3], player="800456", chips_in=300)
    assert "More than one" in table.refusal("rate_player", seats=[2, 3], chips_out=50)
    table.do("rate_player", seats=[1, 2, 4], chips_out=0)
    assert noted(table) == [("800456", "300.00", None), ("700123", "0.00", "0.00")]


def test_a_mistyped_figure_is_put_right_after_its_player_has_moved_and_left(table):
    table.do("rate_player", seats=[1, 2], player="700123", chips_in=3_000)
    table.do("move_wager", seat=1, to=5)
    table.do("correct_chips", seat=5, chips_in=300)
    table.do("rate_player", seats=[2, 5], chips_out=45)
    table.do("correct_chips", seat=2, chips_in=350, chips_out=450)
    assert [each[1:] for each in noted(table)] == [
        ("3000.00", None),
        ("-2700.00", None),
        ("0.00", "45.00"),
        ("50.00", "405.00"),
    ]
    [now] = table.view.noted_chips
    assert (now.seats, str(now.chips_in), str(now.chips_out)) == ((2, 5), "350.00", "450.00")


def test_a_marker_cannot_be_voided_once_the_next_day_is_over(stage):
    table = stage()
    table.do("rate_player", seats=[1], player="P1")
    table.do("marker", seat=1, amount=500, approver=FLOOR)
    table.wait(days=1)
    assert table.view.markers[0].may_void
    table.wait(days=1)
    assert not table.view.markers[0].may_void
    assert "too old" in table.refusal("void_slip", slip="marker", number=1, reason="slip", approver=FLOOR)
