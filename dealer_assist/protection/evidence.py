"""Evidence that may be looked at as often as anyone likes.

Think of a bettor who stakes on each round being crooked, at odds that are fair if it is honest. A round's
weight is the logarithm of what it multiplies his money by. By Ville's inequality, honest rounds will ever
make him N times richer with a chance of at most 1 in N. A fresh bettor starts at every round, so a stretch
that weighs log N comes by luck at most once in N rounds, wherever it starts and whenever it is looked for.
Trying k ways to bet costs a factor of k.
"""

from collections.abc import Iterable
from typing import NamedTuple


class Stretch(NamedTuple):
    weight: float
    start: int
    stop: int


NO_STRETCH = Stretch(0.0, 0, 0)


def heaviest_stretch(weights: Iterable[float]) -> Stretch:
    heaviest, weight, start = NO_STRETCH, 0.0, 0
    for stop, more in enumerate(weights, 1):
        weight += more
        if weight <= 0:
            weight, start = 0.0, stop
        elif weight > heaviest.weight:
            heaviest = Stretch(weight, start, stop)
    return heaviest
