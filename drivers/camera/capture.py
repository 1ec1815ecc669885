"""The newest frame of a camera or a video. Importing this loads OpenCV: see the package's own note."""

import os
import sys
import threading
import time
from math import inf
from pathlib import Path
from typing import NamedTuple

import cv2

from dealer_assist.config import OVERHEAD, camera_name
from drivers.camera.poses import Picture

LOST_SECONDS = 5
STUCK_SECONDS = 30
_STARTING_SECONDS = 12
"""To open a stream, and again for its first picture, which waits for a keyframe."""

_NICENESS = 5
_USB_SIZE, _LOW_USB_SIZE = (1920, 1080), (3840, 2160)
_FRAME_SECONDS, _LOW_FRAME_SECONDS = 0.1, 0.18
"""No more often than this is a frame unpacked."""
_FRAMES_TO_ADJUST = 30
"""For a USB camera to find its exposure and white balance by itself."""
_RETRY_SECONDS = _STALL_SECONDS = 1
_GAPS_TO_STALL, _SLOWEST_GAP = 4, 0.5
_LEAST_WAIT_SECONDS = 0.002
_USUAL_RATE = 25
# Each switch, its on and off, and the setting that it governs. Video4Linux numbers exposure its own way.
_AUTOMATIC = (
    (cv2.CAP_PROP_AUTO_EXPOSURE, *((3, 1) if sys.platform == "linux" else (1, 0)), cv2.CAP_PROP_EXPOSURE),
    (cv2.CAP_PROP_AUTO_WB, 1, 0, cv2.CAP_PROP_WB_TEMPERATURE),
    (cv2.CAP_PROP_AUTOFOCUS, 1, 0, cv2.CAP_PROP_FOCUS),
)


class Frame(NamedTuple):
    picture: Picture
    taken: float
    """On the monotonic clock. The frame reached this machine no sooner."""


def keep_opencv_in_its_place() -> None:
    """For the whole process: OpenCV gets one core and a lower priority than the table, and prints nothing."""
    if sys.platform != "win32":
        os.nice(_NICENESS)
    cv2.setNumThreads(1)
    # OpenCV and FFmpeg both print the addresses that they fail to open, with any password in them.
    os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"
    os.environ.pop("OPENCV_FFMPEG_DEBUG", None)
    # Left to itself, FFmpeg studies a slow stream for many seconds before it gives a frame.
    os.environ.setdefault(
        "OPENCV_FFMPEG_CAPTURE_OPTIONS", "rtsp_transport;tcp|fpsprobesize;0|analyzeduration;100000"
    )
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


class Capture:
    """Takes every frame as it comes, on a thread of its own, so that none waits in a buffer."""

    def __init__(self, source: int | str | Path, number: int = OVERHEAD) -> None:
        """A USB camera's number, a network camera's URL, or a video file, and which of the table's it is."""
        self.frame: Frame | None = None
        self._source, self._name, self._is_low = source, camera_name(number), number != OVERHEAD
        self._why_none = f"{self._name} sends no picture."
        self._closing, self._is_starting = threading.Event(), True
        self._began = self._returned = time.monotonic()
        self._thread = threading.Thread(target=self._run, name="capture", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()

    @property
    def trouble(self) -> str | None:
        latest = self.frame.taken if self.frame else self._began
        patience = 2 * _STARTING_SECONDS if self._is_starting and not self.frame else LOST_SECONDS
        return self._why_none if time.monotonic() - latest > patience else None

    @property
    def is_stuck(self) -> bool:
        """Whether a read is hung inside the camera's driver. Only a new process can recover from that."""
        return self._thread.is_alive() and time.monotonic() - self._returned > STUCK_SECONDS

    def _run(self) -> None:
        while not self._closing.is_set():
            video = self._open()
            self._returned = time.monotonic()
            if not video.isOpened():
                self._why_none = self._cannot_open()
            elif isinstance(self._source, Path):
                self._play(video)
                # Played again, its old frames would pass for new ones.
                self._why_none = f"{self._name}'s video file has ended."
                self._closing.set()
            else:
                self._why_none = f"{self._name}'s picture is lost: check its cable."
                if isinstance(self._source, int):
                    self._lock_picture(video)
                self._drain(video)
            self._is_starting = False
            video.release()
            self._closing.wait(_RETRY_SECONDS)

    def _open(self) -> cv2.VideoCapture:
        if isinstance(self._source, int):
            video = cv2.VideoCapture(self._source)
            # USB 2 carries 1080p only compressed, and a camera left to itself gives 640 by 480.
            video.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
            width, height = _LOW_USB_SIZE if self._is_low else _USB_SIZE
            video.set(cv2.CAP_PROP_FRAME_WIDTH, width)
            video.set(cv2.CAP_PROP_FRAME_HEIGHT, height)
            return video
        patience = _STARTING_SECONDS * 1000
        settings = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, patience, cv2.CAP_PROP_READ_TIMEOUT_MSEC, patience]
        return cv2.VideoCapture(str(self._source), cv2.CAP_FFMPEG, [*settings, cv2.CAP_PROP_N_THREADS, 1])

    def _lock_picture(self, video: cv2.VideoCapture) -> None:
        """Or a white sleeve would change every colour, and a hand the focus. Not every camera allows it."""
        # A camera keeps its settings between openings. A low one's are those that its chips were shown under.
        for automatic, on, _, _ in () if self._is_low else _AUTOMATIC:
            video.set(automatic, on)
        for _ in range(_FRAMES_TO_ADJUST):
            if self._closing.is_set() or not video.grab():
                return
            # At 4 frames a second this takes long enough to pass for a lost picture.
            self._began = self._returned = time.monotonic()
        for automatic, _, off, setting in _AUTOMATIC:
            found = video.get(setting)
            if video.set(automatic, off):
                video.set(setting, found)

    def _cannot_open(self) -> str:
        if isinstance(self._source, int):
            which = (
                f"{self._name}, USB camera {self._source}," if self._is_low else f"USB camera {self._source}"
            )
            return f"{which} cannot be opened: check its cable and its number."
        if isinstance(self._source, Path):
            return f"{self._name}'s video file, {self._source.name}, cannot be opened."
        which = self._name if self._is_low else "The network camera"
        return f"{which} cannot be opened: check its cable, address and password."

    def _drain(self, video: cv2.VideoCapture) -> None:
        """Reads a live camera, and dates each frame.

        A frame that came at once was in a buffer, so it gets the time of the last frame that was waited for.

        On a busy machine any frame seems waited for, so a stall ends the connection, and its buffers with it.
        """
        caught_up, stalled_at, usual_gap = self._returned, inf, _SLOWEST_GAP
        while not self._closing.is_set():
            began, worked = time.monotonic(), time.thread_time()
            if not video.grab() or time.monotonic() > stalled_at:
                return
            last, self._returned = self._returned, time.monotonic()
            # Frames come in bursts, so at 2 a second a gap of over a second is ordinary.
            usual_gap += (min(self._returned - last, 2 * _SLOWEST_GAP) - usual_gap) / 20
            stalled_at = self._returned + _STALL_SECONDS + _GAPS_TO_STALL * usual_gap
            if self._returned - began - (time.thread_time() - worked) > _LEAST_WAIT_SECONDS:
                caught_up = began
            self._unpack(video, caught_up)

    def _play(self, video: cv2.VideoCapture) -> None:
        rate, due = video.get(cv2.CAP_PROP_FPS), self._returned
        while not self._closing.wait(max(0, due - time.monotonic())) and video.grab():
            self._returned = time.monotonic()
            self._unpack(video, due)
            due += 1 / (rate if rate > 0 else _USUAL_RATE)

    def _unpack(self, video: cv2.VideoCapture, taken: float) -> None:
        every = _LOW_FRAME_SECONDS if self._is_low else _FRAME_SECONDS
        if self.frame is None or taken - self.frame.taken >= every:
            unpacked, picture = video.retrieve()
            if unpacked:
                self.frame = Frame(picture, taken)
