"""Late bets and mispays."""

import pytest

from dealer_assist.game.money import Money
from dealer_assist.table.api.inputs import AmountTyping
from dealer_assist.table.api.signals import ChipStill, MessagesLost
from dealer_assist.table.api.view import ChipsAlert
from tests.dealer_assist.table.sensor import cameras, playing, seen, standing
from tests.staged import APPROVED, FLOOR

WAR_WON = "2C 2C 2C KH 4D"


def raised(table):
    return [(alert.code, alert.seat) for alert in table.view.alerts if alert.seat]


def cleared(table):
    return [(entry.data["code"], entry.data["stood"]) for entry in table.entries("chips_alert_cleared")]


@pytest.mark.parametrize(("before", "after"), [("KH", "KC KS 9D"), ("KH KC", "KS 9D")])
def test_a_late_bet_changes_nothing_and_is_up_until_the_next_round(stage, before, after):
    table = stage().start(seat2=10, seat3=25)
    seen(table, 1, initial=25)
    table.draw(before)
    for seat, spots in {1: {"initial": 100}, 2: {"tie": 5}, 3: {"initial": 0}, 7: {"initial": 10}}.items():
        seen(table, seat, **spots)
    table.draw(after)
    seen(table, 1, initial=25)
    assert table.nets(1) == {1: "25.00", 2: "10.00", 3: "25.00"}
    table.restart()
    assert {alert.seat: alert.text for alert in table.view.alerts if alert.code == "late_bet"} == {
        1: "Seat 1's wager changed to 100 after the cards began: 25 stands.",
        2: "Seat 2's Tie Wager of 5 was put down after the cards began: no bet.",
        3: "Seat 3's wager changed to nothing after the cards began: 25 stands.",
        7: "Seat 7's wager of 10 was put down after the cards began: no bet.",
    }
    table.do("deal")
    assert (raised(table), cleared(table)) == ([], [("late_bet", True)] * 4)


@pytest.mark.parametrize(("lies", "alerts"), [(110, []), (200, [("late_bet", 1)])])
def test_a_wager_that_was_half_typed_is_late_only_if_its_chips_change(stage, lies, alerts):
    table = stage().start(seat2=10)
    seen(table, 1, initial=110)
    table.signal(AmountTyping(1))
    table.do("wager", seat=1, initial=11, spot="initial")
    table.draw("KH KC")
    seen(table, 1, initial=lies)
    assert (playing(table)[1], raised(table)) == ("11 carried", alerts)


def test_typing_that_begins_after_the_cards_makes_no_guess(stage):
    table = stage().start(seat1=100, seat2=10)
    table.signal(MessagesLost())
    table.draw("2H KC")
    table.signal(AmountTyping(1))
    table.do("confirm_felt")
    assert playing(table)[1] == "100 keyed"


def test_a_round_of_two_cards_still_finds_its_late_bet(stage):
    table = stage().start(seat1=25)
    table.draw("AH")
    seen(table, 1, initial=100)
    table.draw("9D")
    assert table.view.round.hands[0].chips_alert == ChipsAlert(
        "late_bet", "initial", Money(100_00), Money(25_00)
    )
    assert (table.nets(1), standing(table)) == ({1: "25.00"}, {1: "25 carried"})
    assert table.do("recall").recall.hands[0].chips_alert is None


@pytest.mark.parametrize("then", [None, "some"])
def test_a_change_after_the_first_card_is_late_though_it_is_hidden_before_the_second(stage, then):
    table = stage().start()
    seen(table, 1, initial=25)
    table.draw("AH")
    for lies in (100, then):
        seen(table, 1, initial=lies)
    table.draw("9D")
    assert (playing(table), raised(table)) == ({1: "25 seen"}, [("late_bet", 1)])


def test_a_card_drawn_early_ends_no_betting_if_the_dealer_touches_deal(stage):
    table = stage().start()
    seen(table, 2, initial=10)
    table.draw("AH")
    seen(table, 1, initial=100)
    seen(table, 2, initial=0)
    table.do("deal")
    assert (playing(table), raised(table)) == ({1: "100 seen", 2: "10 seen"}, [("late_bet", 2)])


def test_deal_takes_no_amounts_from_a_round_that_may_already_have_been_settled(stage):
    table = stage().start()
    seen(table, 1, initial=25)
    table.draw("AH")
    seen(table, 1, initial=50)
    table.wait(seconds=10)
    table.do("deal")
    assert (playing(table), raised(table)) == ({1: "25 seen"}, [("late_bet", 1)])


def test_burns_end_no_betting(stage):
    table = stage()
    table.draw("AH")
    seen(table, 1, initial=10)
    table.do("load_shoe")
    seen(table, 2, initial=20)
    table.draw("KH KC")
    assert (playing(table), raised(table)) == ({1: "10 seen", 2: "20 seen"}, [])


def test_unsure_readings_and_collecting_before_an_unread_card_is_keyed_are_not_late(stage):
    table = stage().start(seat1=25)
    table.do("deal")
    table.draw("2H")
    for lies in ("some", None, 25):
        seen(table, 1, initial=lies)
    table.draw("?")
    seen(table, 1, initial=0)
    assert raised(table) == []


def test_a_tied_seat_may_be_halved_but_not_raised(stage):
    table = stage().start(seat1=25, seat2=25)
    table.draw("9H 9C 9D")
    seen(table, 1, initial="12.50")
    seen(table, 1, initial=0)
    seen(table, 2, initial=50)
    assert raised(table) == [("late_bet", 2)]


def test_a_tie_wager_put_down_on_a_tie_is_late_where_the_war_has_none(stage):
    table = stage(rules={"preset": "macau"}).start(seat1=25, seat2=(25, 5))
    table.draw("9H 9C 9D")
    seen(table, 1, tie=5)
    for lies in (5, 55, 0):
        seen(table, 2, tie=lies)
    assert raised(table) == [("late_bet", 1)]


def test_a_war_wager_may_grow_with_each_war_and_no_more(stage):
    table = stage(rules={"preset": "macau", "second_tie": "war_again", "war_burn": 0}).start(seat1=25)
    table.draw("9H 9D")
    seen(table, 1, war=25)
    table.draw("4H 4D KH")
    seen(table, 1, war=50)
    assert raised(table) == []
    seen(table, 1, war=150)
    assert table.view.round.hands[0].chips_alert == ChipsAlert("late_bet", "war", Money(150_00), Money(50_00))


def test_a_sure_amount_over_a_carried_one_asks_and_a_correction_answers(stage):
    table = stage().start()
    seen(table, 1, initial="some")
    table.do("deal")
    table.draw("KH")
    seen(table, 1, initial=35)
    assert table.alerts["late_bet"].text.startswith("Seat 1's wager is 35 on the felt and 5 on the screen")
    table.do("correct_wager", seat=1, initial=35, **APPROVED)
    assert table.alerts["late_bet"].text.endswith("has been corrected.")


def test_chips_that_were_settled_are_not_late_when_a_correction_reopens_the_round(stage):
    table = stage().start()
    seen(table, 1, initial=25)
    table.draw("2H 9D")
    table.do("change_card", draw=table.draw_of("2H"), card="9H", **APPROVED)
    seen(table, 1, initial=10)
    assert (table.view.phase, raised(table)) == ("decision", [])


def test_a_correction_hides_no_late_bet_at_a_seat_that_is_still_tied(stage):
    table = stage().start(seat1=25, seat2=25, seat3=25)
    table.draw("9H 2C 9C 9D")
    table.do("change_card", draw=table.draw_of("2C"), card="9S", **APPROVED)
    table.do("all_to_war")
    # Seat 2's wager was collected, and has yet to be given back.
    for seat, lies in ((1, 100), (2, 0), (3, 25)):
        seen(table, seat, initial=lies)
    assert raised(table) == [("late_bet", 1)]


def test_a_mispay_is_up_until_a_reading_agrees_or_the_next_round_opens(stage):
    table = stage().start(seat1=35, seat2=10, seat3=10)
    table.draw("KH 2C")
    seen(table, 1, paid=5)
    table.draw("KC 9D")
    assert raised(table) == []
    seen(table, 1, paid=25)
    assert table.alerts["mispay"].text == "Seat 1 was paid 25, and 35 is due: add 10."
    seen(table, 1, paid=35)
    seen(table, 2, paid=10)
    assert table.alerts["mispay"].text == "Seat 2 was paid 10, and nothing is due: take back 10."
    for paid in (20, None, "some", 0):
        seen(table, 3, paid=paid)
    assert raised(table) == [("mispay", 2), ("mispay", 3)]
    table.signal(ChipStill(1, 3, "a.jpg"))
    seen(table, 2, paid=0)
    assert raised(table) == [("mispay", 3)]
    table.draw("KH 2C KC 9D")
    assert (raised(table), cleared(table)) == ([], [("mispay", False), ("mispay", True), ("mispay", True)])
    assert [(entry.round, entry.data["still"]) for entry in table.entries("chips_still_kept")] == [
        (1, "a.jpg")
    ]
    seen(table, 3, paid=20)
    table.do("close_table", chips={}, approver=FLOOR)
    assert (raised(table), len(cleared(table))) == ([], 4)


def test_a_tie_wagers_winnings_may_still_lie_there_after_the_war(stage):
    after_the_war = {1: [50, 75], 2: [0, 25], 3: [25], 4: [100], 5: [0, 50], 6: [20]}
    table = stage().start(**{f"seat{seat}": (25, 5) for seat in after_the_war})
    table.draw("9H " * 7)
    for seat in after_the_war:
        seen(table, seat, paid=50, war=25)
    table.draw("2C " * 3 + "KH " * 6 + "4D")
    for seat, readings in after_the_war.items():
        for paid in readings:
            seen(table, seat, paid=paid)
    assert [entry.data["seat"] for entry in table.entries("chips_alert_raised")] == [4, 5, 6]


def test_a_tie_wager_that_was_paid_and_picked_up_is_not_due_again(stage):
    table = stage().start(seat1=(25, 5), seat2=(25, 5), seat3=(25, 5))
    table.draw("9H " * 4)
    for seat, paid in ((1, 50), (2, 50), (1, 0), (3, 0)):
        seen(table, seat, paid=paid, war=25)
    table.draw("2C " * 3 + "KH " * 3 + "4D")
    seen(table, 2, paid=0)
    for seat, paid in ((1, 75), (2, 60), (3, 75)):
        seen(table, seat, paid=paid)
    assert [alert.text for alert in table.view.alerts] == [
        "Seat 1 was paid 75, and 25 is due: take back 50.",
        "Seat 2 was paid 60, and 25 is due: take back 35.",
    ]


def test_a_difference_from_an_earlier_round_explains_only_itself(stage):
    table = stage().start(seat1=25, seat2=25, seat3=25)
    table.draw("KH KC KS 9D " * 2)
    fixes = [{"do": "correct_wager", "seat": seat, "initial": 35} for seat in (1, 2, 3)]
    table.do("correct", round=1, fixes=fixes, **APPROVED)
    for seat, paid in ((1, 10), (2, 35), (3, 500)):
        seen(table, seat, paid=paid)
    assert raised(table) == [("mispay", 3)]


def test_a_payment_made_chip_by_chip_is_journaled_as_it_ends(stage):
    table = stage().start(seat1=40, seat2=40)
    table.draw("KH KC 9D")
    for seat, whole in ((1, 40), (2, 50)):
        for paid in range(5, whole + 5, 5):
            seen(table, seat, paid=paid)
    table.wait(seconds=3)
    table.restart()
    table.do("confirm_felt")
    assert [alert.text for alert in table.view.alerts] == ["Seat 2 was paid 50, and 40 is due: take back 10."]


def test_paying_the_war_does_not_put_the_ties_mispay_right(stage):
    table = stage().start(seat1=(25, 5))
    table.draw("9H 9D")
    seen(table, 1, paid=100, war=25)
    table.draw(WAR_WON)
    seen(table, 1, paid=25)
    assert cleared(table) == [("mispay", True)]


def test_a_surrenders_half_and_the_dealers_own_winnings_are_no_mispay(stage):
    table = stage().start(seat1=25)
    table.do("wager", seat=2, initial=10, for_dealer=5)
    table.draw("9H KC 9D")
    table.do("decide", seat=1, choice="surrender")
    for seat, paid in ((1, "12.50"), (2, 10), (2, 15)):
        seen(table, seat, paid=paid)
        assert raised(table) == []


def test_a_surrendered_wager_is_no_late_bet_while_another_seat_is_at_war(stage):
    table = stage().start(seat1=25, seat2=25)
    table.draw("9H 9C 9D")
    seen(table, 1, initial=0)
    table.do("decide", seat=1, choice="surrender")
    seen(table, 1, paid=0)
    assert raised(table) == []


def test_a_mispay_is_withheld_with_the_calls(stage):
    table = stage().start(seat1=25, seat2=25)
    table.draw("KH KC 9D")
    seen(table, 1, paid=50)
    table.signal(MessagesLost())
    seen(table, 2, paid=50)
    assert (raised(table), [hand.chips_alert for hand in table.view.round.hands]) == ([], [None, None])
    table.do("confirm_felt")
    assert raised(table) == [("mispay", 1), ("mispay", 2)]


def test_a_correction_may_show_that_the_dealer_was_right(stage):
    table = stage().start(seat1=25, seat2=25, seat3=25)
    table.draw("KH KC KS 9D")
    for seat, paid in ((1, 75), (2, 75), (3, 25)):
        seen(table, seat, paid=paid)
    fixes = [{"do": "correct_wager", "seat": seat, "initial": to} for seat, to in ((1, 75), (2, 50), (3, 35))]
    table.do("correct", fixes=fixes, **APPROVED)
    for paid in (25, 0, 10):
        seen(table, 3, paid=paid)
    assert (raised(table), cleared(table)) == ([("mispay", 2)], [("mispay", False)])
    assert table.view.round.hands[1].chips_alert.due == Money(50_00)


def test_after_a_void_a_stake_may_be_given_back(stage):
    table = stage().start(seat1=25, seat2=10)
    table.draw("2H KC 9D")
    seen(table, 2, paid=10)
    table.do("void_round", **APPROVED)
    seen(table, 1, paid=25)
    seen(table, 2, paid=10)
    assert raised(table) == []


def test_our_cameras_wait_for_the_next_push_and_let_winnings_be_picked_up(stage):
    table = stage().start(seat1=135, seat2=135, seat3=135)
    table.draw("KH KC KS 9D")
    for paid in (100, None, 100, 125, 135, 35, 0):
        cameras(table, 1, paid=paid)
        table.wait(seconds=0.6)
    table.wait(seconds=2)
    assert table.entries("chips_alert_raised") == []
    cameras(table, 2, paid=125)
    cameras(table, 3, paid=140)
    assert raised(table) == [("mispay", 3)]
    table.wait(seconds=1)
    assert raised(table) == [("mispay", 2), ("mispay", 3)]


def test_our_cameras_take_no_chips_from_before_the_call_for_a_payment(stage):
    table = stage().start(seat1=10, seat2=10, seat3=10)
    table.draw("KH KC KS")
    for seat, left in ((1, 25), (2, 25), (3, "some")):
        cameras(table, seat, paid=left)
    table.draw("9D")
    for seat, paid in ((1, 25), (1, 35), (2, 20), (2, 30), (3, 25), (3, 35)):
        cameras(table, seat, paid=paid)
        table.wait(seconds=2)
    assert table.entries("chips_alert_raised") == []
    for seat in (1, 2, 3):
        for paid in (0, 50):
            cameras(table, seat, paid=paid)
    assert raised(table) == [("mispay", 1), ("mispay", 2), ("mispay", 3)]


def test_our_cameras_hold_no_payment_to_a_carried_amount_but_see_a_loser_paid(stage):
    table = stage().start()
    for seat in (1, 2):
        cameras(table, seat, initial="some")
    table.draw("KH 2C 9D")
    for seat in (1, 2):
        cameras(table, seat, paid=35)
    assert raised(table) == [("mispay", 2)]
