"""The most touches that each common moment may cost, on the screen and on the keypad alone."""

from contextlib import contextmanager

import pytest

from tests.ui.console.dealer import FLOOR, UNREAD

either_way = pytest.mark.parametrize("keypad", [False, True], ids=["touch", "keypad"])


@contextmanager
def at_most(touches, dealer):
    before = dealer.touches
    yield
    assert dealer.touches - before <= touches
    assert len(dealer.window.stack.panels) == 1, "a panel was left open, which would cost another touch"


@pytest.fixture
def dealer(table):
    """Three seats that have played a round."""
    dealer = table()
    dealer.wagers((25, 5), 10, 50)
    dealer.draw("KH 2C 3C 9S")
    return dealer


def test_a_round_with_the_same_wagers(dealer):
    with at_most(0, dealer):
        dealer.draw("2H KC 3C 9S")
    assert dealer.nets[2] == {1: -30, 2: 10, 3: -50}


@either_way
@pytest.mark.parametrize(
    ("seat", "key", "then"),
    [(2, "25", "wager 25"), (5, "10", "wager 10"), (1, "Leaves", "empty")],
    ids=["changes", "joins", "leaves"],
)
def test_a_seat(dealer, keypad, seat, key, then):
    with at_most(2, dealer):
        dealer.pad(str(seat)) if keypad else dealer.touch_seat(seat)
        dealer.press(key, keypad=keypad)
    assert dealer.seat(seat).split("; ")[0] == then


@either_way
def test_a_tie_wager_off_and_on_at_its_last_amount(dealer, keypad):
    for then in ("none", "5"):
        with at_most(1, dealer):
            dealer.hold("1") if keypad else dealer.touch_tie_spot(1)
        assert dealer.tie_spot(1) == then


@either_way
@pytest.mark.parametrize("surrendering", [(), (2,), (1, 3)])
def test_tied_seats(dealer, keypad, surrendering):
    dealer.draw("7D 7H 7S 7C")
    with at_most(1 + len(surrendering), dealer):
        dealer.press(*(f"Seat {seat} surrenders" for seat in surrendering), "All to war", keypad=keypad)
    assert dealer.view.phase == "war"
    assert tuple(hand.seat for hand in dealer.view.round.hands if hand.outcome == "surrender") == surrendering


@either_way
def test_the_cover_card_and_the_batch_swap(dealer, keypad):
    dealer.draw("2H KC")
    with at_most(1, dealer):
        dealer.press("Cover card", keypad=keypad)
    dealer.draw("3C 9S")
    with at_most(1, dealer):
        dealer.press("Load blue", keypad=keypad)
    assert (dealer.view.batch, dealer.view.phase) == ("blue", "burn")


@either_way
@pytest.mark.parametrize(("rank", "net"), [("A", 10), ("Q", 10), ("10", 10), ("2", -10)])
def test_an_unread_card(dealer, keypad, rank, net):
    dealer.draw(f"2H {UNREAD} 3C 9S")
    with at_most(2, dealer):
        dealer.press(rank, "Diamonds", keypad=keypad)
    assert dealer.nets[2][2] == net


@either_way
def test_three_burns_when_cards_are_keyed(table, keypad):
    dealer = table(shoe='driver = "manual"')
    dealer.wagers(25)
    dealer.press("Deal", "7", "Clubs", "7", "Hearts", "All to war", keypad=keypad)
    with at_most(1, dealer):
        dealer.press("Burn 3 cards", keypad=keypad)
    assert dealer.strip == "War. Next card to seat 1."


@pytest.mark.parametrize("badge", ["D-77", "1234"])
def test_a_relief_dealer(dealer, badge):
    dealer.do("add_staff", badge=badge, name="Relief dealer", role="dealer", pin="4321", approver=FLOOR)
    seats = dealer.view.seats
    with at_most(1, dealer):
        dealer.swipe(badge)
    assert (dealer.view.dealer, dealer.view.seats) == ("Relief dealer", seats)
