"""Turns the network's odds for each row of a crop into the chance of each count.

Chips are about evenly spaced, so one whose rim is too faint to mark still shows as a gap between its
neighbours. Every way to place the chips is weighed, by the rows that it takes and the gaps that it leaves.
"""

from functools import cache

import numpy as np

from drivers.camera.poses import Floats

_MOST_CHIPS = 40
_PITCHES = np.array([4.6, 5.3, 6.1, 7, 8, 9.2, 10.6], np.float32)
"""The rows that a chip may prove to take."""
_WIDEST_GAP = 24
_UNEVENNESS, _ODD_GAPS = 0.2, 0.01
"""The spread of gaps about the pitch, and the share that may be of any size."""
_TRUST, _READINESS = 1.3, 1.8
"""The scale and the offset of the network's logits that best foretold the counts of held-out drawings."""


@cache
def _gaps() -> Floats:
    """For each pitch, the chance of each gap from the widest down to one row."""
    gaps = np.arange(_WIDEST_GAP, 0, -1)
    even = np.exp(-(((gaps / _PITCHES[:, None] - 1) / _UNEVENNESS) ** 2) / 2)
    return np.asarray((even / even.sum(axis=1, keepdims=True) + _ODD_GAPS / _WIDEST_GAP) * (gaps > 2))


class Placings:
    def __init__(self, logits: Floats) -> None:
        rows = len(logits)
        odds = np.exp(_TRUST * logits.clip(-20, 5).astype(float) + _READINESS)
        # The weight of all the ways to place so many chips, at each pitch, with the lowest on each row.
        self._ways = np.zeros((min(_MOST_CHIPS, rows // 4), len(_PITCHES), _WIDEST_GAP + rows))
        self._ways[0, :, _WIDEST_GAP:] = odds
        above = np.lib.stride_tricks.sliding_window_view(self._ways, _WIDEST_GAP, axis=2)[:, :, :rows]
        for placed in range(1, len(self._ways)):
            self._ways[placed, :, _WIDEST_GAP:] = np.einsum("prg,pg->pr", above[placed - 1], _gaps()) * odds
        weights = np.zeros(_MOST_CHIPS + 1)
        weights[0], weights[1 : len(self._ways) + 1] = 3 * len(_PITCHES), self._ways.sum(axis=(1, 2))
        self.chances: Floats = weights / weights.sum()
        """Of each count, from none."""

    def rows(self, count: int) -> Floats:
        """The likeliest rows for so many chips, bottom first."""
        pitch = self._ways[count - 1].sum(axis=1).argmax()
        ways = self._ways[:count, pitch]
        rows = [int(ways[-1].argmax())]
        for fewer in ways[-2::-1]:
            start = max(0, rows[-1] - _WIDEST_GAP)
            rows.append(start + int((fewer[start : start + _WIDEST_GAP] * _gaps()[pitch]).argmax()))
        return np.asarray(np.subtract(rows, _WIDEST_GAP))
