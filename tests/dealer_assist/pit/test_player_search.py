"""A player's rounds are found under any form of the number."""

from dealer_assist.pit.round_search import Search
from dealer_assist.table.model.players import PlayerSeated
from tests.dealer_assist.table.live import write_in


def test_a_swipe_finds_rounds_stored_in_earlier_forms(stage, shipping, pit):
    for number, stored in enumerate((";7001234?", "7001235", "èàà&é\"'", "B7001234^DOE/JANE^25")):
        table = stage(table={"id": f"T{number}"})
        write_in(table, PlayerSeated((1,), stored, ()))
        table.start(seat1=25).draw("KS 2D")
        shipping(table).ship()
    found = pit.search(Search(player="%B7001234^DOE/JANE^2512?"))
    assert sorted(each.table for each in found) == ["T0", "T2", "T3"]
