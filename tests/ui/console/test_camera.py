"""The camera's marks and proposals."""

import pytest

from dealer_assist.table.api.signals import LinkStatus
from tests.ui.console.dealer import UNREAD


def test_each_card_carries_its_mark_except_on_the_players_sign(table):
    dealer = table(sign=True)
    dealer.wagers(25, 10)
    dealer.draw("KH 2C 9S")
    dealer.camera_sees("confirmed", "mismatch", "unsure", mismatch="Seat 2 differs.")
    assert "king of hearts (camera agrees)" in dealer.seat(1)
    assert "2 of clubs (camera disagrees)" in dealer.seat(2)
    assert dealer.window.felt.dealer.accessibleDescription() == "9 of spades (camera unsure)"
    assert "camera" not in dealer.sign
    assert (dealer.strip, dealer.calls(2)) == ("Seat 2 differs.", ["CHECK SEATS"])
    dealer.touch("It differs")
    assert dealer.strip == "Round 1. Touch each seat that differs from the felt."


@pytest.mark.parametrize("keypad", [False, True], ids=["touch", "keypad"])
def test_one_touch_overrules_the_camera_and_brings_the_calls_back(dealer, keypad):
    dealer.wagers(25)
    dealer.draw("2H 9S")
    fix = {"do": "change_card", "draw": dealer.view.round.draws[-2].draw, "card": "KH"}
    dealer.camera_sees("mismatch", "confirmed", mismatch="Seat 1 differs.", proposal=fix)
    dealer.wait(lambda: dealer.calls(1) == ["CHECK SEATS"])
    dealer.press("Felt matches", keypad=keypad)
    assert (dealer.touches, dealer.calls(1)) == (1, ["TAKE 25"])


def test_an_unread_card_is_accepted_with_one_touch_or_one_key(dealer):
    dealer.wagers(25)
    for keypad in (False, True):
        dealer.draw(f"9H {UNREAD}")
        dealer.camera_sees("confirmed", "unsure", proposal={"do": "card", "card": "QH"})
        dealer.press("Queen of hearts", keypad=keypad)
    assert (dealer.touches, dealer.nets) == (2, {1: {1: -25}, 2: {1: -25}})


def test_a_proposed_correction_is_previewed_and_still_needs_the_floor(dealer):
    dealer.wagers(25)
    dealer.draw("2H 9S")
    fix = {"do": "change_card", "draw": dealer.view.round.draws[-2].draw, "card": "KH"}
    dealer.camera_sees("mismatch", "confirmed", mismatch="Seat 1 differs.", proposal=fix)
    dealer.pad("* /")
    assert (dealer.notice, dealer.nets) == ("PREVIEW Round 1", {1: {1: -25}})
    dealer.approve()
    assert (dealer.nets, dealer.view.alerts) == ({1: {1: 25}}, ())


def test_a_lost_camera_leaves_the_strip_to_the_game(dealer):
    dealer.wagers(25, 10)
    dealer.signal(LinkStatus("camera", online=False, trouble="The camera’s picture is dark."))
    dealer.draw("KH 2C")
    assert dealer.strip == "Next card to the dealer."
    assert "Camera offline" in dealer.corners
    dealer.touch("Menu", "Alerts")
    assert dealer.button("The camera’s picture is dark.")
