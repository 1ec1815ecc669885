"""The simulator's own chip arithmetic, against counting every amount up from nothing."""

from collections import Counter
from random import Random

import pytest

from hardware_sim.chips import PENNSYLVANIA, HouseChips, worth
from hardware_sim.equipment.tray import RealTray
from hardware_sim.house import Scale
from hardware_sim.video.chip_designs import design_of

SETS = [(4, 3, 1), (100, 25, 10), (50, 20, 5, 2), (90, 15, 10, 6), (25, 20, 5), (7,)]


def house(values):
    return HouseChips(tuple((value, "red") for value in values))


@pytest.mark.parametrize("values", SETS)
def test_every_small_amount(values):
    chips, fewest = house(values), {0: 0}
    for amount in range(1, 400):
        if ways := [fewest[amount - value] + 1 for value in values if amount - value in fewest]:
            fewest[amount] = min(ways)
    for amount in range(300):
        assert chips.can_make(amount) == (amount in fewest)
        assert chips.at_least(amount) == min(each for each in fewest if each >= amount)
        assert chips.at_most(amount) == max(values[-1], *(each for each in fewest if each <= amount))
        if amount in fewest:
            assert (worth(stack := chips.stack(amount)), stack.total()) == (amount, fewest[amount])


def test_a_tray_gives_more_and_takes_change_where_its_chips_cannot_make_the_amount():
    tray, chance = RealTray(Scale(house((100, 25, 10)), 20)), Random(1)
    tray.chips, held = Counter({100: 50, 25: 1}), 5_025
    for won in (10, -5, 15, 5, *(5 * chance.randint(-40, 40) for _ in range(100))):
        tray.settle(won)
        held -= won
        assert worth(tray.chips) == held
        assert min(tray.chips.values()) >= 0
        assert tray.chips.keys() == {100, 25, 10}


def test_a_filmed_stack_has_the_houses_colour():
    def colours(chips):
        return {colour for _, colour in design_of(chips, 1_000_00).rim.getcolors()}

    assert (0x7A, 0x1F, 0xA2) in colours(HouseChips(((1_000_00, "#7a1fa2"),))) - colours(PENNSYLVANIA)
