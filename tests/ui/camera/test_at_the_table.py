"""A real table, its camera's real process, and a picture over a real socket."""

import json
import os
import signal
from pathlib import Path
from queue import SimpleQueue

from PIL import Image

from dealer_assist.config import OVERHEAD, load_config
from dealer_assist.table.api.signals import LinkStatus
from dealer_assist.table.storage.stills import kept_in
from drivers.camera import table_side
from drivers.camera.calibration import Calibration, calibrating, save_calibration
from drivers.diagnostics.finding import from_the_log
from hardware_sim.video.overhead import calibration
from tests.drivers.camera import apart, studio
from tests.process import Headless, run
from tests.staged import write_config
from tests.ui.console.dealer import at_the_table
from tests.waiting import is_alive, until


def calibrate(folder):
    save_calibration(Calibration(**calibration(7)), folder / "data")


def alert(view, code):
    return next((each for each in view.get("alerts", ()) if each["code"] == code), {})


def wait_for(table, wanted):
    if not wanted(table.view):
        table.until(lambda line: line["type"] == "view" and wanted(line))


def online(table):
    wait_for(table, lambda view: view["devices"].get("camera") == "online")


def offline(table, cause):
    wait_for(table, lambda view: cause in alert(view, "camera_offline").get("text", ""))


def cameras_of(pid):
    children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")).split()
    return [
        int(child) for child in children if "drivers.camera" in Path(f"/proc/{child}/cmdline").read_text()
    ]


def start(table):
    table.do("load_shoe")
    table.draw("2C")
    table.do("wager", seat=1, initial=10)


def test_a_misread_is_caught_and_kept_and_the_camera_ends_with_its_table(tmp_path, feed):
    with Headless(tmp_path, table={"seats": 7}, camera={"source": feed.url}) as table:
        offline(table, "not calibrated")
        calibrate(tmp_path)
        online(table)
        start(table)
        table.draw("2D 5C")
        feed.showing = "dealt"
        wait_for(table, lambda view: alert(view, "camera_mismatch"))
        assert [card["mark"] for card in table.view["round"]["draws"][1:]] == ["mismatch", "confirmed"]
        assert alert(table.view, "camera_mismatch")["proposal"]["card"] == "KH"
        (still,) = kept_in(tmp_path / "data")
        with Image.open(still) as picture:
            assert picture.size == (1600, 900)

        (camera,) = cameras_of(table.process.pid)
        assert os.getpriority(os.PRIO_PROCESS, camera) > os.getpriority(os.PRIO_PROCESS, table.process.pid)
        assert "cv2" not in Path(f"/proc/{table.process.pid}/maps").read_text()
        assert "hunter2" not in "".join(
            Path(f"/proc/{camera}/{part}").read_text() for part in ("cmdline", "environ")
        )
    until(lambda: not is_alive(camera))


def test_each_fault_of_the_picture_is_named_and_the_password_never_is(tmp_path, feed):
    calibrate(tmp_path)
    with Headless(tmp_path, table={"seats": 7}, camera={"source": feed.url}) as table:
        online(table)
        start(table)
        for _round in range(2):
            table.draw("KH 5C")
            # Long enough for the camera to have heard of it.
            wait_for(table, lambda view: view["round"]["dealer"][0]["mark"] or alert(view, "camera_offline"))
        offline(table, "frozen")
        feed.showing = "dark"
        offline(table, "dark")
        with calibrating(tmp_path / "data"):
            offline(table, "being calibrated")
            feed.showing = "small"
        offline(table, "960 by 540")
        feed.close()
        offline(table, "cannot be opened")
        assert table.draw("KH 5C")[-1]["round"]["settled"]
    kept = b"".join(path.read_bytes() for path in (tmp_path / "data").iterdir() if path.is_file())
    assert b"hunter2" not in kept + json.dumps(table.said).encode()


def test_a_process_that_dies_or_hangs_is_replaced(tmp_path, feed):
    calibrate(tmp_path)
    config, signals = load_config(write_config(tmp_path, camera={"source": feed.url})), SimpleQueue()

    def hear(wanted):
        while signals.get() != wanted:
            pass

    with table_side.CameraLink(config, signals.put):
        hear(LinkStatus("camera", online=True))
        os.kill(*cameras_of(os.getpid()), signal.SIGKILL)
        hear(LinkStatus("camera", online=True))
        os.kill(hung := cameras_of(os.getpid())[0], signal.SIGSTOP)
        hear(table_side.stopped(OVERHEAD))
        hear(LinkStatus("camera", online=True))
        assert not is_alive(hung)


def test_a_video_file_plays_once_and_the_doctor_sees_it(tmp_path):
    with apart.camera_process() as process:
        process.submit(studio.record, tmp_path / "felt.avi", 6, 2).result()
    calibrate(tmp_path)
    with Headless(tmp_path, table={"seats": 9}, camera={"source": "felt.avi"}) as table:
        online(table)
        offline(table, "video file has ended")
        assert "video file has ended" in str(from_the_log("camera", tmp_path / "data"))
    report = run("doctor", "--config", table.config).stdout
    assert "Its picture is 1920 by 1080." in report
    assert "No area is marked for seat 8's card" in report


def test_with_no_shoe_a_war_card_that_never_shows_is_keyed_with_no_key_for_its_burns(qapp, tmp_path, feed):
    calibrate(tmp_path)
    camera = f'[camera]\nsource = "{feed.url}"'
    with at_the_table(tmp_path, table="seats = 7", shoe='driver = "camera"', more=camera) as dealer:
        dealer.wagers(10, 10)
        dealer.touch("Deal", "9", "Hearts", "9", "Clubs", "9", "Spades", "All to war")
        assert dealer.strip == "War. Burn 3 cards, and deal."
        dealer.touch("Seat 2 surrenders", "K", "Spades", "2", "Clubs")
        assert dealer.nets == {1: {1: 10, 2: -5}}
