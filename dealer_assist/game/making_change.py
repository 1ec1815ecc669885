"""The fewest chips that make an amount, from any set of values.

Taking the largest first can fail: with 10s and 25s it finds no way to pay 30. So each count is tried. That
stays quick because the fewest chips never include a pile that larger chips could replace: five 10s would be
two 25s. The smaller chips together therefore come to little, and only a few counts of each are worth trying.
"""

from functools import cache, lru_cache
from math import gcd, lcm

Values = tuple[int, ...]
"""Largest first."""


@lru_cache(maxsize=1024)
def fewest(values: Values, amount: int) -> tuple[int, ...] | None:
    """How many of each value, or None if they cannot make it. Of two ways, the one with larger chips."""
    below = _most_below(values)

    @cache
    def best(place: int, left: int) -> tuple[int, ...] | None:
        if place == len(values):
            return ()
        value = values[place]
        least = max(0, -((below[place] - left) // value))
        ways = (
            (count, *rest)
            for count in range(left // value, least - 1, -1)
            if (rest := best(place + 1, left - count * value)) is not None
        )
        return min(ways, key=sum, default=None)

    return best(0, amount)


def most_tries(values: Values) -> int:
    """How much work `fewest` can be put to, whatever the amount."""
    tries, remainders, unit = 0, 1, gcd(*values)
    for value, below in zip(values, _most_below(values), strict=True):
        counts = below // value + 1
        tries += remainders * counts
        remainders = min(remainders * counts, below // unit + 1)
    return tries


@lru_cache(maxsize=16)
def _most_below(values: Values) -> tuple[int, ...]:
    """For each value, the most that all the smaller ones are worth in a payment with the fewest chips."""
    piles = [
        min(lcm(value, larger) for larger in values[:at]) - value for at, value in enumerate(values) if at
    ]
    return tuple(sum(piles[at:]) for at in range(len(values)))
