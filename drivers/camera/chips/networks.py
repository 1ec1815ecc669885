"""What the finder and the reader share: loading a network, and cutting out what it is shown."""

from pathlib import Path

import cv2
import numpy as np

from drivers.camera.poses import Floats, Picture

BEYOND = 128
"""The grey that the networks know as lying beyond a picture's edge."""

_FROM_DOUBLE = np.array([[0.5, 0, 0.25], [0, 0.5, 0.25], [0, 0, 1]])


def cut(picture: Picture, to_picture: Floats, size: tuple[int, int]) -> Picture:
    """`to_picture` is a 2x3 matrix between places measured from each picture's top left corner.

    It is sampled at twice the size and halved, which is as smooth as averaging and several times faster.
    """
    matrix = to_picture @ _FROM_DOUBLE - [[0, 0, 0.5], [0, 0, 0.5]]
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    double = cv2.warpAffine(
        picture, matrix, (2 * size[0], 2 * size[1]), flags=flags, borderValue=(BEYOND,) * 3
    )
    return cv2.resize(double, size, interpolation=cv2.INTER_AREA)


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
