"""Each irregularity, put right through the window: what happened, where, the preview, and who confirms."""

from tests.ui.console.dealer import UNREAD


def test_a_card_drawn_early_is_the_next_card(table):
    dealer = table(table="quiet_seconds = 60")
    dealer.wagers(25)
    dealer.draw("KH 2C AS")
    assert dealer.calls(1) == ["CHECK SEATS"]
    dealer.touch("Correct", "Other cards", "Drawn early")
    assert dealer.calls(1) == ["PAY 25"]
    dealer.touch("Deal")
    assert "ace of spades" in dealer.seat(1)


def test_an_exposed_card_is_burned(dealer):
    dealer.wagers(25)
    dealer.draw("AS")
    dealer.touch("Correct", "Other cards", "Exposed", "held: face down", "Preview")
    assert "0 cards held" in dealer.strip
    dealer.touch("Confirm")
    dealer.draw("3D 9C")
    assert dealer.nets == {1: {1: -25}}


def test_several_cards_face_up_void_the_round_and_end_the_shoe(dealer):
    dealer.wagers(25, 10)
    dealer.draw("KH 2C")
    dealer.touch("Correct", "Other cards", "Several face up")
    dealer.approve()
    assert (dealer.calls(1), dealer.calls(2)) == (["RETURN 25"], ["RETURN 10"])
    assert dealer.view.phase == "no_shoe"


def test_a_skipped_seat_has_its_wager_returned(dealer):
    dealer.wagers(25, 10, 50)
    dealer.draw("KH 2C 9S")
    dealer.touch("Correct", "Seat skipped")
    dealer.touch_seat(2)
    dealer.touch("Preview")
    assert [dealer.calls(seat) for seat in (1, 2, 3)] == [["PAY 25"], ["RETURN 10"], ["TAKE 50"]]
    assert not dealer.nets
    dealer.approve()
    assert dealer.nets == {1: {1: 25, 2: 0, 3: -50}}


def test_a_card_dealt_to_an_empty_seat_is_burned(dealer):
    dealer.wagers(25, None, 50)
    dealer.draw("KH AC 2S 9D")
    dealer.touch("Correct", "Other cards", "To an empty seat")
    dealer.touch_seat(3)
    dealer.preview()
    assert dealer.calls(1) == ["UNKNOWN until the card is turned"]
    dealer.approve()
    assert (dealer.calls(3), dealer.nets[1]) == (["COLLECT 100"], {1: 25, 3: -50})


def test_an_extra_card_offers_the_missing_seat_and_the_preview_hides_that_card(table):
    dealer = table(table="quiet_seconds = 60")
    dealer.wagers(25, None, 50)
    dealer.draw("KH 3C 9S JD")
    assert "is a seat missing" in dealer.strip
    dealer.touch("Add the seat")
    dealer.touch_seat(2)
    dealer.touch("10")
    assert dealer.window.felt.dealer.accessibleDescription() == "face down"
    assert "jack" not in dealer.everything
    dealer.approve()
    assert [dealer.calls(seat) for seat in (1, 2, 3)] == [["PAY 25"], ["TAKE 10"], ["TAKE 50"]]


def test_a_stalled_deal_offers_to_take_the_empty_seat_off(table):
    dealer = table(table="stall_seconds = 0.3")
    dealer.wagers(25, 10, 50)
    dealer.do("deal")
    dealer.draw("KH 2C 9S")
    dealer.wait(lambda: "empty seat" in dealer.strip)
    dealer.pad("* 1 2 0")
    dealer.approve()
    assert dealer.nets == {1: {1: 25, 3: -50}}
    assert dealer.seat(2) == "empty"


def test_a_dropped_link_offers_the_missed_card(dealer):
    dealer.wagers(25, 10)
    dealer.draw("KH 2C")
    dealer.unplug_the_shoe()
    dealer.wait(lambda: "link dropped" in dealer.strip)
    dealer.touch("Key the missed card", "It came last", "9", "Spades")
    dealer.confirm()
    assert dealer.nets == {1: {1: 25, 2: -10}}


def test_a_shoe_dealt_far_past_its_cover_card_offers_to_end_it(table):
    dealer = table(rules='preset = "macau"\ndecks_per_shoe = 1')
    dealer.wagers(25)
    dealer.draw("KH 2C " * 23)
    assert "cover card" in dealer.strip
    dealer.touch("Cover card is out")
    assert dealer.view.phase == "no_shoe"


def test_a_misread_card_changes_the_calls_only_where_the_result_changes(dealer):
    dealer.wagers(25, 10, 50)
    dealer.draw("KH 8C 2S 9D")
    dealer.touch("Correct", "Misread card")
    dealer.touch_dealer()
    dealer.touch("3", "Diamonds")
    dealer.preview()
    assert dealer.strip.startswith("Seat 2 is owed 20.")
    assert dealer.nets[1][2] == -10
    dealer.approve()
    assert [dealer.calls(seat) for seat in (1, 2, 3)] == [["NOTHING DUE"], ["GIVE BACK 20"], ["NOTHING DUE"]]
    dealer.touch("Recall")
    assert dealer.strip.endswith("dealer: 3 of diamonds. The shoe read 9 of diamonds.")


def test_a_touch_picks_the_war_card_or_the_first_card(dealer):
    dealer.wagers(25)
    dealer.draw("7D 7C")
    dealer.touch("All to war")
    dealer.draw("2C 2D 2H KS 9C")
    dealer.touch("Correct")
    for across, cards in ((0.25, "wager 25; 4 of hearts"), (0.75, "wager 25; 7 of diamonds, 4 of hearts")):
        dealer.touch("Misread card")
        dealer.touch_seat(1, across)
        dealer.touch("4", "Hearts")
        assert dealer.seat(1) == cards
        dealer.touch("Undo")


def test_two_cards_stuck_together(dealer):
    dealer.wagers(25, 10)
    dealer.draw("KH 9S")
    dealer.touch("Correct", "Other cards", "Missed", "seat 2: 9 of spades", "2", "Clubs")
    dealer.confirm()
    assert dealer.nets == {1: {1: 25, 2: -10}}


def test_a_missed_burn_gets_no_value(dealer):
    dealer.wagers(25)
    dealer.draw("7D 7C")
    dealer.touch("All to war")
    dealer.draw("2C 2D")
    dealer.touch("Correct", "Other cards", "Missed", "It came last", "It was a burn", "Preview", "Confirm")
    dealer.draw("KS 9C")
    assert dealer.nets == {1: {1: 25}}


def test_an_unread_card_that_was_no_card(dealer):
    dealer.wagers(25, 10)
    dealer.draw(f"KH {UNREAD} 2C")
    dealer.touch("Correct", "Other cards", "No card", "seat 2: unread card", "Preview", "Confirm")
    dealer.draw("9S")
    assert (dealer.nets, dealer.view.phase) == ({1: {1: 25, 2: -10}}, "betting")


def test_an_unread_card_that_was_the_cover_card(dealer):
    dealer.wagers(25, 10)
    dealer.draw(f"KH {UNREAD} 2C")
    dealer.touch("Correct", "Other cards", "Was the cover card")
    dealer.touch_seat(2)
    dealer.touch("Preview", "Confirm")
    assert dealer.notice.startswith("LAST ROUND")


def test_an_unread_opening_burn_that_was_no_card(table):
    dealer = table(loaded=False)
    dealer.touch("Load red")
    dealer.draw(UNREAD)
    dealer.touch("It was no card", "burn: face down", "Confirm")
    assert dealer.strip == "Burn 1 card."


def test_a_wrong_decision(dealer):
    dealer.wagers(20, 10)
    dealer.draw("7D 7H 7C")
    dealer.touch("All to war")
    dealer.draw("2C 2D 2H KS 9C")
    dealer.touch("Correct", "Wrong decision", "Seat 1", "Surrender")
    dealer.approve()
    assert dealer.nets == {1: {1: -10, 2: 10}}


def test_too_few_burns(dealer):
    dealer.wagers(25)
    dealer.draw("7D 7C")
    dealer.touch("All to war")
    dealer.draw("2C 2D KS 9C")
    dealer.touch("Correct", "Other cards", "Wrong burns")
    dealer.pad("6 Enter")  # The shoe's opening burn is listed first.
    assert "face down" in dealer.seat(1)
    assert "king" not in dealer.everything
    dealer.approve()
    assert dealer.nets == {1: {1: 25}}


def test_too_many_burns(dealer):
    dealer.wagers(25)
    dealer.draw("7D 7C")
    dealer.touch("All to war")
    dealer.draw("2C 2D 2H 3S")
    dealer.touch("Correct", "Other cards", "Wrong burns", "seat 1, war: 3 of spades", "OK")
    dealer.confirm()
    dealer.draw("KS 9C")
    assert dealer.nets == {1: {1: 25}}


def test_a_shoe_that_runs_out_is_finished_from_the_discards(dealer):
    dealer.wagers(25, 10)
    dealer.draw("KH 2C")
    dealer.touch("Correct", "Shoe or shuffler", "Shoe ran out", "Discards are shuffled")
    dealer.draw("9S")
    assert (dealer.nets, dealer.view.phase) == ({1: {1: 25, 2: -10}}, "no_shoe")


def test_a_damaged_card_stops_the_game_until_its_twin_replaces_it(dealer):
    dealer.wagers(25)
    dealer.touch("Correct", "Shoe or shuffler", "Card damaged", "9", "Hearts", "Stop for it")
    assert dealer.button("Deal").key.refusal
    dealer.touch("Replace card", "8", "Hearts")
    dealer.sign_for_the_floor()
    assert "same rank and suit" in dealer.strip
    dealer.pad("- - -")
    dealer.touch("Replace card", "9", "Hearts")
    dealer.sign_for_the_floor()
    assert "through the shoe" in dealer.strip
    dealer.pass_through("9H")
    dealer.wait(lambda: dealer.button("Deal").key.refusal is None)


def test_one_copy_too_many_stops_the_game_until_the_floor_rules(table):
    dealer = table(table="card_checks = true", rules='preset = "macau"\ndecks_per_shoe = 1')
    dealer.wagers(25)
    dealer.draw("KH 3C KH 4C")
    dealer.touch("Rule on the cards", "End the shoe", "Cards in doubt")
    dealer.sign_for_the_floor()
    assert (dealer.view.phase, dealer.view.alerts) == ("no_shoe", ())


def test_a_malfunction_voids_the_round_and_takes_back_what_was_called(dealer):
    dealer.wagers(25, 10)
    dealer.draw("KH 2C 9S")
    dealer.touch("Correct", "Void round", "As the screen said")
    assert dealer.strip.startswith("Seat 1 owes 25. Seat 2 is owed 10.")
    dealer.approve()
    assert (dealer.calls(1), dealer.calls(2)) == (["COLLECT 25"], ["GIVE BACK 10"])


def test_a_void_round_does_not_ask_for_its_unread_card(dealer):
    dealer.wagers(25)
    dealer.draw(f"{UNREAD} 9C")
    dealer.touch("Correct", "Void round")
    dealer.approve()
    assert dealer.strip == "Round 1 is void."
