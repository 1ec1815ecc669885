"""From a camera's picture to the felt and back, worked out from how wide a chip looks at each mark.

The felt is measured in chip widths, from the point under the camera: `across` to its right, and `away`.
Knowing that, one tap marks a spot, and "beside" and "between" mean the same from every camera.
"""

from dataclasses import dataclass
from math import cos, exp, hypot, log, pi, radians, sin
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dealer_assist.config import OVERHEAD
from drivers.camera.chips.setup import CameraSetup

THICKNESS = 3.3 / 39
"""Of a chip, in chip widths."""
CIRCLE = np.array([(cos(turn * pi / 16), sin(turn * pi / 16)) for turn in range(32)])

Point = tuple[float, float]

_WIDTH_ERROR = 0.03
_STEPS = 30
_FARTHEST = 200


@dataclass(frozen=True, slots=True)
class Perspective:
    """A pinhole camera."""

    centre: Point
    focal_length: float
    height: float
    pitch: float
    """Down from the level, in radians."""
    roll: float

    @classmethod
    def of(cls, camera: CameraSetup) -> "Perspective":
        """Starts from the usual mounting, so that a few marks are enough, and discounts a stray width."""
        centre, widths = (camera.width / 2, camera.height / 2), [mark.chip_width for mark in camera.spots]
        if camera.number == OVERHEAD:
            usual = [log(camera.width), log(camera.width / np.median(widths)), pi / 2, 0]
            leeway = [0.01, 1, radians(10), 0.001]
        else:
            usual = [log(0.45 * camera.width), log(4), radians(14), 0]
            leeway = [0.4, 0.6, radians(12), radians(1.5)]

        def made(steps: NDArray[Any]) -> Perspective:
            focal, height, pitch, roll = (usual + steps * leeway).tolist()
            return cls(centre, exp(focal), exp(height), pitch, roll)

        def errors(steps: NDArray[Any]) -> NDArray[Any]:
            trial = made(steps)
            fitted = np.array([trial._width(mark.x, mark.y) for mark in camera.spots])
            return np.array((fitted / widths - 1) / _WIDTH_ERROR)

        steps, unit = np.zeros(4), np.eye(4)
        for _ in range(_STEPS):
            error = errors(steps)
            slopes = np.array([(errors(steps + 1e-4 * nudge) - error) / 1e-4 for nudge in unit])
            weighted = slopes / np.hypot(1, error)
            step = np.linalg.solve(weighted @ slopes.T + unit, weighted @ error + steps)
            steps = steps - step / max(1, np.abs(step).max())
        return made(steps)

    def on_felt(self, x: float, y: float) -> Point:
        """Anything on or above the horizon is far away."""
        right, ahead, down = self._ray(x, y)
        reach = self.height / max(down, self.height * self.focal_length / _FARTHEST)
        return right * reach, ahead * reach

    def in_picture(self, across: Any, away: Any, above: float = 0) -> tuple[Any, Any]:
        """It takes numbers or arrays of them."""
        drop = self.height - above
        scale = self.focal_length / np.maximum(away * cos(self.pitch) + drop * sin(self.pitch), 0.1)
        u, v = across * scale, (drop * cos(self.pitch) - away * sin(self.pitch)) * scale
        c, s = cos(self.roll), sin(self.roll)
        return self.centre[0] + u * c - v * s, self.centre[1] + u * s + v * c

    def outline(self, middle: Point, radius: float, above: float = 0) -> NDArray[Any]:
        """In the picture, of a level circle."""
        across, away = (middle + radius * CIRCLE).T
        return np.transpose(self.in_picture(across, away, above))

    def chip_width(self, x: float, y: float) -> float:
        return max(self._width(x, y), 1)

    def chip_thickness(self, x: float, y: float) -> float:
        """In pixels, of a chip that stands there: the manual's "pixels a chip"."""
        top = self.in_picture(*self.on_felt(x, y), THICKNESS)
        return hypot(top[0] - x, top[1] - y)

    def _width(self, x: float, y: float) -> float:
        """Below 0 above the horizon, which tells the fit the way back."""
        right, _, down = self._ray(x, y)
        # A wide lens stretches whatever is off to one side.
        return down / self.height * hypot(1, right * cos(self.pitch) / self.focal_length)

    def _ray(self, x: float, y: float) -> tuple[float, float, float]:
        """To the right, ahead on the level, and down."""
        x, y, c, s = x - self.centre[0], y - self.centre[1], cos(self.roll), sin(self.roll)
        u, v = x * c + y * s, y * c - x * s
        c, s = cos(self.pitch), sin(self.pitch)
        return u, self.focal_length * c - v * s, self.focal_length * s + v * c
