"""The table from above: what lies on it, and where that is in the camera's picture. It loads no OpenCV.

The cloth is measured in pixels of a picture taken straight down, with the dealer at the bottom.
"""

from dataclasses import dataclass
from math import cos, radians, sin
from typing import NamedTuple

from dealer_assist.game.cards import Card
from hardware_sim.chips import PENNSYLVANIA, HouseChips
from hardware_sim.equipment.rig import Rig
from hardware_sim.felt import DEALER
from hardware_sim.house import Json

WIDTH, HEIGHT = 1920, 1080
CARD_WIDTH, CARD_HEIGHT = 92, 130
SHOE, DISCARDS = (1590, 950), (350, 950)
LENS = ((0.93, -0.075, 72.0), (0.008, 0.875, 14.0), (0.0, -0.00008, 1.0))
"""From the cloth to the picture. The camera hangs nearer the dealer, and not quite square."""

_AREA = 176, 184


class Pose(NamedTuple):
    x: float
    y: float
    turn: float
    """Clockwise, in degrees."""

    def along(self, right: float, down: float) -> "Pose":
        c, s = cos(radians(self.turn)), sin(radians(self.turn))
        return Pose(self.x + right * c - down * s, self.y + right * s + down * c, self.turn)


@dataclass(frozen=True, slots=True)
class Lying:
    card: Card | None
    """None if it is face down."""
    lies: tuple[int, int] | None


@dataclass(frozen=True, slots=True)
class OverheadScene:
    cards: tuple[Lying, ...] = ()
    """In the order drawn."""
    stakes: tuple[tuple[int, int], ...] = ()
    """Seats, each with the cents on it."""
    chips: HouseChips = PENNSYLVANIA


def scene_of(rig: Rig, stakes: dict[int, int]) -> OverheadScene:
    out = list(rig.shoe.drawn)[::-1][: len(rig.on_felt)][::-1]
    cards = tuple(Lying(each.card if each.lies else None, each.lies) for each in out)
    return OverheadScene(cards, tuple(sorted(stakes.items())), rig.house.chips)


def place_of(seats: int, seat: int, deal: int) -> Pose:
    """The middle of the printed box for that card. Each further war card goes a little aside of the last."""
    aside = 32 * min(max(deal - 1, 0), 2)
    if seat == DEALER:
        return Pose(865 + 190 * bool(deal) + aside, 900, 0)
    across = (seat - (seats + 1) / 2) * min(260, 1500 / max(seats - 1, 1))
    first = Pose(WIDTH / 2 + across, 310 + across**2 / 3400, across / 70)
    return first.along(aside, 186) if deal else first


def in_picture(x: float, y: float) -> tuple[float, float]:
    across, down, depth = (a * x + b * y + c for a, b, c in LENS)
    return across / depth, down / depth


def calibration(seats: int) -> Json:
    """The areas that a technician would mark on this picture, as the table's camera.json has them."""
    areas = []
    for war in (False, True):
        for seat in (*range(1, seats + 1), DEALER):
            x, y = in_picture(*place_of(seats, seat, war)[:2])
            corner = {"left": round(x - _AREA[0] / 2), "top": round(y - _AREA[1] / 2)}
            areas.append({"seat": seat or None, "war": war, **corner, "width": _AREA[0], "height": _AREA[1]})
    return {"width": WIDTH, "height": HEIGHT, "card_height": 122, "areas": areas}
