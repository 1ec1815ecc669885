"""Whether a camera still sees the felt as it did when it was marked. Importing this loads OpenCV.

Hands, chips and cards only hide parts of the felt's print, and lamps only change its brightness. So a camera
is in place while some of the print is where it was, and has moved only if the print is found elsewhere.
"""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from drivers.camera.looking import jpeg
from drivers.camera.poses import Picture

Placement = Literal["in_place", "unseen", "moved"]

SECONDS_TO_BE_MOVED = 3
"""A table that is jolted shakes for less than this."""
FEWEST_LANDMARKS = 8

_LANDMARKS, _HALF, _SEARCH = 60, 12, 8
_LIKENESS = 0.75
_LEAST_IN_SIGHT, _MOST_ASTRAY = 0.2, 0.25
_FEATURES, _FEWEST_MATCHES = 2_000, 15
_SEARCH_SECONDS = 1


def remember(picture: Picture) -> str:
    """A picture of the bare felt, as text that a JSON file can hold."""
    return b64encode(jpeg(picture)).decode()


def recall(felt: str) -> Picture | None:
    """Perhaps scaled down. None if it is damaged."""
    with suppress(ValueError, cv2.error):
        return cv2.imdecode(np.frombuffer(b64decode(felt), np.uint8), cv2.IMREAD_COLOR)
    return None


class MovementCheck:
    def __init__(self, felt: Picture, width: int, region: Sequence[int], tolerance: float) -> None:
        """`region` is the left, top, width and height of the part that shows felt, and not the room.

        It and `tolerance` are in the pixels of the camera's own picture, which is `width` wide.
        """
        self._felt, scale = cv2.cvtColor(felt, cv2.COLOR_BGR2GRAY), felt.shape[1] / width
        self._tolerance = max(tolerance * scale, 1.5)
        left, top, across, down = (round(side * scale) for side in region)
        self._region, edge = np.zeros_like(self._felt), _HALF + _SEARCH
        self._region[max(top, edge) : top + down, max(left, edge) : left + across] = 255
        self._region[-edge - 1 :] = self._region[:, -edge - 1 :] = 0
        corners = cv2.goodFeaturesToTrack(self._felt, _LANDMARKS, 0.02, 2 * _HALF, None, self._region, 7)
        self.landmarks: list[list[int]] = (
            [] if corners is None else corners.reshape(-1, 2).astype(int).tolist()
        )
        self._astray_since: float | None = None
        self._searched_at = -float("inf")
        self._has_moved = False

    def see(self, picture: Picture, taken: float) -> Placement:
        """Once it has moved, it stays moved."""
        if not self._has_moved and self._is_in_place(picture):
            self._astray_since = None
            return "in_place"
        if not self._has_moved and taken - self._searched_at >= _SEARCH_SECONDS:
            self._searched_at = taken
            if self._is_elsewhere(picture):
                self._astray_since = taken if self._astray_since is None else self._astray_since
                self._has_moved = taken - self._astray_since >= SECONDS_TO_BE_MOVED
        return "moved" if self._has_moved else "unseen"

    def _is_in_place(self, picture: Picture) -> bool:
        shifts = [shift for x, y in self.landmarks if (shift := self._shift(picture, x, y)) is not None]
        astray = sum(shift > self._tolerance for shift in shifts)
        enough = max(FEWEST_LANDMARKS / 2, _LEAST_IN_SIGHT * len(self.landmarks))
        return len(shifts) - astray >= enough and astray <= _MOST_ASTRAY * len(shifts)

    def _shift(self, picture: Picture, x: int, y: int) -> float | None:
        """How far a landmark is from its place. None if it is not to be seen near there."""
        reach, scale = _HALF + _SEARCH, picture.shape[1] / self._felt.shape[1]
        rows, columns = (slice(round((at - reach) * scale), round((at + reach) * scale)) for at in (y, x))
        near = cv2.cvtColor(picture[rows, columns], cv2.COLOR_BGR2GRAY)
        near = cv2.resize(near, (2 * reach, 2 * reach), interpolation=cv2.INTER_AREA)
        landmark = self._felt[y - _HALF : y + _HALF, x - _HALF : x + _HALF]
        likeness = cv2.matchTemplate(near, landmark, cv2.TM_CCOEFF_NORMED)
        _, best, _, (across, down) = cv2.minMaxLoc(likeness)
        if best < _LIKENESS:
            return None
        # A printed line looks much the same a little further along.
        return 0 if likeness[_SEARCH, _SEARCH] > best - 0.03 else np.hypot(across - _SEARCH, down - _SEARCH)

    def _is_elsewhere(self, picture: Picture) -> bool:
        grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
        now, looks = _features(cv2.resize(grey, self._felt.shape[::-1], interpolation=cv2.INTER_AREA))
        then, looked = self._features
        if min(len(now), len(then)) < _FEWEST_MATCHES:
            return False
        matches = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(looked, looks)
        if len(matches) < _FEWEST_MATCHES:
            return False
        was, is_ = then[[each.queryIdx for each in matches]], now[[each.trainIdx for each in matches]]
        mapping, agree = cv2.findHomography(was, is_, cv2.RANSAC, 3)
        if mapping is None or agree.sum() < max(_FEWEST_MATCHES, len(matches) / 4):
            return False
        was = was[agree.ravel() > 0]
        shifts = np.hypot(*(cv2.perspectiveTransform(was[None], mapping)[0] - was).T)
        return bool(np.quantile(shifts, 1 - _MOST_ASTRAY) > self._tolerance)

    @cached_property
    def _features(self) -> tuple[NDArray[Any], NDArray[Any]]:
        return _features(self._felt, self._region)


def _features(grey: Picture, region: Picture | None = None) -> tuple[NDArray[Any], NDArray[Any]]:
    """Where each is, and how it looks."""
    finder = cv2.ORB.create(_FEATURES, nlevels=4, fastThreshold=10)
    points, looks = finder.detectAndCompute(grey, region)
    return np.array([point.pt for point in points], np.float32), looks
