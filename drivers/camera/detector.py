"""Finds what may be corner indices. It errs towards too many: the reader turns the false ones away."""

from pathlib import Path

import cv2
import numpy as np

from drivers.camera.poses import Floats, Picture, pose

CELL = 8
"""The network answers once for each square of this many pixels."""
USUAL_SIZE = 21
SMALLEST, LARGEST = 12, 36
"""The heights of index, in pixels, that it is trained to find."""

_FAINTEST = 0.15
_SURE_OF_DIRECTION = 0.6


def relief_of(picture: Picture) -> Floats:
    """The detector's input: local contrast in the green channel, where red ink is as dark as black."""
    green = cv2.extractChannel(picture, 1).astype(np.float32)
    relief = green - cv2.blur(green, (15, 15))
    return np.asarray(relief / (cv2.blur(np.abs(relief), (15, 15)) * 1.5 + 5))


class Detector:
    def __init__(self, model: Path) -> None:
        # From bytes, because OpenCV cannot open every path that Python can.
        self._network = cv2.dnn.readNetFromONNX(np.fromfile(model, np.uint8))

    def find(self, picture: Picture, scale: float, limit: int) -> list[Floats]:
        """The poses of the `limit` likeliest indices that are of a findable size at `scale`."""
        height, width = picture.shape[:2]
        across, down = (max(1, round(side * scale / CELL)) * CELL for side in (width, height))
        smoothing = cv2.INTER_AREA if scale < 0.7 else cv2.INTER_LINEAR
        scaled = cv2.resize(picture, (across, down), interpolation=smoothing)
        self._network.setInput(relief_of(scaled)[None, None])
        stretch = np.array([[width / across], [height / down]])
        poses = [found * stretch for found in _peaks(self._network.forward()[0], limit)]
        for found in poses:
            found[:, 2] += (stretch[:, 0] - 1) / 2
        return poses


def _peaks(answer: Floats, limit: int) -> list[Floats]:
    rows, columns = np.nonzero(answer[0] > np.log(_FAINTEST / (1 - _FAINTEST)))
    heat, right, down, cos, sin, growth = answer[:, rows, columns]
    x, y, size = (columns + right) * CELL, (rows + down) * CELL, USUAL_SIZE * np.exp(growth)
    poses: list[Floats] = []
    while len(poses) < limit and np.isfinite(heat).any():
        best = heat.argmax()
        turn = np.arctan2(sin[best], cos[best])
        poses.append(pose(x[best], y[best], size[best], turn))
        if np.hypot(cos[best], sin[best]) < _SURE_OF_DIRECTION:
            poses.append(pose(x[best], y[best], size[best], turn + np.pi))
        heat[np.hypot(x - x[best], y - y[best]) < 0.35 * size[best]] = -np.inf
    return poses
