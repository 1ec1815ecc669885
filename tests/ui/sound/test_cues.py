"""Which cues a real table's console asks for, and when."""

import pytest

from tests.ui.console.dealer import UNREAD


@pytest.fixture
def listen(table, monkeypatch):
    """Opens a table, and returns its dealer and the cues so far."""

    def open_table(**settings):
        dealer, heard = table(**settings), []
        monkeypatch.setattr(dealer.console.sounds, "play", heard.append)
        return dealer, heard

    return open_table


@pytest.mark.parametrize("order", ["players_first", "dealer_first"])
def test_a_tie_sounds_once_and_again_for_a_second_tie(listen, order):
    dealer, heard = listen(rules=f'war_order = "{order}"\nenforce_regulation = false')
    dealer.wagers(25, 10)
    dealer.draw("KH 2C 9S 9H 9C")
    assert heard == []
    dealer.draw("9D")
    dealer.do("all_to_war")
    # The burns tie with each other and with the cards that follow.
    dealer.draw("5C 5D 5H 5S")
    assert heard == ["tie"]
    dealer.draw("5S 5D")
    dealer.wagers(50)
    assert heard == ["tie", "tie"]


def test_each_unread_card_sounds_once(listen):
    dealer, heard = listen()
    dealer.wagers(25, 10, 5)
    dealer.draw(f"{UNREAD} KH {UNREAD}")
    dealer.do("card", card="4S")
    assert heard == ["unread", "unread"]


def test_check_seats_sounds_once_and_the_tie_behind_it_is_not_repeated(listen):
    dealer, heard = listen(table="quiet_seconds = 60", rules='second_tie = "pays_double"')
    dealer.wagers(25)
    dealer.draw("9H 9D")
    dealer.do("all_to_war")
    dealer.draw("2C 2C 2C 5H 5D AS")
    dealer.do("call_floor")
    assert dealer.view.round.withheld
    assert heard == ["tie", "tie", "check_seats"]
    dealer.do("confirm_felt")
    assert heard == ["tie", "tie", "check_seats"]


def test_a_refused_key_sounds_each_time_and_an_accepted_one_never(listen):
    dealer, heard = listen()
    dealer.touch("Recall", "Recall")
    assert heard == ["refusal", "refusal"]
    dealer.touch("Menu", "Back")
    assert heard == ["refusal", "refusal"]


def test_wrong_chips_sound_once_and_a_short_payment_only_when_it_is_left_so(listen):
    dealer, heard = listen()
    dealer.sees(25, 65, 65)
    dealer.draw("KH QC")
    for late in (50, 75):
        dealer.do("chips_seen", seat=1, initial=late)
    dealer.draw("JD 9S")
    assert heard == ["chips"]
    for paid in (25, 50, 65):
        dealer.do("chips_seen", seat=2, paid=paid)
        dealer.clock += 2
    dealer.do("chips_seen", seat=3, paid=50)
    assert heard == ["chips"]
    dealer.clock += 3
    dealer.wait(lambda: heard == ["chips", "chips"])
