"""The table in real time: one queue, and one thread that steps the table on whatever arrives in it."""

import logging
import sys
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from math import inf
from queue import Empty, Queue
from typing import NamedTuple, Self, TypeVar

from dealer_assist.config import Config, load_config
from dealer_assist.mistakes import Mistake
from dealer_assist.table.api.commands import Command
from dealer_assist.table.api.inputs import ClockRead, Input, PitRequest, Reconfigured, Request, Tick
from dealer_assist.table.api.signals import MessagesLost, ShoeSignal
from dealer_assist.table.api.view import Report
from dealer_assist.table.model.clock import JUMP, Clock
from dealer_assist.table.table import Table

log = logging.getLogger(__name__)

TICK_SECONDS = 0.2
LAG_SECONDS = 0.02
QUEUE_LENGTH = 1_000
_CATCH_UP = 0.01
"""The most by which the table's time runs fast or slow to follow a small correction to the clock."""

_News = TypeVar("_News")


class _Arrival(NamedTuple):
    given: Input | None
    """None stops the loop."""
    answer: Future[Report] | None = None


class Loop:
    """`listener` hears every report on the writer's thread, beginning with the starting view.

    `late_listener` hears the same reports there LAG_SECONDS later. It is for the pit and the cameras, whose
    threads would otherwise take turns with the screen's while it paints a card.
    """

    def __init__(
        self,
        table: Table,
        listener: Callable[[Report], None],
        late_listener: Callable[[Sequence[Report]], None] = lambda _: None,
    ) -> None:
        self._table, self._listener, self._late_listener = table, listener, late_listener
        self._late_reports: list[Report] = []
        self._late_due = inf
        self._queue: Queue[_Arrival] = Queue(QUEUE_LENGTH)
        self._watch = ConfigWatch(table.status.config)
        self._writer = threading.Thread(target=self._run, name="table", daemon=True)
        # One thread, so that commands keep their order while a PIN is being checked.
        self._pin_checks = ThreadPoolExecutor(1, thread_name_prefix="pins")
        self._last_queued: list[Future[Report]] = []
        self._clock = SteadyClock(table.state.clock)

    def __enter__(self) -> Self:
        self._writer.start()
        return self

    def __exit__(self, *_: object) -> None:
        """Finishes whatever has already arrived."""
        self._pin_checks.shutdown()
        self._queue.put(_Arrival(None))
        self._writer.join()

    def submit(self, command: Command) -> Future[Report]:
        """Never blocks. The future is answered after the listener has heard the same report."""
        answer: Future[Report] = Future()
        self._pin_checks.submit(self._admit, command, answer)
        return answer

    def report(self, signal: Input) -> None:
        self._queue.put(_Arrival(signal))

    def _admit(self, command: Command, answer: Future[Report]) -> None:
        if command.holds_a_pin:
            wait(self._last_queued)
        try:
            now, _ = self._clock.read(self._table.state.clock)
            self._queue.put(_Arrival(self._table.admit(command, now), answer))
            self._last_queued = [answer]
        except Exception as error:
            answer.set_result(_refused(error))

    def _run(self) -> None:
        self._tell(Report(view=self._table.view))
        next_tick = time.monotonic()
        while True:
            if time.monotonic() >= next_tick:
                self._follow_config()
                self._step(Tick())
                next_tick = time.monotonic() + TICK_SECONDS
            if time.monotonic() >= self._late_due:
                self._tell_late()
            try:
                seconds = max(0, min(next_tick, self._late_due) - time.monotonic())
                given, answer = self._queue.get(timeout=seconds)
            except Empty:
                continue
            if given is None:
                self._tell_late()
                return
            # The command may be load_shoe, a moment after table.toml was saved.
            if isinstance(given, Request):
                self._follow_config()
            report = self._step(given)
            if answer:
                answer.set_result(report)

    def _follow_config(self) -> None:
        if reconfigured := self._watch.changed():
            self._step(reconfigured)

    def _step(self, given: Input) -> Report:
        clock = self._table.state.clock
        now, computer = self._clock.read(clock)
        if abs(computer - now - clock.ahead) > JUMP and not self._table.status.storage_failure:
            self._step_at(ClockRead(computer), now)
        if isinstance(given, PitRequest):
            # The shipper counts its time left on the computer's clock.
            given = replace(given, expires=given.expires - (computer - now))
        return self._step_at(given, now)

    def _step_at(self, given: Input, now: datetime) -> Report:
        try:
            report = self._table.step(given, now)
        except Exception as error:
            # A bug must not stop the game, and a card that it cost must not go unannounced.
            report = _refused(error)
            if isinstance(given, ShoeSignal) and not isinstance(given, MessagesLost):
                return self._step(MessagesLost())
        self._tell(report)
        return report

    def _tell(self, report: Report) -> None:
        self._late_reports.append(report)
        self._late_due = min(self._late_due, time.monotonic() + LAG_SECONDS)
        _call(self._listener, report)

    def _tell_late(self) -> None:
        reports, self._late_reports, self._late_due = self._late_reports, [], inf
        _call(self._late_listener, reports)


def _call(listener: Callable[[_News], None], news: _News) -> None:
    try:
        listener(news)
    except Exception:
        log.exception("A listener failed")


def _refused(error: Exception) -> Report:
    if isinstance(error, Mistake):
        return Report(refusal=str(error))
    log.error("The table failed on an input", exc_info=error)
    return Report(refusal="The software failed on that, and nothing was changed. The log has the cause.")


def steady_seconds() -> float:
    """By a clock that nobody can set. Linux's boot clock also counts while the computer sleeps."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    return time.monotonic()


class SteadyClock:
    """The table's time as it runs, for any thread. `model/clock.py` has the theory."""

    def __init__(self, clock: Clock) -> None:
        self._lock = threading.Lock()
        self._seconds, self._unmoved = steady_seconds(), datetime.now(UTC) - clock.ahead - clock.moved

    def read(self, clock: Clock) -> tuple[datetime, datetime]:
        """The table's time, and the computer's."""
        with self._lock:
            seconds, computer = steady_seconds(), datetime.now(UTC)
            passed, self._seconds = timedelta(seconds=max(0, seconds - self._seconds)), seconds
            self._unmoved += passed
            if abs(behind := computer - self._unmoved - clock.moved) <= JUMP:
                self._unmoved += max(-passed * _CATCH_UP, min(behind, passed * _CATCH_UP))
            return self._unmoved + clock.moved, computer


class ConfigWatch:
    def __init__(self, running: Config) -> None:
        self._running = running
        # The first look reads it afresh, since it may have been saved while the table was starting.
        self._seen: tuple[int, int] | None = None

    def changed(self) -> Reconfigured | None:
        saved = self._saved()
        if saved == self._seen:
            return None
        self._seen = saved
        try:
            return Reconfigured(self._usable(load_config(self._running.path)))
        except Mistake as mistake:
            return Reconfigured(mistake=str(mistake))

    def _saved(self) -> tuple[int, int] | None:
        try:
            stat = self._running.path.stat()
        except OSError:
            return None
        return stat.st_mtime_ns, stat.st_size

    def _usable(self, new: Config) -> Config:
        old = self._running
        # The shoe in play may still be one of two batches, so the shuffler stays as it was started.
        if new.rules.shuffle != "batches":
            new = replace(new, shuffler=old.shuffler)
        fixed = {
            "id": (old.table.id, new.table.id),
            "data": (old.data, new.data),
            "practice": (old.table.practice, new.table.practice),
            "[shoe]": (old.shoe, new.shoe),
            "[shuffler]": (old.shuffler, new.shuffler),
            "[pit]": (old.pit, new.pit),
            "[camera]": (old.camera, new.camera),
            "[[chip_cameras]]": (old.chip_cameras, new.chip_cameras),
        }
        for name, (was, now) in fixed.items():
            if was != now:
                raise Mistake(f"A change to {name} in {old.path.name} needs a restart.")
        return new
