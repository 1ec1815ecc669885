"""What the finder and the reader share: loading a network, and preparing what it is shown."""

from pathlib import Path

import cv2
import numpy as np

from drivers.camera.poses import Floats, Picture

BEYOND = 128
"""The grey that the networks know as lying beyond a picture's edge."""


def halved(double: Picture) -> Picture:
    """Sampling at twice the size and halving is as smooth as averaging, and several times faster."""
    return cv2.resize(double, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def chance(logits: Floats) -> Floats:
    return np.asarray((1 + np.tanh(logits / 2)) / 2)


class Network:
    def __init__(self, model: Path) -> None:
        # From bytes, because OpenCV cannot open every path that Python can.
        self._network = cv2.dnn.readNetFromONNX(np.fromfile(model, np.uint8))

    def ask(self, picture: Picture) -> Floats:
        planes = np.ascontiguousarray(picture.transpose(2, 0, 1)[None], np.float32)
        self._network.setInput((planes - BEYOND) / 64)
        return np.array(self._network.forward()[0])
