"""What the sign tells the players, at a real table."""

import pytest

from ui.console.sheets.standings import standings_sheet


def said(dealer):
    return dealer.console.sign.stage.accessibleDescription()


def scores(dealer):
    return dealer.console.sign.scores.accessibleDescription()


def test_it_shows_the_limits_and_payouts(table):
    dealer = table(rules="tie_odds = 12", sign=True)
    for fact in ("$5 to $500", "Tie Wager 12 to 1", "Tie in a war 2 to 1", "PLACE YOUR WAGERS"):
        assert fact in dealer.sign


def test_a_war_from_the_first_card_to_its_winner(table):
    dealer = table(sign=True)
    dealer.wagers(25, 10, 10)
    dealer.draw("9H")
    assert said(dealer).startswith("NO MORE WAGERS")
    dealer.draw("2C 9S 9D")
    assert said(dealer).startswith("WAR?; Seats 1 and 3 tied: place a War Wager, or surrender")
    dealer.do("decide", seat=3, choice="surrender")
    dealer.do("all_to_war")
    assert said(dealer) == "WAR!; Seat 1: place your War Wager; Seat 1 WAR"
    dealer.draw("2C 2C 2C KH")
    assert said(dealer) == "WAR!; Seat 1 against the dealer; Seat 1 WAR"
    assert scores(dealer) == ""
    dealer.draw("4D")
    assert said(dealer) == "SEAT 1 WINS THE WAR; Place your wagers; Seat 1 WIN"
    assert scores(dealer) == "War: seat 1 win, seat 2 lose, seat 3 surrender"


@pytest.mark.parametrize("rules", ['preset = "home"', "surrender = false\nenforce_regulation = false"])
def test_no_house_says_no_more_wagers_on_a_tie(table, rules):
    dealer = table(rules=rules, sign=True)
    dealer.wagers(25)
    dealer.draw("9H 9D")
    assert said(dealer).startswith("WAR")
    assert "War Wager" in said(dealer)


@pytest.mark.parametrize("size", [(1024, 600), (600, 1024)])
def test_other_cards_with_the_same_outcomes_give_the_same_picture(table, size):
    dealer = table(sign=True)
    sign = dealer.console.sign
    sign.resize(*size)
    dealer.wagers(25, 10)
    pictures = []
    for cards in ("KH 2C 9S", "7D 3H 4C", "2C KH 9S"):
        dealer.draw(cards)
        assert sign.grab().size().toTuple() == size
        pictures.append((sign.board.picture, sign.stage.picture))
    assert pictures[0] == pictures[1] != pictures[2]
    assert scores(dealer) == "seat 1 win, seat 2 lose; seat 1 win, seat 2 lose; seat 1 lose, seat 2 win"


@pytest.mark.parametrize("rules", ["", 'preset = "home"'])
def test_no_result_shows_while_the_felt_is_in_doubt(table, rules):
    dealer = table(table="quiet_seconds = 60", rules=rules, sign=True)
    dealer.wagers(25)
    dealer.draw("KH 2C AS")
    assert (said(dealer), scores(dealer)) == ("ONE MOMENT; The dealer is checking the cards", "")
    dealer.do("confirm_felt")
    assert "seat 1 win" in scores(dealer)


def test_nobody_is_asked_to_wager_while_no_round_can_start(table):
    dealer = table(sign=True)
    dealer.do("damaged_card", card="9H")
    assert said(dealer) == "ONE MOMENT; Play is on hold"


def test_a_home_game_names_its_players_and_ranks_them(table):
    dealer = table(rules='preset = "home"\nsession_rounds = 2', sign=True)
    dealer.wagers(25, 10, 5)
    dealer.do("name_seat", seat=2, name="Ana")
    dealer.draw("2C KH QH 9S")
    assert said(dealer).startswith("ANA AND SEAT 3 WIN; Place your wagers")
    assert scores(dealer).startswith("1st Ana 110; 2nd Seat 3 105; 3rd Seat 1 75;")
    dealer.draw("2D KS 3H 9D")
    assert said(dealer) == "ANA WINS; The game is over: 120 points; Seat 2 WIN"
    sheet = standings_sheet(dealer.view)
    assert sheet.words.startswith("Final standings; Points after 2 rounds; 1st Ana, seat 2 120 points")
    dealer.window.sheet.present(sheet)
    for window in (dealer.window.sheet, dealer.console.sign):
        assert not window.grab().isNull()
