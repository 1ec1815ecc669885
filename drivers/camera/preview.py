"""One camera's process behind the calibration and test windows. Nothing that has a window may import this."""

import sys
from base64 import b64encode
from dataclasses import replace
from functools import cache
from pathlib import Path

from dealer_assist.config import camera_name
from dealer_assist.processes import Parent
from drivers.camera.capture import Capture, Frame, keep_opencv_in_its_place
from drivers.camera.chips.finder import StackFinder
from drivers.camera.chips.spots import CameraSpots
from drivers.camera.chips.tapped_stack import foot_at
from drivers.camera.felt_check import TROUBLES, FeltCheck
from drivers.camera.health import PictureHealth, Thumbnail, differ
from drivers.camera.looking import Looker, jpeg, thumbnail
from drivers.camera.messages import OPENING
from drivers.camera.movement import remember
from drivers.camera.poses import Picture
from drivers.camera.preview_messages import PREVIEW, REQUEST, Preview, Request
from drivers.camera.recogniser import Recogniser

_FRAME_SECONDS = 0.2
_THUMBNAIL_WIDTH = 480
"""Fine enough that one more chip on a far stack changes it."""

_recogniser, _finder = cache(Recogniser), cache(StackFinder)


class Previewer:
    def __init__(self, number: int, data: Path) -> None:
        self._data = data
        self._request, self._health = Request(), PictureHealth(camera_name(number))
        self._looker: Looker | None = None
        self._spots: CameraSpots | None = None
        self._sent: Thumbnail | None = None

    def take(self, request: Request) -> None:
        if request.cards != self._request.cards:
            self._looker = Looker(_recogniser(), request.cards) if request.cards else None
        if request.spots != self._request.spots:
            self._spots = CameraSpots(request.spots, request.chips) if request.spots else None
        self._request = request

    def blind(self, trouble: str | None) -> Preview:
        if self._spots:
            self._spots.lose_sight()
        return self._with_spots(Preview(trouble, request=self._request.number))

    def see(self, frame: Frame) -> Preview:
        (picture, taken), request, looker = frame, self._request, self._looker
        height, width = picture.shape[:2]
        small = thumbnail(picture, width // _THUMBNAIL_WIDTH)
        if self._spots:
            self._spots.see(frame)
        look = looker.look(picture) if looker and looker.fits(picture) else []
        preview = Preview(
            self._health.trouble(small, taken),
            self._if_changed(picture, small),
            (width, height),
            tuple((*seen.spot, seen.code) for seen in look),
            request.number,
            taken,
            feet=tuple(foot_at(_finder(), picture, tap) for tap in request.taps),
            felt=remember(picture) if request.felt else "",
            is_mirrored=bool(looker and looker.is_mirrored),
            fault=self._fault(frame) if looker and looker.fits(picture) else None,
        )
        return self._with_spots(preview)

    def _fault(self, frame: Frame) -> str | None:
        cards = self._request.cards if self._request.checks_felt else None
        fault = FeltCheck(cards, self._data).see(*frame) if cards else None
        return TROUBLES[fault] if fault else None

    def _if_changed(self, picture: Picture, small: Thumbnail) -> str:
        """At its full size, for the loupe."""
        if self._sent is not None and not differ(small, self._sent):
            return ""
        self._sent = small
        return b64encode(jpeg(picture, picture.shape[1])).decode()

    def _with_spots(self, preview: Preview) -> Preview:
        if not (spots := self._spots):
            return preview
        trouble, readings = preview.trouble or spots.trouble, tuple(spots.readings.items())
        return replace(preview, trouble=trouble, readings=readings, has_moved=spots.has_moved)


def main() -> None:
    parent = Parent()
    keep_opencv_in_its_place()
    opening = OPENING.validate_json(parent.opening)
    capture, previewer = Capture(opening.source, opening.number), Previewer(opening.number, opening.data)
    while not capture.is_stuck:
        frame, trouble = capture.frame, capture.trouble
        preview = previewer.see(frame) if frame and not trouble else previewer.blind(trouble)
        parent.tell(PREVIEW.dump_json(preview))
        if request := parent.latest(_FRAME_SECONDS):
            previewer.take(REQUEST.validate_json(request))
    sys.exit("The camera's driver has stopped answering.")


if __name__ == "__main__":
    main()
