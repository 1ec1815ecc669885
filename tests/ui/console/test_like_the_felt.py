"""Several seats, amounts and cards put right as one correction, and the question whether chips have moved."""

import pytest

from dealer_assist.table.api.commands import Correction
from tests.ui.console.dealer import FLOOR

either_way = pytest.mark.parametrize("keypad", [False, True], ids=["touch", "keypad"])


def calls(dealer):
    return {seat: lines for seat in dealer.window.felt.seats if (lines := dealer.calls(seat))}


@pytest.fixture
def misread(dealer):
    """The preview after the dealer's 9 turns out to be a 3, so that seats 2 and 3 won after all."""
    dealer.wagers(25, 10, 50)
    dealer.draw("KH 8C 5S 9D")
    dealer.touch("Correct")
    dealer.touch_dealer()
    dealer.touch("3", "Diamonds", "Preview")
    return dealer


@either_way
def test_a_moved_player_two_amounts_and_a_misread_card_take_one_preview_and_one_signature(dealer, keypad):
    def seat(number):
        dealer.pad(str(number)) if keypad else dealer.touch_seat(number)

    dealer.wagers(10, 15, 10, None, 10, None, 10)
    dealer.draw("4D AH 3S QS 6C TH")
    dealer.press("Correct", keypad=keypad)
    seat(2)
    dealer.press("Move", keypad=keypad)
    seat(6)
    for number, amount in ((1, "25"), (3, "50")):
        seat(number)
        dealer.press(amount, keypad=keypad)
    assert dealer.seat(6) == "wager 15; queen of spades; WAS empty"
    seats_and_amounts = 3 + 2 + 2
    assert dealer.touches == 1 + seats_and_amounts

    dealer.pad("Enter 9") if keypad else dealer.touch("Fix more")
    dealer.press("Misread card", "seat 7: 6 of clubs", "K", "Clubs", keypad=keypad)
    card = dealer.touches - 1 - seats_and_amounts
    dealer.press("Preview", "Not yet", keypad=keypad)
    assert (dealer.touches - seats_and_amounts - card, card) == (3, 7 if keypad else 5)
    previewed = calls(dealer)
    dealer.approve("Not yet")

    assert previewed == calls(dealer)
    assert previewed == {1: ["TAKE 25"], 3: ["PAY 50"], 5: ["TAKE 10"], 6: ["PAY 15"], 7: ["PAY 10"]}
    assert {seat: net for seat, net in dealer.nets[1].items() if net} == {1: -25, 3: 50, 5: -10, 6: 15, 7: 10}
    assert dealer.seat(2).startswith("empty")


def test_chips_and_tie_wagers_join_the_draft_and_undo_takes_back_one_change(dealer):
    dealer.wagers((25, 5), 10, 10)
    dealer.draw("KH 2C 3C 9S")
    dealer.touch("Correct")
    dealer.touch_tie_spot(1)
    dealer.touch_seat(2)
    dealer.touch("Chips", "Add 25")
    dealer.touch_seat(3)
    dealer.touch("Leaves")
    assert (dealer.tie_spot(1), dealer.calls(1), dealer.calls(3)) == ("none", ["WAS 25 + Tie 5"], ["WAS 10"])
    dealer.touch("Undo")
    dealer.approve("Not yet")
    assert dealer.nets == {1: {1: 25, 2: -35, 3: -10}}


def test_a_seat_put_back_as_it_was_leaves_nothing_to_preview(dealer):
    dealer.wagers(25)
    dealer.draw("KH 2C")
    dealer.pad("* 1 1 5 1 4")
    assert (dealer.calls(1), bool(dealer.button("Preview").key.refusal)) == (["PAY 25"], True)


def test_the_only_player_can_be_taken_off_before_the_right_seat_is_added(dealer):
    dealer.wagers(25)
    dealer.draw("KH 2C")
    dealer.pad("* 1 1 0 4 4")
    dealer.confirm("Not yet")
    assert dealer.calls(4) == ["PAY 25"]


def test_a_fix_begun_at_a_seat_can_take_more_from_its_preview(dealer):
    dealer.wagers(25, 25, 25)
    dealer.draw("KH 2C")
    dealer.touch_seat(1)
    dealer.touch("50", "Preview", "Fix more")
    dealer.touch_seat(2)
    dealer.touch("100")
    dealer.approve()
    dealer.draw("QS 9D")
    assert dealer.nets == {1: {1: 50, 2: -100, 3: 25}}


def test_back_from_the_next_seat_keeps_a_fix_that_was_begun_at_a_seat(dealer):
    dealer.wagers(25, 25, 25)
    dealer.draw("KH 2C")
    dealer.pad("1 5 2 -")
    dealer.approve()
    assert dealer.seat(1).startswith("wager 50")


def test_a_fix_too_many_is_refused_and_the_rest_are_kept(dealer):
    dealer.wagers(25)
    dealer.draw("KH 2C")
    dealer.touch("Correct")
    for _ in range(21):
        dealer.touch("Other cards", "Missed", "It came last", "It was a burn")
    assert dealer.strip.startswith("One correction takes 20 fixes at most.")
    assert dealer.button("Preview").key.refusal is None


def test_no_answer_is_chosen_for_the_dealer_and_no_call_is_shown_before_one(misread):
    assert misread.strip == "Have chips moved?"
    assert not any(key.key.tone == "chosen" for key in misread.keys)
    assert misread.calls(2) == misread.calls(3) == ["WIN", "CHIPS MOVED?"]
    misread.touch("Floor approves")
    assert misread.strip == "Say first whether chips have moved."


@pytest.mark.parametrize(
    ("answer", "left"),
    [("Not yet", "PAY 10"), ("As the screen said", "GIVE BACK 20"), ("As the felt shows", "NOTHING DUE")],
)
def test_the_preview_shows_what_each_answer_leaves_to_do(misread, answer, left):
    misread.touch(answer)
    previewed = calls(misread)
    assert (previewed[1], previewed[2]) == (["PAY 25" if answer == "Not yet" else "NOTHING DUE"], [left])
    misread.approve(answer)
    assert calls(misread) == previewed


@either_way
def test_a_seat_is_answered_apart(misread, keypad):
    misread.pad("4 3") if keypad else misread.touch_seat(3)
    misread.press("Not yet", keypad=keypad)
    assert misread.button("Floor approves").key.refusal
    misread.press("As the screen said", keypad=keypad)
    assert misread.calls(3) == ["PAY 50", "CHIPS not yet"]
    misread.approve()
    assert calls(misread) == {1: ["NOTHING DUE"], 2: ["GIVE BACK 20"], 3: ["PAY 50"]}


def test_seats_that_are_all_answered_apart_leave_the_others_their_calls(misread):
    for seat in (2, 3):
        misread.touch_seat(seat)
        misread.touch("As the felt shows")
    misread.touch("Floor approves")
    misread.pad("1")
    misread.sign_for_the_floor()
    assert calls(misread) == {1: ["PAY 25"], 2: ["NOTHING DUE"], 3: ["NOTHING DUE"]}


def test_every_correction_says_what_was_paid_at_every_seat(dealer, monkeypatch):
    sent, send = [], dealer.window.stack.send
    monkeypatch.setattr(dealer.window.stack, "send", lambda *a, **k: (sent.append(a[0]), send(*a, **k)))
    dealer.wagers((25, 5), 10)
    dealer.draw("KH 2C 9S 7H 2C 7S")
    dealer.touch("Seat 1: no Tie Wager", "Correct", "Void round")
    dealer.approve("As the felt shows")
    answered = dict.fromkeys(range(1, 10), "felt")
    paid = [each.paid for each in sent if isinstance(each, Correction)]
    assert paid[:4] == ["not_yet", "not_yet", answered, answered]


def test_the_question_is_asked_again_when_the_next_round_opens_and_not_at_each_card(dealer):
    dealer.wagers(25, 10, 10)
    dealer.draw("KH 2C 3C 9S")
    dealer.pad("* 1 1 5 Enter 2")
    dealer.draw("3D")
    assert dealer.button("As the screen said").key.tone == "chosen"
    dealer.draw("4D")
    assert dealer.calls(1) == ["WIN", "CHIPS MOVED?"]
    dealer.touch("As the screen said", "Floor approves", "Dealer error")
    dealer.draw("5D")
    dealer.sign_for_the_floor()
    assert dealer.notice == "Round 1; seat 1 GIVE BACK 25"


def test_a_forgotten_seat_goes_in_at_once_and_its_amount_follows(dealer):
    dealer.wagers(25, None, 50)
    dealer.draw("KH QC")
    dealer.touch_seat(2)
    dealer.touch("No amount", "Preview", "Confirm")
    assert dealer.seat(2) == "no amount yet; queen of clubs"
    dealer.draw("2S 9D")
    assert calls(dealer) == {1: ["PAY 25"], 2: ["WIN"], 3: ["TAKE 50"]}
    dealer.touch("Correct")
    dealer.touch_seat(2)
    dealer.touch("100")
    dealer.approve()
    assert (dealer.calls(2), dealer.nets[1][2]) == (["PAY 100"], 100)


def test_a_late_seat_that_would_wait_for_the_floor_is_offered_no_amount(dealer):
    dealer.wagers(25, None, 50)
    dealer.draw("KH QC")
    dealer.touch_seat(2)
    dealer.touch("100", "Preview", "No amount yet", "Confirm")
    assert dealer.seat(2) == "no amount yet; queen of clubs"


def test_cards_left_over_are_foretold_and_then_burned_as_one(dealer):
    dealer.wagers(25, 10, 10)
    dealer.draw("KH 5C 9D 4S")
    dealer.pad("* 1 2 0 3 0")
    dealer.preview("Not yet")
    assert "CHECK SEATS would be up: a card would be left over." in dealer.strip
    dealer.approve("Not yet")
    dealer.touch("Burn 2 held cards")
    dealer.confirm("Not yet")
    assert (dealer.view.held, dealer.view.alerts, dealer.calls(1)) == (0, (), ["PAY 25"])


def test_cards_drawn_with_no_shoe_ask_for_load(dealer):
    dealer.wagers(25)
    dealer.touch("Deal", "Cover card")
    dealer.draw("KS 3D 2H AD")
    assert "Load" in dealer.strip
    assert dealer.calls(1) == []
    dealer.touch("Load blue")
    assert dealer.view.batch == "blue"


def test_a_tie_wager_after_the_wars_cards_leads_to_the_signature(dealer):
    dealer.wagers(25)
    dealer.draw("8D 8C 2S JH 6C 5D 5H")
    dealer.touch_seat(1)
    dealer.touch("5")
    assert dealer.strip.startswith("Seat 1: war with Tie 5.")
    dealer.touch("Floor approves")
    dealer.sign_for_the_floor()
    assert (dealer.nets, dealer.strip) == ({1: {1: 100}}, "Settle seat 1.")


@pytest.mark.parametrize(
    ("way", "then"), [("No amount yet", "no amount yet"), ("Floor approves", "wager 100")]
)
def test_a_wager_once_cards_are_held_takes_the_floor_or_no_amount(dealer, way, then):
    dealer.wagers(25)
    dealer.do("pause", reason="Keeps the cards held", approver=FLOOR)
    dealer.draw("KH QC")
    dealer.pad("2 6")
    dealer.touch(way)
    if way == "Floor approves":
        dealer.sign_for_the_floor()
    assert dealer.seat(2) == then


def test_a_seat_that_is_taken_off_is_asked_about_too_and_an_unchanged_one_is_not(dealer):
    dealer.wagers(25, 10)
    dealer.draw("KH 2C 9S")
    dealer.pad("* 1 2 9 4 Enter")
    assert (dealer.calls(1), dealer.calls(2)) == (["PAY 25"], ["CHIPS MOVED?"])
    dealer.touch_seat(1)
    assert dealer.strip == "Seat 1’s calls do not change, so it needs no answer."


def test_a_second_correction_keeps_the_difference_that_the_first_left_at_another_seat(dealer):
    dealer.wagers(25, 10)
    dealer.draw("KH 2C 9S")
    for seat in (1, 2):
        dealer.pad(f"* 1 {seat} 5")
        dealer.approve()
    assert calls(dealer) == {1: ["GIVE BACK 25"], 2: ["COLLECT 40"]}


def test_a_tie_that_a_misread_hid_gets_its_decision_in_the_same_correction(dealer):
    dealer.wagers(20)
    dealer.draw("7H 9C")
    dealer.touch("Correct")
    dealer.touch_dealer()
    dealer.touch("7", "Clubs", "Wrong decision", "Seat 1", "Surrender")
    dealer.approve("Not yet")
    assert dealer.calls(1) == ["TAKE half 10"]
