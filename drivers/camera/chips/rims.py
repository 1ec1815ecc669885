"""Tells a chip's body from its edge spots, by the colours along its rim."""

import numpy as np

from drivers.camera.poses import Floats

_SAME = 14
"""Two places on a rim that are closer than this in CIELAB are of one colour."""
_WEIGHTS = np.array([0.6, 1, 1], np.float32)


def body_and_spots(rims: Floats) -> Floats:
    """The body is a chip's commonest colour, and the spots are what differs from it, if anything does."""
    apart = np.sqrt((rims[:, :, None] - rims[:, None]) ** 2 @ _WEIGHTS**2)
    alike = np.exp(-((apart / _SAME) ** 2))
    chips, commonest = np.arange(len(rims)), alike.sum(axis=2).argmax(axis=1)

    def mean(weights: Floats) -> Floats:
        return np.asarray((rims * weights[..., None]).sum(axis=1) / weights.sum(axis=1, keepdims=True))

    return np.hstack(
        [mean(alike[chips, commonest]), mean((apart[chips, commonest] / _SAME).clip(0.3, 3) ** 4)]
    )
