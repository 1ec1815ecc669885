"""A slow camera behind a real RTSP server on the loopback. It needs mediamtx, which conda-forge has."""

import shutil
import socket
import subprocess
import time
from contextlib import suppress
from io import BytesIO
from threading import Event, Thread

import av
import pytest
from PIL import Image

from tests.drivers.camera import apart, studio
from tests.process import Headless, run
from tests.ui.camera.test_at_the_table import calibrate, online
from tests.waiting import until

WATCHED_SECONDS = 20


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


@pytest.fixture
def url(tmp_path):
    assert shutil.which("mediamtx"), "this trial needs mediamtx"
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = [
        f"rtspAddress: 127.0.0.1:{port}",
        "rtspTransports: [tcp]",
        "paths: {all_others: }",
        "logLevel: warn",
    ]
    settings += [f"{protocol}: no" for protocol in ("rtmp", "hls", "webrtc", "srt")]
    (tmp_path / "mediamtx.yml").write_text("\n".join(settings))
    with subprocess.Popen(["mediamtx"], cwd=tmp_path) as server:
        try:
            until(lambda: is_listening(port))
            yield f"rtsp://127.0.0.1:{port}/felt"
        finally:
            server.kill()


def publish(url, picture, rate, keyframe_seconds, begun, ending):
    """Every seventh frame is 0.8 s late, as on a busy network."""
    with av.open(url, "w", format="rtsp", options={"rtsp_transport": "tcp"}) as sent:
        stream = sent.add_stream("libx264", rate, {"preset": "ultrafast", "tune": "zerolatency"})
        stream.width, stream.height, stream.gop_size = *picture.size, rate * keyframe_seconds
        frame, start, number = (
            av.VideoFrame.from_image(picture).reformat(format="yuv420p"),
            time.monotonic(),
            0,
        )
        while not ending.wait(max(0, start + number / rate + 0.8 * (number % 7 == 6) - time.monotonic())):
            frame.pts, number = number, number + 1
            sent.mux(stream.encode(frame))
            begun.set()


@pytest.mark.timeout(180)
@pytest.mark.parametrize(("rate", "keyframe_seconds"), [(2, 2), (2, 10), (5, 4)])
def test_the_doctor_passes_it_and_the_table_keeps_it(tmp_path, url, rate, keyframe_seconds):
    with apart.camera_process() as process:
        [jpeg] = process.submit(studio.photographs, [""]).result()
    begun, ending = Event(), Event()
    camera = Thread(
        target=publish, args=[url, Image.open(BytesIO(jpeg)), rate, keyframe_seconds, begun, ending]
    )
    camera.start()
    try:
        assert begun.wait(30)
        calibrate(tmp_path)
        with Headless(tmp_path, table={"seats": 7}, camera={"source": url}) as table:
            online(table)
            since = len(table.said)
            time.sleep(WATCHED_SECONDS)
            table.do("wager", seat=1, initial=10)
            assert {line["devices"]["camera"] for line in table.said[since:] if line["type"] == "view"} == {
                "online"
            }
        assert "Its picture is 1920 by 1080." in run("doctor", "--config", table.config).stdout
    finally:
        ending.set()
        camera.join()
