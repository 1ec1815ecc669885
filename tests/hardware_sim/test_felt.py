"""The simulated dealer's own arithmetic, against the published worked example."""

import pytest

from dealer_assist.game.cards import Card
from dealer_assist.game.chips import ChipSet
from dealer_assist.game.money import Money
from dealer_assist.game.presets import house_rules
from hardware_sim.equipment.shoe import DrawnCard
from hardware_sim.felt import BURN, DEALER, Bet, RealRound
from hardware_sim.house import HouseRules


def felt(bets, **settings):
    return RealRound(1, HouseRules.from_json(house_rules("macau", **settings).model_dump(mode="json")), bets)


def deal(round_, ranks):
    cards = iter(ranks)
    for place in round_.order_of_deal():
        card = Card("2C" if place == BURN else next(cards) + "S")
        round_.lay(place, DrawnCard(card, card, clean=True))
    round_.compare_cards()


@pytest.mark.parametrize(
    ("first", "war", "war_tie", "net"),
    [
        ("AK", None, 0, 20_00),
        ("2A", None, 0, -30_00),
        ("77", "surrender", 0, 37_50),
        ("77", "T9", 0, 75_00),
        ("77", "9T", 0, 0),
        ("77", "QQ", 0, 100_00),
        ("77", "T9", 5_00, 70_00),
        ("77", "QQ", 5_00, 150_00),
    ],
)
def test_25_with_a_tie_wager_of_5(first, war, war_tie, net):
    round_ = felt({1: Bet(25_00, 5_00)})
    deal(round_, first)
    if war == "surrender":
        round_.hands[1].choice = "surrender"
    elif war:
        round_.hands[1].war_tie = war_tie
        deal(round_, war)
    assert (round_.hands[1].won, round_.playing) == (net, [])


@pytest.mark.parametrize(("last", "net"), [("K3", 20_00), ("3K", -30_00)])
def test_a_repeated_war_pays_every_war_wager_or_takes_them_all(last, net):
    round_ = felt({4: Bet(10_00)}, second_tie="war_again")
    for ranks in ("55", "88", last):
        deal(round_, ranks)
    assert round_.hands[4].won == net


@pytest.mark.parametrize(("stake", "chip", "lost"), [(7_50, "0.50", 3_50), (15_00, 5, 5_00), (1_00, 5, 0)])
def test_the_half_returned_is_rounded_up_to_a_chip_and_never_past_the_stake(stake, chip, lost):
    round_ = felt({1: Bet(stake)}, smallest_chip=chip)
    deal(round_, "77")
    round_.hands[1].choice = "surrender"
    assert round_.hands[1].won == -lost


@pytest.mark.parametrize(
    ("stake", "step", "back"), [(25, 5, 20), (50, 5, 25), (10, 5, 10), (50, 10, 30), (25, 15, 25)]
)
def test_the_half_returned_is_one_that_tens_and_twenty_fives_can_make(stake, step, back):
    chips = ChipSet.of({Money(10_00): "blue", Money(25_00): "green"})
    assert felt({}, chips=chips, smallest_chip=step).house.surrender_returns(stake * 100) == back * 100


@pytest.mark.parametrize(
    ("at", "order", "places"),
    [
        ("once", "players_first", [BURN, 2, 5, DEALER]),
        ("players_and_dealer", "players_first", [BURN, 2, 5, BURN, DEALER]),
        ("players_and_dealer", "dealer_first", [BURN, DEALER, BURN, 2, 5]),
        ("every_card", "dealer_first", [BURN, DEALER, BURN, 2, BURN, 5]),
    ],
)
def test_the_order_of_a_war_leaves_out_a_tie_wager_alone(at, order, places):
    round_ = felt({5: Bet(5_00), 2: Bet(5_00), 3: Bet(tie=1_00)}, war_burn=1, war_burn_at=at, war_order=order)
    deal(round_, "9999")
    assert round_.order_of_deal() == places
    assert round_.hands[3].won == 10_00
