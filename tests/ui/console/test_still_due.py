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
    dealer.pad("* 8") if keypad else dealer.touch("Still due")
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
    dealer.pad("* 1 1 5")
    dealer.approve()
    assert dealer.calls(1) == ["GIVE BACK 25"]
    dealer.touch("Done: round 1")
    assert (dealer.calls(1), dealer.strip) == (["NOTHING DUE"], "Round 1 is corrected. Nothing is due.")


def test_a_round_that_is_done_keeps_its_place_so_a_second_touch_does_no_other(dealer):
    owe(dealer, 2)
    dealer.touch("Still due")
    places = {key.accessibleName(): key.geometry() for key in dealer.keys}
    dealer.touch("Done: round 1", "Done: round 1")
    assert [round_.number for round_ in dealer.view.outstanding] == [2]
    assert dealer.strip.startswith("Round 1 has nothing left to do.")
    assert places.items() <= {key.accessibleName(): key.geometry() for key in dealer.keys}.items()


@pytest.mark.parametrize(("rounds", "which"), [(1, "Round 1 still has"), (2, "2 earlier rounds still have")])
def test_the_strip_says_first_that_an_earlier_round_owes(dealer, rounds, which):
    owe(dealer, rounds)
    assert dealer.strip == f"{which} something due. Settle seat 1."


@pytest.mark.parametrize("size", [(1280, 720), (1440, 900)])
def test_the_list_keeps_clear_of_the_first_seats_calls(dealer, size):
    dealer.window.resize(*size)
    owe(dealer, 2)
    felt = dealer.window.felt
    assert felt.notice.geometry().left() >= felt.seats[1].geometry().right()


def test_a_difference_on_a_carried_amount_is_a_guess(dealer):
    dealer.wagers(25, 10)
    dealer.draw("KH KS 5C")
    dealer.wagers(None, 20)
    dealer.draw("KH KS 5C")
    dealer.touch("Correct", "Void round", "As the screen said")
    assert dealer.strip.startswith("Seat 1 owes 25? Seat 2 owes 20.")
    dealer.approve()
    assert (dealer.calls(1), dealer.calls(2)) == (["COLLECT 25?"], ["COLLECT 20"])


def test_before_the_last_two_rounds_only_what_can_be_done_is_offered(dealer):
    for _ in range(3):
        dealer.wagers(25, 25)
        dealer.draw("KH KS 5C")
    keys = ("Misread card", "Other cards", "Wrong decision", "Seat skipped", "Void round")
    dealer.touch("Correct", "Round before")
    assert not any(dealer.button(name).key.refusal for name in keys)
    dealer.touch("Round before")
    assert [name for name in keys if not dealer.button(name).key.refusal] == ["Seat skipped", "Void round"]
    dealer.touch_dealer()
    assert dealer.strip == "Before the last two rounds, only amounts can change."
    dealer.touch_seat(3)
    dealer.touch("25")
    assert "only its amounts can change" in dealer.button("Preview").key.refusal
