"""The table's side of its camera, a child process: the screen's cards go to it, and verdicts come back."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Self

from dealer_assist.config import Config
from dealer_assist.processes import Child
from dealer_assist.table.api.signals import LinkStatus, Signal
from dealer_assist.table.api.view import Report, View
from drivers.camera.expectation import Expectation, expectation_of
from drivers.camera.messages import EXPECTATION, OPENING, SIGNALS, Opening

log = logging.getLogger(__name__)

SILENT_SECONDS = 10
STARTING_SECONDS = 30
"""Loading OpenCV at low priority, on a machine that is also starting, takes a while."""
STOPPED = LinkStatus(
    "camera", online=False, trouble="The camera's program has stopped, and is starting again."
)


class CameraLink:
    def __init__(self, config: Config, report: Callable[[Signal], None]) -> None:
        self._opening, self._report = OPENING.dump_json(Opening.of(config)), report
        self._view: View | None = None
        self._ending = threading.Event()
        self._watchdog = threading.Thread(target=self._mind, name="camera watchdog", daemon=True)
        self._child = self._new_child()

    def __enter__(self) -> Self:
        self._child.__enter__()
        self._watchdog.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ending.set()
        self._watchdog.join()
        self._child.stop()

    def hear(self, report: Report) -> None:
        """On the writer's thread, which only leaves the view for another to pick up."""
        if report.view:
            self._view = report.view
            self._child.tell(self._expectation)

    def _expectation(self) -> bytes:
        return EXPECTATION.dump_json(expectation_of(self._view) if self._view else Expectation())

    def _new_child(self) -> Child:
        self._deadline = time.monotonic() + STARTING_SECONDS
        return Child("drivers.camera.process", self._opening, self._heard)

    def _heard(self, line: bytes) -> None:
        self._deadline = time.monotonic() + SILENT_SECONDS
        for signal in SIGNALS.validate_json(line):
            self._report(signal)

    def _mind(self) -> None:
        """A child that dies is started again by `Child`. This is for one that hangs, or keeps dying."""
        while not self._ending.wait(SILENT_SECONDS / 10):
            if time.monotonic() > self._deadline:
                log.warning("The camera's process has fallen silent, and is being replaced.")
                self._child.stop()
                self._report(STOPPED)
                self._child = self._new_child().__enter__()
                self._child.tell(self._expectation)
