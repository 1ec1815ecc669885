"""Reads the calibrated areas of a frame. Importing this loads OpenCV: see the package's own note."""

from collections.abc import Collection
from functools import partial

import cv2

from drivers.camera.calibration import Calibration, CardArea, Spot
from drivers.camera.card_shapes import holds_a_card
from drivers.camera.health import Thumbnail, differ
from drivers.camera.mirror import better_way, is_certain, mirror_evidence
from drivers.camera.poses import Picture
from drivers.camera.readings import Reading
from drivers.camera.recogniser import Box, Recogniser
from drivers.camera.tracks import SeenCard

_STILL_WIDTH, _STILL_QUALITY = 1600, 80
_CELLS_A_CARD = 16
DISPUTED = (80, 90, 255)


def thumbnail(picture: Picture, shrink: int) -> Thumbnail:
    # Every other pixel is enough to average the noise away, at a quarter of the cost.
    green, factor = picture[::2, ::2, 1], 1 / max(shrink // 2, 1)
    return cv2.resize(green, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)


def jpeg(picture: Picture, widest: int = _STILL_WIDTH) -> bytes:
    if (scale := widest / picture.shape[1]) < 1:
        picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, _STILL_QUALITY])[1].tobytes()


def _part(frame: Picture, area: CardArea) -> Picture:
    return frame[area.top : area.top + area.height, area.left : area.left + area.width]


class Looker:
    """An area that looks as it did when it was last read keeps that reading, to spare the processor."""

    def __init__(self, recogniser: Recogniser, calibration: Calibration) -> None:
        self.calibration, self._recogniser = calibration, recogniser
        self.is_mirrored: bool | None = None
        """None until it has seen cards that tell."""
        self.occupied: set[Spot] = set()
        """Where a card lies, whether or not it was read."""
        self._looked: dict[Spot, Thumbnail] = {}
        self._cards: dict[Spot, list[SeenCard]] = {}

    def fits(self, frame: Picture) -> bool:
        return bool(frame.shape[:2] == (self.calibration.height, self.calibration.width))

    def look(self, frame: Picture, afresh: Collection[Spot] = ()) -> list[SeenCard]:
        calibration, height = self.calibration, self.calibration.card_height
        due = [area for area in calibration.areas if self._is_due(frame, area, area.spot in afresh)]
        if due and self.is_mirrored is None:
            due = [area for area in calibration.areas if area in due or area.spot in self.occupied]
        found: dict[Spot, list[SeenCard]] = {area.spot: [] for area in due}
        for card in self._read(frame, [area.box for area in due]) if due else ():
            x, y = card.centre
            if card.sure and (spot := calibration.spot_at(x, y)) and spot in found:
                found[spot].append(SeenCard(spot, card.code, (x / height, y / height)))
        self._cards |= found
        self.occupied -= found.keys()
        self.occupied |= {
            each.spot for each in due if found[each.spot] or holds_a_card(_part(frame, each), height)
        }
        return [seen for cards in self._cards.values() for seen in cards]

    def _read(self, frame: Picture, boxes: list[Box]) -> list[Reading]:
        read = partial(self._recogniser.read_areas, frame, boxes, self.calibration.card_height)
        if self.is_mirrored is not None:
            return read(mirrored=self.is_mirrored)
        straight, turned = read(), read(mirrored=True)
        if is_certain(evidence := mirror_evidence(straight, turned)):
            self.is_mirrored = evidence > 0
        return better_way(straight, turned)

    def still(self, frame: Picture, disputed: Collection[Spot]) -> bytes:
        marked, line = frame.copy(), max(2, frame.shape[1] // 640)
        for area in self.calibration.areas:
            if area.spot in disputed:
                cv2.rectangle(marked, area.box, DISPUTED, line)
        return jpeg(cv2.flip(marked, 1) if self.is_mirrored else marked)

    def _is_due(self, frame: Picture, area: CardArea, anyway: bool) -> bool:
        part = _part(frame, area)
        small = thumbnail(part, min(self.calibration.card_height, *part.shape[:2]) // _CELLS_A_CARD)
        if due := anyway or area.spot not in self._looked or differ(small, self._looked[area.spot]):
            self._looked[area.spot] = small
        return due
