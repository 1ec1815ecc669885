"""The process behind the calibration window. Nothing that has a window may import this."""

import time
from base64 import b64encode

from dealer_assist.processes import Parent
from drivers.camera.calibration import Calibration
from drivers.camera.capture import Capture, keep_opencv_in_its_place
from drivers.camera.looking import Looker, jpeg
from drivers.camera.messages import OPENING, SIGHT, Sight
from drivers.camera.poses import Picture
from drivers.camera.recogniser import Recogniser

_FRAME_SECONDS = 0.15


def _sight(picture: Picture, looker: Looker | None, trouble: str | None) -> Sight:
    look = looker.look(picture) if looker and looker.fits(picture) else []
    size = picture.shape[1], picture.shape[0]
    return Sight(
        trouble, b64encode(jpeg(picture)).decode(), size, tuple((*seen.spot, seen.code) for seen in look)
    )


def main() -> None:
    parent = Parent()
    keep_opencv_in_its_place()
    capture, recogniser, looker = Capture(OPENING.validate_json(parent.opening).source), Recogniser(), None
    while True:
        began, frame = time.monotonic(), capture.frame
        sight = _sight(frame.picture, looker, capture.trouble) if frame else Sight(capture.trouble)
        parent.tell(SIGHT.dump_json(sight))
        while draft := parent.latest(max(0, began + _FRAME_SECONDS - time.monotonic())):
            looker = Looker(recogniser, Calibration.model_validate_json(draft))


if __name__ == "__main__":
    main()
