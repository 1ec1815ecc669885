"""The variance, against a count of every way that a round can fall."""

from collections import Counter
from itertools import product
from math import sqrt

import pytest

from dealer_assist.game.presets import house_rules
from dealer_assist.reports.play import PlayTotals
from dealer_assist.reports.theory import theory_of


def deals(shoe, seats):
    """Each deal's chance, how each seat compares with the dealer, and the shoe that it leaves."""
    for ranks in product(range(13), repeat=seats + 1):
        left, chance = list(shoe), 1.0
        for rank in ranks:
            chance *= max(left[rank], 0) / sum(left)
            left[rank] -= 1
        if chance:
            yield chance, [(rank > ranks[0]) - (rank < ranks[0]) for rank in ranks[1:]], left


def nets(rules, stakes):
    """The chance of each sum won by seats that always go to war."""
    spread = Counter()
    for chance, results, left in deals([4 * rules.decks_per_shoe] * 13, len(stakes)):
        seats = list(zip(stakes, results, strict=True))
        first = sum(
            result * initial + (-tie if result else tie * rules.tie_odds) for (initial, tie), result in seats
        )
        at_war = [initial for (initial, _), result in seats if not result]
        pays = {1: 1, -1: -2, 0: rules.second_tie_odds}
        for then, wars, _ in deals(left, len(at_war)) if at_war else [(1, [], None)]:
            spread[first + sum(pays[war] * stake for war, stake in zip(wars, at_war, strict=True))] += (
                chance * then
            )
    return spread


@pytest.mark.parametrize(
    ("preset", "stakes"),
    [
        ("pennsylvania", [(25, 5)]),
        ("pennsylvania", [(25, 0), (25, 0)]),
        ("pennsylvania", [(100, 5), (10, 25)]),
        ("tie-eleven", [(0, 10), (50, 10)]),
        ("home", [(10, 0), (30, 0)]),
    ],
)
def test_mean_and_variance_are_those_of_every_way_the_cards_can_fall(preset, stakes):
    rules = house_rules(preset)
    spread, theory = nets(rules, stakes), theory_of(rules)
    mean = sum(net * chance for net, chance in spread.items())
    variance = sum((net - mean) ** 2 * chance for net, chance in spread.items())
    assert sum(theory.expected((*seat, 0)) for seat in stakes) == pytest.approx(-mean)
    assert theory.variance((*seat, 0) for seat in stakes) == pytest.approx(variance, rel=1e-3)


def test_a_tie_wager_on_the_war_adds_its_own_variance_and_its_link_with_the_war():
    theory, again = theory_of(house_rules("pennsylvania")), 1181 / 15965

    def variance(war_tie):
        ends = [(again, 50 + 10 * war_tie), ((1 - again) / 2, 25 - war_tie), ((1 - again) / 2, -50 - war_tie)]
        return sum(chance * net**2 for chance, net in ends) - sum(chance * net for chance, net in ends) ** 2

    added = theory.variance([(25, 0, 5)]) - theory.variance([(25, 0, 0)])
    assert added == pytest.approx(variance(5) - variance(0))


def test_seven_seats_that_share_a_dealers_card_swing_further_than_seven_apart():
    theory = theory_of(house_rules("pennsylvania"))
    alone = theory.variance([(1, 0, 0)])
    assert sqrt(alone) == pytest.approx(1.0576, abs=1e-4)
    assert sqrt(theory.variance([(1, 0, 0)] * 7) / (7 * alone)) == pytest.approx(1.7, abs=0.05)


def test_the_band_reaches_1_96_standard_deviations_either_way():
    assert [str(edge) for edge in PlayTotals(expected=100_00, variance=50_00**2).band] == ["2.00", "198.00"]
