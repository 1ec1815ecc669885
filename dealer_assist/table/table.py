"""The one writer. An input is decided, its events are committed together, and only then is anything shown."""

import logging
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime

from dealer_assist.config import Config
from dealer_assist.journal.database import StorageError, writing
from dealer_assist.journal.journal import Journal
from dealer_assist.mistakes import Mistake
from dealer_assist.table.api import commands, signals
from dealer_assist.table.api.commands import Refusal
from dealer_assist.table.api.inputs import (
    ClockRead,
    Input,
    Keying,
    LockedOut,
    PitDrop,
    PitRequest,
    Request,
    Resumed,
    RosterRead,
    Started,
    Status,
    Tick,
)
from dealer_assist.table.api.view import CheckResult, Report
from dealer_assist.table.handlers.corrections import planned
from dealer_assist.table.handlers.decide import decide
from dealer_assist.table.handlers.pins import LastTry, admit
from dealer_assist.table.handlers.shuffler import standing_order
from dealer_assist.table.model.batches import BatchChecked
from dealer_assist.table.model.change import Change, RunningChecks, gaming_day
from dealer_assist.table.model.event import Event
from dealer_assist.table.model.play_events import PayoutsCalled, RoundSettled
from dealer_assist.table.model.sightings import Sightings
from dealer_assist.table.storage.record import Record
from dealer_assist.table.views.plain_words import without_paths
from dealer_assist.table.views.rounds import previewed, recalled
from dealer_assist.table.views.table import still_holds, table_view

log = logging.getLogger(__name__)

MOST_UNRECORDED = 2_000
"""Signals kept while the journal is failing: over two of the largest shoes."""


class Table:
    """Synchronous, with no thread and no clock: whoever drives it says what time it is."""

    def __init__(self, record: Record, config: Config, now: datetime) -> None:
        self.record = record
        self.state = record.state()
        self.status = Status(config)
        self._unrecorded: deque[tuple[Input, datetime]] = deque()
        self._unreported: list[Event] = []
        self._running_checks: RunningChecks | None = None
        self._sightings = Sightings()
        now = self._start(now)
        self._unreported.clear()
        self._look(now)

    def _start(self, computer: datetime) -> datetime:
        """Gives the table's time, which is the computer's unless the journal shows that to be wrong."""
        last = entry.at if (entry := self.record.journal.last_entry()) else computer
        known = self.state.clock.at_a_start(computer, last)
        self._transact(Started(ClockRead(computer, guessed=known is None), last), known or last)
        return known or last

    @property
    def order(self) -> signals.Order | None:
        return standing_order(self.state)

    @property
    def unrecorded(self) -> list[Input]:
        """What is waiting in memory for the disk."""
        return [given for given, _ in self._unrecorded]

    def admit(self, command: commands.Command, now: datetime) -> Request | LockedOut:
        """Checks a command's PINs. Unlike the rest, it is for any thread. Raises Mistake.

        The commands before it must have been stepped on, since they may change a PIN, the dealer or a lock.
        """
        if command.holds_a_pin:
            # No lock could be journaled, so guesses would be free.
            self._refuse_if_storage_failed()
        try:
            return admit(self.record.journal.database, self.state, command, now)
        except LastTry as wrong:
            return LockedOut(wrong.badge, str(wrong))

    def ask(self, command: commands.Command, now: datetime) -> Report:
        """Admits a command and steps on it, for a caller with no queue."""
        try:
            return self.step(self.admit(command, now), now)
        except Mistake as mistake:
            return Report(refusal=str(mistake))

    def step(self, given: Input, now: datetime) -> Report:
        moved = self.state.clock.moved
        if isinstance(given, Request):
            report = self._answer(given, now)
        else:
            # A command never brings the journal back, since it would act on results that nobody has seen.
            report = Report(refusal=given.refusal if isinstance(given, LockedOut) else None)
            self._keep(given, now)
            self._catch_up(now)
        now += self.state.clock.moved - moved
        if isinstance(given, Tick):
            # A failure here loses nothing, and the next commit will tell of a failing disk.
            with suppress(StorageError):
                self.record.summarise(self.state, now, gaming_day(now, self.status.config.table))

        state, status, unwritten = self._viewed
        is_same = self.state is state and self.status is status and self._sightings.unwritten is unwritten
        if is_same and still_holds(self.view, self._shown, status, now):
            return report

        last_view = self.view
        self._look(now)
        view = self.view
        changed = self._unreported or status.links != self.status.links or view != last_view
        events, self._unreported = self._unreported, []
        settled = tuple(self.state.house.result_of(e.record) for e in events if isinstance(e, RoundSettled))
        checks = (CheckResult(e.batch, e.missing, e.extra) for e in events if isinstance(e, BatchChecked))
        return replace(report, settled=settled, view=view if changed else None, checked=next(checks, None))

    def _look(self, now: datetime) -> None:
        shown = self._sightings.shown(self.state, now)
        self.view, self._shown = table_view(shown, self.status, now), shown
        self._viewed = self.state, self.status, self._sightings.unwritten

    def _keep(self, given: Input, now: datetime) -> None:
        """A card cannot be refused, since it is already out of the shoe. It waits here for the disk."""
        if isinstance(given, Tick | Keying | signals.ChipsRead) and self.status.storage_failure:
            return
        if len(self._unrecorded) < MOST_UNRECORDED:
            self._unrecorded.append((given, now))
        else:
            self._unrecorded[-1] = (signals.MessagesLost(), now)

    def _catch_up(self, now: datetime) -> None:
        with suppress(StorageError):
            while self._unrecorded:
                given, at = self._unrecorded.popleft()
                try:
                    # A card keeps the time it was drawn. A request is judged now, since it may have expired.
                    self._transact(given, now if isinstance(given, PitRequest) else at)
                except StorageError:
                    self._unrecorded.appendleft((given, at))
                    raise
            if self.status.storage_failure:
                self._transact(Resumed(self.status.storage_failure), now)

    def _answer(self, request: Request, now: datetime) -> Report:
        command = request.command
        try:
            if isinstance(command, commands.Recall):
                return Report(
                    recall=recalled(self.state.house, self._begin(request, now).round(command.round))
                )
            self._refuse_if_storage_failed()
            if isinstance(command, commands.Correction) and command.preview:
                return Report(preview=previewed(self.state, planned(self._begin(request, now), command)))
            self._transact(request, now)
        except Mistake as mistake:
            return Report(refusal=str(mistake))
        return Report()

    def _refuse_if_storage_failed(self) -> None:
        if failure := self.status.storage_failure:
            raise Refusal(f"Nothing can be recorded. {without_paths(failure, self.status.config)}")

    def _begin(self, given: Input, now: datetime) -> Change:
        pins = (
            (given.approver, given.pin_hash, given.signer)
            if isinstance(given, Request)
            else (None, None, None)
        )
        status = self.status.after(given)
        return Change(
            self.state,
            self.status,
            status,
            self.record,
            now,
            *pins,
            running_checks=self._running_checks,
            sightings=self._sightings,
        )

    def _transact(self, given: Input, now: datetime) -> None:
        change = self._begin(given, now)
        change.call_unseen = any(
            isinstance(event, PayoutsCalled | RoundSettled) for event in self._unreported
        )
        try:
            decide(change, given.command if isinstance(given, Request) else given)
            if change.events:
                self.record.commit(change, _actor(change, given))
        except StorageError as error:
            if not self.status.storage_failure:
                log.error("%s", error)
            self.status = replace(self.status, storage_failure=str(error))
            raise
        self.state, self.status, self._running_checks = change.state, change.status, change.running_checks
        self._sightings = change.sightings
        self._unreported += change.events


@contextmanager
def open_table(config: Config, now: datetime, *, durable: bool = True) -> Iterator[Table]:
    """The table as its journal left it. Only a simulation may give up `durable`, which waits for the disk."""
    with writing(config.data, durable=durable) as database:
        yield Table(Record(Journal(database)), config, now)


def _actor(change: Change, given: Input) -> str:
    """A person's badge, or in brackets what acted without one."""
    if isinstance(given, Request) and isinstance(given.command, commands.ChipsSeen):
        return "(sensor)"
    if isinstance(given, signals.ChipSignal):
        return "(chip_cameras)"
    if isinstance(given, Request):
        first_manager = getattr(given.command, "badge", "(nobody signed in)")
        return change.state.staff.dealer or given.approver or first_manager
    if isinstance(given, PitRequest):
        return change.approver or given.sender
    if isinstance(given, RosterRead | PitDrop):
        return "(pit)"
    if isinstance(given, signals.LinkStatus):
        return f"({given.device})"
    if isinstance(given, signals.ShufflerStatus | signals.ShufflerLamps):
        return "(shuffler)"
    if isinstance(given, signals.FeltSignal):
        return "(camera)"
    return "(shoe)" if isinstance(given, signals.ShoeSignal) else "(table)"
