"""Gathers the two or four corner indices of each card, so that a card counts once and its twin again.

Value cannot tell, since a shoe of several decks deals identical cards. Geometry can: each index points
inwards along its card's diagonal, and the indices of one card reach its centre at the same stride.
"""

from collections.abc import Sequence
from itertools import product
from math import hypot, inf, log

import numpy as np

from drivers.camera.poses import Floats, size_of
from drivers.camera.reader import Sighting

# How far a card's upper indices stand from its lower ones, in heights of an index: jumbo, then small.
_SHORTEST_STRIDE, _LONGEST_STRIDE = 0.8, 7.5
USUAL_STRIDE = 3.3
_SAME_INDEX = 0.42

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
    surest = sorted(sightings, key=lambda each: -each.ranks.max())
    kept: list[int] = []
    for n, distances in enumerate(_distances(surest)):
        if (distances[kept] > _SAME_INDEX).all():
            kept.append(n)
    return [surest[n] for n in kept]


def by_card(sightings: Sequence[Sighting]) -> list[list[Sighting]]:
    """Joins the best-fitting first, and only where every index of one group fits every one of the other."""
    near = np.argwhere(np.triu(_distances(sightings) < 1.5 * _LONGEST_STRIDE, 1))
    misfits = {(sightings[a], sightings[b]): _misfit(sightings[a], sightings[b]) for a, b in near}
    fitting = sorted((pair for pair in misfits if misfits[pair] <= _WORST_MISFIT), key=misfits.__getitem__)
    fits = set(map(frozenset, fitting))
    cards = {sighting: [sighting] for sighting in sightings}
    for pair in fitting:
        one, other = (cards[sighting] for sighting in pair)
        if one is other or len(one + other) > 4:
            continue
        if all(frozenset(across) in fits for across in product(one, other)):
            cards |= dict.fromkeys(one + other, one + other)
    return list({id(card): card for card in cards.values()}.values())


def _distances(sightings: Sequence[Sighting]) -> Floats:
    """From each to each, in heights of the larger index."""
    poses = np.array([sighting.pose for sighting in sightings]).reshape(-1, 2, 3)
    apart = np.linalg.norm(poses[:, None, :, 2] - poses[None, :, :, 2], axis=2)
    return np.asarray(apart / np.maximum.outer(size_of(poses), size_of(poses)))


def _misfit(one: Sighting, other: Sighting) -> float:
    alike = (rank_evidence(one) @ rank_evidence(other)) * (one.suits @ other.suits)
    value_doubt = -_PER_VALUE_DOUBT * log(alike + 1e-9)
    if value_doubt > _WORST_MISFIT:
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
    return best + value_doubt


def rank_evidence(sighting: Sighting) -> Floats:
    """What may be no index at all speaks, that far, for no rank over another."""
    return np.asarray(sighting.ranks + sighting.no_index / len(sighting.ranks))
