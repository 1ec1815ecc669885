"""A house's chips, and what can be made of them. Amounts are cents."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from heapq import heappop, heappush
from math import inf

Chips = Counter[int]
"""How many there are of each value."""


@dataclass(frozen=True, slots=True)
class HouseChips:
    colours: tuple[tuple[int, str], ...]
    """Each value with its colour, largest first."""

    @property
    def values(self) -> tuple[int, ...]:
        return tuple(value for value, _ in self.colours)

    @property
    def paid_by_custom(self) -> bool:
        """Pennsylvania's dealers pass some of their chips over. Everyone else pays with the fewest."""
        return self.values == PENNSYLVANIA.values

    def can_make(self, amount: int) -> bool:
        return _can_make(self.values, amount)

    def at_least(self, amount: int) -> int:
        """The least that they can make, from `amount` up."""
        smallest = self.values[-1]
        return min(
            max(first, amount + (first - amount) % smallest) for first in _firsts(self.values).values()
        )

    def at_most(self, amount: int) -> int:
        """The most that they can make, from `amount` down. It is never less than one chip."""
        smallest = self.values[-1]
        reached = (first for first in _firsts(self.values).values() if first <= amount)
        return max([smallest, *(amount - (amount - first) % smallest for first in reached)])

    def stack(self, amount: int) -> Chips:
        """The fewest that make an amount, which must be one that they can make."""
        return +Counter(dict(zip(self.values, _fewest(self.values, amount), strict=True)))


PENNSYLVANIA = HouseChips(
    (
        (5_000_00, "gray"),
        (1_000_00, "orange"),
        (500_00, "purple"),
        (100_00, "black"),
        (25_00, "green"),
        (20_00, "yellow"),
        (5_00, "red"),
        (2_50, "pink"),
        (2_00, "blue"),
        (1_00, "white"),
        *((coin, "coin") for coin in (50, 25, 10, 5, 1)),
    )
)


def worth(chips: Chips) -> int:
    return sum(chip * count for chip, count in chips.items())


@lru_cache(maxsize=1024)
def _firsts(values: tuple[int, ...]) -> dict[int, int]:
    """The least amount that leaves each remainder by the smallest chip. More of that chip give the rest."""
    firsts: dict[int, int] = {}
    amounts = [0]
    while amounts:
        amount = heappop(amounts)
        if amount % values[-1] not in firsts:
            firsts[amount % values[-1]] = amount
            for value in values:
                heappush(amounts, amount + value)
    return firsts


def _can_make(values: tuple[int, ...], amount: int) -> bool:
    return amount >= _firsts(values).get(amount % values[-1], inf)


@lru_cache(maxsize=4096)
def _fewest(values: tuple[int, ...], amount: int) -> tuple[int, ...]:
    """Builds stacks from the largest chip down, always going on with the one that could yet be lowest."""
    begun = [(0, amount, 0, (0,) * len(values))]
    seen = set()
    while True:
        _, left, place, counts = heappop(begun)
        if not left:
            return counts
        if (left, place) in seen:
            continue
        seen.add((left, place))
        for at, value in enumerate(values[place:], place):
            if _can_make(values[at:], rest := left - value):
                taller = (*counts[:at], counts[at] + 1, *counts[at + 1 :])
                heappush(begun, (sum(taller) + (rest + value - 1) // value, rest, at, taller))
