"""The camera's own process, started by `table_side`. Nothing that has a window may import this."""

import logging
import sys
import time

from dealer_assist.mistakes import Mistake
from dealer_assist.processes import Parent
from dealer_assist.table.storage.stills import Stills
from drivers.camera.calibration import is_being_calibrated, load_calibration
from drivers.camera.capture import Capture, Frame, keep_opencv_in_its_place
from drivers.camera.driver import LOOK_SECONDS, CameraDriver, CameraSignal
from drivers.camera.messages import EXPECTATION, OPENING, SIGNALS, Opening

log = logging.getLogger(__name__)

_CHORE_SECONDS, _FIRST_PRUNE_SECONDS, _PRUNE_SECONDS = 1, 60, 600


class _Camera:
    def __init__(self, opening: Opening) -> None:
        self._opening, self._stills = opening, Stills(opening.data, opening.still_days)
        self.driver = CameraDriver(self._stills)
        self._capture: Capture | None = None
        self._last: Frame | None = None
        self._mistake: str | None = None
        # Not at once, since the table has yet to say whether the computer's clock is right.
        self._chores_due, self._prune_due = 0.0, time.monotonic() + _FIRST_PRUNE_SECONDS

    def step(self, now: float) -> list[CameraSignal]:
        if chores := now >= self._chores_due:
            self._do_chores(now)
        if self._capture is None:
            return self.driver.blind("The camera is being calibrated.")
        if trouble := self._capture.trouble or self._mistake:
            return self.driver.blind(trouble)
        frame = self._capture.frame
        if frame is None or frame is self._last or not (chores or self.driver.wants_a_look(now)):
            return []
        self._last = frame
        return self.driver.see(frame, now)

    def _do_chores(self, now: float) -> None:
        self._chores_due, data = now + _CHORE_SECONDS, self._opening.data
        if self._capture and self._capture.is_stuck:
            sys.exit("The camera's driver has stopped answering.")
        if not is_being_calibrated(data):
            self._capture = self._capture or Capture(self._opening.source)
        elif self._capture:
            self._capture.close()
            self._capture = None
        try:
            self.driver.calibrate(load_calibration(data))
            self._mistake = None
        except Mistake as mistake:
            self._mistake = str(mistake)
        if now >= self._prune_due:
            self._prune_due = now + _PRUNE_SECONDS
            try:
                self._stills.prune(self.driver.table_time)
            except OSError as error:
                log.warning("Old stills could not be deleted: %s.", error.strerror)


def main() -> None:
    parent = Parent()
    keep_opencv_in_its_place()
    camera = _Camera(OPENING.validate_json(parent.opening))
    while True:
        began = time.monotonic()
        parent.tell(SIGNALS.dump_json(camera.step(began)))
        # Read the table's messages at least once, however long the look took, so that none is put off.
        while message := parent.latest(max(0, began + LOOK_SECONDS - time.monotonic())):
            camera.driver.expect(EXPECTATION.validate_json(message), time.monotonic())


if __name__ == "__main__":
    main()
