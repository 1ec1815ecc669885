"""Markers, and a rated player's chips, at the console."""

import pytest

from tests.pit import sqlite_pit
from tests.ui.console.dealer import FLOOR


@pytest.fixture
def dealer(table):
    dealer = table()
    dealer.do("rate_player", seats=[2], player="700123")
    return dealer


def owed(dealer):
    return [(marker.number, marker.owed.cents / 100) for marker in dealer.view.markers]


def test_a_marker_is_issued_and_repaid_from_the_keypad_with_the_call_in_sight(dealer):
    dealer.wagers(None, 25)
    dealer.draw("AH 2C")
    call = dealer.calls(2)
    dealer.pad("* 0 7 Enter 2 7 7 0 Enter")
    dealer.sign_for_the_floor()
    assert dealer.strip.startswith("Marker 1 is recorded.")
    assert (dealer.sheet, dealer.calls(2)) == (None, call)
    assert not {"770", "700123"} & set(dealer.everything)

    dealer.pad("Enter * 0 7 1 2 8 0 0 Enter")
    assert "Only 770 is owed" in dealer.strip
    dealer.pad("1 1 0 Enter")
    dealer.sign_for_the_floor()
    assert owed(dealer) == [(1, 660)]
    assert not {"110", "660"} & set(dealer.everything)

    dealer.pad("* 0 7 1")
    assert "$660 is owed of $770" in dealer.strip
    assert dealer.button("Void").key.refusal
    dealer.pad("1")
    dealer.sign_for_the_floor()
    assert (owed(dealer), dealer.strip) == ([], "Marker 1 is repaid in full.")


def test_a_marker_is_passed_or_voided_and_its_page_closes_if_that_is_done_elsewhere(dealer):
    for amount in (100, 200, 300):
        dealer.do("marker", seat=2, amount=amount, approver=FLOOR)
    dealer.shift("Markers")
    dealer.pad("3")
    dealer.touch("Void", "Keyed twice")
    dealer.sign_for_the_floor()
    dealer.pad("* 0 7 2 3")
    dealer.sign_for_the_floor()
    assert (owed(dealer), dealer.recorded("marker_passed")[0]["amount"]) == ([(1, 100)], "200.00")

    dealer.pad("* 0 7 1 1")
    dealer.do("pass_marker", number=1, approver=FLOOR)
    assert dealer.strip == "Nothing is owed on marker 1."
    dealer.touch("New marker")
    dealer.touch_seat(3)
    assert dealer.strip == "Seat 3 has no rated player."


def test_the_pit_is_asked_about_a_repayment_with_no_amount_left_on_the_screen(table, tmp_path):
    dealer = table(more=f'[pit]\nurl = "{sqlite_pit(tmp_path)}"')
    dealer.do("rate_player", seats=[2], player="700123")
    dealer.do("marker", seat=2, amount=770, approver=FLOOR)
    dealer.pad("* 0 7 1 1")
    dealer.touch("Ask the pit")
    assert "770" not in dealer.everything
    dealer.do("answer_dealer", question=1, approve=True, approver=FLOOR)
    assert (owed(dealer), dealer.strip) == ([], "The pit approved it. Marker 1 is repaid in full.")

    dealer.pad("* 0 7 Enter 2 7 7 0 Enter")
    dealer.touch("Ask the pit")
    dealer.do("answer_dealer", question=2, approve=True, approver=FLOOR)
    assert "Marker 2 is recorded. Write its number" in dealer.strip


@pytest.mark.parametrize("players", [[None, "800456"], ["800456"]])
def test_a_marker_is_not_issued_to_a_player_who_sat_down_while_it_was_signed(dealer, players):
    dealer.pad("* 0 7 Enter 2 7 7 0 Enter")
    for player in players:
        dealer.do("rate_player", seats=[2], player=player)
    dealer.sign_for_the_floor()
    assert (owed(dealer), dealer.strip) == ([], "Seat 2’s player has changed, so no marker is issued.")


def test_the_unpaid_markers_give_way_to_a_round_and_to_a_tie(dealer):
    dealer.wagers(None, 25)
    dealer.do("marker", seat=2, amount=770, approver=FLOOR)
    for card in ("9H", "9S"):
        dealer.shift("Markers")
        dealer.draw(card)
        dealer.wait(lambda: not dealer.offered("Marker 1"))
    assert dealer.offered("All to war")


def test_a_rating_takes_chips_and_a_mistyped_figure_is_put_right(dealer):
    dealer.pad("* 0 2 3 4 . 3 0 0 Enter Enter")
    dealer.swipe("800456")
    dealer.pad("* 0 2 4 2 4 . 9 0 0 0 Enter Enter")
    assert "More than one player" in dealer.strip
    dealer.pad("2 Enter")
    dealer.pad("* 0 2 5 2 9 0 0 Enter")
    noted = [
        (each["player"], each["chips_in"], each.get("chips_out")) for each in dealer.recorded("chips_noted")
    ]
    assert noted == [
        ("800456", "300.00", None),
        ("800456", "0.00", "9000.00"),
        ("800456", "0.00", "-8100.00"),
    ]
