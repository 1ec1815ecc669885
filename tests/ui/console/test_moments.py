"""What the console shows at each moment of a round."""

import pytest

from dealer_assist.table.api.signals import MessagesLost
from tests.ui.console.dealer import FLOOR, LIVE, UNREAD


def test_a_round_with_a_war_by_clicking(table):
    dealer = table(loaded=False)
    dealer.touch("Load red")
    assert dealer.strip == "Burn 1 card."
    dealer.draw("2C")
    for seat, amount in ((1, "25"), (2, "10"), (3, "50")):
        dealer.touch_seat(seat)
        dealer.touch(amount)
    dealer.touch_tie_spot(1)
    dealer.touch("5", "Done", "Deal")
    assert dealer.strip == "Next card to seat 1."

    dealer.draw("7D")
    assert (dealer.seat(1), dealer.seat(2)) == ("wager 25; 7 of diamonds", "wager 10; next card")
    dealer.draw("7H 2S 7C")
    assert dealer.calls(1) == ["PAY tie 10:1, 50", "WAR due 25", "SURRENDER back 12.50"]
    assert dealer.calls(3) == ["TAKE 50"]

    dealer.touch("Seat 2 surrenders")
    assert dealer.calls(2) == ["TAKE half 5"]
    dealer.touch("All to war")
    dealer.draw("AS AH")
    assert (dealer.strip, dealer.face_down) == ("War. Burn 3 of 3.", "2 of 3 burned")
    dealer.draw("AD 4S 4D")

    assert dealer.seat(1).startswith("wager 25 carried; 7 of diamonds, 4 of spades")
    assert dealer.calls(1) == ["PUSH 25", "PAY war 2:1, 50"]
    assert dealer.nets == {1: {1: 100, 2: -5, 3: -50}}
    assert "ace" not in dealer.everything


def test_a_payment_comes_with_its_chips(dealer):
    dealer.wagers("137.50")
    dealer.draw("KH 2C")
    (line,) = dealer.window.felt.seats[1].lines.picture.lines
    assert [(chip.mark, count) for chip, count in line.chips] == [
        ("100", 1),
        ("25", 1),
        ("5", 2),
        ("2.50", 1),
    ]


def test_a_carried_amount_is_a_guess_with_its_odds(dealer):
    dealer.wagers((25, 5), 10)
    dealer.draw("KH 2C 9S")
    assert dealer.calls(1) == ["TAKE tie 5", "PAY 25"]
    dealer.draw("KH 2C 9S")
    assert (dealer.calls(1), dealer.calls(2)) == (["TAKE tie 5?", "PAY 1:1, 25?"], ["TAKE 10?"])


def test_the_last_result_stays_while_wagers_change(dealer):
    dealer.wagers(25)
    dealer.draw("KH 2C")
    dealer.touch_seat(1)
    dealer.touch("50")
    assert dealer.seat(1) == "wager 50; king of hearts; PAY 25"


def test_the_side_that_the_house_settles_first_is_named(table):
    dealer = table(table='settle_from = "left"')
    dealer.wagers(None, 25, 25)
    dealer.draw("KH 2C 9S")
    assert dealer.strip == "Settle from your left, seat 2 first."


def test_a_decision_can_be_changed_and_can_carry_a_tie_wager(dealer):
    dealer.wagers(20, 20)
    dealer.draw("7D 7H 7C")
    dealer.touch("Seat 1 surrenders", "Seat 1 to war")
    dealer.touch_seat(2)
    dealer.touch("5")
    assert dealer.calls(2) == ["WAR due 20", "TIE WAGER on the war 5"]
    dealer.draw("2C 2D 2H KS 9D 9C")
    assert dealer.nets[1] == {1: 20, 2: 90}


def test_the_cover_card_gives_last_round_and_then_the_next_colour(dealer):
    dealer.wagers(25, 25)
    dealer.draw("KH 2C")
    dealer.touch("Cover card")
    assert dealer.notice == "LAST ROUND Blue goes in next"
    dealer.draw("9S")
    assert (dealer.notice, dealer.calls(1)) == ("NEW SHOE Blue goes in next", ["PAY 25"])
    dealer.touch("Load blue")
    assert "blue" in dealer.corners


def test_a_cover_card_behind_a_rounds_first_card_does_not_burn_that_card(dealer):
    dealer.wagers(25)
    dealer.draw("KH")
    dealer.touch("Cover card")
    dealer.draw("2C")
    assert dealer.nets == {1: {1: 25}}


def test_a_wager_outside_the_limits_is_flagged_and_paid(dealer):
    dealer.touch_seat(1)
    dealer.digits(750)
    assert dealer.seat(1) == "wager 750; outside the limits"
    dealer.touch("Done")
    dealer.draw("KH 2C")
    assert dealer.calls(1) == ["PAY 750"]


def test_a_held_card_shows_only_its_back(dealer):
    dealer.wagers(25, 25)
    dealer.draw("AS")
    dealer.touch("Correct", "Other cards", "Exposed")
    assert dealer.face_down == "1 card held"
    assert dealer.button("held: face down").key.art.card is None
    assert "ace" not in dealer.everything


def test_an_earlier_round_keeps_its_difference_in_view(dealer):
    dealer.wagers(25, 10)
    dealer.draw("KH 2C 9S 3D 4D")
    dealer.touch("Correct", "Round before")
    dealer.touch_seat(1)
    dealer.touch("50")
    dealer.approve()
    assert dealer.notice == "Round 1; seat 1 GIVE BACK 25"
    assert dealer.strip == "Round 1 still has something due. Next card to the dealer."


def test_a_second_alert_is_counted_and_listed(dealer):
    dealer.wagers(25)
    dealer.touch("Call floor", "Deal")
    dealer.draw(UNREAD)
    assert "not read" in dealer.strip
    assert "1 alert" in dealer.corners
    dealer.touch("Menu", "Alerts", "The floor has been called.", "Floor is here")
    assert [alert.code for alert in dealer.view.alerts] == ["unread_card"]


def test_with_the_shoe_lost_the_round_is_finished_by_hand(dealer):
    dealer.wagers(25, 10)
    dealer.draw("KH 2C")
    dealer.unplug_the_shoe()
    dealer.wait(lambda: dealer.view.keyed_cards)
    assert "Shoe offline" in dealer.corners
    dealer.touch("9", "Spades")
    assert dealer.calls(1) == ["CHECK SEATS"]
    dealer.touch("Felt matches")
    assert (dealer.calls(1), dealer.calls(2)) == (["PAY 25"], ["TAKE 10"])


def test_a_live_table_names_each_step_towards_opening(table):
    dealer = table(**LIVE)
    manager = {"badge": "m1", "pin": "4471"}
    assert "no staff" in dealer.strip
    dealer.do("add_staff", name="Manager", role="manager", **manager)
    dealer.do("add_staff", badge="1207", name="<b>Dealer</b>", role="dealer", pin="5093", approver=manager)
    dealer.pad("Enter 1 2 0 7 Enter 5 0 9 3 Enter")
    assert "<b>Dealer</b>" in dealer.corners
    assert "closed" in dealer.strip
    dealer.do("open_table", chips={"25": 100}, approver=manager)
    assert "No cards are registered" in dealer.strip


def test_a_war_asks_for_the_dealers_wager_that_it_will_settle(dealer):
    dealer.do("wager", seat=1, initial=25, for_dealer=5)
    dealer.draw("7H 7C")
    assert dealer.calls(1)[:2] == ["WAR due 25", "WAR dealer’s 5"]
    dealer.touch("All to war")
    dealer.draw("2C 2C 2C 3H 9D")
    assert "TAKE dealer’s war 5" in dealer.calls(1)


def test_the_last_round_is_announced_while_an_earlier_round_is_listed(dealer):
    dealer.wagers(25)
    dealer.draw("KH 2C")
    dealer.do("deal")
    dealer.do("correct_wager", round=1, seat=1, initial=50, reason="Miskeyed", approver=FLOOR)
    dealer.touch("Cover card")
    assert dealer.notice == "Round 1; seat 1 GIVE BACK 25; This shoe’s LAST ROUND"


def test_a_reopened_table_has_nothing_to_settle(dealer):
    dealer.wagers(25)
    dealer.draw("KH 2C")
    dealer.do("close_table", chips={"25": 100}, approver=FLOOR)
    dealer.do("open_table", chips={"25": 100}, approver=FLOOR)
    assert (dealer.calls(1), dealer.strip) == ([], "No cards are in the shoe. Blue goes in next.")


def test_an_earlier_rounds_amount_leaves_the_seats_to_be_checked(dealer):
    dealer.wagers(25, 10)
    dealer.draw("KH 2C 9S 3D 4D")
    dealer.signal(MessagesLost())
    dealer.touch("Menu", "Correct", "Round before")
    dealer.pad("1 5")
    dealer.preview()
    assert "CHECK SEATS would be up" in dealer.strip
    dealer.approve()
    assert (dealer.nets[1][1], dealer.offered("Felt matches")) == (50, True)


def test_a_decision_is_corrected_as_its_round_was_played(dealer):
    dealer.wagers(25)
    dealer.draw("7D 7C")
    dealer.do("all_to_war")
    dealer.draw("JH KS TH 9H 9S")
    dealer.do("seats_only", on=True)
    dealer.touch("Correct", "Wrong decision", "Seat 1", "5")
    dealer.approve()
    assert dealer.nets[1] == {1: 100}


@pytest.mark.parametrize("wrong_fix", ["* 1 0 3 2", "* 1 2"], ids=["skipped", "taken off"])
def test_with_seats_only_a_seat_taken_out_by_mistake_can_be_put_back(dealer, wrong_fix):
    dealer.do("seats_only", on=True)
    dealer.wagers(1, 1)
    dealer.draw("KH 2D 9C")
    dealer.pad(wrong_fix)
    dealer.confirm()
    dealer.touch("Correct")
    dealer.touch_seat(2)
    dealer.confirm()
    assert [hand.outcome for hand in dealer.view.round.hands] == ["win", "lose"]
