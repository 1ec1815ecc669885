import threading
from contextlib import closing
from io import BytesIO

import pytest
from PIL import Image

from hardware_sim.video.stream import Stream
from tests.drivers.camera import apart, studio

FELTS = {"bare": "", "dealt": "1=KH 0=5C"}


@pytest.fixture(scope="session")
def pictures():
    with apart.camera_process() as process:
        taken = process.submit(studio.photographs, list(FELTS.values())).result()
    Image.new("RGB", (1920, 1080), (6, 6, 6)).save(dark := BytesIO(), "JPEG")
    Image.open(BytesIO(taken[0])).reduce(2).save(small := BytesIO(), "JPEG")
    return dict(zip(FELTS, taken, strict=True)) | {"dark": dark.getvalue(), "small": small.getvalue()}


class Feed:
    """A network camera that sends the picture named in `showing` over and over, or nothing."""

    def __init__(self, pictures):
        self.showing, self._pictures, self._stream = "bare", pictures, Stream()
        self.url = f"http://cam:hunter2@127.0.0.1:{self._stream.server_port}/"
        self._ending = threading.Event()
        threading.Thread(target=self._run, daemon=True).start()

    def _run(self):
        while not self._ending.wait(0.1):
            if picture := self._pictures.get(self.showing):
                self._stream.send(picture)

    def close(self):
        self._ending.set()
        self._stream.close()


@pytest.fixture
def feed(pictures):
    with closing(Feed(pictures)) as feed:
        yield feed
