"""Other houses' rules, as they show on the console."""

import pytest

from dealer_assist.game.presets import PRESETS

HOME = {"shoe": 'driver = "manual"'}


def type_cards(dealer, cards):
    for card in cards.split():
        dealer.type(card)
        dealer.settle()


@pytest.mark.parametrize("preset", PRESETS)
def test_a_dealer_who_only_follows_the_strip_deals_any_presets_war(table, preset):
    dealer = table(rules=f'preset = "{preset}"')
    dealer.wagers(10, 10)
    dealer.draw("7D 7H 7C")
    dealer.touch("All to war")
    cards = {
        "War. Next card to seat 1.": "KS",
        "War. Next card to seat 2.": "3S",
        "War. Next card to the dealer.": "9C",
    }
    burns = 0
    while dealer.view.phase == "war":
        burns += dealer.strip.startswith("War. Burn")
        dealer.draw(cards.get(dealer.strip, "2H"))
    assert burns == (6 if preset == "south-dakota" else 3)
    assert (dealer.calls(1), dealer.calls(2)) == (["PUSH 10", "PAY war 10"], ["TAKE 10", "TAKE war 10"])


def test_a_tie_wager_alone_on_a_continuous_shoe(table):
    dealer = table(rules='preset = "tie-eleven"')
    dealer.touch_tie_spot(1)
    dealer.touch("5")
    dealer.draw("7D 7C")
    assert dealer.calls(1) == ["PAY tie 11:1, 55"]
    assert "no cover card" in dealer.button("Cover card").key.refusal


def test_war_again_with_no_surrender_asks_nothing(table):
    dealer = table(rules='preset = "macau"\nsurrender = false\nsecond_tie = "war_again"')
    dealer.wagers(10)
    dealer.draw("7D 7C")
    assert (dealer.calls(1), dealer.strip) == (["WAR due 10"], "War. Burn 1 of 3.")
    dealer.draw("2C 2D 2H 9S 9C")
    assert dealer.calls(1) == ["WAR due 10"]
    dealer.draw("3C 3D 3H KS 4C")
    assert dealer.seat(1).endswith("7 of diamonds, 9 of spades, king of spades; PUSH 10; PAY war 20")


def test_with_no_surrender_a_tied_seat_is_still_asked_for_a_tie_wager(table):
    dealer = table(rules="enforce_regulation = false\nsurrender = false")
    dealer.wagers(10)
    dealer.draw("7D 7C")
    assert dealer.strip == "Tie at seat 1. A Tie Wager on the war?"
    dealer.pad("1 2")
    assert dealer.strip == "This house offers no surrender."
    dealer.touch("5")
    assert dealer.calls(1) == ["WAR due 10", "TIE WAGER on the war 5"]


def test_a_burn_before_each_round_with_keyed_cards(table):
    dealer = table(rules='preset = "macau"\nburn_each_round = 1', **HOME)
    dealer.wagers(10)
    dealer.touch("Deal", "K")
    assert "burn needs no value" in dealer.strip
    dealer.touch("Burn 1 card", "K", "Spades", "2", "Clubs")
    assert dealer.nets == {1: {1: 10}}


def test_a_home_session_is_keyed_for_points_and_ends_ranked(table):
    dealer = table(rules='preset = "home"\nsession_rounds = 2\nstarting_stack = 20', loaded=False, **HOME)
    dealer.touch("Load shoe")
    dealer.wagers(10, 15, 5)
    dealer.touch("K", "Hearts")
    assert "king of hearts" in dealer.seat(1)
    type_cards(dealer, "2c 10D 9S")
    assert "1st with 30 points" in dealer.seat(1)
    assert "1 of 2 played" in dealer.corners
    assert "$" not in dealer.corners
    type_cards(dealer, "AH 3C 4D 8S")

    ranked = [(key.key.label, key.key.note) for key in dealer.keys if key.key.note.endswith("points")]
    assert ranked == [
        ("1st: seat 1", "40 points"),
        ("2nd: seat 3", "20 points"),
        ("3rd: seat 2", "−10 points"),
    ]
    dealer.touch("New session")
    assert "1st with 20 points" in dealer.seat(2)


def test_a_kitchen_table_has_no_floor_to_ask(table):
    dealer = table(rules='preset = "home"', **HOME)
    dealer.wagers(5)
    type_cards(dealer, "KH 2C")
    dealer.touch("Correct", "Void round", "As the screen said", "Confirm")
    assert dealer.calls(1) == ["COLLECT 5"]
    dealer.touch("Correct", "Shoe or shuffler", "Card damaged", "9", "Hearts", "Stop for it")
    dealer.touch("Replace card", "9", "Hearts")
    assert dealer.view.alerts == ()


def test_home_reshuffles_before_a_war_that_the_deck_cannot_finish(table):
    dealer = table(rules='preset = "home"', **HOME)
    dealer.wagers(5)
    type_cards(dealer, "KH 2C " * 23 + "7D 7C")
    dealer.touch("All to war")
    assert dealer.strip == "Shuffle the discards before the war."
    dealer.pad("Enter Enter + 4 2 1")
    assert dealer.nets[24] == {1: 5}
