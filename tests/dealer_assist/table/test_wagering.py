import pytest

from dealer_assist.game.notation import PLAIN


def standing(table):
    wagers = {seat.seat: seat.wager for seat in table.view.seats if seat.wager}
    return {seat: (PLAIN.spoken(wager.initial), PLAIN.spoken(wager.tie)) for seat, wager in wagers.items()}


def test_wagers_carry_over_as_guesses(stage):
    table = stage().start(seat1=(25, 5))
    table.draw("AH 2C")
    assert [call.carried for call in table.view.round.hands[0].calls] == [False, False]
    table.do("wager", seat=1, initial=25, tie=10)
    table.draw("AH 2C")
    assert [(call.wager, call.carried) for call in table.view.round.hands[0].calls] == [
        ("tie", False),
        ("initial", True),
    ]


def test_undo_clear_and_rebet(stage):
    table = stage().start(seat1=(25, 5), seat2=10)
    table.draw("AH 2C 3D")
    assert "nothing to undo" in table.refusal("undo_wager")
    table.do("wager", seat=2, initial=0, tie=0)
    table.do("clear_wagers")
    assert standing(table) == {}
    table.do("undo_wager")
    assert standing(table) == {1: ("25", "5")}
    table.do("rebet")
    assert standing(table) == {1: ("25", "5"), 2: ("10", "0")}


def test_a_seat_remembers_its_usual_amounts(stage):
    table = stage().start()
    for amount in (10, 25, 10, 15, 50, 100):
        table.do("wager", seat=1, initial=amount, tie=5 if amount == 25 else 0)
        table.draw("AH 2C")
    seat = table.view.seats[0]
    assert ([PLAIN.spoken(amount) for amount in seat.usual], PLAIN.spoken(seat.last_tie)) == (
        ["100", "50", "15", "10"],
        "5",
    )


def test_a_wager_outside_the_limits_is_flagged_and_paid(stage):
    table = stage().start(seat1=900, seat2=2, seat3=5)
    assert [seat.out_of_limits for seat in table.view.seats[:3]] == [True, True, False]
    table.draw("AH AS AD 2C")
    assert table.nets(1) == {1: "900.00", 2: "2.00", 3: "5.00"}


def test_a_wager_for_the_dealer_is_paid_apart_and_does_not_carry(stage):
    table = stage().start()
    table.do("wager", seat=1, initial=25, for_dealer=5)
    table.draw("AH 2C")
    assert [(PLAIN.spoken(call.amount), call.for_dealer) for call in table.view.round.hands[0].calls] == [
        ("25", False),
        ("5", True),
    ]
    assert table.nets(1) == {1: "25.00"}
    assert not table.view.seats[0].wager.for_dealer


def test_seats_only_gives_results_and_no_amounts(stage):
    table = stage().start(seat1=25)
    table.do("seats_only", on=True)
    table.do("wager", seat=3, initial=1)
    table.draw("AH 2C 9D")
    assert [hand.outcome for hand in table.view.round.hands] == ["win", "lose"]
    assert table.nets(1) == {1: "0.00", 3: "0.00"}
    table.do("seats_only", on=False)
    assert standing(table) == {}


@pytest.mark.parametrize(
    ("rules", "fields", "reason"),
    [
        ({}, {"seat": 8, "initial": 5}, "this table has 7"),
        ({}, {"seat": 1, "initial": 0, "tie": 5}, "needs an Initial Wager"),
        ({}, {"seat": 1, "initial": 0, "for_dealer": 5}, "needs an Initial Wager"),
        ({"preset": "home"}, {"seat": 1, "initial": 5, "tie": 5}, "no Tie Wager"),
    ],
)
def test_wagers_that_the_table_does_not_offer(stage, rules, fields, reason):
    assert reason in stage(table={"seats": 7}, rules=rules).refusal("wager", **fields)
