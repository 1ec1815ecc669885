"""A card that the shoe could not read is retyped like any other that the dealer keyed."""


def test_an_unread_card_that_was_mistyped_takes_four_touches(dealer):
    dealer.wagers(25, 25)
    dealer.do("deal")
    dealer.draw("??")
    dealer.touch("3", "Hearts")
    dealer.touch("Undo card", "seat 1: 3 of hearts", "K", "Spades")
    assert dealer.view.round.hands[0].cards[0].card == "KS"
