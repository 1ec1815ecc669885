"""Stacks of chips as people set them down: which chips, in what order, and how tidily. Amounts are cents."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal

from hardware_sim.chips import HouseChips

SpotName = Literal["initial", "tie", "war", "paid", "own"]
"""A player's `own` chips stand by the rail, and are no wager."""
SPOTS: tuple[SpotName, ...] = ("initial", "tie", "war", "paid")
"""Those that a sensor reports."""

CHIP_WIDTH, CHIP_THICKNESS = 39, 3.3
"""In millimetres, as every length here is."""
TALLEST_STACK = 20

_WIDE_SPOTS = ("initial", "paid", "own")
_TALLEST_ALONE = 10
_SECOND_STACK, _LEANING, _OUT_OF_ORDER, _SMALLER_CHIPS = 0.12, 0.15, 0.1, 0.3
"""How often each happens where it can."""


@dataclass(frozen=True, slots=True)
class ChipStack:
    seat: int
    spot: SpotName
    chips: tuple[int, ...]
    """Bottom first."""
    along: float = 0
    """From the spot's middle, towards the next seat."""
    out: float = 0
    """From the spot's middle, towards the player."""
    lean: float = 0
    """How far each chip overhangs the one below."""
    seed: int = 0
    """Decides how each chip is turned and offset. A stack keeps it when chips are added or taken."""


def set_down(seat: int, spot: SpotName, stacks: Sequence[Sequence[int]], chance: Random) -> list[ChipStack]:
    """Just those stacks, side by side, and never quite in the middle of the spot."""
    stray, apart = chance.uniform, CHIP_WIDTH + chance.uniform(0.5, 2)
    middle = stray(-3, 3) if len(stacks) == 1 else 0
    return [
        ChipStack(
            seat,
            spot,
            tuple(chips),
            along=round(middle + apart * (index - (len(stacks) - 1) / 2), 1),
            out=round(stray(-4, 4), 1),
            lean=round(stray(0.4, 1.2), 1) if chance.random() < _LEANING else 0,
            seed=chance.getrandbits(30),
        )
        for index, chips in enumerate(stacks)
    ]


def stack_up(seat: int, spot: SpotName, chips: Iterable[int], chance: Random) -> list[ChipStack]:
    """Mostly one stack, with the largest chips at the bottom."""
    line = sorted(chips, reverse=True)
    if chance.random() < _OUT_OF_ORDER:
        chance.shuffle(line)
    if not line:
        return []
    room = spot in _WIDE_SPOTS and len(line) > 2
    if len(line) > TALLEST_STACK or (
        room and (len(line) > _TALLEST_ALONE or chance.random() < _SECOND_STACK)
    ):
        cut = (len(line) + 1) // 2
        return set_down(seat, spot, [line[:cut], line[cut:]], chance)
    return set_down(seat, spot, [line], chance)


def count_out(house: HouseChips, amount: int, chance: Random) -> list[int]:
    """Chips that make the amount: the fewest, or with one of them given in a smaller colour."""
    chips = sorted(house.stack(amount).elements())
    if chips and chance.random() < _SMALLER_CHIPS:
        broken = chance.choice(chips)
        coins = {value for value, colour in house.colours if colour == "coin"}
        smaller = [value for value in house.values if broken / 5 <= value < broken and not broken % value]
        if (value := chance.choice(smaller or [broken])) not in coins:
            chips.remove(broken)
            chips += [value] * (broken // value)
    return chips
