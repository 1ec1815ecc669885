"""The amounts that have a key of their own. The table's chips can make every one."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice

from dealer_assist.game.chips import ChipSet
from dealer_assist.game.money import Money

QUICK_AMOUNTS = 6

_SMALL_RUNGS = {25: False, 50: False, 1_00: True, 2_00: False, 3_00: False}
_SMALL_RUNGS |= dict.fromkeys((5_00, 10_00, 15_00, 25_00, 50_00), True)
_HUNDREDS = {100_00: True, 150_00: False, 200_00: True, 300_00: False, 500_00: True}
_LADDER = _SMALL_RUNGS | {cents * 10**tens: side for tens in range(10) for cents, side in _HUNDREDS.items()}
"""The familiar amounts in cents, smallest first, each with whether a side wager stops at it too."""

_PENNSYLVANIAS_STEPS = (100_00, 25_00, 5_00, 1_00)


@lru_cache(maxsize=8)
def quick_amounts(minimum: Money, maximum: Money, chips: ChipSet) -> tuple[Money, ...]:
    """The minimum and the familiar amounts next above it. Narrow limits are filled in with round steps."""
    least, most = minimum.cents or min(1_00, maximum.cents), maximum.cents
    steps = _PENNSYLVANIAS_STEPS if chips.by_custom else chips.cents
    familiar = (cents for cents in _LADDER if least < cents <= most)
    return _first_payable(chain([least], familiar, [most], _in_steps(least, most, steps)), chips)


@lru_cache(maxsize=8)
def quick_side_amounts(minimum: Money, maximum: Money, chips: ChipSet) -> tuple[Money, ...]:
    """For a Tie Wager or one for the dealer. These start lower, so they climb in longer strides."""
    least, most = minimum.cents, maximum.cents
    familiar = (cents for cents, stops in _LADDER.items() if stops and least < cents <= most)
    single = () if chips.by_custom else (chip for chip in chips.cents[::-1] if least < chip <= most)
    return _first_payable(chain([least], familiar, single), chips)


def _in_steps(least: int, most: int, steps: Iterable[int]) -> Iterator[int]:
    for step in steps:
        yield from range(least - least % step + step, most, step)[: 2 * QUICK_AMOUNTS]


def _first_payable(candidates: Iterable[int], chips: ChipSet) -> tuple[Money, ...]:
    amounts = map(Money, filter(None, dict.fromkeys(candidates)))
    return tuple(sorted(islice(filter(chips.can_make, amounts), QUICK_AMOUNTS)))
