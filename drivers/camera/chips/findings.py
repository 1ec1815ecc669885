"""A set-up of the chip cameras beside table.toml: what it covers, and what it lacks, in sentences."""

from collections.abc import Iterator
from functools import lru_cache

from dealer_assist.config import OVERHEAD, Config, camera_name
from dealer_assist.game.chips import COIN
from dealer_assist.game.money import Money
from drivers.camera.chips import words
from drivers.camera.chips.colours import Palette
from drivers.camera.chips.perspective import Perspective
from drivers.camera.chips.setup import READABLE_CHIP, SPOT_KINDS, CameraSetup, ChipSetup, ChipSpot

_ROOM_FOR_A_STACK = 2
"""In chip widths from a mark. Nearer the picture's edge than this, no whole stack shows beyond it."""

perspective_of = lru_cache(maxsize=16)(Perspective.of)


def table_spots(config: Config) -> list[ChipSpot]:
    kinds = [kind for kind in SPOT_KINDS if kind != "tie" or config.rules.tie_odds]
    return [ChipSpot(seat, kind) for seat in range(1, config.table.seats + 1) for kind in kinds]


def denominations(config: Config) -> list[Money]:
    return sorted(value for value, colour in config.rules.chips.colours.items() if colour != COIN)


def marked_cameras(setup: ChipSetup, config: Config) -> list[CameraSetup]:
    return [each for each in setup.cameras if each.number in config.cameras and each.spots and not each.moved]


def low_cameras(setup: ChipSetup, config: Config) -> list[CameraSetup]:
    return [camera for camera in marked_cameras(setup, config) if camera.number != OVERHEAD]


def unshown(setup: ChipSetup, config: Config) -> list[Money]:
    """The denominations that some low camera has yet to learn."""
    learnt = [camera.current_examples(config.rules.chips) for camera in low_cameras(setup, config)]
    return [
        value for value in denominations(config) if not learnt or any(value not in each for each in learnt)
    ]


def pixels_a_chip(camera: CameraSetup) -> dict[ChipSpot, float]:
    if camera.number == OVERHEAD or not camera.spots:
        return {}
    return {mark.spot: perspective_of(camera).chip_thickness(mark.x, mark.y) for mark in camera.spots}


def too_few_pixels(camera: CameraSetup) -> str | None:
    pixels = pixels_a_chip(camera)
    if not (
        poor := sorted((spot for spot in pixels if pixels[spot] < READABLE_CHIP), key=pixels.__getitem__)
    ):
        return None
    return (
        f"{camera_name(camera.number)} has as few as {int(pixels[poor[0]])} pixels a chip at "
        f"{words.listed(poor, 2)}, and needs {READABLE_CHIP}. Move it nearer, zoom in or raise its "
        "resolution. Or leave that spot to another camera."
    )


def _marked_seats(*cameras: CameraSetup) -> set[int]:
    return {mark.seat for camera in cameras for mark in camera.spots}


def _unmarked_neighbours(camera: CameraSetup, among: set[int]) -> Iterator[str]:
    """A payout may spread, so it claims any chips near it that stand on no other marked spot."""
    across = {mark.spot: mark.x for mark in camera.spots}
    wagers = {spot.seat: x for spot, x in across.items() if spot.kind == "initial"}
    unmarked = among - _marked_seats(camera)
    for mark in camera.spots:
        spot, x = mark.spot, mark.x
        has_room_beside = min(x, camera.width - x) / mark.chip_width > _ROOM_FOR_A_STACK
        for step in (-1, 1) if spot.kind == "paid" and spot.seat in wagers and has_room_beside else ():
            own, behind = wagers[spot.seat], wagers.get(spot.seat - step)
            if spot.seat + step in unmarked and (behind is None or (x - own) * (own - behind) > 0):
                yield (
                    f"{camera_name(camera.number)} could take seat {spot.seat + step}'s chips for {spot}. "
                    f"Mark the nearest of seat {spot.seat + step}'s spots in it too, or skip that payout."
                )


def too_alike(one: Money, other: Money, camera: int, config: Config) -> str:
    return (
        f"The {words.chip(one, config)} and the {words.chip(other, config)} look alike to "
        f"{words.camera(camera)} under these lamps."
    )


def obstacles(setup: ChipSetup, config: Config) -> Iterator[str]:
    """Whatever keeps `chips test` from starting."""
    low = {camera.number: camera for camera in low_cameras(setup, config)}
    for number in sorted(config.cameras.keys() - {OVERHEAD}):
        if number not in low:
            moved = (saved := setup.camera(number)) and saved.moved
            fault = "has moved: mark its spots again" if moved else "has no spots marked"
            yield f"{camera_name(number)} {fault}."
            continue
        if not low[number].felt:
            yield f"{camera_name(number)} has not been shown the bare felt."
        examples = low[number].current_examples(config.rules.chips)
        for one, other in Palette({value: each.layers for value, each in examples.items()}).look_alikes():
            yield too_alike(one, other, number, config)
        # The test puts no chips at a seat that no camera reads, so it would pass with this fault.
        unread = set(range(1, config.table.seats + 1)) - _marked_seats(*low.values())
        yield from _unmarked_neighbours(low[number], unread)
    if low and (missing := unshown(setup, config)):
        # A chip that was never shown could be taken for one that was.
        yield (
            f"Not shown yet: the {words.listed(words.chip(value, config) for value in missing)}. "
            "A chip that this table never takes can be left out of [house.chips] in table.toml."
        )


def warnings(setup: ChipSetup, config: Config) -> Iterator[str]:
    low = low_cameras(setup, config)
    yield from filter(None, map(too_few_pixels, low))
    yield from (warning for camera in low for warning in _unmarked_neighbours(camera, _marked_seats(*low)))
    cameras = low if config.chip_cameras else marked_cameras(setup, config)
    covered = {mark.spot for camera in cameras for mark in camera.spots}
    missed = [spot for spot in table_spots(config) if spot not in covered]
    whole = sorted({spot.seat for spot in missed} - {spot.seat for spot in covered})
    no_camera = f"No {'chip ' * bool(config.chip_cameras)}camera covers"
    if whole:
        yield f"{no_camera} {words.seats(whole)}, so the dealer keys the wagers there."
    if rest := [spot for spot in missed if spot.seat not in whole]:
        yield f"{no_camera} {words.listed(rest, 4)}."
