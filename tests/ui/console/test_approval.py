"""Who may confirm a correction, and that they confirm only what they have seen."""

from zoneinfo import ZoneInfo


def test_the_dealer_alone_changes_an_amount_up_to_the_house_limit(table):
    dealer = table(table="late_change_limit = 5")
    dealer.wagers(10, 10)
    dealer.draw("KH KC")
    dealer.touch_seat(1)
    dealer.touch("15", "Preview", "Confirm")
    assert dealer.seat(1).startswith("wager 15 changed late")
    dealer.touch_seat(2)
    dealer.touch("25", "Preview")
    assert "more than 5" in dealer.strip
    dealer.approve()
    dealer.draw("2C")
    assert dealer.nets == {1: {1: 15, 2: 25}}


def test_a_wrong_pin_changes_nothing_and_can_be_tried_again(dealer):
    dealer.wagers(25)
    dealer.draw("KH 2C")
    dealer.touch("Correct", "Void round", "As the screen said", "Floor approves", "Malfunction")
    dealer.swipe("floor")
    dealer.pad("7 3 9 1")
    assert dealer.strip.endswith("••••")
    assert "7391" not in dealer.everything
    dealer.pad("Enter")
    assert dealer.strip == "That badge and PIN do not match."
    assert not dealer.view.round.void
    dealer.pad("0 0 0 0 Enter")
    assert dealer.view.round.void


def test_a_reason_in_the_floors_own_words_reaches_the_record(dealer):
    dealer.wagers(25)
    dealer.draw("KH 2C")
    dealer.touch(
        "Correct", "Void round", "As the screen said", "Floor approves", "Another reason", *"wet", "Space"
    )
    dealer.type("felt")
    dealer.touch("OK", "abc", *"floor", "OK", *"0000", "Approve")
    assert "wet felt" in str(dealer.recorded("round_corrected"))


def test_a_card_that_arrives_brings_the_floor_back_to_a_new_preview(dealer):
    dealer.wagers(25, 10, 50)
    dealer.draw("KH 2C 3C")
    dealer.touch("Correct", "Void round", "Floor approves", "Malfunction")
    dealer.swipe("floor")
    dealer.pad("0 0 0 0")
    assert dealer.calls(1) == ["RETURN 25"]
    dealer.draw("9S")
    assert "new preview" in dealer.strip
    assert dealer.calls(1) == ["RETURN", "CHIPS MOVED?"]
    dealer.pad("Enter")
    assert not dealer.view.round.void


def test_a_correction_stays_with_its_round_when_the_next_opens_by_itself(dealer):
    dealer.wagers(25, 10)
    dealer.draw("KH 2C 9S")
    dealer.touch("Correct")
    dealer.draw("3D 4D")
    assert "king of hearts" in dealer.seat(1)
    dealer.touch_seat(1)
    dealer.touch("50")
    dealer.approve()
    assert dealer.nets == {1: {1: 50, 2: -10}}


def test_a_correction_that_the_table_would_refuse_says_why_and_cannot_be_confirmed(dealer):
    dealer.wagers(25)
    dealer.draw("KH 2C")
    dealer.pad("* 1 1 0")
    dealer.touch("Preview")
    assert dealer.strip == dealer.button("Preview").key.refusal
    assert "Void it instead" in dealer.strip
    dealer.touch("Fix more", "Cancel")
    assert dealer.calls(1) == ["PAY 25"]


def test_recall_steps_through_rounds_card_by_card_and_yields_to_the_game(table):
    dealer = table(table='timezone = "Asia/Macau"')
    dealer.wagers(25, 10)
    dealer.draw("KH 2C 9S")
    drawn_at = dealer.view.round.hands[1].cards[0].at.astimezone(ZoneInfo("Asia/Macau"))
    dealer.draw("3D 4D 5D")
    dealer.touch("Recall", "Round before")
    assert (dealer.notice, dealer.calls(1)) == ("RECALL Round 1", ["WIN", "NET +25"])
    dealer.touch("Card before")
    assert f"{drawn_at:%H:%M:%S}" in dealer.strip
    assert dealer.strip.endswith("seat 2: 2 of clubs.")
    assert (dealer.calls(1), dealer.window.felt.dealer.accessibleDescription()) == ([], "")
    dealer.draw("AS")
    assert dealer.notice == ""
    assert "3 of diamonds" in dealer.seat(1)
