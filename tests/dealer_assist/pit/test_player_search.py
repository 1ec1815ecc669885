"""A player's rounds are found under any form of the number."""

from dealer_assist.pit.rounds import Search
from dealer_assist.table.model.players import PlayerSeated
from tests.dealer_assist.table.live import write_in


def test_a_swipe_finds_rounds_stored_in_earlier_forms(stage, shipping, pit):
    table = stage().start(seat1=25)
    for stored in (";7001234?", "7001235", "èàà&é\"'", "B7001234^DOE/JANE^25"):
        write_in(table, PlayerSeated((1,), stored, ()))
        table.draw("KS 2D")
    shipping(table).ship()
    assert [each.round for each in pit.search(Search(player="%B7001234^DOE/JANE^2512?"))] == [4, 3, 1]
