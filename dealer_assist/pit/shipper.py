"""Copies one table's journal to the pit, and fetches the pit's requests. It has no thread and no clock."""

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from hashlib import sha256
from typing import Any

from pydantic import ValidationError
from sqlalchemy import Connection, bindparam, exists, select

from dealer_assist.journal.database import Database as JournalFile
from dealer_assist.journal.entries import BEFORE_THE_FIRST, Broken, Entry, Head, Row
from dealer_assist.pit.database import Database
from dealer_assist.pit.index import INDEXED, add, events_in, index_rows
from dealer_assist.pit.members import shipping_for
from dealer_assist.pit.place import Place, find_place
from dealer_assist.pit.requests import ANSWERS_IT, LONGEST_WAIT_SECONDS, command_in
from dealer_assist.pit.schema import beats, entries, faults, hidden_cards, journals, requests
from dealer_assist.pit.source import Source, Tally
from dealer_assist.pit.status import Beat, Status, beat_json
from dealer_assist.table.cards.events import ShoeEnded
from dealer_assist.table.inputs import PitRequest

BATCH = 2_000
MOST_PENDING = 50
"""Requests at the table at once. It remembers four times as many answers, so it decides none twice."""
_RECHECKED_AT_ONCE = 500
_LONG_EXPIRED = timedelta(seconds=2 * LONGEST_WAIT_SECONDS)


@dataclass(frozen=True, slots=True)
class Shipped:
    more: bool
    """Another batch is ready to go."""
    requests: list[PitRequest]
    """Each is handed over once."""


@dataclass(slots=True)
class _Progress:
    """True only for as long as nothing fails."""

    place: Place
    names: dict[str, str]
    raised: dict[str, datetime]
    """When the pit first heard of the alerts that the table started with."""
    tally: Tally | None = None
    digest: str = ""
    faults: set[int] = field(default_factory=set)


class Shipper:
    def __init__(self, database: Database, journal: JournalFile) -> None:
        self._database, self._source = database, Source(journal)
        self._progress: _Progress | None = None
        self._handed_over: set[str] = set()
        self._rechecked: tuple[date | None, Head] = None, BEFORE_THE_FIRST

        whose: dict[str, Any] = {"table_id": bindparam("table"), "journal": bindparam("id")}
        beat = {"at": database.now, "digest": bindparam("new_digest"), "status": bindparam("new_status")}
        self._first_beat = beats.insert().values(**whose, **beat)
        self._same_beat = beats.update().filter_by(**whose).values(at=database.now)
        self._new_beat = self._same_beat.values(**beat)
        pending = select(requests, database.now.label("now")).filter_by(**whose)
        pending = pending.where(requests.c.at > bindparam("since"), ~exists().where(ANSWERS_IT))
        self._pending = pending.order_by(requests.c.at).limit(MOST_PENDING)

    def ship(self, status: Status, now: datetime) -> Shipped:
        """The next batch and a heartbeat, in one transaction. After a Mistake, call it again."""
        progress, self._progress = self._progress or self._begin(status), None
        page = self._source.page(progress.place.head.seq, BATCH)
        batch, fault = _sound(page, progress.place.head)
        if fault and not (batch or progress.place.journal):
            raise fault
        fault = fault if page else self._recheck(status.day, progress.place.head)
        behind = len(page) - len(batch)
        if len(page) == BATCH:
            behind += self._source.head().seq - page[-1].seq

        self._open_tally(status.day, progress)
        with self._database.transaction() as connection:
            if batch:
                self._add(connection, status, progress, batch)
            whose = {"table": status.view.table, "id": progress.place.journal}
            if fault and fault.seq not in progress.faults:
                self._tell_of(connection, status.view.table, progress, fault)
            if self._beat(connection, whose, progress, status, now, behind) or batch:
                self._database.announce(connection)
            # Until the pit has every answer, it cannot say which requests are still open.
            pending = None if behind or status.stopped else self._fetch(connection, whose, now)

        self._progress, new = progress, []
        if pending is not None:
            new = [request for request in pending if request.id not in self._handed_over]
            self._handed_over = {request.id for request in pending}
        return Shipped(bool(behind and batch), new)

    def _begin(self, status: Status) -> _Progress:
        table = status.view.table
        self._database.check_ready()
        with self._database.transaction() as connection:
            shipping_for(self._database, connection, table)
        place = find_place(self._database, self._source, table)
        with self._database.transaction() as connection:
            last = connection.scalar(select(beats.c.status).filter_by(table_id=table, journal=place.journal))
        try:
            raised = beat_json().validate_json(last or "").status.raised
        except ValidationError:
            raised = {}
        return _Progress(place, self._source.names(), raised)

    def _open_tally(self, day: date, progress: _Progress) -> None:
        if progress.tally is None or progress.tally.day != day:
            progress.tally = Tally(day)
            progress.tally.add(self._source.settled_on(day, progress.place.head.seq))

    def _add(
        self, connection: Connection, status: Status, progress: _Progress, batch: list[tuple[Row, Entry]]
    ) -> None:
        place, table, rows = progress.place, status.view.table, [row for row, _ in batch]
        journal = place.journal_for(*batch[0])
        if journal != place.journal:
            lineage = {"parent": place.journal, "parent_seq": place.head.seq, "at": self._database.now}
            connection.execute(
                journals.insert().values(
                    table_id=table, journal=journal, practice=status.view.practice, **lineage
                )
            )
            connection.execute(
                self._first_beat, {"table": table, "id": journal, "new_digest": "", "new_status": ""}
            )
            progress.digest = ""
        whose, events = (table, journal), events_in(rows, [*INDEXED, ShoeEnded.kind])
        add(connection, entries, whose, rows)
        for index, values in index_rows(events, progress.names).items():
            add(connection, index, whose, values)
        names = hidden_cards.columns.keys()
        if freed := [dict(zip(names, (*whose, *card), strict=True)) for card in self._source.freed(events)]:
            connection.execute(self._database.insert(hidden_cards).on_conflict_do_nothing(), freed)
        assert progress.tally
        progress.tally.add(events)
        progress.place = Place(journal, rows[-1].head, True, place.taken | {journal})

    def _tell_of(self, connection: Connection, table: str, progress: _Progress, fault: Broken) -> None:
        told = {"table_id": table, "journal": progress.place.journal, "seq": fault.seq, "text": str(fault)}
        connection.execute(
            self._database.insert(faults).values(**told, at=self._database.now).on_conflict_do_nothing()
        )
        self._database.announce(connection)
        progress.faults.add(fault.seq)

    def _beat(
        self,
        connection: Connection,
        whose: dict[str, str | None],
        progress: _Progress,
        status: Status,
        now: datetime,
        behind: int,
    ) -> bool:
        """Whether it said anything new."""
        assert progress.tally
        text = beat_json().dump_json(
            Beat(status.going_on_from(progress.raised), progress.tally.totals(now), behind)
        )
        digest = sha256(text).hexdigest()[:16]
        if digest == progress.digest:
            connection.execute(self._same_beat, whose)
            return False
        connection.execute(self._new_beat, whose | {"new_digest": digest, "new_status": text.decode()})
        progress.digest = digest
        return True

    def _fetch(self, connection: Connection, whose: dict[str, str | None], now: datetime) -> list[PitRequest]:
        """The time left is by the database's clock, in case the table's own is wrong."""
        return [
            PitRequest(
                row.id,
                row.who,
                command_in(row.command),
                now + timedelta(seconds=row.seconds) - (row.now - row.at),
                row.round,
            )
            for row in connection.execute(self._pending, {**whose, "since": now - _LONG_EXPIRED})
        ]

    def _recheck(self, today: date, shipped: Head) -> Broken | None:
        """Goes over what was already shipped, once a gaming day, a little at each idle heartbeat."""
        day, head = self._rechecked
        if head.seq >= shipped.seq:
            if day == today:
                return None
            day, head = today, BEFORE_THE_FIRST
        page = self._source.page(head.seq, _RECHECKED_AT_ONCE)
        sound, fault = _sound(page, head)
        self._rechecked = day or today, sound[-1][0].head if sound else head
        return fault


def _sound(page: list[Row], head: Head) -> tuple[list[tuple[Row, Entry]], Broken | None]:
    """The rows that chain on from `head`, up to a change of journal id or the first that is broken."""
    sound: list[tuple[Row, Entry]] = []
    for row in page:
        try:
            entry = row.entry_after(head)
        except Broken as fault:
            return sound, fault
        if sound and entry.journal != sound[0][1].journal:
            break
        sound.append((row, entry))
        head = row.head
    return sound, None
