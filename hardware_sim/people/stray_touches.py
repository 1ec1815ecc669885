"""Keys that the dealer touches by mistake between rounds, and takes back."""

from random import Random

from hardware_sim.people.screen import Confused, DealerScreen

_STRAYS = (("deal",), ("cover_card",), ("load_shoe",), ("cover_card", "load_shoe"))
_AS_BEFORE = ("phase", "batch", "cards_drawn", "burns_due", "burned_cards", "last_round", "seats", "undoes")


def touch_and_take_back(screen: DealerScreen, chance: Random) -> None:
    # When the disk comes back, seen wagers become carried ones, and that is no work of these keys.
    screen.await_the_journal()
    before, number = screen.view, screen.round["number"]
    taken = [do for do in chance.choice(_STRAYS) if screen.tries(do)]
    for do in reversed(taken):
        if screen.view["undoes"] != do:
            raise Confused(f"A stray {do} cannot be taken back.")
        screen.do("undo")
    changed = [field for field in _AS_BEFORE if screen.view[field] != before[field]]
    if changed or screen.round["number"] != number:
        raise Confused(f"Taking back {taken} left {changed or 'the round'} changed.")
