import pytest

from dealer_assist.game.layout import Place
from dealer_assist.game.presets import house_rules
from tests.dealer_assist.game.felt import SURRENDER, WAR, deal, wager

PENNSYLVANIA = house_rules()
ONE_SEAT = {1: wager(25)}
THREE_SEATS = {5: wager(5), 2: wager(5), 9: wager(5)}


def test_seats_are_dealt_in_order_and_the_dealer_last():
    dealt = deal(PENNSYLVANIA, THREE_SEATS, "AS 2H 9C 8D")
    assert dealt.places == "259D"
    assert dealt.layout.deals == ({2: "win", 5: "lose", 9: "win"},)
    assert dealt.layout.finished


def test_an_unfinished_deal_says_where_the_next_cards_go():
    layout = deal(PENNSYLVANIA, THREE_SEATS, "AS 2H").layout
    assert layout.due == (Place("seat", 0, 9), Place("dealer"))
    assert not layout.finished


def test_a_burn_before_each_round_needs_no_value():
    dealt = deal(house_rules(burn_each_round=2), ONE_SEAT, "? ? AS 2H")
    assert (dealt.places, dealt.layout.finished) == ("bb1D", True)


@pytest.mark.parametrize(
    ("burn_at", "order", "burns", "war"),
    [
        ("once", "players_first", 3, "bbb29D"),
        ("once", "dealer_first", 3, "bbbD29"),
        ("players_and_dealer", "players_first", 3, "bbb29bbbD"),
        ("players_and_dealer", "dealer_first", 3, "bbbDbbb29"),
        ("every_card", "players_first", 3, "bbb2bbb9bbbD"),
        ("every_card", "dealer_first", 3, "bbbDbbb2bbb9"),
        ("every_card", "players_first", 1, "b2b9bD"),
        ("players_and_dealer", "dealer_first", 0, "D29"),
    ],
)
def test_each_burn_pattern_and_war_order(burn_at, order, burns, war):
    rules = house_rules("macau", war_burn_at=burn_at, war_order=order, war_burn=burns)
    war_cards = " ".join({"b": "?", "2": "AS", "9": "3S", "D": "8S"}[place] for place in war)
    dealt = deal(rules, THREE_SEATS, f"7C KD 7H 7S {war_cards}", {2: WAR, 9: WAR})
    assert dealt.places == "259D" + war
    assert dealt.layout.deals[1] == {2: "win", 9: "lose"}
    assert dealt.layout.finished


def test_cards_are_held_until_every_tied_seat_has_decided():
    dealt = deal(PENNSYLVANIA, THREE_SEATS, "7C KD 7H 7S ? ?", {2: WAR})
    assert (dealt.places, dealt.layout.deciding, dealt.layout.due) == ("259D", (9,), ())


def test_a_seat_that_surrenders_gets_no_war_card():
    dealt = deal(PENNSYLVANIA, THREE_SEATS, "7C KD 7H 7S ? ? ? AS 2S", {2: SURRENDER, 9: WAR})
    assert dealt.places == "259Dbbb9D"


def test_nothing_is_burned_when_every_tied_seat_surrenders():
    dealt = deal(PENNSYLVANIA, ONE_SEAT, "7C 7S ?", {1: SURRENDER})
    assert (dealt.places, dealt.layout.finished) == ("1D", True)


@pytest.mark.parametrize(
    ("tie_on_war", "tie_odds", "deciding"), [(False, 10, ()), (True, 10, (1,)), (True, 0, ())]
)
def test_with_no_surrender_a_seat_is_asked_only_for_a_tie_wager(tie_on_war, tie_odds, deciding):
    rules = house_rules("macau", surrender=False, tie_on_war=tie_on_war, tie_odds=tie_odds)
    layout = deal(rules, ONE_SEAT, "7C 7S").layout
    assert (layout.deciding, len(layout.due)) == (deciding, 0 if deciding else 5)


def test_a_tie_wager_alone_has_nothing_to_decide():
    assert deal(house_rules("tie-eleven"), {1: wager(tie=5)}, "7C 7S").layout.finished


def test_only_seats_that_tie_again_fight_again_burns_and_all():
    rules = house_rules("home", second_tie="war_again")
    dealt = deal(rules, THREE_SEATS, "7C KD 7H 7S ? ? ? AS 4C 4D ? ? ? 2C 3C", {2: WAR, 9: WAR})
    assert (dealt.places, dealt.layout.finished) == ("259Dbbb29Dbbb9D", True)


def test_an_unread_card_keeps_its_place_and_holds_up_the_result():
    dealt = deal(PENNSYLVANIA, THREE_SEATS, "AS ? 9C 8D 4C")
    assert (dealt.places, dealt.layout.unread, dealt.layout.finished, dealt.settled) == (
        "259D",
        True,
        False,
        (),
    )


@pytest.mark.parametrize(
    ("cards", "places"),
    [
        pytest.param("KS:discard AS 2H", "x1D", id="exposed before its turn"),
        pytest.param("AS KS:burn 2H", "1xD", id="burned when no burn was due"),
        pytest.param("7C 7S KS:discard ? ? ? AS 2H", "1Dxbbb1D", id="a discard is not one of the burns"),
        pytest.param("7C 7S ?:burn ? ? AS 2H", "1Dbbb1D", id="a burn is one of the burns"),
        pytest.param("7C 7S ? ? ? ?:burn AS 2H", "1Dbbbx1D", id="too many burned"),
        pytest.param("7C 7S ? ? AS:dealt 2H", "1Dbb1D", id="too few burned"),
        pytest.param("7C 7S AS:dealt 2H", "1D1D", id="none burned"),
        pytest.param("AS 2H:spare", "1D", id="a spare takes its turn"),
        pytest.param("AS 2H KS:spare ?:burn", "1Dxx", id="left over and burned"),
        pytest.param("AS 2H KS", "1D", id="left over and held"),
    ],
)
def test_rulings(cards, places):
    dealt = deal(PENNSYLVANIA, ONE_SEAT, cards, {1: WAR})
    assert (dealt.places, dealt.layout.finished, str(dealt.net())) == (places, True, "25.00")


def test_correcting_the_seats_lays_the_same_cards_out_again():
    assert deal(PENNSYLVANIA, ONE_SEAT, "9S AH 2C").layout.deals == ({1: "lose"},)
    assert deal(PENNSYLVANIA, ONE_SEAT | {4: wager(5)}, "9S AH 2C").layout.deals == ({1: "win", 4: "win"},)
