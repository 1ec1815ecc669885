"""Move in a correction moves the player, and not only the wager."""


def test_the_cash_follows_a_move_made_during_the_round(dealer):
    dealer.wagers(25)
    dealer.do("buy_in", seat=1, amount=9000)
    dealer.do("deal")
    dealer.moves(1, 3, keypad=False)
    dealer.confirm()
    dealer.draw("KS 3D")
    dealer.do("buy_in", seat=3, amount=2000)
    assert "cash_report" in [alert.code for alert in dealer.view.alerts]


def test_ratings_follow_two_players_who_move_in_one_correction(dealer):
    dealer.wagers(25, 25)
    dealer.do("rate_player", seats=[1], player="P-1")
    dealer.do("buy_in", seat=2, amount=500)
    dealer.do("deal")
    dealer.moves(1, 3, keypad=False)
    dealer.moves(2, 1, keypad=False)
    dealer.confirm()
    assert [each.seat for each in dealer.view.seats if each.rated] == [3]
    assert list(dealer.view.last_buy_ins) == [1]
