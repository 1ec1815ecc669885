"""Where everything is printed and stands on the simulated table.

The cloth is measured in pixels of a picture taken straight down, with the dealer at the bottom.
"""

from functools import cache
from math import atan, cos, degrees, dist, hypot, radians, sin, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hardware_sim.felt import DEALER
from hardware_sim.stacks import CHIP_WIDTH, ChipStack, SpotName

Picture = NDArray[Any]

WIDTH, HEIGHT = 1920, 1080
CARD_WIDTH, CARD_HEIGHT = 92, 130
MILLIMETRES = 88.9 / CARD_HEIGHT
"""In a pixel of the cloth."""
SHOE, DISCARDS, TRAY = (1590, 950), (350, 950), (WIDTH / 2, 1040)
TRAY_CORNERS = (650, 985), (1270, 985)
"""Where the low cameras stand."""
RAIL_MIDDLE, RAIL_AXES, RAIL_WIDTH = (WIDTH / 2, 1130), (1570, 1195), 110
"""The felt ends at this ellipse."""

_ROW_TOP, _ROW_CURVE = 134, 3600
# In millimetres.
_ROW_LENGTH, _MOST_A_SEAT = 1370, 200
_WAR_AHEAD, _OWN_BEHIND = 44, 86


class Pose(NamedTuple):
    x: float
    y: float
    turn: float
    """Clockwise, in degrees."""

    def along(self, right: float, down: float) -> "Pose":
        c, s = cos(radians(self.turn)), sin(radians(self.turn))
        return Pose(self.x + right * c - down * s, self.y + right * s + down * c, self.turn)

    def towards(self, other: "Pose", part: float) -> "Pose":
        return Pose(*(a + (b - a) * part for a, b in zip(self, other, strict=True)))


def placing(at: Pose) -> Picture:
    """The matrix that puts a drawing there."""
    c, s = cos(radians(at.turn)), sin(radians(at.turn))
    return np.array([[c, -s, at.x], [s, c, at.y], [0, 0, 1]])


def place_of(seats: int, seat: int, deal: int) -> Pose:
    """The middle of the printed box for that card. Each further war card goes a little aside of the last."""
    aside = 32 * min(max(deal - 1, 0), 2)
    if seat == DEALER:
        return Pose(865 + 190 * bool(deal) + aside, 900, 0)
    across = (seat - (seats + 1) / 2) * min(260, 1500 / max(seats - 1, 1))
    first = Pose(WIDTH / 2 + across, 310 + across**2 / 3400, across / 70)
    return first.along(aside, 186) if deal else first


def seat_room(seats: int) -> float:
    """The length of the row of spots that each seat has, in millimetres."""
    return min(_ROW_LENGTH / seats, _MOST_A_SEAT)


@cache
def spot_of(seats: int, seat: int, spot: SpotName) -> Pose:
    """The middle of a spot. As the low cameras see them, none is behind another.

    The Tie Wager, the wager and its payout stand in one row. The War Wager is between the last two, a step
    nearer to the camera, which leaves room for a second stack on each of them.
    """
    room = seat_room(seats)
    along = {"tie": -0.35, "initial": -0.044, "own": -0.044, "war": 0.153, "paid": 0.35}[spot]
    at = _on_the_row((seat - (seats + 1) / 2 + along) * room / MILLIMETRES)
    if spot == "war":
        camera = min(TRAY_CORNERS, key=lambda corner: dist(corner, at[:2]))
        return at.towards(Pose(*camera, at.turn), _WAR_AHEAD / MILLIMETRES / dist(camera, at[:2]))
    return at.along(0, -_OWN_BEHIND / MILLIMETRES) if spot == "own" else at


def foot_of(seats: int, stack: ChipStack) -> Pose:
    """Where a seat is too narrow for two stacks side by side, one stands partly behind the other."""
    squeeze = 1 if stack.spot == "own" else min((seat_room(seats) - 4 * CHIP_WIDTH) / CHIP_WIDTH, 1)
    along = stack.along * max(squeeze, 0.5)
    back = sqrt(stack.along**2 - along**2) * (1 if stack.along > 0 else -1)
    spot = spot_of(seats, stack.seat, stack.spot)
    return spot.along(along / MILLIMETRES, -(stack.out + back) / MILLIMETRES)


def _on_the_row(length: float) -> Pose:
    """That far along the row from its middle."""
    across, steps = 0.0, 50
    for _ in range(steps):
        across += length / steps / hypot(1, 2 * across / _ROW_CURVE)
    return Pose(WIDTH / 2 + across, _ROW_TOP + across**2 / _ROW_CURVE, degrees(atan(2 * across / _ROW_CURVE)))
