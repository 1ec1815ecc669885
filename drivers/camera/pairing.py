"""Gathers the two or four corner indices of each card, so that a card counts once and its twin again.

Value cannot tell, since a shoe of several decks deals identical cards. Geometry can: each index points
inwards along its card's diagonal, and the indices of one card reach its centre at the same stride.
"""

from collections.abc import Sequence
from itertools import combinations, product
from math import hypot, inf, log

import numpy as np

from drivers.camera.poses import Floats, size_of
from drivers.camera.reader import Sighting

# How far a card's upper indices stand from its lower ones, in heights of an index: jumbo, then small.
_SHORTEST_STRIDE, _LONGEST_STRIDE = 0.8, 7.5
USUAL_STRIDE = 3.3

# A misfit adds up how far the diagonals miss, and how unlikely it is that the two sit in the corners
# supposed and show one value. Exact geometry just outweighs two sure values that differ: one of them is
# then taken for a misread, and the card for unsure.
_WORST_MISFIT = 1.5
_PER_MISS, _PER_CORNER_DOUBT, _PER_VALUE_DOUBT = 3.0, 0.2, 0.15


def inwards(at: Floats, on_right: bool) -> Floats:
    """From an index to its card's centre, for a stride of 1."""
    return at[:, :2] @ (-0.4 if on_right else 0.4, 0.5)


def without_repeats(sightings: Sequence[Sighting]) -> list[Sighting]:
    """One sighting for each index, where several scales or areas have found it."""
    kept: list[Sighting] = []
    for sighting in sorted(sightings, key=lambda each: -each.ranks.max()):
        if all(_distance(sighting, other) > 0.42 for other in kept):
            kept.append(sighting)
    return kept


def by_card(sightings: Sequence[Sighting]) -> list[list[Sighting]]:
    """Joins the best-fitting first, and only where every index of one group fits every one of the other."""
    misfits = {frozenset(pair): _misfit(*pair) for pair in combinations(sightings, 2)}
    cards = {sighting: [sighting] for sighting in sightings}
    for pair in sorted(misfits, key=misfits.__getitem__):
        if misfits[pair] > _WORST_MISFIT:
            break
        one, other = (cards[sighting] for sighting in pair)
        if one is other or len(one + other) > 4:
            continue
        if all(misfits[frozenset(across)] <= _WORST_MISFIT for across in product(one, other)):
            cards |= dict.fromkeys(one + other, one + other)
    return list({id(card): card for card in cards.values()}.values())


def _distance(one: Sighting, other: Sighting) -> float:
    """In heights of the larger index."""
    (_, a, x), (_, b, y) = one.pose.tolist()
    (_, c, u), (_, d, v) = other.pose.tolist()
    return hypot(x - u, y - v) / max(hypot(a, b), hypot(c, d))


def _misfit(one: Sighting, other: Sighting) -> float:
    if _distance(one, other) > 2 * _LONGEST_STRIDE:
        return inf
    size, other_size = float(size_of(one.pose)), float(size_of(other.pose))
    alignment = one.pose[:, 1] @ other.pose[:, 1] / (size * other_size)
    if abs(alignment) < 0.8 or not 0.55 < size / other_size < 1 / 0.55:
        return inf
    apart, best = other.pose[:, 2] - one.pose[:, 2], inf
    for right, other_right in product((False, True), repeat=2):
        if alignment > 0 and right == other_right:
            continue
        closing = inwards(one.pose, right) - inwards(other.pose, other_right)
        stride = apart @ closing / (closing @ closing)
        if _SHORTEST_STRIDE < stride < _LONGEST_STRIDE:
            miss = hypot(*(apart - stride * closing)) / (stride * (size + other_size) / 2)
            corners = abs(1 - right - one.on_right) * abs(1 - other_right - other.on_right)
            best = min(best, _PER_MISS * miss - _PER_CORNER_DOUBT * log(corners + 1e-9))
    alike = (rank_evidence(one) @ rank_evidence(other)) * (one.suits @ other.suits)
    return best - _PER_VALUE_DOUBT * log(alike + 1e-9)


def rank_evidence(sighting: Sighting) -> Floats:
    """What may be no index at all speaks, that far, for no rank over another."""
    return np.asarray(sighting.ranks + (1 - sighting.ranks.sum()) / len(sighting.ranks))
