"""The process that films the simulator, started by `camera`. Nothing that has a window may import this."""

import time
from base64 import b64encode
from itertools import count

import cv2
import numpy as np

from dealer_assist.config import OVERHEAD
from dealer_assist.processes import Parent
from drivers.camera.capture import keep_opencv_in_its_place
from drivers.camera.looking import jpeg
from hardware_sim.video.film import Film
from hardware_sim.video.low.film import LowFilm
from hardware_sim.video.low.optics import SPOTS_ONLY
from hardware_sim.video.stream import Stream
from ui.simulator.camera import FILMING, SCENE, SETUP
from ui.simulator.technician import set_up_chips

FRAME_SECONDS = 1 / 8
"""The overhead camera's. The low ones take turns, so each has half its rate."""

_GLIMPSED = np.s_[:, :], np.s_[150:590, 480:2880], np.s_[150:590, 1000:3400]
"""The part of each camera's picture that the window shows: for a low one, the nearer seats."""
_GLIMPSE_SHRINK = 4


def main() -> None:
    parent = Parent()
    cv2.setNumThreads(1)
    filming = FILMING.validate_json(parent.opening)
    overhead, low = Film(filming.seats, filming.seed), LowFilm(filming.seats, filming.seed, SPOTS_ONLY)
    streams = [Stream(port) for port in filming.ports]
    if filming.set_up:
        setup = set_up_chips(filming.seats, filming.set_up, overhead, low)
        parent.tell(SETUP + b" " + setup.model_dump_json().encode())
    # Only now does it give way to the table, which has been waiting for the set-up.
    keep_opencv_in_its_place()
    for turn in count():
        began = time.monotonic()
        for number in (OVERHEAD, 1 + turn % 2)[: len(streams)]:
            frame = overhead.frame(began) if number == OVERHEAD else low.frame(number - 1, began)
            streams[number].send(jpeg(frame, frame.shape[1]))
            part = frame[_GLIMPSED[number]]
            parent.tell(b"%d %b" % (number, b64encode(jpeg(part, part.shape[1] // _GLIMPSE_SHRINK))))
        while message := parent.latest(max(0, began + FRAME_SECONDS - time.monotonic())):
            scene, now = SCENE.validate_json(message), time.monotonic()
            overhead.show(scene, now)
            low.show(scene, now)


if __name__ == "__main__":
    main()
