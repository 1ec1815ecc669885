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
