"""Where a corner index lies in a picture, and the crop that the reader sees of it.

A pose is a 2x3 matrix from an index's own plane to pixels. That plane has its origin midway between the top
of the rank and the foot of the suit, and the distance between those two as its unit. The columns are
therefore the index's right, its down and its centre. Poses travel in stacks, one for each index.
"""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[Any]
"""Rows of 8-bit BGR pixels."""
Floats = NDArray[Any]

CROP_WIDTH, CROP_HEIGHT = 32, 48
_INDEX_IN_CROP = 36
_FROM_CROP = np.array([[1, 0, (1 - CROP_WIDTH) / 2], [0, 1, (1 - CROP_HEIGHT) / 2], [0, 0, _INDEX_IN_CROP]])
_FROM_CROP = _FROM_CROP / _INDEX_IN_CROP


def pose(x: float, y: float, size: float, turn: float = 0) -> Floats:
    cos, sin = size * np.cos(turn), size * np.sin(turn)
    return np.array([[cos, -sin, x], [sin, cos, y]])


def compose(outer: Floats, inner: Floats) -> Floats:
    """The poses `inner`, which are given in the planes of `outer`, in pixels."""
    composed = outer[..., :2] @ inner
    composed[..., 2] += outer[..., 2]
    return composed


def relative(outer: Floats, poses: Floats) -> Floats:
    """`poses` as they lie in the planes of `outer`: the reverse of `compose`."""
    moved = poses.copy()
    moved[..., 2] -= outer[..., 2]
    return np.linalg.solve(outer[..., :2], moved)


def size_of(poses: Floats) -> Floats:
    return np.asarray(np.hypot(poses[..., 0, 1], poses[..., 1, 1]))


def crop(picture: Picture, at: Floats) -> Picture:
    # Shrinking in one step would skip pixels, and with them thin strokes.
    fineness = max(1, round(float(size_of(at)) / _INDEX_IN_CROP))
    shift = (1 / fineness - 1) / 2
    from_fine = np.array([[1 / fineness, 0, shift], [0, 1 / fineness, shift], [0, 0, 1]])
    fine = cv2.warpAffine(
        picture,
        at @ _FROM_CROP @ from_fine,
        (CROP_WIDTH * fineness, CROP_HEIGHT * fineness),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return cv2.resize(fine, (CROP_WIDTH, CROP_HEIGHT), interpolation=cv2.INTER_AREA)


def ink_of(crops: Picture) -> Floats:
    """The reader's input: 0 for the card's paper and about 1 for its ink, whatever the light."""
    planes = crops.transpose(0, 3, 1, 2).astype(np.float32, order="C")
    middle = np.sort(planes[:, :, 6:42:2, 8:24:2].reshape(len(crops), 3, -1))
    paper = middle[:, :, -20] + 8
    depth = (1 - (middle[:, :, 6] + 8) / paper).max(axis=1, keepdims=True) + 0.08
    planes -= paper[:, :, None, None] - 8
    planes *= (-1 / (paper * depth))[:, :, None, None]
    return np.clip(planes, -1, 2, out=planes)
