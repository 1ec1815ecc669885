"""Whether the camera gives a picture, and whether its calibration fits that picture and this table."""

from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue

from dealer_assist.config import Config
from dealer_assist.mistakes import Mistake
from dealer_assist.processes import Child
from drivers.camera.calibration import READABLE_CARD, Calibration, load_calibration, spots_of
from drivers.camera.messages import OPENING, SIGHT, Opening, Sight
from drivers.diagnostics.finding import Finding

CAMERA_PATIENCE_SECONDS = 30
_CALIBRATE = "run `dealer-assist camera calibrate`."


def check_camera(config: Config, running: bool) -> Iterator[Finding]:
    if config.camera is None:
        return
    try:
        calibration = load_calibration(config.data)
    except Mistake as mistake:
        calibration = None
        yield Finding("FAIL", "camera", str(mistake))
    else:
        yield _calibration(calibration, config.table.seats)
    if running:
        yield Finding(
            "note", "camera", "The table has the camera, and its console says if the picture fails."
        )
    else:
        yield _picture(_first_sight(config), calibration)


def _calibration(calibration: Calibration | None, seats: int) -> Finding:
    if calibration is None:
        return Finding("FAIL", "camera", f"It is not calibrated: {_CALIBRATE}")
    marked = {area.spot for area in calibration.areas}
    if unmarked := next((spot for spot in spots_of(seats) if spot not in marked), None):
        return Finding("FAIL", "camera", f"No area is marked for {unmarked}: {_CALIBRATE}")
    said = f"It is calibrated, with cards {calibration.card_height} pixels long."
    if calibration.card_height < READABLE_CARD:
        return Finding("note", "camera", f"{said} Under {READABLE_CARD}, many will be unsure: zoom in.")
    return Finding("ok", "camera", said)


def _picture(sight: Sight, calibration: Calibration | None) -> Finding:
    if not sight.jpeg:
        return Finding("FAIL", "camera", f"{sight.trouble} The table deals without it.")
    said = f"Its picture is {sight.size[0]} by {sight.size[1]}"
    if calibration and sight.size != (calibration.width, calibration.height):
        return Finding("FAIL", "camera", f"{said}, which is not the size it was calibrated at: {_CALIBRATE}")
    return Finding("ok", "camera", f"{said}.")


def _first_sight(config: Config) -> Sight:
    lines: SimpleQueue[bytes] = SimpleQueue()
    with Child("drivers.camera.preview", OPENING.dump_json(Opening.of(config)), lines.put), suppress(Empty):
        while True:
            sight = SIGHT.validate_json(lines.get(timeout=CAMERA_PATIENCE_SECONDS))
            if sight.jpeg or sight.trouble:
                return sight
    return Sight("The camera's program does not answer.")
