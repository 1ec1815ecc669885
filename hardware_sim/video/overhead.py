"""Where the table is in the overhead camera's picture. It loads no OpenCV."""

from hardware_sim.felt import DEALER
from hardware_sim.house import Json
from hardware_sim.video.layout import HEIGHT, WIDTH, place_of

LENS = ((0.93, -0.075, 72.0), (0.008, 0.875, 14.0), (0.0, -0.00008, 1.0))
"""From the cloth to the picture. The camera hangs nearer the dealer, and not quite square."""

_AREA = 176, 184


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
