"""The last round's cards, which say nothing about the next round until they have been seen to go.

This holds however late the picture runs, which no clock can promise of a network camera.
"""

from collections.abc import Iterable, Sequence

from drivers.camera.calibration import Spot
from drivers.camera.tracks import Seen, agree

_LOOKS_TO_BE_GONE = 2


class Leftovers:
    def __init__(self, cards: Iterable[tuple[Spot, str]] = ()) -> None:
        self._cards = set(cards)
        self._looks_without = 0

    def sift(self, look: Sequence[Seen]) -> list[Seen]:
        """Those that cannot be left over, wherever the dealer has pushed them."""
        lying = {
            (spot, code)
            for spot, code in self._cards
            if any(seen.spot == spot and agree(seen.code, code) for seen in look)
        }
        new = [seen for seen in look if not any(agree(seen.code, code) for _, code in self._cards)]
        # One spot may only be under a hand. It takes another card there, or all of them gone at once.
        dealt_over = {seen.spot for seen in new} - {spot for spot, _ in lying}
        self._looks_without = 0 if lying else self._looks_without + 1
        gone = self._looks_without >= _LOOKS_TO_BE_GONE
        self._cards = {(spot, code) for spot, code in self._cards if not gone and spot not in dealt_over}
        return new
