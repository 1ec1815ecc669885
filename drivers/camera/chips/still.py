"""The picture kept of a seat's chips. Importing this loads OpenCV.

A low camera can see under a card as it is dealt or burned, and a misdeal can turn up one that the table holds
hidden. So only chips and felt that were just recognised as such are sharp, and all else is blurred to grey.
"""

import cv2
import numpy as np

from drivers.camera.chips.layout import radius
from drivers.camera.chips.perspective import THICKNESS
from drivers.camera.chips.setup import ChipSpot
from drivers.camera.chips.spots import CameraSpots
from drivers.camera.looking import DISPUTED, jpeg
from drivers.camera.poses import Floats, Picture

_MARGIN, _ABOVE, _ROUND_A_STACK = 1, 2.2, 0.58
"""In chip widths."""
_WIDEST = 1200


def still_of(picture: Picture, spots: CameraSpots, disputed: ChipSpot) -> bytes:
    layout, lens = spots.layout, spots.layout.perspective
    seat = layout.seats[disputed.seat]
    left, top, width, height = layout.box(seat, _MARGIN, _ABOVE)
    part, sharp = picture[top : top + height, left : left + width], np.zeros((height, width), np.uint8)

    def pixels(points: Floats) -> Picture:
        return np.rint(np.subtract(points, (left, top))).astype(np.int32)

    for spot in seat:
        reading = spots.readings[spot]
        if reading.why is None:
            cv2.fillConvexPoly(sharp, pixels(lens.outline(layout.middles[spot], 0.5)), (255,))
        for stack in (stack for stack in reading.stacks if stack.count or reading.why == "overhead"):
            middle = lens.on_felt(*stack.foot)
            foot = lens.outline(middle, _ROUND_A_STACK)
            face = foot + np.subtract(stack.top, stack.foot)
            # A chip higher and lower than it was counted, so that the picture can prove the count.
            ends = (
                lens.outline(middle, _ROUND_A_STACK, n * THICKNESS) for n in (-0.7, (stack.count or 0) + 1)
            )
            cv2.fillConvexPoly(sharp, cv2.convexHull(pixels(np.vstack([foot, face, *ends]))), (255,))
    chip = layout.chip_width(seat)
    still = np.where(sharp[..., None] > 0, part, _blurred(part, chip))
    if disputed in layout.middles:
        ring = np.zeros_like(sharp)
        outline = pixels(lens.outline(layout.middles[disputed], radius(disputed) + 0.3))
        cv2.polylines(ring, [outline], True, (255,), max(2, round(chip / 40)))
        still[ring > sharp] = DISPUTED
    return jpeg(still, _WIDEST)


def _blurred(part: Picture, chip_width: float) -> Picture:
    """To one grey for each chip's width, which is more than a card's whole index."""
    size = part.shape[1::-1]
    cells = [max(1, int(side / chip_width)) for side in size]
    coarse = cv2.resize(cv2.cvtColor(part, cv2.COLOR_BGR2GRAY), cells, interpolation=cv2.INTER_AREA)
    return cv2.cvtColor(cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC), cv2.COLOR_GRAY2BGR)
