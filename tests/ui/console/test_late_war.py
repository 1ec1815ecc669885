"""Putting a war right: its Tie Wager, and a choice that was touched by mistake."""

import pytest


def at_war(dealer, cards):
    """Seat 1 has tied and gone to war. Those cards follow the burns."""
    dealer.wagers(25, 25)
    dealer.draw("7H KS 7C")
    dealer.touch("All to war")
    dealer.draw(f"2C 3C 4C {cards}")


@pytest.mark.parametrize(("which", "net"), [("The war", 20), ("First deal", 75)])
def test_the_tie_spot_asks_which_tie_wager_while_the_war_is_dealt(dealer, which, net):
    at_war(dealer, "KH")
    dealer.touch_tie_spot(1)
    assert dealer.strip == "Seat 1 went to war. Which Tie Wager?"
    dealer.touch(which, "5")
    dealer.confirm()
    dealer.draw("5C 6C 8C 2D" if dealer.view.round.burns_due else "2D")
    assert dealer.nets[1][1] == net


@pytest.mark.parametrize("by_the_spot", [True, False], ids=["spot", "key"])
def test_it_asks_under_correct_too_even_where_the_seat_has_a_last_amount(dealer, by_the_spot):
    dealer.wagers((25, 5))
    dealer.draw("KH 2C")
    at_war(dealer, "KH")
    dealer.draw("5C 6C 8C 2D" if dealer.view.round.burns_due else "2D")
    dealer.touch("Correct")
    if by_the_spot:
        dealer.touch_tie_spot(1)
    else:
        dealer.touch_seat(1)
        dealer.touch("Tie Wager")
    dealer.touch("The war", "5")
    assert dealer.calls(1) == ["NOW war", "TIE WAGER on the war 5"]
    dealer.confirm()
    assert dealer.nets[2][1] == 20


def test_a_house_with_no_tie_wager_on_the_war_is_not_asked(table):
    dealer = table(rules="tie_on_war = false")
    at_war(dealer, "KH")
    dealer.touch_tie_spot(1)
    assert dealer.strip == "Seat 1. What is on the felt? Tie Wager: none"


def test_the_tie_spot_does_not_take_a_carried_tie_wager_off_a_seat_that_chose_war(dealer):
    dealer.wagers((25, 5))
    dealer.draw("KH 2C 7H 7C")
    dealer.touch("All to war")
    dealer.touch_tie_spot(1)
    assert dealer.tie_spot(1) == "5 carried"
    assert dealer.offered("No Tie Wager")


def test_a_surrender_that_ended_the_round_is_taken_back_in_one_touch_until_the_next_card(dealer):
    dealer.wagers(50, 25)
    dealer.draw("7H KS 7C")
    dealer.touch("Seat 1 surrenders", "Seat 1 to war")
    assert (dealer.view.phase, dealer.calls(1), dealer.calls(2)) == ("war", ["WAR due 50"], ["PAY 25"])
    dealer.touch("Seat 1 surrenders")
    dealer.draw("2C")
    assert not dealer.offered("Seat 1 to war")
