"""A sensor's readings at the console: what they show, and what they leave alone."""

from random import Random

from dealer_assist.game.money import Money
from dealer_assist.table.api.signals import ChipTrust, LinkStatus
from tests.ui.console.dealer import FLOOR


def places(dealer):
    return {key.accessibleName(): (key.geometry(), key.key.cap) for key in dealer.keys}


def test_a_seen_amount_says_so_and_the_dealer_overrules_it(dealer):
    dealer.sees((25, 5), 50)
    assert (dealer.seat(1), dealer.tie_spot(1)) == ("wager 25 seen", "5 seen")
    dealer.bets(2, 65, keypad=False)
    dealer.leaves(1, keypad=False)
    dealer.sees((25, 5), 55)
    assert (dealer.seat(1), dealer.seat(2)) == ("empty", "wager 65")


def test_a_payment_is_followed_at_its_seat_and_only_too_much_takes_the_strip(table):
    dealer = table(sign=True)
    dealer.sees(65, 10)
    dealer.draw("KH 2C 9S")
    keys, prompt, sign, corners = places(dealer), dealer.strip, dealer.sign, dealer.corners
    dealer.do("chips_seen", seat=1, paid=50)
    assert (dealer.calls(1), dealer.strip) == (["PAY 65", "paid 50, due 65, ADD 15"], prompt)
    dealer.do("chips_seen", seat=1, paid=75)
    assert dealer.calls(1) == ["PAY 65", "paid 75, due 65, TAKE BACK 10"]
    assert "take back 10" in dealer.strip
    assert (places(dealer), dealer.sign, dealer.corners) == (keys, sign, corners)
    dealer.do("chips_seen", seat=1, paid=65)
    assert (dealer.calls(1), dealer.strip) == (["PAY 65"], prompt)


def test_a_late_bet_shows_at_its_seat_and_leaves_the_strip_and_the_sign_to_the_game(table):
    dealer = table(sign=True)
    dealer.sees(25, 10, None)
    dealer.draw("9H 2C")
    sign = dealer.sign
    for seat, late in ((1, {"initial": 125}), (2, {"tie": 5}), (3, {"initial": 50})):
        dealer.do("chips_seen", seat=seat, **late)
    assert [dealer.calls(seat) for seat in (1, 2, 3)] == [
        ["LATE BET, seen 125, SETTLE ON 25"],
        ["LATE TIE BET, seen 5, NO BET"],
        ["LATE BET, NO BET"],
    ]
    assert (dealer.strip, dealer.sign) == ("Next card to the dealer.", sign)
    dealer.draw("9S")
    assert dealer.strip == "Tie at seat 1. War or surrender?"


def test_readings_between_any_two_keys_change_neither_the_keys_nor_the_amount(dealer):
    chance = Random(1)
    dealer.sees(25, 10, 15)
    dealer.draw("KH QC JD 9S")
    dealer.pad("1 .")
    for key in "13-4-25":
        before = places(dealer), dealer.window.strip.picture.entry
        for seat in (1, 2, 3):
            lies = {spot: chance.choice([0, 5, 60, "some", None]) for spot in ("initial", "paid")}
            dealer.do("chips_seen", seat=seat, **lies)
        assert (places(dealer), dealer.window.strip.picture.entry) == before
        assert dealer.strip.startswith("Seat 1. ")
        name = "Erase" if key == "-" else f"Digit {key}"
        dealer.pad(key, after=0.4) if chance.random() < 0.5 else dealer.touch(name, after=0.4)
    assert dealer.seat(1).startswith("wager 125;")


def test_a_change_that_is_seen_just_before_the_dealer_keys_it_is_made_once(dealer):
    dealer.sees(50)
    dealer.touch_seat(1)
    dealer.sees(100)
    assert [dealer.button(key).key.note for key in ("Halve", "Double")] == ["of 50"] * 2
    for amount in (100, 200):
        dealer.touch("Double")
        assert dealer.view.seats[0].wager.initial == Money.parse(amount)


def test_a_tie_wager_that_is_seen_as_the_dealer_touches_it_on_stays_on(dealer):
    dealer.sees(25)
    dealer.sees((25, 5))
    dealer.touch_tie_spot(1, after=0.2)
    assert dealer.tie_spot(1) == "5 seen"
    dealer.touch_tie_spot(1)
    assert dealer.tie_spot(1) == "none"


def test_chips_that_move_while_the_floor_signs_close_nothing(dealer):
    dealer.sees(25)
    dealer.draw("KH 9S")
    dealer.touch("Correct")
    dealer.bets(1, 100, keypad=False)
    dealer.preview()
    dealer.touch("Floor approves")
    dealer.pad("1")
    dealer.swipe(FLOOR["badge"])
    asked = []
    dealer.console.reported.connect(lambda report: asked.append(report.preview))
    dealer.do("chips_seen", seat=1, paid=100, initial=5)
    assert not any(asked)
    dealer.touch(*FLOOR["pin"], "Approve")
    assert dealer.nets[1] == {1: 100}


def test_a_war_wager_that_is_seen_leaves_a_tie_wager_being_keyed(dealer):
    dealer.sees(25)
    dealer.draw("9H 9S")
    dealer.touch_seat(1)
    dealer.touch("Other amount", "1")
    dealer.do("chips_seen", seat=1, war=25)
    assert dealer.view.phase == "war"
    dealer.touch("5", "OK")
    assert dealer.view.round.hands[0].decision.tie == Money.parse(15)


def test_the_list_of_alerts_keeps_its_places_as_mispays_come_and_go(dealer):
    dealer.sees(25)
    dealer.draw("KH 9S")
    dealer.do("call_floor")
    dealer.touch("Menu", "Alerts")
    before = places(dealer)
    for paid in (30, 35, 25):
        dealer.do("chips_seen", seat=1, paid=paid)
        assert before.items() <= places(dealer).items()
        assert len(places(dealer)) == len(before) + 1


def test_a_rated_player_can_be_moved_after_their_chips(dealer):
    dealer.sees(25)
    dealer.do("rate_player", seats=[1], player="77")
    dealer.sees(None, 25)
    dealer.moves(1, 2, keypad=False)
    assert (dealer.seat(1), dealer.seat(2)) == ("empty", "wager 25 seen; rated")


def test_the_chip_cameras_are_with_the_other_devices_and_in_the_strip_only_between_rounds(dealer):
    prompt, offline = dealer.strip, "Key any wager that changes. Chip camera 1 has moved."
    for signal, said, strip in (
        (ChipTrust(trusted=False), "Chip cameras not trusted", prompt),
        (LinkStatus("chip_cameras", False, "Chip camera 1 has moved."), "Chip cameras offline", offline),
        (LinkStatus("camera", online=False), "Cameras offline", offline),
    ):
        dealer.signal(signal)
        assert (said in dealer.corners, dealer.strip) == (True, strip)
    dealer.wagers(25)
    dealer.draw("9H 9S")
    assert "War or surrender" in dealer.strip
