"""The doctor's checks of the cameras: their pictures, their marks, and the low ones' trust."""

from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue

from dealer_assist.config import OVERHEAD, Config, camera_name
from dealer_assist.mistakes import Mistake
from dealer_assist.processes import Child
from dealer_assist.table.api.signals import DeckScore
from drivers.camera.calibration import READABLE_CARD, Calibration, load_calibration, spots_of
from drivers.camera.chips.findings import low_cameras, obstacles, pixels_a_chip, warnings
from drivers.camera.chips.setup import CALIBRATE, CameraSetup, ChipSetup, load_setup
from drivers.camera.chips.trust import why_untrusted
from drivers.camera.deck_score import load_score
from drivers.camera.messages import OPENING, Opening
from drivers.camera.preview_messages import PREVIEW, REQUEST, Preview, Request
from drivers.diagnostics.finding import Finding, from_the_log

CAMERA_PATIENCE_SECONDS = 30
_CALIBRATE = "run `dealer-assist camera calibrate`."


def check_cameras(config: Config, running: bool) -> Iterator[Finding]:
    if not config.cameras:
        return
    calibration, setup = None, ChipSetup()
    try:
        if config.camera:
            calibration = load_calibration(config.data)
            yield _calibration(calibration, config.table.seats)
            yield _deck(load_score(config.data))
    except Mistake as mistake:
        yield Finding("FAIL", "camera", str(mistake))
    try:
        setup = load_setup(config.data)
        yield from _chip_setup(setup, config)
    except Mistake as mistake:
        yield Finding("FAIL", "chips", str(mistake))
    if running:
        if config.camera:
            yield from_the_log("camera", config.data)
        if config.chip_cameras:
            yield Finding(
                "note", "chips", "The table has the chip cameras, and its console says if one fails."
            )
        return
    for number in config.cameras:
        marked = camera if (camera := setup.camera(number)) and camera.spots and not camera.moved else None
        cards = calibration if number == OVERHEAD else None
        yield _picture(number, _look(config, number, marked, cards), cards)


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


def _deck(score: DeckScore) -> Finding:
    if not score.cards:
        return Finding(
            "note", "camera", "It is scored on this table's own cards as they are dealt: none yet."
        )
    if score.is_poor:
        fix = "Check the focus, the glare and the cards' size, or try a deck with larger indices."
        return Finding("FAIL", "camera", f"{score} That is too poor to rely on. {fix}")
    return Finding("ok", "camera", str(score))


def _chip_setup(setup: ChipSetup, config: Config) -> Iterator[Finding]:
    overhead = setup.camera(OVERHEAD) if config.camera else None
    if overhead and overhead.moved:
        yield Finding("FAIL", "chips", f"The overhead camera has moved: {CALIBRATE}.")
    elif not (config.chip_cameras or (overhead and overhead.spots)):
        yield Finding("note", "chips", f"To have the camera tell which seats are in play, {CALIBRATE}.")
        return
    if lacking := list(obstacles(setup, config)):
        yield Finding("FAIL", "chips", f"{' '.join(lacking)} To set that right, {CALIBRATE}.")
    for camera in low_cameras(setup, config):
        pixels = pixels_a_chip(camera).values()
        said = f"{len(pixels)} spots, with at least {int(min(pixels))} pixels a chip"
        yield Finding("ok", "chips", f"{camera_name(camera.number)} reads {said}.")
    yield from (Finding("note", "chips", warning) for warning in warnings(setup, config))
    if config.chip_cameras:
        yield _trust(setup, config)


def _trust(setup: ChipSetup, config: Config) -> Finding:
    why = why_untrusted(setup, config.cameras, config.rules.chips, config.rules.currency)
    if setup.trust and not why:
        day = setup.trust.passed_at.astimezone(config.table.timezone).date()
        return Finding("ok", "chips", f"The chip cameras are trusted: they passed their test on {day}.")
    return Finding(
        "FAIL" if setup.trust else "note", "chips", f"{why} Their amounts are guesses until they pass it."
    )


def _picture(number: int, seen: Preview, calibration: Calibration | None) -> Finding:
    subject, name = "camera" if number == OVERHEAD else f"chip camera {number}", camera_name(number)
    said = f"Its picture is {seen.size[0]} by {seen.size[1]}"
    if calibration and any(seen.size) and seen.size != (calibration.width, calibration.height):
        return Finding("FAIL", subject, f"{said}, which is not the size it was calibrated at: {_CALIBRATE}")
    if trouble := seen.trouble or seen.fault:
        return Finding("FAIL", subject, f"{trouble} Until then, nothing is read from it.")
    if any(reading.why == "moved" for _, reading in seen.readings):
        fix = f"clear its view, or {CALIBRATE}"
        return Finding("FAIL", subject, f"{name} does not see the felt as it was marked: {fix}.")
    return Finding("ok", subject, f"{said}.")


def _look(config: Config, number: int, marked: CameraSetup | None, cards: Calibration | None) -> Preview:
    """At one frame, through the marks if there are any."""
    lines: SimpleQueue[bytes] = SimpleQueue()
    request = REQUEST.dump_json(Request(1, cards, marked, config.rules.chips, checks_felt=True))
    opening = OPENING.dump_json(Opening.of(config, number))
    with Child("drivers.camera.preview", opening, lines.put) as child, suppress(Empty):
        child.tell(lambda: request)
        while True:
            seen = PREVIEW.validate_json(lines.get(timeout=CAMERA_PATIENCE_SECONDS))
            if seen.trouble or (seen.request and any(seen.size)):
                return seen
    return Preview(f"{camera_name(number)}'s program does not answer.")
