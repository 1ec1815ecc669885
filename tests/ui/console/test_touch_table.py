"""Each row of the dealer's touch table, counted in the real window: on the screen and on the keypad alone."""

from contextlib import contextmanager

import pytest

from tests.ui.console.dealer import FLOOR, UNREAD

either_way = pytest.mark.parametrize("keypad", [False, True], ids=["touch", "keypad"])


@contextmanager
def at_most(touches, dealer):
    before = dealer.touches
    yield
    assert dealer.touches - before <= touches


def played(dealer):
    """Deals a round with no further touch, and gives the amount that each seat played it for."""
    seats = [each.seat for each in dealer.view.seats if each.wager]
    dealer.draw("KH " * len(seats) + "2C")
    assert len(dealer.window.stack.panels) == 1, "a panel was left open, which would cost another touch"
    return dealer.nets[dealer.view.round.number]


@pytest.fixture
def dealer(table):
    """Three seats that have played a round. Seats 4 to 7 have no history."""
    dealer = table()
    dealer.wagers((25, 5), 10, 50)
    dealer.draw("KH 2C 3C 9S")
    return dealer


def test_a_round_with_the_same_wagers(dealer):
    with at_most(0, dealer):
        dealer.draw("2H KC 3C 9S")
    assert dealer.nets[2] == {1: -30, 2: 10, 3: -50}


@either_way
def test_a_quick_amount_a_double_a_half_a_player_joining_and_one_leaving(dealer, keypad):
    for seat, key in (
        (1, "Leaves"),
        (2, "Double"),
        (3, "Halve"),
        (5, "100"),
        (6, "5"),
        (6, "15"),
        (5, "Halve"),
    ):
        with at_most(2, dealer):
            dealer.pick_seat(seat, keypad=keypad)
            dealer.press(key, keypad=keypad)
    assert played(dealer) == {2: 20, 3: 25, 5: 50, 6: 15}


@either_way
def test_any_other_amount(dealer, keypad):
    dealer.leaves(1, keypad=keypad)
    amounts = {2: 35, 5: 65, 3: 110, 7: 7}
    for seat, amount in amounts.items():
        with at_most(1 + len(str(amount)) + 2 * keypad, dealer):
            dealer.bets(seat, amount, keypad=keypad)
    assert played(dealer) == amounts


def test_an_amount_typed_on_the_keypad_counts_without_enter(dealer):
    dealer.pad("1 0 2 . 3 5")
    dealer.touch_seat(5)
    dealer.pad(". 6 5")
    assert played(dealer) == {2: 35, 3: 50, 5: 65}


@either_way
def test_a_player_moves(dealer, keypad):
    for seat, to in ((1, 6), (3, 1)):
        with at_most(3, dealer):
            dealer.moves(seat, to, keypad=keypad)
    assert dealer.tie_spot(6).startswith("5")
    assert played(dealer) == {1: 50, 2: 10, 6: 25 - 5}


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
def test_the_cover_card_the_batch_swap_and_taking_either_back(dealer, keypad):
    dealer.draw("2H KC")
    for key, out in (("Cover card", True), ("Undo cover card", False), ("Cover card", True)):
        with at_most(1, dealer):
            dealer.press(key, keypad=keypad)
        assert dealer.view.last_round == out
    dealer.draw("3C 9S")
    for key, phase in (("Load blue", "burn"), ("Undo Load", "no_shoe"), ("Load blue", "burn")):
        with at_most(1, dealer):
            dealer.press(key, keypad=keypad)
        assert dealer.view.phase == phase
    assert dealer.view.batch == "blue"


@either_way
def test_a_stray_cover_card_or_deal_between_rounds(dealer, keypad):
    for stray, undo in (("Cover card", "Undo cover card"), ("Deal", "Undo Deal")):
        dealer.press(stray, keypad=keypad)
        with at_most(1, dealer):
            dealer.press(undo, keypad=keypad)
        assert (dealer.view.phase, dealer.view.last_round) == ("betting", False)


@either_way
@pytest.mark.parametrize(("wrong", "seat"), [("seat 1: 3 of hearts", 1), ("seat 2: 4 of clubs", 2)])
def test_a_card_mistyped_before_any_call(table, keypad, wrong, seat):
    dealer = table(shoe='driver = "manual"')
    dealer.wagers(25, 25)
    dealer.press("Deal", "3", "Hearts", "4", "Clubs", keypad=keypad)
    with at_most(4, dealer):
        dealer.press("Undo card", wrong, "K", "Spades", keypad=keypad)
    dealer.press("9", "Clubs", keypad=keypad)
    assert dealer.nets[1] == {1: -25, 2: -25} | {seat: 25}


@either_way
def test_any_number_of_wrong_seats_and_amounts(dealer, keypad):
    seats_and_amounts = 2 + 2 + (3 + 2 * keypad) + 3
    with at_most(3 + seats_and_amounts, dealer):
        dealer.press("Correct", keypad=keypad)
        dealer.leaves(2, keypad=keypad)
        dealer.bets(4, 100, keypad=keypad)
        dealer.bets(1, 65, keypad=keypad)
        dealer.moves(3, 7, keypad=keypad)
        dealer.press("Preview", "Not yet", keypad=keypad)
    dealer.approve("Not yet")
    assert {seat: net for seat, net in dealer.nets[1].items() if net} == {1: 60, 4: -100, 7: -50}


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
