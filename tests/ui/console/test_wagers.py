"""The wager pad: quick amounts, digits, chips, Undo, Rebet, Clear, a wager for the dealer, and seats only."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.ui.console.dealer import FLOOR, KEYPAD

HOME_GAME = {"rules": 'preset = "home"', "shoe": 'driver = "manual"'}


def test_a_quick_amount_replaces_and_chips_add(dealer):
    dealer.touch_seat(1)
    dealer.touch("Chips", "25")
    dealer.touch("Add 25", "Add 5", "Add 2.50", after=0)
    assert dealer.seat(1) == "wager 57.50"
    dealer.touch("Undo wager")
    assert dealer.seat(1) == "wager 55"
    dealer.touch("10")
    assert dealer.seat(1) == "wager 10"


@pytest.mark.parametrize("typed", ["110", "25", "250", "2.50"])
def test_a_typed_amount_is_one_undo_and_leaves_the_undo_before_it(dealer, typed):
    dealer.wagers(2)
    dealer.bets(2, 50, keypad=False)
    dealer.touch_seat(1)
    dealer.digits(typed)
    assert dealer.seat(1).startswith(f"wager {typed}")
    dealer.touch("Done", "Undo wager")
    assert (dealer.seat(1).split(";")[0], dealer.seat(2)) == ("wager 2", "wager 50")
    dealer.touch("Undo wager")
    assert dealer.seat(2) == "empty"


def test_erasing_every_digit_leaves_a_carried_amount_carried(dealer):
    dealer.wagers(25)
    dealer.draw("KH 2C")
    dealer.pad("1 . 3 5 - -")
    assert dealer.seat(1).startswith("wager 25 carried")


def key_amount(dealer, typed, on):
    if on == "main row":
        dealer.type(typed)
        return
    for character in typed:
        dealer.clock += 1
        QTest.keyClick(dealer.window, Qt.Key(ord(character)), KEYPAD)
        dealer.settle()


@pytest.mark.parametrize("on", ["main row", "keypad"])
def test_an_amount_is_what_was_meant_or_is_refused_with_the_reason(dealer, on):
    for typed, meant in (("10.50", "10.50"), ("12,50", "12.50"), ("1,000", "1000.00"), ("35.5", "35.50")):
        dealer.pad("1 .")
        key_amount(dealer, typed, on)
        dealer.pad("Enter * Enter 2 .")
        key_amount(dealer, typed, on)
        dealer.pad("Enter")
        assert (
            str(dealer.view.seats[0].wager.initial) == dealer.recorded("buy_in_taken")[-1]["amount"] == meant
        )
    for typed, why in (("1.000", "could be 1,000 or 1"), ("12..5", "not an amount"), ("9" * 15, "at most")):
        for start in ("1 .", "* Enter 2 ."):
            dealer.pad(start)
            key_amount(dealer, typed, on)
            dealer.pad("Enter")
            assert why in dealer.strip
            dealer.window.stack.done(None)
        assert (dealer.seat(1), len(dealer.recorded("buy_in_taken"))) == ("wager 35.50", 4)


def test_an_unclear_amount_is_not_left_in_silence(dealer):
    dealer.wagers(25, 10)
    dealer.touch_seat(1)
    dealer.digits("1.000")
    dealer.touch_seat(2)
    assert dealer.strip.startswith("Seat 1 has not changed. 1.000 could be")
    dealer.digits("2.000")
    dealer.draw("KH KC 2C")
    assert dealer.strip.startswith("The round opened before seat 2’s amount was in.")
    assert dealer.nets == {1: {1: 25, 2: 10}}


@pytest.mark.parametrize("limit", [0, 25], ids=["every digit is late", "only the last is"])
def test_a_late_amount_asks_for_the_floor_once_it_is_whole(table, limit):
    dealer = table(table=f"late_change_limit = {limit}")
    dealer.wagers(25)
    dealer.do("pause", reason="Keeps the cards held", approver=FLOOR)
    dealer.draw("KH QC")
    dealer.pad("1 . 1 1 0 - - - 1 1 0 Enter")
    assert (dealer.strip[:12], dealer.seat(1)) == ("Seat 1: 110.", "wager 25")
    dealer.touch("Floor approves")
    dealer.sign_for_the_floor()
    assert dealer.seat(1).startswith("wager 110")


@pytest.mark.parametrize("then", ["a card", "another seat"])
def test_a_typed_tie_wager_on_the_war_counts_without_ok(dealer, then):
    dealer.wagers(25, 10)
    dealer.draw("7H 7S 7C")
    dealer.do("decide", seat=2, choice="war")
    dealer.touch_seat(1)
    dealer.touch("Other amount", "1", "2")
    dealer.draw("2C") if then == "a card" else dealer.touch_seat(2)
    assert dealer.view.round.hands[0].decision.tie.cents == 12_00


def test_a_move_to_a_taken_seat_changes_nothing(dealer):
    dealer.wagers(25, 10)
    dealer.moves(1, 2, keypad=False)
    assert (dealer.seat(1), dealer.seat(2), "2" in dealer.strip) == ("wager 25", "wager 10", True)


def test_a_home_game_names_a_seat_and_never_speaks_of_the_floor(table):
    dealer = table(**HOME_GAME)
    dealer.bets(1, 10, keypad=True)
    dealer.press("Name", keypad=True)
    dealer.type("Ann")
    dealer.pad("Enter")
    assert dealer.view.seats[0].name == "Ann"
    dealer.touch("K", "Hearts", "2", "Clubs")
    for name in ("Menu", "Correct", "Shoe or shuffler", "Back", "Void round", "Not yet", "Confirm"):
        dealer.touch(name)
        assert "floor" not in " ".join(dealer.everything).lower(), name
    assert dealer.view.round.void


def test_clear_undo_and_rebet(dealer):
    dealer.wagers(25, 10)
    dealer.draw("KH 2C 9S")
    dealer.touch("Clear")
    assert not any(seat.wager for seat in dealer.view.seats)
    dealer.touch("Undo wager")
    assert dealer.seat(2).startswith("wager 10 carried")
    dealer.pad("1 0 * 5")
    assert dealer.seat(1).startswith("wager 25 carried")


def test_a_greyed_key_gives_the_tables_reason(dealer):
    dealer.touch("Deal")
    assert dealer.strip == dealer.view.refusals["deal"] == "No seat has a wager."


def test_a_refused_amount_does_not_stay_on_the_screen(dealer):
    dealer.touch_seat(1)
    dealer.touch("Tie Wager", "5")
    assert "needs an Initial Wager" in dealer.strip
    dealer.touch("Tie Wager", "25")
    assert (dealer.seat(1), dealer.tie_spot(1)) == ("wager 25", "none")


def test_a_wager_for_the_dealer_is_paid_and_does_not_carry(dealer):
    dealer.wagers(25)
    dealer.touch_seat(1)
    dealer.touch("For the dealer", "5")
    assert dealer.seat(1) == "wager 25; 5 for the dealer"
    dealer.draw("KH 2C")
    assert dealer.calls(1) == ["PAY 25", "PAY dealer’s 5"]
    assert "for the dealer" not in dealer.seat(1)


def test_a_carried_tie_wager_that_was_not_down_takes_one_touch(dealer):
    dealer.wagers((25, 5), (10, 5), (10, 1))
    dealer.draw("KH 2C 3C 9S 7D 7H 7S 7C")
    assert dealer.strip.startswith("Tie Wager down? Seat 3: 1 pays 10. Seat 2: 5 pays 50.")
    dealer.pad("0")
    dealer.touch_tie_spot(2)
    dealer.touch("Seat 1: no Tie Wager")
    assert [dealer.calls(seat)[0] for seat in (1, 2, 3)] == ["WAR due 25?", "WAR due 10?", "WAR due 10?"]


def test_the_dealer_alone_lowers_a_carried_amount(dealer):
    dealer.wagers(25)
    dealer.draw("KH 2C KH 2C")
    dealer.touch_seat(1)
    dealer.touch("Last round", "10", "Preview", "Confirm")
    assert (dealer.calls(1), dealer.nets[2]) == (["PAY 10"], {1: 10})


def test_seats_only_reads_win_lose_and_tie(dealer):
    dealer.touch("Menu", "Seats only")
    for seat in (1, 2, 3, 4, 4):
        dealer.touch_seat(seat)
    dealer.draw("KH 2C 9S 9D")
    assert [dealer.calls(seat) for seat in (1, 2, 3, 4)] == [["WIN"], ["LOSE"], ["TIE"], []]
    dealer.touch("All to war")
    dealer.draw("2C 2D 2H AS 3C")
    assert dealer.calls(3) == ["WIN the war"]


def test_the_open_pad_follows_undo_and_a_touch_on_the_tie_spot(dealer):
    dealer.wagers((25, 5))
    dealer.touch_seat(1)
    dealer.touch("50", "Undo wager")
    assert dealer.strip == "Seat 1. Wager: 25"
    dealer.touch_tie_spot(1)
    dealer.touch("Double")
    assert (dealer.seat(1), dealer.tie_spot(1)) == ("wager 50", "none")
