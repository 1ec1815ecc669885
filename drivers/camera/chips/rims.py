"""Measures each chip's colours along its rim, in the reader's crop of a stack."""

import cv2
import numpy as np

from drivers.camera.poses import Floats, Picture

_BEARINGS = np.radians(np.linspace(-56, 56, 29))
_TILTS, _CURVES = np.radians(np.arange(-60, 61, 10)), np.array([0.75, 1, 1.25])
_SAME = 14
"""Two places on a rim that are closer than this in CIELAB are of one colour."""
_WEIGHTS = np.array([0.6, 1, 1], np.float32)


def rim_colours(
    crop: Picture, rows: Floats, radius: float, depth: float, lean: float, pitch: float
) -> Floats:
    """The body and then the spots of each chip, whose rim is lowest at one of `rows`.

    A rim is half an ellipse, `radius` wide and about `depth` deep. The crop was sheared by `lean`.
    """
    lab = cv2.cvtColor(crop.astype(np.float32) / 255, cv2.COLOR_BGR2Lab)
    edges = cv2.transform(abs(cv2.Sobel(lab, -1, 0, 1)), _WEIGHTS[None])
    curves = (np.cos(_BEARINGS - _TILTS[:, None]) - 1) * _CURVES[:, None, None] * depth
    rise = curves.reshape(-1, 1, len(_BEARINGS))
    x = crop.shape[1] / 2 + radius * np.sin(_BEARINGS) - lean * (rise + 0.6 * depth)

    def along(planes: Floats, x: Floats, y: Floats) -> Floats:
        return np.asarray(
            planes[y.astype(int).clip(0, len(crop) - 1), x.astype(int).clip(0, crop.shape[1] - 1)]
        )

    # The right curve runs between the seams, where the colour changes least from row to row.
    y = rows[:, None] + rise
    seams = along(edges, x, y - pitch / 2) + along(edges, x, y + pitch / 2)
    best = (np.sqrt(seams / 2) - np.sqrt(along(edges, x, y))).sum(axis=(1, 2)).argmax()
    return _body_and_spots(along(cv2.blur(lab, (1, 3)), x[best], y[best]))


def _body_and_spots(rims: Floats) -> Floats:
    """The body is the commonest colour, and the spots are what differs from it, if anything does."""
    apart = np.linalg.norm((rims[:, :, None] - rims[:, None]) * _WEIGHTS, axis=3)
    alike = np.exp(-((apart / _SAME) ** 2))
    chips, commonest = np.arange(len(rims)), alike.sum(axis=2).argmax(axis=1)

    def mean(weights: Floats) -> Floats:
        return np.asarray((rims * weights[..., None]).sum(axis=1) / weights.sum(axis=1, keepdims=True))

    return np.hstack(
        [mean(alike[chips, commonest]), mean((apart[chips, commonest] / _SAME).clip(0.3, 3) ** 4)]
    )
