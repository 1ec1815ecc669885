"""Presets, chips, Undo, Rebet, Clear, a wager for the dealer, and seats only."""


def test_a_preset_replaces_and_chips_add(dealer):
    dealer.touch_seat(1)
    dealer.touch("Add 25", "Add 25", "Add 5", "Add 2.50", after=0)
    assert dealer.seat(1) == "wager 57.50"
    dealer.touch("Undo")
    assert dealer.seat(1) == "wager 55"
    dealer.touch("10")
    assert dealer.seat(1) == "wager 10"


def test_chips_and_odd_amounts_by_keypad(dealer):
    dealer.pad("2 + 4 4 3 Enter")
    assert dealer.seat(2) == "wager 55"
    dealer.pad("2 . 1 2 . . 5 0 9 Enter")
    assert dealer.seat(2) == "wager 12.50"


def test_an_odd_amount_becomes_one_of_the_seats_presets(dealer):
    dealer.wagers(35)
    dealer.draw("KH 2C")
    dealer.wagers(10)
    dealer.touch_seat(1)
    dealer.touch("35")
    assert dealer.seat(1).startswith("wager 35;")


def test_an_absurd_amount_is_refused_with_its_limit(dealer):
    dealer.pad("1 . 9 9 9 9 9 9 9 Enter")
    assert dealer.strip.startswith("An amount is 1,000,000 at most.")
    assert dealer.seat(1) == "empty"


def test_clear_undo_and_rebet(dealer):
    dealer.wagers(25, 10)
    dealer.draw("KH 2C 9S")
    dealer.touch("Clear")
    assert not any(seat.wager for seat in dealer.view.seats)
    dealer.touch("Undo")
    assert dealer.seat(2).startswith("wager 10 carried")
    dealer.pad("1 0 * 5")
    assert dealer.seat(1).startswith("wager 25 carried")


def test_a_greyed_key_gives_the_tables_reason(dealer):
    dealer.touch("Deal")
    assert dealer.strip == dealer.view.refusals["deal"] == "No seat has a wager."


def test_a_refused_amount_does_not_stay_on_the_screen(dealer):
    dealer.touch_seat(1)
    dealer.touch("Tie Wager", "Add 5")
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


def test_a_round_that_opens_under_a_half_keyed_amount_says_so(dealer):
    dealer.wagers(25, 10)
    dealer.pad("1 . 7")
    dealer.draw("KH 2C")
    assert dealer.strip.startswith("The round opened before seat 1’s amount was in.")
    assert dealer.seat(1).startswith("wager 25;")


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
    dealer.touch("Last round", "10", "Confirm")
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
