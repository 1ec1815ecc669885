"""The table's side of its cameras, each a child process that is told the screen and says what it sees."""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Self

from dealer_assist.config import OVERHEAD, Config, camera_name
from dealer_assist.processes import Child
from dealer_assist.table.api.signals import LinkStatus, Signal
from dealer_assist.table.api.view import View
from drivers.camera.chips.watch import ChipWatch
from drivers.camera.deck_score import DeckScorer
from drivers.camera.expectation import Expectation, expectation_of
from drivers.camera.messages import (
    BRIEFING,
    OPENING,
    SIGNALS,
    Briefing,
    CameraSignal,
    Opening,
    SeatAlert,
    SpotsSeen,
    has_stopped,
)
from drivers.link_log import LinkLog

log = logging.getLogger(__name__)

SILENT_SECONDS = 10
STARTING_SECONDS = 30
"""Loading OpenCV at low priority, on a machine that is also starting, takes a while."""

_TICK_SECONDS = 0.125


def stopped(number: int) -> CameraSignal:
    trouble = has_stopped(number)
    return LinkStatus("camera", False, trouble) if number == OVERHEAD else SpotsSeen(number, 0, None, trouble)


class _CameraProcess:
    def __init__(
        self, opening: Opening, briefing: Callable[[], bytes], hear: Callable[[CameraSignal], None]
    ) -> None:
        self._opening, self._briefing, self._hear = opening, briefing, hear
        self._child = self._new_child()

    def start(self) -> None:
        self._child.__enter__()
        self.brief()

    def stop(self) -> None:
        self._child.stop()

    def brief(self) -> None:
        self._child.tell(self._briefing)

    def replace_if_silent(self) -> None:
        """A child that dies is started again by `Child`. This is for one that hangs, or keeps dying."""
        if time.monotonic() > self._deadline:
            log.warning(
                "%s's process has fallen silent, and is being replaced.", camera_name(self._opening.number)
            )
            self.stop()
            self._hear(stopped(self._opening.number))
            self._child = self._new_child()
            self.start()

    def _new_child(self) -> Child:
        self._deadline = time.monotonic() + STARTING_SECONDS
        return Child("drivers.camera.process", OPENING.dump_json(self._opening), self._heard)

    def _heard(self, line: bytes) -> None:
        self._deadline = time.monotonic() + SILENT_SECONDS
        for signal in SIGNALS.validate_json(line):
            self._hear(signal)


class CameraLink:
    def __init__(self, config: Config, report: Callable[[Signal], None]) -> None:
        self._config, self._report = config, report
        self._view: View | None = None
        self._followed: View | None = None
        self._watch, self._watching = ChipWatch(config), threading.Lock()
        self._scorer, self._log = DeckScorer(config.data), LinkLog()
        self._alerts: dict[int, tuple[SeatAlert, ...]] = {}
        self._ending = threading.Event()
        self._minder = threading.Thread(target=self._mind, name="cameras", daemon=True)
        self._processes = {
            number: _CameraProcess(Opening.of(config, number), partial(self._briefing, number), self._heard)
            for number in config.cameras
        }

    def __enter__(self) -> Self:
        for process in self._processes.values():
            process.start()
        self._minder.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ending.set()
        self._minder.join()
        for process in self._processes.values():
            process.stop()

    def hear(self, view: View) -> None:
        """On the writer's thread, which only leaves the view for others to pick up."""
        self._view = view
        # The low cameras need no word of a card at once, so they are briefed from the other thread.
        if overhead := self._processes.get(OVERHEAD):
            overhead.brief()

    def _briefing(self, number: int) -> bytes:
        view, alerts = self._view, self._alerts.get(number, ())
        if view is None:
            return BRIEFING.dump_json(Briefing(Expectation(), self._config.rules.chips))
        return BRIEFING.dump_json(Briefing(expectation_of(view), view.house.chips, alerts))

    def _heard(self, signal: CameraSignal) -> None:
        if isinstance(signal, SpotsSeen):
            self._follow_chips(signal)
            return
        if isinstance(signal, LinkStatus):
            self._log.note(signal, time.monotonic())
        self._report(signal)

    def _follow_chips(self, seen: SpotsSeen | None = None) -> None:
        with self._watching:
            if (view := self._view) and view is not self._followed:
                self._followed = view
                self._watch.hear(view)
                earlier, self._alerts = self._alerts, {n: self._watch.alerts_for(n) for n in self._processes}
                for number, process in self._processes.items():
                    if number != OVERHEAD or self._alerts[number] != earlier.get(number, ()):
                        process.brief()
            if seen:
                self._watch.see(seen)
            for signal in self._watch.signals(time.monotonic()):
                self._report(signal)

    def _mind(self) -> None:
        if OVERHEAD in self._processes and self._scorer.score.cards:
            self._report(self._scorer.score)
        while not self._ending.wait(_TICK_SECONDS):
            self._follow_chips()
            self._log.catch_up(time.monotonic())
            if (view := self._view) and self._scorer.hear(view):
                self._report(self._scorer.score)
            for process in self._processes.values():
                process.replace_if_silent()
