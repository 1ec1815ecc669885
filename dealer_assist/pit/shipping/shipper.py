"""Copies one table's journal to the pit, and fetches the pit's requests. It has no thread of its own."""

import logging
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from hashlib import sha256

from pydantic import ValidationError
from sqlalchemy import select

from dealer_assist.journal.copying import count_lacking, last_shared
from dealer_assist.journal.database import Database as JournalFile
from dealer_assist.journal.entries import BEFORE_THE_FIRST, Broken, Head, Row
from dealer_assist.journal.journal import Journal, picking
from dealer_assist.journal.stretches import Stretch
from dealer_assist.pit.copies import without_rewrites
from dealer_assist.pit.currencies import Currencies
from dealer_assist.pit.database import PitDatabase, PitError
from dealer_assist.pit.index import INDEXED, facts_in, index_rows
from dealer_assist.pit.requests import command_in
from dealer_assist.pit.restoring import record_for
from dealer_assist.pit.schema import answers, beats, entries, faults, hidden_cards, journals
from dealer_assist.pit.shipping.day_so_far import RecentIncidents, Tally
from dealer_assist.pit.shipping.delivery import Delivery, Pending, Shipment
from dealer_assist.pit.shipping.place import ShippedTo, find_place
from dealer_assist.pit.shipping.source import FREEING, JournalSource, sound_rows
from dealer_assist.pit.shipping.updates import Updates
from dealer_assist.pit.status import Beat, LiveStatus, beat_json
from dealer_assist.pit.stills import StillShipper
from dealer_assist.table.api.inputs import PitDrop, PitRequest, RosterRead
from dealer_assist.table.model.house import RulesAdopted
from dealer_assist.table.model.play_events import RoundSettled

log = logging.getLogger(__name__)

BATCH = 2_000
_STILLS_RETRY = timedelta(minutes=1)
_RECHECKED_AT_ONCE = 500


@dataclass(frozen=True, slots=True)
class Shipped:
    more: bool
    """There may be more to do at once."""
    for_the_table: list[RosterRead | PitDrop | PitRequest]
    """Each is handed over once. The roster comes first, since it may disable a request's sender."""


@dataclass(slots=True)
class _Progress:
    """What the pit is known to have. After a failure it is thrown away and found again."""

    place: ShippedTo
    names: dict[str, str]
    currencies: Currencies
    tally: Tally
    raised: dict[str, datetime]
    """Since when each alert had been up, in the last heartbeat that the pit had."""
    incidents: RecentIncidents
    said: Beat | None = None
    faults: set[int] = field(default_factory=set)


class Shipper:
    def __init__(self, database: PitDatabase, journal: JournalFile) -> None:
        self._database, self._source, self._delivery = database, JournalSource(journal), Delivery(database)
        self._file, self._updates = journal, Updates(database, journal)
        self.only_in_pit = 0
        """How many of the table's entries the pit had and the journal lacked, when they last met."""
        self._stills = StillShipper(database, journal.path.parent)
        self._stills_after = datetime.min.replace(tzinfo=UTC)
        self._progress: _Progress | None = None
        self._handed_over: set[str] = set()
        self._rechecked: tuple[date | None, Head] = None, BEFORE_THE_FIRST

    def ship(self, status: LiveStatus, now: datetime) -> Shipped:
        """The next batch and a heartbeat, in one transaction. After a Mistake, call it again."""
        progress, self._progress = self._progress or self._begin(status), None
        if progress.tally.day != status.day:
            progress.tally = self._source.tally(status.day, progress.place.head.seq)
            progress.incidents = self._source.incidents(status.day, progress.place.head.seq)
        rows, fault = self._next_rows(status, progress.place.head)
        if not (rows or progress.place.journal):
            raise fault or Broken(1, "it is missing")

        shipment = Shipment(status.view.table, progress.place.journal or "")
        if rows:
            self._pack(shipment, rows, progress, status)
        if fault and fault.seq not in progress.faults:
            shipment.rows[faults] = [(fault.seq, str(fault), datetime.now(UTC))]
            progress.faults.add(fault.seq)
        behind = max(0, status.last_entry - progress.place.head.seq)
        currency = status.view.house.currency
        totals, origins = progress.tally.totals(now, currency), progress.tally.origins(currency)
        beat = Beat(
            status.going_on_from(progress.raised),
            totals[0],
            behind,
            totals[1:],
            origins,
            progress.incidents.latest,
        )
        _add_heartbeat(shipment, progress, beat)
        shipment.parents = progress.place.parents
        delivered = self._delivery.deliver(shipment)
        self._progress, pending = progress, delivered.requests
        updates = [] if status.stopped else self._updates.for_the_table(status, delivered)

        # Until the pit has every answer, it cannot say which requests are still open.
        if behind or status.stopped or shipment.rows.get(answers):
            return Shipped(bool(rows), [*updates])
        if now >= self._stills_after:
            try:
                self._stills.ship(shipment.table, shipment.journal, now)
            except PitError as error:
                # Not raised: the picture is tried again later, and this shipment's requests must still reach
                # the table.
                log.warning("A still did not reach the pit. %s", error)
                self._stills_after = now + _STILLS_RETRY
        new = [_for_the_table(request, now) for request in pending if request.id not in self._handed_over]
        self._handed_over = {request.id for request in pending}
        return Shipped(False, [*updates, *new])

    def close(self) -> None:
        self._delivery.close()

    def _begin(self, status: LiveStatus) -> _Progress:
        self.close()
        database, table = self._database, status.view.table
        record, journal = record_for(database, table, status.view.practice), Journal(self._file)
        first_sent = without_rewrites(record)
        place = find_place(record, journal)
        self.only_in_pit = count_lacking(journal, first_sent)
        with database.transaction() as connection:
            last = connection.scalar(select(beats.c.status).filter_by(table_id=table, journal=place.journal))
        try:
            raised = beat_json().validate_json(last or "").status.raised
        except ValidationError:
            raised = {}
        tally = self._source.tally(status.day, place.head.seq)
        for stretch in first_sent:
            of_the_day = picking(stretch.table, [RoundSettled.kind], status.day, None)
            if dealt_elsewhere := stretch.after(last_shared(stretch, journal)).select(*of_the_day):
                tally.add(facts_in(dealt_elsewhere, [RoundSettled.kind]), _currencies_of(stretch, record))
        incidents = self._source.incidents(status.day, place.head.seq)
        return _Progress(place, self._source.names(), self._source.currencies(), tally, raised, incidents)

    def _next_rows(self, status: LiveStatus, head: Head) -> tuple[list[Row], Broken | None]:
        """No further than the status goes, so that the pit's entries and its view are of one moment."""
        if status.last_entry <= head.seq:
            return [], self._recheck(status.day, head)
        return sound_rows(self._source.page(head.seq, min(BATCH, status.last_entry - head.seq)), head)

    def _pack(self, shipment: Shipment, rows: list[Row], progress: _Progress, status: LiveStatus) -> None:
        place = progress.place
        shipment.journal = place.journal_for(rows[0])
        if shipment.journal != place.journal:
            shipment.rows[journals] = [
                (status.view.practice, place.journal, place.head.seq, datetime.now(UTC))
            ]
            progress.said = None
        facts = facts_in(rows, {*INDEXED, *FREEING})
        shipment.rows |= {entries: list(rows), hidden_cards: list(self._source.freed(facts))}
        shipment.rows |= index_rows(facts, progress.names)
        if any(row.kind == RulesAdopted.kind for row in rows):
            progress.currencies = self._source.currencies()
        progress.tally.add(facts, progress.currencies)
        progress.incidents.add(rows)
        progress.place = place.after(shipment.journal, rows[-1].head)

    def _recheck(self, today: date, shipped: Head) -> Broken | None:
        """Goes over what was already shipped, once a gaming day, a little at each idle heartbeat."""
        day, head = self._rechecked
        if day == today:
            return None
        page = self._source.page(head.seq, _RECHECKED_AT_ONCE)
        sound, fault = sound_rows(page, head)
        done = fault or not sound or sound[-1].seq >= shipped.seq
        self._rechecked = (today, BEFORE_THE_FIRST) if done else (None, sound[-1].head)
        return fault


def _currencies_of(stretch: Stretch, record: list[Stretch]) -> Currencies:
    return Currencies(
        row.entry()
        for other in record
        for row in other.select(*picking(other.table, [RulesAdopted.kind], None, None))
        if other.chain == stretch.chain or stretch.follows(other.chain, row.seq)
    )


def _add_heartbeat(shipment: Shipment, progress: _Progress, beat: Beat) -> None:
    if beat == progress.said:
        return
    text, progress.said = beat_json().dump_json(beat), beat
    news = sha256(text).hexdigest()[:16], text.decode()
    if journals in shipment.rows:
        shipment.rows[beats] = [(datetime.now(UTC), *news)]
    else:
        shipment.news = news


def _for_the_table(request: Pending, now: datetime) -> PitRequest:
    """The time left is by the database's clock, in case the table's own is wrong."""
    left = request.sent_at + timedelta(seconds=request.seconds) - request.now
    return PitRequest(request.id, request.sender, command_in(request.command), now + left, request.round)
