"""Tells a mirrored picture from a true one, by the way round in which its cards read better."""

from collections.abc import Sequence
from dataclasses import replace
from math import log

from drivers.camera.readings import Reading

_LIKELY, _CERTAIN = 3, 10
"""In the units of `_weight`, where a card that is barely sure adds 3 and the surest adds 7."""


def mirror_evidence(straight: Sequence[Reading], turned: Sequence[Reading]) -> float:
    """Above 0 where more is read, or more surely, once the picture is turned. Aces and eights cancel out."""
    return _weight(turned) - _weight(straight)


def is_certain(evidence: float) -> bool:
    return abs(evidence) >= _CERTAIN


def better_way(straight: Sequence[Reading], turned: Sequence[Reading]) -> list[Reading]:
    """Where it is in doubt, only what reads the same both ways."""
    evidence = mirror_evidence(straight, turned)
    if abs(evidence) >= _LIKELY:
        return list(straight if evidence < 0 else turned)
    either_way = {each.code for each in turned if each.sure}
    return [
        each if each.code in either_way else replace(each, confidence=each.confidence / 2)
        for each in straight
    ]


def _weight(readings: Sequence[Reading]) -> float:
    return -sum(log(max(1 - each.confidence, 0.001)) for each in readings if each.sure)
