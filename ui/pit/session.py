"""One person's session at the pit screen: what is known of the floor, and the ways to act on it.

Only the GUI thread changes what the pages read. Whatever may wait goes through `background`.
"""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from threading import Event

from PySide6.QtCore import QObject, QTimer, Signal

from dealer_assist.mistakes import Mistake
from dealer_assist.pit.alerts import Acknowledgement
from dealer_assist.pit.database import PitError
from dealer_assist.pit.floor import Floor, Tile
from dealer_assist.pit.pit import Pit, open_pit
from dealer_assist.pit.requests import SentRequest
from dealer_assist.table.api.commands import Command
from ui.pit.background import Background, Latest
from ui.pit.books.report_worker import Login, ReportWorker
from ui.pit.books.survey import SurveyFinding, survey
from ui.pit.houses import only_dollars
from ui.pit.ranking import Ranked, ranked
from ui.pit.thumbnails import Thumbnails

STALE_AFTER = timedelta(seconds=4)
_SURVEY_SECONDS, _FIRST_SURVEY_SECONDS = 60, 5
_ANSWERS_SECONDS, _AWAITED_SECONDS = 3, 10


def sign_in(login: Login) -> tuple[Pit, ExitStack]:
    """Waits on the database. Close the stack to sign out."""
    with ExitStack() as stack:
        pit = stack.enter_context(open_pit(*login))
        if pit.me.role == "table":
            raise Mistake(f"{pit.me.name} is a table's login. Sign in as yourself.")
        return pit, stack.pop_all()


class PitSession(QObject):
    changed = Signal()
    """The floor, its alerts or their ages."""
    answered = Signal()
    """The requests."""
    said = Signal(str, bool)
    """Something for the person, and whether it is a failure."""

    def __init__(self, login: Login, pit: Pit, signed_in: ExitStack) -> None:
        super().__init__()
        self.pit, self.me, self.background = pit, pit.me, Background()
        self.report_worker, self._surveyor = ReportWorker(login), ReportWorker(login, niceness=15)
        self.floor = Floor(datetime.now(UTC), {}, {}, frozenset(), ())
        self.only_dollars = True
        """Then no figure needs its currency beside it."""
        self.trouble: str | None = None
        self.alerts: list[Ranked] = []
        self.thumbnails = Thumbnails(pit, self.background, self.changed.emit)
        self.findings: dict[str, SurveyFinding] = {}
        self.requests: list[SentRequest] = []
        self.awaited: frozenset[str] = frozenset()
        """The requests that this person sent last."""
        self._acknowledged: dict[str, Acknowledgement] = {}
        self._looked = self._answers_due = self._hurry_until = time.monotonic()
        self._survey_due = self._looked + _FIRST_SURVEY_SECONDS
        self._surveys = Latest(self.background, self._survey_failed)
        self._ending, self._shown = Event(), Event()
        self._clock = QTimer(self, interval=1000)
        self._clock.timeout.connect(self._tick)
        self._clock.start()
        self.background.run(partial(self._watch, signed_in), lambda _: None, self._lost)

    def close(self) -> None:
        self.background.closed = True
        self._clock.stop()
        self._ending.set()
        self._shown.set()
        self.report_worker.close()
        self._surveyor.close()

    @property
    def lag(self) -> timedelta:
        """How long ago the floor was read."""
        return timedelta(seconds=time.monotonic() - self._looked)

    @property
    def cut_off(self) -> bool:
        return self.trouble is not None or self.lag > STALE_AFTER

    def stale_for(self, tile: Tile) -> timedelta | None:
        stale = tile.silent or tile.status.stopped or self.cut_off
        return self.floor.age(tile.table) + self.lag if stale else None

    def fail(self, text: str) -> None:
        self.said.emit(text, True)

    def acknowledge(self, key: str) -> None:
        self.background.run(partial(self.pit.acknowledge, key), lambda _: self._hurry(), self.fail)

    def send(
        self, tables: Sequence[str], command: Command, round: int | None = None, seconds: int = 60
    ) -> None:
        sent: list[str] = []

        def send_all() -> None:
            for table in tables:
                sent.append(self.pit.send(table, command, round=round, seconds=seconds))

        def await_answers(_: None) -> None:
            self.awaited = frozenset(sent)
            self._hurry()
            self.answered.emit()

        self.awaited = frozenset()
        self.said.emit("Sending…", False)
        self.background.run(
            send_all,
            await_answers,
            lambda why: self.fail(
                f"Not sent to {tables[len(sent)]}{' or later tables' * (len(tables) > 1)}. {why}"
            ),
        )

    def save(self, work: Callable[[Pit], object]) -> None:
        """The report worker does `work`, which writes a file and returns its path."""
        self.said.emit("Saving…", False)
        self.background.run(
            partial(self.report_worker.ask, work),
            lambda path: self.said.emit(f"Saved {path}", False),
            self.fail,
        )

    def survey(self) -> None:
        today = {table: tile.status.day for table, tile in self.floor.tiles.items()}
        self._surveys.run(partial(self._surveyor.ask, survey, today, self.floor.now), self._surveyed)

    def _watch(self, signed_in: ExitStack) -> None:
        with signed_in, closing(self.pit.watch()) as watcher:
            while not self._ending.is_set():
                try:
                    floor = watcher.look()
                    self._shown.clear()
                    self.background.post(partial(self._see, floor, time.monotonic()))
                    self._read_answers()
                    # Wait until this one is shown, so that readings do not pile up behind a busy window.
                    self._shown.wait(1)
                    watcher.wait(1)
                except PitError as error:
                    self.background.post(partial(self._lost, str(error)))
                    self._ending.wait(1)

    def _read_answers(self) -> None:
        now = time.monotonic()
        if now >= self._answers_due:
            self._answers_due = now + (0.2 if now < self._hurry_until else _ANSWERS_SECONDS)
            read = self.pit.requests(), self.pit.acknowledged(list(self.findings))
            self.background.post(partial(self._hear, *read))

    def _hurry(self) -> None:
        self._answers_due, self._hurry_until = 0, time.monotonic() + _AWAITED_SECONDS

    def _see(self, floor: Floor, when: float) -> None:
        self.floor, self._looked, self.trouble = floor, when, None
        self.only_dollars = only_dollars(floor)
        self._shown.set()
        self._refresh()

    def _hear(self, requests: list[SentRequest], acknowledged: dict[str, Acknowledgement]) -> None:
        self._acknowledged = acknowledged
        if requests != self.requests:
            self.requests = requests
            self.answered.emit()

    def _lost(self, why: str) -> None:
        self.trouble = why
        self._refresh()

    def _tick(self) -> None:
        if time.monotonic() >= self._survey_due and not (self._surveys.busy or self.cut_off):
            self.survey()
        self._refresh()
        if not self.cut_off:
            self.thumbnails.fetch(each.alert for each in self.alerts)

    def _surveyed(self, findings: list[SurveyFinding]) -> None:
        self._survey_due = time.monotonic() + _SURVEY_SECONDS
        since = {key: finding.alert.since for key, finding in self.findings.items()}
        self.findings = {
            each.alert.key: replace(
                each, alert=replace(each.alert, since=since.get(each.alert.key, each.alert.since))
            )
            for each in findings
        }
        self._answers_due = 0

    def _survey_failed(self, why: str) -> None:
        self._survey_due = time.monotonic() + _SURVEY_SECONDS
        self.fail(f"The surveillance checks did not run. {why}")

    def _refresh(self) -> None:
        found = (
            replace(each.alert, acknowledged=self._acknowledged.get(key))
            for key, each in self.findings.items()
        )
        self.alerts = ranked(self.floor, found, self.lag)
        self.changed.emit()
