"""An amount that is being typed when something else happens: cards, a badge, or a touch elsewhere."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from dealer_assist.table.api.commands import ConfirmFelt
from dealer_assist.table.api.signals import MessagesLost
from ui.console.panels import wagers


def at_home(dealer):
    return len(dealer.window.stack.panels) == 1


def test_the_pad_does_not_outlive_a_round_of_one_player(dealer, monkeypatch):
    monkeypatch.setattr(wagers, "_PAUSE_SECONDS", 0)
    for amount in (35, 65):
        dealer.touch_seat(1)
        dealer.digits(amount)
        dealer.draw("KS 3D")
        assert (dealer.calls(1), at_home(dealer)) == ([f"PAY {amount}"], True)


@pytest.mark.parametrize("digit", "1234567890")
def test_a_late_digit_presses_nothing_that_has_come_under_it(dealer, digit):
    dealer.wagers(25, 25)
    dealer.touch_seat(2)
    dealer.digits(11)
    place = dealer.button(f"Digit {digit}").geometry().center()
    dealer.draw("KS 3D")
    dealer.clock += 1
    QTest.mouseClick(dealer.window.windowHandle(), Qt.MouseButton.LeftButton, pos=place)
    dealer.settle()
    assert at_home(dealer)
    assert not dealer.view.last_round


@pytest.mark.parametrize("cards", ["KS 3D", "KS 3D 2C", "7S 7D 7C"], ids=["dealing", "settled", "tied"])
def test_the_rest_of_an_amount_does_nothing_on_the_keypad(dealer, cards):
    dealer.wagers(25, 25)
    dealer.pad("2 . 1")
    dealer.clock += 3
    dealer.draw(cards)
    before = dealer.view
    dealer.pad("1 0 Enter")
    assert (dealer.view, at_home(dealer), dealer.strip[:18]) == (before, True, "Seat 2 is in at 1,")


@pytest.mark.parametrize("then", ["Enter", "a pause"])
def test_the_keys_come_back(dealer, then):
    dealer.wagers(25, 25)
    dealer.pad("2 . 1")
    dealer.draw("KS 3D")
    if then == "Enter":
        dealer.pad("Enter")
    dealer.pad("2", after=1 if then == "Enter" else 2)
    assert not at_home(dealer)


@pytest.mark.parametrize(
    ("keys", "paused", "amount", "is_guess"),
    [
        (lambda dealer: dealer.digits(11), False, 11, True),
        (lambda dealer: dealer.digits(11), True, 11, False),
        (lambda dealer: (dealer.digits(11), dealer.touch("Done")), False, 11, False),
        (lambda dealer: dealer.digits(1), True, 1, True),
        (lambda dealer: dealer.pad(". 1 1"), True, 11, True),
        (lambda dealer: dealer.pad(". 1 1 Enter"), False, 11, False),
    ],
    ids=["typing", "paused", "Done", "below the minimum", "no Enter", "Enter"],
)
def test_an_amount_that_the_cards_may_have_cut_short_is_a_guess_and_is_named_aloud(
    dealer, monkeypatch, keys, paused, amount, is_guess
):
    # The table times the pause, and its clock is the real one.
    monkeypatch.setattr(wagers, "_PAUSE_SECONDS", 0 if paused else 3600)
    knocks = []
    dealer.window.stack.refused.connect(lambda: knocks.append(dealer.strip))
    dealer.wagers(25, 25)
    dealer.touch_seat(2)
    keys(dealer)
    dealer.draw("KS QD")
    dealer.draw("2C")
    assert dealer.calls(1) == ["PAY 25"]
    assert dealer.calls(2) == [f"PAY 1:1, {amount}?" if is_guess else f"PAY {amount}"]
    assert knocks == [f"Seat 2 is in at {amount}, as a guess. Touch the seat to correct it."] * is_guess


def test_an_unfinished_wager_for_the_dealer_gets_no_call(dealer):
    dealer.wagers(25, 25)
    dealer.touch_seat(2)
    dealer.touch("For the dealer")
    dealer.pad(". 1")
    dealer.draw("KS QD")
    assert dealer.strip.startswith("The round opened before seat 2’s amount was in.")
    dealer.draw("2C")
    assert dealer.calls(2) == ["PAY 25"]


def type_late(dealer, amount):
    dealer.wagers(100, 25)
    dealer.draw("KS 3D 2C")
    dealer.signal(MessagesLost())
    dealer.draw("9S 4D")
    dealer.touch_seat(1)
    dealer.digits(amount)
    assert dealer.seat(1).startswith("wager 100")


WAYS_OUT = {
    "Done": lambda dealer: dealer.touch("Done"),
    "another seat": lambda dealer: dealer.touch_seat(2),
    "its TIE spot": lambda dealer: dealer.touch_tie_spot(1),
    "Tie Wager": lambda dealer: dealer.touch("Tie Wager"),
    "Move": lambda dealer: dealer.touch("Move"),
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_a_late_amount_is_sent_only_once_it_is_whole(dealer, way):
    type_late(dealer, 65)
    WAYS_OUT[way](dealer)
    assert dealer.seat(1).startswith("wager 65")


@pytest.mark.parametrize("way", WAYS_OUT)
def test_no_way_out_loses_an_amount_that_needs_the_floor(dealer, way):
    type_late(dealer, 165)
    WAYS_OUT[way](dealer)
    dealer.touch("Floor approves")
    dealer.sign_for_the_floor()
    assert dealer.seat(1).startswith("wager 165")


@pytest.mark.parametrize(("typed", "plays"), [(65, "65"), (165, "100")])
def test_felt_matches_takes_a_late_amount_or_says_that_it_did_not(dealer, typed, plays):
    type_late(dealer, typed)
    dealer.window.stack.finish(ConfirmFelt())
    dealer.settle()
    assert (dealer.view.round.number, str(dealer.view.round.hands[0].wager.initial)) == (2, f"{plays}.00")
    assert at_home(dealer)
    assert ("needs the floor" in dealer.strip) == (typed == 165)


@pytest.mark.parametrize("way", WAYS_OUT)
def test_no_way_out_drops_an_unclear_amount_in_silence(dealer, way):
    dealer.wagers(25, 25)
    dealer.touch_seat(1)
    dealer.digits("1.000")
    WAYS_OUT[way](dealer)
    assert "1.000 could be" in dealer.strip
    assert dealer.seat(1) == "wager 25"


@pytest.mark.parametrize("typed", ["55", "5.50"])
def test_typing_a_wager_leaves_the_tie_wager_carried(dealer, typed):
    dealer.wagers((5, 5))
    dealer.draw("KS 3D")
    dealer.touch_seat(1)
    dealer.digits(typed)
    assert dealer.view.seats[0].wager.is_carried("tie")


def test_the_no_tie_wager_keys_run_as_the_surrender_keys_do(dealer):
    dealer.wagers((5, 5), (5, 5))
    dealer.draw("KS 3D 2C 7S 7D 7C")
    for key in ("Seat {} surrenders", "Seat {}: no Tie Wager"):
        assert dealer.button(key.format(1)).x() < dealer.button(key.format(2)).x()


def test_a_badge_does_not_break_into_an_amount(dealer):
    dealer.pad("1 .")
    dealer.swipe("floor")
    assert dealer.strip.startswith("No badge")
    dealer.pad("6 5 Enter")
    assert (dealer.seat(1), dealer.seat(6)) == ("wager 65", "empty")


def test_the_tie_wager_key_asks_for_the_seat_once_a_seat_is_dealt_with(dealer):
    dealer.wagers(25, 25)
    dealer.pad("1 3 / 2 1")
    assert [bool(seat.wager.tie) for seat in dealer.view.seats[:2]] == [False, True]


def test_a_buy_in_takes_digits_and_then_enter(dealer):
    dealer.pad("* Enter 1 1 0 0 0 Enter * Enter 1")
    dealer.type("250")
    dealer.pad("Enter * Enter 1")
    dealer.touch("7", "5", "OK")
    assert [cash["amount"] for cash in dealer.recorded("buy_in_taken")] == ["1000.00", "250.00", "75.00"]
