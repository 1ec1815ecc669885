"""Turns the network's odds for each row of a crop into the chance of each count.

Chips are about evenly spaced, so one whose rim is too faint to mark still shows as a gap between its
neighbours. Every way to place the chips is weighed, by the rows that it takes and the gaps that it leaves.
Training maximises the chance that this sum gives to the true count.
"""

import numpy as np

from drivers.camera.poses import Floats

WIDEST_GAP = 24
LOGIT_LIMITS = -25, 10
"""Within these, the weights of the tallest stack fit a float."""

_MOST_CHIPS = 40
_PITCHES = np.array([5, 5.9, 7, 8.3, 9.8])
"""The rows that a chip may prove to take."""
_UNEVENNESS, _ODD_GAPS = 0.18, 0.01
"""The spread of gaps about the pitch, and the share that may be of any size."""
_NARROWEST_GAP = 3


def _gaps() -> Floats:
    gaps = np.arange(WIDEST_GAP, 0, -1)
    even = np.exp(-(((gaps / _PITCHES[:, None] - 1) / _UNEVENNESS) ** 2) / 2)
    return np.asarray(
        (even / even.sum(axis=1, keepdims=True) + _ODD_GAPS / WIDEST_GAP) * (gaps >= _NARROWEST_GAP)
    )


GAPS = _gaps()
"""For each pitch, the chance of each gap from the widest down to one row."""


class Placings:
    def __init__(self, logits: Floats) -> None:
        odds = np.exp(logits.clip(*LOGIT_LIMITS).astype(float))
        # The weight of all the ways to place so many chips, at each pitch, with the lowest on each row.
        self._ways = np.zeros((_MOST_CHIPS, len(GAPS), WIDEST_GAP + len(odds)))
        self._ways[0, :, WIDEST_GAP:] = odds / len(GAPS)
        above = np.lib.stride_tricks.sliding_window_view(self._ways, WIDEST_GAP, axis=2)[:, :, :-1]
        for placed in range(1, min(_MOST_CHIPS, len(odds) // _NARROWEST_GAP + 1)):
            self._ways[placed, :, WIDEST_GAP:] = np.einsum("prg,pg->pr", above[placed - 1], GAPS) * odds
        weights = np.append(1, self._ways.sum(axis=(1, 2)))
        self.chances: Floats = weights / weights.sum()
        """Of each count, from none."""

    def rows(self, count: int) -> Floats:
        """The likeliest rows for so many chips, bottom first."""
        pitch = self._ways[count - 1].sum(axis=1).argmax()
        ways = self._ways[:count, pitch]
        rows = [int(ways[-1].argmax())]
        for fewer in ways[-2::-1]:
            start = max(0, rows[-1] - WIDEST_GAP)
            rows.append(start + int((fewer[start : start + WIDEST_GAP] * GAPS[pitch]).argmax()))
        return np.asarray(np.subtract(rows, WIDEST_GAP))
