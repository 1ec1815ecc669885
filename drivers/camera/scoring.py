"""How what was read in a photograph compares with what it shows."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Score:
    """Each card shown is in just one of `right`, `rank_only` and `missed`."""

    right: tuple[str, ...]
    rank_only: tuple[str, ...]
    missed: tuple[str, ...]
    wrong: tuple[str, ...]
    """What was read and is not there. A card that was read twice is wrong once."""


def score(shown: Iterable[str], read: Iterable[str]) -> Score:
    """`read` has a ? for each suit in doubt."""
    cards, reads = Counter(shown), Counter(read)
    right = cards & reads
    unmatched, rank_only, missed = reads - right, [], []
    for card in (cards - right).elements():
        if unmatched[f"{card[0]}?"]:
            unmatched[f"{card[0]}?"] -= 1
            rank_only.append(card)
        else:
            missed.append(card)
    return Score(tuple(right.elements()), tuple(rank_only), tuple(missed), tuple(unmatched.elements()))
