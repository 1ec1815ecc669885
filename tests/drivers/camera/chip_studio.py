"""Work on filmed chips, for `apart.camera_process`. OpenCV is imported only there, inside each function."""

import time
from functools import cache
from math import dist
from pathlib import Path
from random import Random
from unittest.mock import Mock, patch

import numpy as np

from dealer_assist.game.cards import DECK
from dealer_assist.game.chips import PENNSYLVANIA
from drivers.camera.chips.setup import ChipSpot
from drivers.camera.preview_messages import Request
from hardware_sim import chips as simulated
from hardware_sim.stacks import count_out, stack_up
from hardware_sim.video.scene import Lying, Scene


@cache
def _set_up(seats, numbers, rows=None, denominations=(5_00, 25_00)):
    from tests.drivers.camera.chip_cameras import Cameras

    cameras = Cameras(seats, 1, numbers, *filter(None, [rows]))
    return cameras, cameras.set_up(PENNSYLVANIA, denominations)


def overhead_readings(scene, changes):
    """For each change to the picture of that scene: what lies on each spot, and whether the camera moved."""
    import cv2

    from drivers.camera.capture import Frame
    from drivers.camera.chips.spots import CameraSpots

    cameras, setup = _set_up(7, (0,))
    cameras.show(scene, 0)
    picture, results = cameras.picture(0, 2), {}
    for name, (gain, hidden_width, shift) in changes.items():
        spots, changed = CameraSpots(setup.camera(0), PENNSYLVANIA), cv2.multiply(picture, (*gain, 0))
        changed[:, :hidden_width] = 90
        frames = [np.roll(changed, shift, axis=1)] * 3 + [changed] * 2
        for taken, frame in zip((0, 1.5, 3, 4, 4.25), frames, strict=True):
            spots.see(Frame(frame, taken))
        results[name] = {spot: reading.lies for spot, reading in spots.readings.items()}, spots.has_moved
    return results


def chip_pictures(scenes):
    """The left camera's set-up, and a JPEG of each scene from it."""
    from drivers.camera.looking import jpeg

    cameras, setup = _set_up(7, (1,))
    pictures = {}
    for turn, (name, scene) in enumerate(scenes.items()):
        cameras.show(scene, 5 * turn)
        picture = cameras.picture(1, 5 * turn + 2)
        pictures[name] = jpeg(picture, picture.shape[1])
    return setup, pictures


def read_with_a_stack_missed(scene, spot):
    """What lies on the spot, and what is said to once the finder overlooks each of its stacks in turn."""
    from drivers.camera.chips.spots import CameraSpots

    cameras, setup = _set_up(7, (1,))
    cameras.show(scene, 100)
    picture, view = cameras.picture(1, 102), CameraSpots(setup.camera(1), PENNSYLVANIA)._view
    whole, find, said = view.read(picture, [spot])[spot], view._finder.find, []
    for missed in whole.stacks:

        def careless(*arguments, missed=missed):
            return [each for each in find(*arguments) if dist(each.foot, missed.foot) > missed.width / 2]

        view._finder.find = careless
        said.append(view.read(picture, [spot])[spot].lies)
    return whole.lies, said


def read_by_the_left_camera(scene, *spots):
    from drivers.camera.chips.spots import CameraSpots

    cameras, setup = _set_up(7, (1,))
    cameras.show(scene, 300)
    picture, view = cameras.picture(1, 302), CameraSpots(setup.camera(1), PENNSYLVANIA)._view
    return [view.read(picture, [spot])[spot].lies for spot in spots]


def offered_as_bare_felt(scene):
    """The calibration window's request for the felt: any trouble, the felt, and the spots that hold chips."""
    from drivers.camera.capture import Frame
    from drivers.camera.preview import Previewer

    cameras, setup = _set_up(7, (1,))
    cameras.show(scene, 200)
    previewer = Previewer(1, Path())
    previewer.take(Request(spots=setup.camera(1).model_copy(update={"felt": ""}), felt=True))
    *_, preview = (previewer.see(Frame(cameras.picture(1, at), at)) for at in (202, 203))
    return preview.trouble, preview.felt, [spot for spot, reading in preview.readings if reading.stacks]


def time_nine_seats(times):
    """Reads every spot afresh from two 4K frames. Gives the seconds, and the amounts laid and right."""
    from drivers.camera.capture import Frame
    from drivers.camera.chips.readings import cross_checked
    from drivers.camera.chips.spots import CameraSpots
    from hardware_sim.video.low.optics import WHOLE
    from tests.drivers.camera.chip_cameras import DENOMINATIONS, compressed

    cameras, setup = _set_up(9, (1, 2), WHOLE, tuple(DENOMINATIONS))
    chance, seconds, laid, right = Random(1), [], 0, 0
    readers = {camera.number: CameraSpots(camera, PENNSYLVANIA) for camera in setup.cameras}
    for turn in range(times):
        amounts = {ChipSpot(seat, "initial"): 5_00 * chance.randint(1, 25) for seat in range(1, 10)}
        amounts |= {ChipSpot(seat, "tie"): 5_00 for seat in chance.sample(range(1, 10), 2)}
        amounts |= {
            ChipSpot(seat, "paid"): amounts[seat, "initial"] for seat in chance.sample(range(1, 10), 4)
        }
        own = {(seat, "own"): 235_00 for seat in range(1, 10)}
        stacks = [
            stack
            for spot, cents in (amounts | own).items()
            for stack in stack_up(*spot, count_out(simulated.PENNSYLVANIA, cents, chance), chance)
        ]
        cards = tuple(Lying(chance.choice(DECK), (seat, 0)) for seat in range(10))
        cameras.show(Scene(cards, tuple(stacks), busy=False), now := 5 * turn)
        pictures = {number: compressed(cameras.picture(number, now + 2)) for number in (1, 2)}
        for number, reader in readers.items():
            reader._last_read.clear()
            reader.see(Frame(pictures[number], now + 2))
        began = time.process_time()
        for number, reader in readers.items():
            reader.see(Frame(pictures[number], now + 2.25))
        readings = cross_checked([reader.readings for reader in readers.values()])
        seconds.append(time.process_time() - began)
        laid += len(amounts)
        right += sum(getattr(readings[spot].lies, "cents", None) == cents for spot, cents in amounts.items())
    return seconds, laid, right


def troubles_of_a_slow_usb_camera():
    """At each of its first 40 frames, which come four a second on a fake clock."""
    from drivers.camera import capture

    troubles = []

    class Slow(capture.Capture):
        def _open(self):
            def grab():
                troubles.append(self.trouble)
                if len(troubles) == 40:
                    self.close()
                return True

            return Mock(grab=grab, retrieve=lambda: (True, None))

    with patch.object(capture, "time", Mock(monotonic=lambda: len(troubles) / 4, thread_time=lambda: 0)):
        Slow(0, number=1)._thread.join()
    return troubles


def deal(*arguments):
    from tests.drivers.camera import filmed_chips

    return filmed_chips.deal(*arguments)
