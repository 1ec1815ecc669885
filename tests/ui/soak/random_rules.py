from random import Random

from dealer_assist.game.presets import house_rules
from hardware_sim.protocols.shoes import SHOES


def random_table(seed):
    """A rule set with every setting left to chance, and the devices to deal it with."""
    pick = Random(seed).choice
    rules = house_rules(
        "macau",
        decks_per_shoe=pick([1, 2, 6, 16]),
        shuffle=pick(["batches", "batches", "hand", "continuous"]),
        cover_card=pick([True, True, False]),
        burn_new_shoe=pick([0, 1, 3]),
        burn_new_dealer=pick([0, 1, 2]),
        burn_each_round=pick([0, 0, 1, 2]),
        surrender=pick([True, True, False]),
        smallest_chip=pick(["0.01", "0.50", "1", "5"]),
        war_burn=pick([0, 1, 3]),
        war_burn_at=pick(["once", "players_and_dealer", "every_card"]),
        war_order=pick(["players_first", "dealer_first"]),
        second_tie=pick(["pays_double", "pays_even", "war_again"]),
        tie_odds=pick([0, 10, 12]),
        tie_on_war=pick([True, False]),
        tie_alone=pick([True, False]),
    )
    return rules, {"shoe": pick([*SHOES, "manual"]), "shuffler": pick(["serial", "lamp", "manual"])}
