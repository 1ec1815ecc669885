"""Whether a camera still sees the felt as it did when it was marked. Importing this loads OpenCV.

Hands, chips and cards only hide parts of the felt's print, and lamps only change its brightness. So a camera
is in place while some of the print is where it was, and has moved only if the print is found elsewhere.
"""

from base64 import b64decode, b64encode
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from math import inf, sqrt
from random import Random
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

_MOST_LANDMARKS, _ENOUGH_IN_SIGHT, _FEWEST_IN_SIGHT = 200, 16, 4
_HALF, _SEARCH = 10, 8
"""Half the side of a landmark, and how far round its place it is sought, in the remembered felt's pixels."""
_LIKENESS = 0.75
_MOST_ASTRAY = 0.25
_FEWEST_MATCHES = 12
_SEARCH_SECONDS, _SEARCH_PIXELS = 1.5, 400_000
_COARSE, _BLURRED_LIKENESS, _BLURRED_EDGES = (320, 180), 0.5, 0.7


def remember(picture: Picture) -> str:
    """A picture of the bare felt, as text that a JSON file can hold."""
    return b64encode(jpeg(picture)).decode()


def recall(felt: str, aspect: float) -> Picture | None:
    """Perhaps scaled down. None if it is missing or damaged, or its width to its height is not `aspect`."""
    with suppress(ValueError, cv2.error):
        picture = cv2.imdecode(np.frombuffer(b64decode(felt), np.uint8), cv2.IMREAD_COLOR)
        if picture is not None and abs(picture.shape[1] / aspect - picture.shape[0]) <= 1:
            return picture
    return None


def _fineness(patch: Picture) -> float:
    """Its edges' strength for its contrast, so that the lamps do not count. Noise is smoothed away first."""
    smooth = cv2.GaussianBlur(patch.astype(np.float32), (0, 0), 0.8)
    return float(cv2.Laplacian(smooth, cv2.CV_32F).std() / (smooth.std() + 1) + 1e-6)


class MovementCheck:
    def __init__(
        self, felt: Picture, width: int, tolerance: float, top: int = 0, but_for: Iterable[Sequence[int]] = ()
    ) -> None:
        """The camera's own picture is `width` wide, and may shift by `tolerance`. Above `top` is the room.

        No landmark is taken from the boxes in `but_for`.
        """
        self._felt, scale = cv2.cvtColor(felt, cv2.COLOR_BGR2GRAY), felt.shape[1] / width
        self._tolerance, edge = max(tolerance * scale, 1.5), _HALF + _SEARCH + 1
        self._region = np.zeros_like(self._felt)
        self._region[max(round(top * scale), edge) : -edge, edge:-edge] = 255
        for box in but_for:
            cv2.rectangle(self._region, [round(each * scale) for each in box], 0, cv2.FILLED)
        corners = cv2.goodFeaturesToTrack(self._felt, _MOST_LANDMARKS, 0.01, 2 * _HALF, None, self._region, 7)
        self.landmarks = [] if corners is None else corners.reshape(-1, 2).astype(int).tolist()
        # So that the first few in sight are from all over the felt.
        Random(0).shuffle(self.landmarks)
        self._astray_since: float | None = None
        self._searched_at = -inf
        self._has_moved = False

    def see(self, picture: Picture, taken: float) -> Placement:
        """Once it has moved, it stays moved."""
        if not self._has_moved and self.is_in_place(picture):
            self._astray_since = None
            return "in_place"
        if not self._has_moved and taken - self._searched_at >= _SEARCH_SECONDS:
            self._searched_at = taken
            if self._is_elsewhere(picture):
                self._astray_since = taken if self._astray_since is None else self._astray_since
                self._has_moved = taken - self._astray_since >= SECONDS_TO_BE_MOVED
        return "moved" if self._has_moved else "unseen"

    def is_in_place(self, picture: Picture) -> bool:
        in_sight = (shift for x, y in self.landmarks if (shift := self._shift(picture, x, y)) is not None)
        shifts = list(islice(in_sight, _ENOUGH_IN_SIGHT))
        astray = sum(shift > self._tolerance for shift in shifts)
        return len(shifts) - astray >= _FEWEST_IN_SIGHT and astray <= _MOST_ASTRAY * len(shifts)

    def sharpness(self, picture: Picture) -> float:
        """Of the print that is in its place: 1 is as sharp as it was."""
        in_sight = ((x, y) for x, y in self.landmarks if self._shift(picture, x, y) is not None)
        ratios = [
            _fineness(self._near(picture, x, y, _HALF)) / _fineness(self._landmark(x, y))
            for x, y in islice(in_sight, _ENOUGH_IN_SIGHT)
        ]
        return float(np.median(ratios)) if ratios else 0

    def is_blurred(self, picture: Picture) -> bool:
        """Whether the print is in its place, but too far out of focus for its landmarks to be found."""
        then, now = (
            cv2.resize(each, _COARSE, interpolation=cv2.INTER_AREA).astype(np.float32)
            for each in (self._felt, cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))
        )
        is_print = cv2.resize(self._region, _COARSE) > 0
        shapes = [
            (cv2.GaussianBlur(each, (0, 0), 1.5) - cv2.GaussianBlur(each, (0, 0), 4))[is_print]
            for each in (then, now)
        ]
        edges = [
            np.percentile(np.abs(cv2.Laplacian(each, cv2.CV_32F)), 99) / (each.mean() + 1)
            for each in (then, now)
        ]
        return bool(
            np.corrcoef(np.array(shapes))[0, 1] > _BLURRED_LIKENESS and edges[1] < _BLURRED_EDGES * edges[0]
        )

    def _landmark(self, x: int, y: int) -> Picture:
        return self._felt[y - _HALF : y + _HALF, x - _HALF : x + _HALF]

    def _near(self, picture: Picture, x: int, y: int, reach: int) -> Picture:
        """In grey, at the remembered felt's scale."""
        scale = picture.shape[1] / self._felt.shape[1]
        rows, columns = (slice(round((at - reach) * scale), round((at + reach) * scale)) for at in (y, x))
        near = cv2.cvtColor(picture[rows, columns], cv2.COLOR_BGR2GRAY)
        return cv2.resize(near, (2 * reach, 2 * reach), interpolation=cv2.INTER_AREA)

    def _shift(self, picture: Picture, x: int, y: int) -> float | None:
        """How far a landmark is from its place. None if it is not to be seen near there."""
        near = self._near(picture, x, y, _HALF + _SEARCH)
        likeness = cv2.matchTemplate(near, self._landmark(x, y), cv2.TM_CCOEFF_NORMED)
        _, best, _, (across, down) = cv2.minMaxLoc(likeness)
        if best < _LIKENESS:
            return None
        # A printed line looks much the same a little further along.
        return 0 if likeness[_SEARCH, _SEARCH] > best - 0.03 else np.hypot(across - _SEARCH, down - _SEARCH)

    def mapping_to(self, picture: Picture) -> NDArray[Any] | None:
        """From the remembered felt to where its print is now, at the same scale. None if it is not found."""
        found = self._find(picture)
        return found[0] if found else None

    def _is_elsewhere(self, picture: Picture) -> bool:
        if not (found := self._find(picture)):
            return False
        mapping, before = found
        shifts = np.hypot(*(cv2.perspectiveTransform(before[None], mapping)[0] - before).T)
        # Under the whole tolerance, or a camera that had moved by just that would be neither.
        return bool(np.quantile(shifts, 1 - _MOST_ASTRAY) > 0.75 * self._tolerance)

    def _find(self, picture: Picture) -> tuple[NDArray[Any], NDArray[Any]] | None:
        """The mapping, and the points that it fits. This is slow, and needed only if the print has left."""
        (then, looked), (now, looks) = (
            self._remembered,
            self._features(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)),
        )
        if min(len(then), len(now)) < _FEWEST_MATCHES:
            return None
        matches = cv2.BFMatcher(cv2.NORM_L2, crossCheck=True).match(looked, looks)
        if len(matches) < _FEWEST_MATCHES:
            return None
        before, after = then[[each.queryIdx for each in matches]], now[[each.trainIdx for each in matches]]
        mapping, agree = cv2.findHomography(before, after, cv2.RANSAC, 3)
        if mapping is None or len(before := np.unique(before[agree.ravel() > 0], axis=0)) < _FEWEST_MATCHES:
            return None
        return mapping, before

    @cached_property
    def _remembered(self) -> tuple[NDArray[Any], NDArray[Any]]:
        return self._features(self._felt, self._region)

    def _features(self, grey: Picture, region: Picture | None = None) -> tuple[NDArray[Any], NDArray[Any]]:
        """Where each is in the remembered felt's pixels, and how it looks."""
        scale = min(1, sqrt(_SEARCH_PIXELS / self._felt.size))
        size = [round(side * scale) for side in self._felt.shape[::-1]]
        small = cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
        mask = None if region is None else cv2.resize(region, size)
        points, looks = cv2.SIFT.create(1_500, contrastThreshold=0.02).detectAndCompute(small, mask)
        return np.array([point.pt for point in points], np.float32) / scale, looks
