"""A low camera's lens and mounting. It loads no OpenCV.

Space is in millimetres: along the cloth's two axes, and up from the felt.
"""

from dataclasses import dataclass
from functools import cached_property
from math import cos, radians, sin, tan
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from hardware_sim.video.layout import MILLIMETRES, TRAY_CORNERS, Picture

SENSOR = 3840, 2160
FOCUS = SENSOR[0] / 2 / tan(radians(99 / 2))
"""The focal length, in pixels."""
NEAREST = 70
"""Whatever is nearer to the lens than this is not drawn."""

_HEIGHT, _DOWN, _OUTWARD = 150, 14, 6


class Rows(NamedTuple):
    """The part of the sensor that a camera sends."""

    top: int
    height: int


WHOLE, SPOTS_ONLY = Rows(0, SENSOR[1]), Rows(752, 720)


@dataclass(frozen=True)
class LowCamera:
    place: tuple[float, float, float]
    turn: float
    """Clockwise from straight across the table, in degrees."""
    down: float
    rows: Rows

    @classmethod
    def mounted(cls, side: int, rows: Rows = WHOLE, knocked: float = 0) -> Self:
        """Side 0 is the dealer's left. A knock turns it, and tips it a little."""
        x, y = TRAY_CORNERS[side]
        turn = (_OUTWARD if side else -_OUTWARD) + knocked
        return cls((x * MILLIMETRES, y * MILLIMETRES, _HEIGHT), turn, _DOWN + knocked / 3, rows)

    @property
    def size(self) -> tuple[int, int]:
        return SENSOR[0], self.rows.height

    @cached_property
    def matrix(self) -> Picture:
        """From a direction in space to the picture, times its depth."""
        turn, down = radians(self.turn), radians(self.down)
        axes = [
            [cos(turn), sin(turn), 0],
            [-sin(turn) * sin(down), cos(turn) * sin(down), -cos(down)],
            [sin(turn) * cos(down), -cos(turn) * cos(down), -sin(down)],
        ]
        lens = [[FOCUS, 0, SENSOR[0] / 2], [0, FOCUS, SENSOR[1] / 2 - self.rows.top], [0, 0, 1]]
        matrix: Picture = np.array(lens) @ axes
        return matrix

    @cached_property
    def from_cloth(self) -> Picture:
        """From the cloth's pixels to the picture's."""
        x, y, height = self.place
        onto: Picture = self.matrix @ [[MILLIMETRES, 0, -x], [0, MILLIMETRES, -y], [0, 0, -height]]
        return onto

    def see(self, points: ArrayLike) -> Picture:
        """Each point's column, row and depth."""
        seen: Picture = (np.asarray(points, float) - self.place) @ self.matrix.T
        seen[..., :2] /= np.maximum(seen[..., 2:], 1)
        return seen

    def of_cloth(self, x: float, y: float, height: float) -> tuple[float, float]:
        column, row, _ = self.see((x * MILLIMETRES, y * MILLIMETRES, height))
        return float(column), float(row)

    def rays(
        self, left: int, top: int, right: int, bottom: int, across: float, down: float
    ) -> tuple[Picture, ...]:
        """So many to a pixel of that box: each one's level direction, and its fall in a millimetre."""
        columns, rows = (
            ((np.arange(fineness * (end - start)) + 0.5) / fineness + start - 0.5).astype(np.float32)
            for start, end, fineness in ((left, right, across), (top, bottom, down))
        )
        back = np.linalg.inv(self.matrix).astype(np.float32)
        x, y, z = (a * columns + (b * rows + c)[:, None] for a, b, c in back)
        level = np.sqrt(x * x + y * y)
        return x / level, y / level, -z / level
