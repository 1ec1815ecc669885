"""The process that films the simulator, started by `camera`. Nothing that has a window may import this."""

import json
import time
from base64 import b64encode

from dealer_assist.processes import Parent
from drivers.camera.capture import keep_opencv_in_its_place
from drivers.camera.looking import jpeg
from hardware_sim.video.film import Film
from hardware_sim.video.layout import WIDTH
from hardware_sim.video.stream import Stream
from ui.simulator.camera import SCENE

FRAME_SECONDS = 1 / 8
GLIMPSE_WIDTH = 480


def main() -> None:
    parent = Parent()
    keep_opencv_in_its_place()
    opening = json.loads(parent.opening)
    film, stream = Film(opening["seats"], opening["seed"]), Stream(opening["port"])
    while True:
        began = time.monotonic()
        frame = film.frame(began)
        stream.send(jpeg(frame, WIDTH))
        parent.tell(b64encode(jpeg(frame, GLIMPSE_WIDTH)))
        while message := parent.latest(max(0, began + FRAME_SECONDS - time.monotonic())):
            film.show(SCENE.validate_json(message), time.monotonic())


if __name__ == "__main__":
    main()
