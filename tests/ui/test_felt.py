"""What must stay legible at the smallest screen."""

import pytest

from tests.ui.console.dealer import at_the_table


@pytest.mark.parametrize("seats", [7, 9])
def test_a_tied_seat_keeps_its_cards_size_and_is_the_only_one_lit(qapp, tmp_path, seats):
    with at_the_table(tmp_path, table=f"seats = {seats}") as dealer:
        dealer.window.resize(1024, 600)
        dealer.wagers((25, 5), 165)
        dealer.draw("7D KS 7H")
        tied, won = (dealer.window.felt.seats[seat] for seat in (1, 2))
        assert abs(tied.cards.height() - won.cards.height()) <= 1
        assert (tied.face.isVisible(), won.face.isVisible(), dealer.notice) == (True, False, "TIE Seat 1")
        dealer.do("all_to_war")
        assert not tied.face.isVisible()


def test_a_home_games_seat_has_its_players_name(qapp, tmp_path):
    with at_the_table(tmp_path, rules='preset = "home"') as dealer:
        dealer.do("name_seat", seat=2, name="<b>Zoë")
        assert "<b>Zoë" in dealer.seat(2)
