"""One camera's own process, started by `table_side`. Nothing that has a window may import this."""

import logging
import sys
import time
from collections.abc import Iterator, Sequence

from dealer_assist.config import OVERHEAD, camera_name
from dealer_assist.processes import Parent
from dealer_assist.table.storage.stills import Stills
from drivers.camera.calibration import CALIBRATION_FILE, FollowedFile, is_being_calibrated
from drivers.camera.capture import Capture, Frame, keep_opencv_in_its_place
from drivers.camera.chips.driver import SpotsDriver
from drivers.camera.chips.setup import CHIP_SETUP_FILE
from drivers.camera.driver import LOOK_SECONDS, CameraDriver
from drivers.camera.messages import BRIEFING, OPENING, SIGNALS, Briefing, CameraSignal, Opening
from drivers.camera.watcher import Watcher

log = logging.getLogger(__name__)

_CHORE_SECONDS, _FIRST_PRUNE_SECONDS, _PRUNE_SECONDS = 1, 60, 600


class _Camera:
    def __init__(self, opening: Opening) -> None:
        self._opening, self._stills = opening, Stills(opening.data, opening.still_days, opening.number)
        self._cards = (
            CameraDriver(self._stills, opening.data, is_the_shoe=opening.is_the_shoe)
            if opening.number == OVERHEAD
            else None
        )
        self._spots = SpotsDriver(self._stills, opening.number)
        self._watchers: list[Watcher] = [watcher for watcher in (self._cards, self._spots) if watcher]
        self._calibration = FollowedFile(CALIBRATION_FILE, opening.data)
        self._chip_setup = FollowedFile(CHIP_SETUP_FILE, opening.data)
        self._briefing: Briefing | None = None
        self._capture: Capture | None = None
        self._last: dict[Watcher, Frame] = {}
        # Not at once, since the table has yet to say whether the computer's clock is right.
        self._chores_due, self._prune_due = 0.0, time.monotonic() + _FIRST_PRUNE_SECONDS

    def brief(self, briefing: Briefing, now: float) -> None:
        self._briefing = briefing
        self._calibrate()
        self._spots.watch(briefing.alerts, now)
        for watcher in self._watchers:
            watcher.expect(briefing.expected, now)

    def step(self, now: float) -> Iterator[Sequence[CameraSignal]]:
        """The cards come first, so that their verdict never waits for the chips."""
        if chores := now >= self._chores_due:
            self._do_chores(now)
        frame = self._capture.frame if self._capture else None
        for watcher in self._watchers:
            if trouble := self._trouble(watcher):
                yield watcher.blind(trouble)
            elif frame and frame is not self._last.get(watcher) and (chores or watcher.wants_a_look(now)):
                self._last[watcher] = frame
                yield watcher.see(frame, now)

    def _trouble(self, watcher: Watcher) -> str | None:
        if self._capture is None:
            return f"{camera_name(self._opening.number)} is being calibrated or tested."
        return self._capture.trouble or (self._calibration.mistake if watcher is self._cards else None)

    def _do_chores(self, now: float) -> None:
        self._chores_due, opening = now + _CHORE_SECONDS, self._opening
        if self._capture and self._capture.is_stuck:
            sys.exit(f"{camera_name(opening.number)}'s driver has stopped answering.")
        if not is_being_calibrated(opening.data):
            self._capture = self._capture or Capture(opening.source, opening.number)
        elif self._capture:
            self._capture.close()
            self._capture = None
        if self._cards and self._calibration.refresh():
            self._cards.calibrate(self._calibration.form)
        if self._chip_setup.refresh():
            self._calibrate()
        if now >= self._prune_due:
            self._prune_due = now + _PRUNE_SECONDS
            try:
                self._stills.prune(self._spots.table_time)
            except OSError as error:
                log.warning("Old stills could not be deleted: %s.", error.strerror)

    def _calibrate(self) -> None:
        if self._briefing:
            setup = self._chip_setup.form
            camera = setup.camera(self._opening.number) if setup else None
            self._spots.calibrate(camera, self._briefing.chips, self._chip_setup.mistake)


def main() -> None:
    parent = Parent()
    keep_opencv_in_its_place()
    camera, began = _Camera(OPENING.validate_json(parent.opening)), 0.0
    while True:
        # Read the table's messages at least once, however long the look took, so that none is put off.
        while message := parent.latest(max(0, began + LOOK_SECONDS - time.monotonic())):
            camera.brief(BRIEFING.validate_json(message), time.monotonic())
        began, has_spoken = time.monotonic(), False
        for signals in filter(None, camera.step(began)):
            parent.tell(SIGNALS.dump_json(list(signals)))
            has_spoken = True
        if not has_spoken:
            parent.tell(SIGNALS.dump_json([]))


if __name__ == "__main__":
    main()
