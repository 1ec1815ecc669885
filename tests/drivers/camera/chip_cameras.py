"""The simulator's cameras, set up as a technician would, and the drivers that read chips from them.

All run on a fake clock. Importing this loads OpenCV, so it is for a process of its own.
"""

from collections import deque
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

import cv2
import numpy as np

from dealer_assist.config import OVERHEAD
from dealer_assist.game.money import Money
from dealer_assist.table.storage.stills import Stills
from drivers.camera.capture import Frame
from drivers.camera.chips.driver import SpotsDriver
from drivers.camera.chips.setup import CameraSetup, ChipSetup, Example, save_setup
from drivers.camera.chips.spots import CameraSpots
from drivers.camera.chips.trust import with_trust
from drivers.camera.chips.watch import ChipWatch
from drivers.camera.expectation import expectation_of
from drivers.camera.movement import remember
from hardware_sim.chips import PENNSYLVANIA
from hardware_sim.stacks import set_down
from hardware_sim.video.film import Film
from hardware_sim.video.low.film import LowFilm
from hardware_sim.video.low.optics import SPOTS_ONLY
from hardware_sim.video.marks import marks
from hardware_sim.video.scene import Scene

DENOMINATIONS = [value for value, colour in PENNSYLVANIA.colours if colour != "coin"]
TAP_ERROR, WIDTH_ERROR = 0.02, 0.03
"""A technician's, in chip widths."""
QUALITY = 85


def showing(seats, cents):
    """A stack of five at every seat, as a technician shows a denomination to the cameras."""
    chance = Random(f"showing {cents} 5")
    stacks = [set_down(seat, "initial", [[cents] * 5], chance)[0] for seat in range(1, seats + 1)]
    return Scene(stacks=tuple(stacks), chips=PENNSYLVANIA, busy=False)


def compressed(picture):
    return cv2.imdecode(
        cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1], cv2.IMREAD_COLOR
    )


class Cameras:
    """Some of the simulator's three, by their numbers in table.toml."""

    def __init__(self, seats, seed, numbers=(0, 1, 2), rows=SPOTS_ONLY):
        cv2.setNumThreads(1)
        self.seats, self.numbers, self._chance = seats, numbers, Random(seed)
        self._above = Film(seats, seed) if OVERHEAD in numbers else None
        self._low = LowFilm(seats, seed, rows)
        tapped = marks(seats, rows)
        self._marks = [tapped["overhead"], *tapped["low"]]

    def show(self, scene, now):
        for film in filter(None, (self._above, self._low)):
            film.show(scene, now)

    def moment(self, now):
        return self._low._motion.at(now)

    def picture(self, number, now):
        return self._above.frame(now) if number == OVERHEAD else self._low.frame(number - 1, now)

    def set_up(self, chips, denominations=DENOMINATIONS):
        """Clears the felt, taps the spots, and shows each denomination at every seat."""
        self.show(Scene(busy=False), -100)
        cameras = [self._marked(number) for number in self.numbers]
        return ChipSetup(cameras=tuple(self._enrolled(camera, chips, denominations) for camera in cameras))

    def _marked(self, number):
        def stray(mark):
            error, width = self._chance.gauss, mark["chip_width"]
            x, y = (error(mark[axis], TAP_ERROR * width) for axis in "xy")
            return mark | {"x": x, "y": y, "chip_width": width * error(1, WIDTH_ERROR)}

        marked = self._marks[number] | {"spots": list(map(stray, self._marks[number]["spots"]))}
        return CameraSetup(number=number, felt=remember(self.picture(number, -99)), **marked)

    def _enrolled(self, camera, chips, denominations):
        if camera.number == OVERHEAD:
            return camera
        spots, examples = CameraSpots(camera, chips), []
        for turn, cents in enumerate(denominations):
            self.show(showing(self.seats, cents), now := 2 * turn - 90)
            picture = compressed(self.picture(camera.number, now + 1))
            for taken in (now + 1, now + 1.25):
                spots.see(Frame(picture, taken))
            stacks = [stack for reading in spots.readings.values() for stack in reading.stacks if stack.count]
            layers = [layer for stack in stacks for layer in stack.layers]
            examples.append(Example(value=Money(cents), colour=chips.colours[Money(cents)], layers=layers))
        self.show(Scene(busy=False), -50)
        return camera.model_copy(update={"examples": tuple(examples)})


class _Compressing:
    """Puts what is about to be read through JPEG. To compress every frame whole takes ten times as long."""

    def __init__(self, spots):
        self._view, self._layout = spots._view, spots.layout
        self._picture = np.zeros((spots.camera.height, spots.camera.width, 3), np.uint8)

    def read(self, picture, spots):
        left, top, width, height = self._layout.box(spots, margin=2, above=3)
        part = np.s_[top // 16 * 16 : top + height, left // 16 * 16 : left + width]
        self._picture[part] = compressed(picture[part])
        return self._view.read(self._picture, spots)


class Watching:
    """What a running table's camera processes and its own side of them do, with no process or thread."""

    def __init__(self, config, cameras, setup, *, trusted=True):
        rules, self._cameras, self._view = config.rules, cameras, None
        if trusted:
            setup = with_trust(setup, config.cameras, rules.chips, rules.currency, datetime.now(UTC))
        save_setup(setup, config.data)
        self.watch, self.drivers = ChipWatch(config), {}
        self._moments, self._seen = deque(maxlen=3), {}
        for camera in setup.cameras:
            driver = SpotsDriver(Stills(config.data, 1, camera.number), camera.number)
            driver.calibrate(camera, rules.chips)
            driver._spots._view = _Compressing(driver._spots)
            self.drivers[camera.number] = driver

    def brief(self, view, now):
        if view is not self._view:
            self._view = view
            self.watch.hear(view)
            for number, driver in self.drivers.items():
                driver.watch(self.watch.alerts_for(number), now)
                driver.expect(expectation_of(view), now)

    def look(self, now):
        """Gives the signals for the table. To save time, a felt that lies still is filmed only twice."""
        self._moments.append(self._cameras.moment(now))
        is_still = self._moments.count(self._moments[0]) == 3
        for number, driver in self.drivers.items():
            if is_still and not self.watch.alerts_for(number):
                self.watch.see(replace(self._seen[number], taken=now, readings=None))
                driver._spots._before = driver._spots._before._replace(taken=now)
                continue
            self._seen[number], *stills = driver.see(Frame(self._cameras.picture(number, now), now), now)
            self.watch.see(self._seen[number])
            yield from stills
        yield from self.watch.signals(now)

    def readings(self, spot):
        """Each camera's own."""
        every = {number: driver._spots.readings for number, driver in self.drivers.items()}
        return {number: readings[spot] for number, readings in every.items() if spot in readings}
