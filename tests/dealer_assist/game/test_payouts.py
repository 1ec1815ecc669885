import pytest

from dealer_assist.game.money import Money
from dealer_assist.game.notation import PLAIN
from dealer_assist.game.payouts import net, outcome, returned
from dealer_assist.game.presets import house_rules
from dealer_assist.game.wagers import Decision
from tests.dealer_assist.game.felt import SURRENDER, WAR, deal, wager

PENNSYLVANIA = house_rules()
WAR_AND_TIE = Decision("war", Money(5_00))
TIE = "7D 7C ? ? ? "


def instructions(dealt):
    return [
        f"{paid.action} {paid.wager} {PLAIN.spoken(paid.stake)}: {PLAIN.spoken(paid.net)}"
        for paid in dealt.settled
    ]


@pytest.mark.parametrize(
    ("cards", "decision", "end", "gain"),
    [
        ("AS KS", None, "win", "20.00"),
        ("2S 3S", None, "lose", "-30.00"),
        ("7D 7C", SURRENDER, "surrender", "37.50"),
        (TIE + "KS 4D", WAR, "war_win", "75.00"),
        (TIE + "4D KS", WAR, "war_lose", "0.00"),
        (TIE + "4D 4S", WAR, "war_tie", "100.00"),
        (TIE + "KS 4D", WAR_AND_TIE, "war_win", "70.00"),
        (TIE + "4D 4S", WAR_AND_TIE, "war_tie", "150.00"),
    ],
)
def test_25_with_5_on_the_tie(cards, decision, end, gain):
    dealt = deal(PENNSYLVANIA, {1: wager(25, 5)}, cards, {1: decision} if decision else {})
    assert dealt.layout.finished
    assert (outcome(PENNSYLVANIA, dealt.layout, 1, decision), str(dealt.net())) == (end, gain)


def test_a_second_tie_is_settled_wager_by_wager_with_tie_wagers_first():
    dealt = deal(PENNSYLVANIA, {1: wager(25, 5)}, TIE + "4D 4S", {1: WAR_AND_TIE})
    assert instructions(dealt) == [
        "pay tie 5: 50",
        "pay war_tie 5: 50",
        "push initial 25: 0",
        "pay war 25: 50",
    ]
    assert [paid.odds for paid in dealt.settled] == [10, 10, 0, 2]


def test_a_second_tie_may_pay_even_money():
    dealt = deal(house_rules("even-money"), {1: wager(25)}, TIE + "4D 4S", {1: WAR})
    assert instructions(dealt) == ["push initial 25: 0", "pay war 25: 25"]


def test_the_tie_wager_is_paid_before_the_seat_decides():
    assert instructions(deal(house_rules(tie_odds=12), {1: wager(25, 5)}, "7D 7C")) == ["pay tie 5: 60"]


@pytest.mark.parametrize(("cards", "paid"), [("7D 7C", "pay tie 5: 55"), ("AD 7C", "take tie 5: -5")])
def test_a_tie_wager_alone(cards, paid):
    assert instructions(deal(house_rules("tie-eleven"), {1: wager(tie=5)}, cards)) == [paid]


@pytest.mark.parametrize(
    ("last", "paid"),
    [
        ("KS 4D", ["push initial 10: 0", "pay war 30: 30"]),
        ("4D KS", ["take initial 10: -10", "take war 30: -30"]),
        ("4D 4S", []),
    ],
)
def test_repeated_wars_settle_every_war_wager_and_carry_no_tie_wager(last, paid):
    rules = house_rules(enforce_regulation=False, second_tie="war_again")
    dealt = deal(rules, {1: wager(10)}, TIE * 3 + last, {1: WAR_AND_TIE})
    assert instructions(dealt) == ["pay war_tie 5: 50", *paid]


@pytest.mark.parametrize(
    ("stake", "chip", "lost"),
    [
        (25, "0.50", "12.50"),
        ("7.50", "0.50", "3.50"),
        (25, 1, "12.00"),
        (25, 5, "10.00"),
        ("0.05", "0.01", "0.02"),
        (1, 5, "0.00"),
    ],
)
def test_the_half_returned_is_rounded_up_but_never_past_the_stake(stake, chip, lost):
    dealt = deal(house_rules(smallest_chip=chip), {1: wager(stake)}, "7D 7C", {1: SURRENDER})
    assert str(-dealt.net()) == lost


def test_the_smallest_chip_rounds_nothing_else():
    assert str(deal(house_rules(smallest_chip=5), {1: wager("7.25", "0.10")}, "AS KS").net()) == "7.15"


def test_a_wager_for_the_dealer_rides_with_the_seat_and_is_counted_apart():
    dealt = deal(PENNSYLVANIA, {1: wager(25, for_dealer=5)}, TIE + "4D 4S", {1: WAR})
    assert (dealt.net(), net(dealt.settled, 1, for_dealer=True)) == (Money(50_00), Money(10_00))


def test_a_wager_for_the_dealer_beside_a_tie_wager_alone_is_handed_back():
    dealt = deal(house_rules("tie-eleven"), {1: wager(tie=5, for_dealer=2)}, "AD 7C")
    assert instructions(dealt) == ["take tie 5: -5", "return initial 2: 0"]


def test_a_seat_with_no_amounts_still_has_a_result():
    assert instructions(deal(PENNSYLVANIA, {1: wager()}, "AS KS")) == ["pay initial 0: 0"]


def test_a_void_returns_everything_put_down():
    back = returned(1, wager(25, 5, for_dealer=1), WAR_AND_TIE, wars=2)
    assert [PLAIN.spoken(paid.stake) for paid in back] == ["5", "5", "25", "50", "1", "2"]
    assert {(paid.action, paid.net) for paid in back} == {("return", Money(0))}
