"""One person's session at the pit screen: what is known of the floor, and the ways to act on it.

Only the GUI thread changes what the pages read. Whatever may wait goes through `background`.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from threading import Event

from PySide6.QtCore import QObject, QTimer, Signal

from dealer_assist.mistakes import Mistake
from dealer_assist.pit.alerts import Acknowledgement, PitAlert
from dealer_assist.pit.database import NotAllowed, PitError
from dealer_assist.pit.floor import Floor, Tile
from dealer_assist.pit.pit import Pit, open_pit
from dealer_assist.pit.requests import SentRequest
from dealer_assist.table.api.commands import AnswerDealer, AskPit, Command
from dealer_assist.table.api.fields import LONGEST_REASON
from ui.pit.alert_log import AlertLog
from ui.pit.background import Background, Latest
from ui.pit.books.report_worker import Login, ReportWorker
from ui.pit.books.survey import Survey, Surveyed, SurveyFinding, survey
from ui.pit.cash_alerts import CashKey, PlayersCash, cash_alerts
from ui.pit.houses import notation_at, only_dollars
from ui.pit.ranking import Ranked, ranked
from ui.pit.thumbnails import Thumbnails
from ui.request_wording import request_text

STALE_SECONDS = 4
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
    ended = Signal(str)
    """Why the person must sign in again."""

    def __init__(self, login: Login, pit: Pit, signed_in: ExitStack) -> None:
        super().__init__()
        self.pit, self.me, self.background = pit, pit.me, Background()
        self._login, self._workers = login, list[ReportWorker]()
        self.report_worker, self._surveyor = self.new_worker(), self.new_worker(gives_way=True)
        self.floor = Floor(datetime.now(UTC), {}, {}, ())
        self.only_dollars = True
        """Then no figure needs its currency beside it."""
        self.trouble: str | None = None
        self.alerts: list[Ranked] = []
        self.thumbnails = Thumbnails(pit, self.background, self.changed.emit)
        self.findings: dict[str, SurveyFinding] = {}
        self._cash: dict[CashKey, PlayersCash] = {}
        self._worked_out: dict[str, PitAlert] = {}
        """The alerts that this screen works out, and that no table raises."""
        self._alert_log = AlertLog(pit, self.background)
        self.requests: list[SentRequest] = []
        self.awaited: str | None = None
        """The request that this person sent last."""
        self._answers_once_done: dict[str, tuple[list[str], str]] = {}
        """By request, the alerts that it deals with, and the note for them."""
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
        for worker in self._workers:
            worker.close()

    def new_worker(self, *, gives_way: bool = False) -> ReportWorker:
        self._workers.append(worker := ReportWorker(self._login, gives_way=gives_way))
        return worker

    @property
    def lag(self) -> timedelta:
        """How long ago the floor was read."""
        return timedelta(seconds=time.monotonic() - self._looked)

    @property
    def cut_off(self) -> bool:
        return self.trouble is not None or time.monotonic() - self._looked > STALE_SECONDS

    def stale_for(self, tile: Tile) -> timedelta | None:
        stale = tile.silent or tile.status.stopped or self.cut_off
        return self.floor.age(tile.table) + self.lag if stale else None

    def fail(self, text: str) -> None:
        self.said.emit(text, True)

    def acknowledge(self, key: str, note: str | None = None) -> None:
        self.background.run(partial(self.pit.acknowledge, key, note), lambda _: self._hurry(), self.fail)

    def send(self, table: str, command: Command, round: int | None = None) -> None:
        answered = list(self._answered_by(table, command))
        note = request_text(command.described(), notation_at(self.floor, table))[:LONGEST_REASON]

        def await_answer(request: str) -> None:
            self.awaited, self._answers_once_done[request] = request, (answered, " ".join(note.split()))
            self._hurry()
            self.answered.emit()

        self.awaited = None
        self.said.emit("Sending…", False)
        work = partial(self.pit.send, table, command, round=round)
        self.background.run(work, await_answer, lambda why: self.fail(f"Not sent to {table}. {why}"))

    def _answered_by(self, table: str, command: Command) -> Iterator[str]:
        """The keys of the alerts that this command deals with. Once it is done, they are acknowledged."""
        tile = self.floor.tiles.get(table)
        remedy = AskPit.do if isinstance(command, AnswerDealer) else command.do
        meant = {
            (alert.code, alert.text)
            for alert in (tile.status.view.alerts if tile else ())
            if alert.remedy == remedy and getattr(command, "text", alert.text) == alert.text
        }
        return (
            each.key for each in self.floor.alerts if each.table == table and (each.code, each.text) in meant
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
        tables = {table: Surveyed.of(tile.status) for table, tile in self.floor.tiles.items()}
        self._surveys.run(partial(self._surveyor.ask, survey, tables, self.floor.now), self._surveyed)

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
            read = self.pit.requests(), self.pit.acknowledged(list(self._worked_out))
            self.background.post(partial(self._hear, *read))
            if why := self._why_role_has_ended():
                self.background.post(partial(self.ended.emit, why))

    def _why_role_has_ended(self) -> str | None:
        try:
            role = self.pit.role_now().role
        except NotAllowed as refusal:
            return str(refusal)
        return (
            None
            if role == self.me.role
            else f"The roster has changed, and your role is now {role}. Sign in again."
        )

    def _hurry(self) -> None:
        self._answers_due, self._hurry_until = 0, time.monotonic() + _AWAITED_SECONDS

    def _see(self, floor: Floor, when: float) -> None:
        self.floor, self._looked, self.trouble = floor, when, None
        self.only_dollars = only_dollars(floor)
        self._shown.set()
        self._refresh()

    def _hear(self, requests: list[SentRequest], acknowledged: dict[str, Acknowledgement]) -> None:
        self._acknowledged = acknowledged
        for request in requests:
            if request.id in self._answers_once_done and request.outcome != "waiting":
                keys, note = self._answers_once_done.pop(request.id)
                for key in keys if request.outcome == "done" else ():
                    self.acknowledge(key, note)
        if requests != self.requests:
            self.requests = requests
            self.answered.emit()

    def _lost(self, why: str) -> None:
        self.trouble = why
        self._refresh()

    def _tick(self) -> None:
        self._refresh()
        if self.cut_off or not self.me.answers_alerts:
            return
        if time.monotonic() >= self._survey_due and not self._surveys.busy:
            self.survey()
        self.thumbnails.fetch(each.alert for each in self.alerts)
        self._alert_log.write()

    def _surveyed(self, found: Survey) -> None:
        self._survey_due = time.monotonic() + _SURVEY_SECONDS
        self.findings, self._cash = {each.alert.key: each for each in found.findings}, found.cash

    def _survey_failed(self, why: str) -> None:
        self._survey_due = time.monotonic() + _SURVEY_SECONDS
        self.fail(f"The surveillance checks did not run. {why}")

    def _refresh(self) -> None:
        found = [*(each.alert for each in self.findings.values()), *cash_alerts(self.floor, self._cash)]
        known = self._worked_out
        if any(alert.key not in known for alert in found):
            self._answers_due = 0
        self._worked_out = {
            alert.key: replace(
                alert, since=known.get(alert.key, alert).since, acknowledged=self._acknowledged.get(alert.key)
            )
            for alert in found
        }
        self.alerts = ranked(self.floor, self._worked_out.values(), self.lag)
        if self.me.answers_alerts:
            self._alert_log.listed([each.alert for each in self.alerts])
        self.changed.emit()
