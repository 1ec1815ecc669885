"""How often the card checks stop an honest game."""

from collections import Counter
from itertools import cycle, islice
from random import Random

import pytest

from tests.dealer_assist.protection import shoes

DECK_COUNTS = range(1, 17)
HONEST_SHOES = 200_000


@pytest.mark.timeout(0)
def test_false_alarms_in_honest_shoes():
    """Every deck count is dealt about as many cards. Each is dealt in four ways, turn and turn about."""
    random, alarms, dealt = Random(6), Counter(), Counter()
    ways = [(continuous, unknown) for unknown in (0, 0.03) for continuous in (False, True)]
    games = {
        (decks, continuous, unknown): shoes.honest_shoes(
            random, decks, continuous=continuous, unknown=unknown
        )
        for continuous, unknown in ways
        for decks in DECK_COUNTS
    }
    turns = cycle(game for game in games for _ in range(round(48 / game[0])))
    for count, game in enumerate(islice(turns, HONEST_SHOES), 1):
        dealt[game[0]] += 1
        if found := next(games[game]):
            alarms[(*game, found[0].code)] += 1
        if count % 10_000 == 0:
            print(f"\n{count:7,} honest shoes: {alarms.total()} false alarms", end=" ", flush=True)
    print(f"\nShoes by deck count: {dict(dealt)}\n(decks, continuous, unknown, code): {dict(alarms)}")
    assert alarms.total() <= HONEST_SHOES // 10_000
