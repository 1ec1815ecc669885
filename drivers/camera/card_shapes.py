"""Whether a card lies in an area, whatever is printed on it. Importing this loads OpenCV."""

import cv2
import numpy as np

from drivers.camera.poses import Picture

_CARD_IN_CELLS = 32
_LEAST_CONTRAST = 45


def holds_a_card(area: Picture, card_height: float) -> bool:
    """By a pale patch of a card's size and shape, which no hand, sleeve or stack of chips has."""
    scale = _CARD_IN_CELLS / card_height
    paleness = cv2.resize(area, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA).min(axis=2)
    _, is_pale = cv2.threshold(paleness, 0, 255, cv2.THRESH_BINARY | cv2.THRESH_OTSU)
    if is_pale.all() or not is_pale.any():
        return False
    if paleness[is_pale > 0].mean() - paleness[is_pale == 0].mean() < _LEAST_CONTRAST:
        return False
    for outline in cv2.findContours(is_pale, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        width, length = sorted(side / _CARD_IN_CELLS for side in cv2.minAreaRect(outline)[1])
        filled = cv2.contourArea(cv2.convexHull(outline)) / _CARD_IN_CELLS**2
        if 0.5 < width < 0.85 and 0.7 < length < 1.2 and filled > 0.88 * width * length:
            # A box that is printed on the felt has the same outline, and is dark inside.
            inside = cv2.fillConvexPoly(np.zeros_like(is_pale), cv2.convexHull(outline), 255)
            return bool(is_pale[inside > 0].mean() > 0.45 * 255)
    return False
