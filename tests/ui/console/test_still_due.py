"""What is left to pay or take stays in sight until the dealer touches Done."""

import pytest

from tests.ui.console.dealer import FLOOR


def owe(dealer, rounds):
    """Seat 1 wins that many rounds and one more. Each of the earlier ones paid its number too little."""
    for number in range(1, rounds + 2):
        dealer.wagers(20 + number)
        dealer.draw("KH 5C")
    for number in range(1, rounds + 1):
        signed = {"reason": "Miskeyed", "approver": FLOOR}
        dealer.do("correct_wager", round=number, seat=1, initial=20 + 2 * number, **signed)


def test_one_round_is_done_in_one_touch(dealer):
    owe(dealer, 1)
    assert dealer.notice == "Round 1; seat 1 GIVE BACK 1"
    dealer.touch("Done: round 1")
    assert (dealer.notice, dealer.calls(1), dealer.offered("Still due")) == ("", ["PAY 22"], False)


@pytest.mark.parametrize("keypad", [False, True], ids=["touch", "keypad"])
def test_two_rounds_stand_side_by_side_and_each_has_its_done(dealer, keypad):
    owe(dealer, 2)
    assert dealer.notice == "Round 1; seat 1 GIVE BACK 1; Round 2; seat 1 GIVE BACK 2"
    dealer.pad("* .") if keypad else dealer.touch("Still due")
    assert (dealer.notice, dealer.calls(1)) == ("STILL DUE Round 1", ["GIVE BACK 1"])
    dealer.press("Round 2", keypad=keypad)
    assert dealer.calls(1) == ["GIVE BACK 2"]
    dealer.press("Done: round 2", keypad=keypad)
    assert dealer.calls(1) == ["GIVE BACK 1"]
    dealer.press("Done: round 1", keypad=keypad)
    assert (dealer.view.outstanding, dealer.calls(1)) == ((), ["PAY 23"])


def test_more_rounds_than_fit_are_a_touch_further_and_a_card_brings_the_felt_back(dealer):
    owe(dealer, 5)
    dealer.touch("Still due", "More")
    assert (dealer.calls(1), dealer.offered("Done: round 5")) == (["GIVE BACK 5"], True)
    dealer.draw("2C")
    assert dealer.notice.startswith("Round 1;")


def test_the_latest_rounds_differences_are_done_too(dealer):
    dealer.wagers(25)
    dealer.draw("KH 5C")
    dealer.pad(". 1 5")
    dealer.approve()
    assert dealer.calls(1) == ["GIVE BACK 25"]
    dealer.touch("Done: round 1")
    assert (dealer.calls(1), dealer.strip) == (["NOTHING DUE"], "Round 1 is corrected. Nothing is due.")
