"""Sets up the chip cameras on film, as a technician would in the calibration window. It loads OpenCV."""

from collections import defaultdict
from itertools import count
from random import Random

import cv2
import numpy as np

from dealer_assist.config import OVERHEAD
from dealer_assist.game.chips import COIN, ChipSet
from dealer_assist.game.money import Money
from drivers.camera.capture import Frame
from drivers.camera.chips.setup import CameraSetup, ChipSetup, Example
from drivers.camera.chips.spots import CameraSpots
from drivers.camera.looking import jpeg
from drivers.camera.movement import remember
from hardware_sim.stacks import set_down
from hardware_sim.video.film import Film
from hardware_sim.video.low.film import LowFilm
from hardware_sim.video.marks import marks
from hardware_sim.video.scene import Scene
from ui.simulator.camera import as_simulated

_CHIPS_A_STACK, _STACKS_EACH, _MOST_TRIES = 6, 2, 4
_LONG_AGO = -1e6
"""All this is filmed before any clock's zero, so it is over when the films are next used."""


def set_up_chips(seats: int, chips: ChipSet, overhead: Film, low: LowFilm) -> ChipSetup:
    """Marks the spots and shows each denomination. It gives no trust, and leaves the felt bare."""
    bare, marked = Scene(chips=as_simulated(chips), busy=False), marks(seats, low.rows)
    for film in (overhead, low):
        film.show(bare, _LONG_AGO)
    cameras = [CameraSetup(number=OVERHEAD, felt=remember(overhead.frame(_LONG_AGO)), **marked["overhead"])]
    for side, spots in enumerate(marked["low"]):
        draft = CameraSetup(number=side + 1, felt=remember(low.frame(side, _LONG_AGO)), **spots)
        cameras.append(draft.model_copy(update={"examples": _examples(draft, chips, low)}))
        low.show(bare, _LONG_AGO)
        low.frame(side, 0)
    return ChipSetup(cameras=tuple(cameras))


def _examples(camera: CameraSetup, chips: ChipSet, low: LowFilm) -> tuple[Example, ...]:
    """The real reader measures each colour, from stacks that it counts rightly. Coins are not shown."""
    values = [value for value, colour in chips.pieces if colour != COIN]
    spots = [mark.spot for mark in camera.spots if mark.kind != "war"]
    reader, chance, clock = CameraSpots(camera, chips), Random(camera.number), count(_LONG_AGO + 1)
    shown: dict[Money, list[tuple[tuple[float, ...], ...]]] = defaultdict(list)
    wanted = [value for _ in range(_STACKS_EACH) for value in values]
    for _ in range(_MOST_TRIES * len(wanted) // max(len(spots), 1)):
        if not wanted:
            break
        laid = dict(zip(chance.sample(spots, len(spots)), wanted, strict=False))
        stacks = [
            set_down(*spot, [[value.cents] * _CHIPS_A_STACK], chance)[0] for spot, value in laid.items()
        ]
        low.show(Scene(stacks=tuple(stacks), chips=as_simulated(chips), busy=False), next(clock))
        # Compression shifts a thin chip's colour, so the examples go through it as every later frame will.
        sent = jpeg(low.frame(camera.number - 1, next(clock)), camera.width)
        picture = cv2.imdecode(np.frombuffer(sent, np.uint8), cv2.IMREAD_COLOR)
        assert picture is not None
        for _ in range(2):
            reader.see(Frame(picture, next(clock)))
        for spot, value in laid.items():
            seen = reader.readings[spot].stacks
            if [stack.count for stack in seen] == [_CHIPS_A_STACK]:
                shown[value].append(seen[0].layers)
                wanted.remove(value)
    return tuple(
        Example(value=value, colour=chips.colours[value], layers=sum(stacks, ()))
        for value, stacks in shown.items()
    )
