"""The spots that a technician would tap in each camera's picture, as plain JSON. It loads no OpenCV."""

from collections.abc import Callable
from functools import partial

from hardware_sim.house import Json
from hardware_sim.stacks import CHIP_WIDTH, SPOTS
from hardware_sim.video.layout import HEIGHT, MILLIMETRES, WIDTH, Pose, spot_of
from hardware_sim.video.low.optics import WHOLE, LowCamera, Rows
from hardware_sim.video.overhead import in_picture

_RADIUS = CHIP_WIDTH / 2 / MILLIMETRES


def marks(seats: int, rows: Rows = WHOLE) -> Json:
    """`overhead`, and `low` from left to right. A camera has only the spots that it sees with a margin."""
    low = [LowCamera.mounted(side, rows) for side in (0, 1)]
    return {
        "overhead": _marked(seats, WIDTH, HEIGHT, in_picture, margin=0.5),
        "low": [_marked(seats, *camera.size, partial(camera.of_cloth, height=0), margin=1) for camera in low],
    }


def _marked(
    seats: int, width: int, height: int, see: Callable[[float, float], tuple[float, float]], margin: float
) -> Json:
    spots = []
    for seat in range(1, seats + 1):
        for spot in SPOTS:
            at = spot_of(seats, seat, spot)
            rim = [see(*Pose(at.x, at.y, turn).along(_RADIUS, 0)[:2])[0] for turn in range(0, 360, 10)]
            (x, y), chip = see(at.x, at.y), max(rim) - min(rim)
            if margin * chip <= x <= width - margin * chip:
                spots.append(
                    {"seat": seat, "kind": spot, "x": round(x), "y": round(y), "chip_width": round(chip)}
                )
    return {"width": width, "height": height, "spots": spots}
