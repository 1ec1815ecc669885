"""Keys that change under the dealer's hand."""

import pytest


@pytest.mark.parametrize("keypad", [False, True])
def test_the_gold_key_ignores_a_press_for_half_a_second_after_a_card_changes_it(dealer, keypad):
    dealer.wagers(25)
    dealer.draw("7D 7H")
    dealer.press("All to war", keypad=keypad, after=0.45)
    assert dealer.view.phase == "decision"
    dealer.press("All to war", keypad=keypad, after=0.1)
    assert dealer.view.phase == "war"


@pytest.mark.parametrize("keypad", [False, True])
def test_a_press_that_comes_just_after_a_round_does_not_deal_the_next(dealer, keypad):
    dealer.wagers(25)
    dealer.draw("KD 7H")
    dealer.press("Deal", keypad=keypad, after=0.2)
    assert dealer.view.phase == "betting"


@pytest.mark.parametrize("keypad", [False, True])
def test_it_hears_at_once_when_the_dealers_own_press_changed_it(table, keypad):
    dealer = table(shoe='driver = "manual"')
    dealer.wagers(25)
    dealer.touch("7", "Clubs", "7", "Hearts")
    dealer.press("All to war", keypad=keypad, after=0.05)
    assert dealer.view.phase == "war"
