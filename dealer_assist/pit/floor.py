"""Every table as it is now. A look reads in full only the heartbeats that say something new."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any

from pydantic import ValidationError
from sqlalchemy import Connection, select

from dealer_assist.pit import alerts
from dealer_assist.pit.alerts import PitAlert
from dealer_assist.pit.copies import Branch, branches_by_table, current
from dealer_assist.pit.database import PitDatabase, PitError
from dealer_assist.pit.schema import CHANNEL, beats
from dealer_assist.pit.status import SILENT_SECONDS, Beat, LiveStatus, Totals, beat_json
from dealer_assist.reports.settlements import Origins

POLL_SECONDS = 0.1
_REST_SECONDS = 0.06
"""Between looks, so that a busy floor's changes are read a few at a time."""
_ALL_EVERY_SECONDS = 1
_TO_COMMIT = timedelta(seconds=0.2)
"""A heartbeat is timed before it commits, so each look reaches this far back before the last one."""
_KEPT_ONCE_ACKNOWLEDGED = {
    **dict.fromkeys(("history_changed", "two_tables", "entries_lost"), timedelta(days=1)),
    **dict.fromkeys(alerts.OF_THE_CHIPS, timedelta(minutes=10)),
}
_SILENCE = timedelta(seconds=SILENT_SECONDS)

_OUTLAST_A_STOP = {
    *("cash_logging", "cash_report", "opener_differs", "batch_count", "shuffler_fault", "damaged_card"),
    *("ordered_cards", "repeated_cards", "surplus_card"),
    *("badge_locked", "pin_set", "clock_jumped", "restored", "record_in_pit"),
    *alerts.OF_THE_CHIPS,
}
"""About money, cards and the record. They stay listed when the table stops, since their cause stays."""


@dataclass(frozen=True, slots=True)
class Tile:
    table: str
    journal: str
    status: LiveStatus
    totals: Totals
    behind: int
    """Entries that the table has and the pit has not."""
    silent: bool
    """Neither stopped nor heard from lately, so all of this is stale."""
    earlier_totals: tuple[Totals, ...] = ()
    origins: Origins = field(default_factory=Origins)

    @property
    def every_total(self) -> tuple[Totals, ...]:
        """One for each currency of its gaming day, the present one first."""
        return self.totals, *self.earlier_totals

    @property
    def rounds(self) -> int:
        return sum(totals.rounds for totals in self.every_total)


@dataclass(frozen=True, slots=True)
class Floor:
    now: datetime
    """By the database's clock, as `heard_at` is."""
    tiles: dict[str, Tile]
    heard_at: dict[str, datetime]
    alerts: tuple[PitAlert, ...]

    def age(self, table: str) -> timedelta:
        return max(timedelta(0), self.now - self.heard_at[table])


class Watcher:
    """For one thread, which calls `wait` and `look` by turns. After a PitError, carry on calling them."""

    def __init__(self, database: PitDatabase) -> None:
        self._database = database
        self._beats: dict[str, tuple[Branch, Beat | None, tuple[PitAlert, ...]]] = {}
        self._tiles: dict[str, Tile] = {}
        self._listening = ExitStack()
        self._listener: Any = None
        self._looked = 0.0
        self._families: dict[str, list[Branch]] = {}
        self._read_at: datetime | None = None
        self._all_due = 0.0

    def look(self) -> Floor:
        self._looked = time.monotonic()
        with self._database.transaction() as connection:
            now = self._database.clock(connection)
            families = self._read_families(connection, now)
            shown = {table: current(family) for table, family in sorted(families.items())}
            self._read_beats(connection, shown)
            tiles = {table: tile for table, branch in shown.items() if (tile := self._tile(branch, now))}
            found = [*alerts.of_faults(connection), *self._alerts(shown, tiles)]
            for family in families.values():
                if len(family) > 1:
                    found += alerts.of_the_journals(connection, family)
            signed = alerts.acknowledged(connection, {alert.key for alert in found})
        once = {alert.key: replace(alert, acknowledged=signed.get(alert.key)) for alert in found}
        standing = tuple(alert for alert in once.values() if not _has_aged_off(alert, now))
        self._tiles = tiles
        return Floor(now, tiles, {table: shown[table].heard_at for table in tiles}, standing)

    def wait(self, seconds: float) -> None:
        """Returns when something may have changed, and at the latest after `seconds`."""
        seconds = min(seconds, _ALL_EVERY_SECONDS)
        if self._database.address.file:
            time.sleep(min(seconds, POLL_SECONDS))
            return
        time.sleep(max(0, min(seconds, self._looked + _REST_SECONDS - time.monotonic())))
        try:
            with self._database.explained():
                self._hear(seconds)
        except PitError:
            self.close()
            raise

    def close(self) -> None:
        self._listener = None
        self._listening.close()

    def _hear(self, seconds: float) -> None:
        listener = self._listener
        if listener is None:
            connection = self._database.engine.raw_connection()
            self._listening.callback(connection.invalidate)
            listener = self._listener = connection.driver_connection
            assert listener
            listener.autocommit = True
            listener.execute(f"LISTEN {CHANNEL}")
        elif list(listener.notifies(timeout=seconds, stop_after=1)):
            while list(listener.notifies(timeout=0)):
                pass
        else:
            # A dead connection is as silent as a quiet floor, so a query checks that it is alive.
            listener.execute("SELECT 1")

    def _read_families(self, connection: Connection, now: datetime) -> dict[str, list[Branch]]:
        """Each table's journals. Most looks read only those with a recent heartbeat.

        A heartbeat that was slow to commit can be missed that way, so now and then all are read.
        """
        if self._read_at is None or time.monotonic() >= self._all_due:
            self._families = branches_by_table(connection)
            self._all_due = time.monotonic() + _ALL_EVERY_SECONDS
        else:
            for table, heard in branches_by_table(connection, heard_since=self._read_at - _TO_COMMIT).items():
                latest = {branch.journal: branch for branch in (*self._families.get(table, ()), *heard)}
                self._families[table] = sorted(latest.values(), key=lambda branch: branch.since)
        self._read_at = now
        return self._families

    def _read_beats(self, connection: Connection, shown: dict[str, Branch]) -> None:
        known = {table: (branch.journal, branch.digest) for table, (branch, _, _) in self._beats.items()}
        new = [
            table for table, branch in shown.items() if known.get(table) != (branch.journal, branch.digest)
        ]
        if not new:
            return
        for table, journal, _, digest, text in connection.execute(
            select(beats).where(beats.c.table_id.in_(new))
        ):
            if journal == shown[table].journal:
                branch = shown[table]._replace(digest=digest)
                try:
                    beat = beat_json().validate_json(text)
                    own = (
                        *alerts.of_the_table(table, beat.status),
                        *alerts.of_the_staff(table, beat.status),
                        *alerts.of_the_chips(table, beat),
                    )
                    self._beats[table] = branch, beat, own
                except ValidationError:
                    self._beats[table] = branch, None, (_unreadable(branch),)

    def _tile(self, branch: Branch, now: datetime) -> Tile | None:
        """The last look's own object if nothing has changed, which the screen then compares at no cost."""
        _, beat, _ = self._beats[branch.table]
        if beat is None:
            return None
        silent = now - branch.heard_at > _SILENCE and not beat.status.stopped
        last = self._tiles.get(branch.table)
        if last and last.status is beat.status and last.silent == silent:
            return last
        return Tile(
            branch.table,
            branch.journal,
            beat.status,
            beat.totals,
            beat.behind,
            silent,
            beat.earlier_totals,
            beat.origins,
        )

    def _alerts(self, shown: dict[str, Branch], tiles: dict[str, Tile]) -> Iterator[PitAlert]:
        for table, branch in shown.items():
            tile = tiles.get(table)
            if tile and tile.silent:
                yield alerts.of_silence(table, branch.heard_at)
            stopped = tile is not None and tile.status.stopped
            yield from (
                alert for alert in self._beats[table][2] if not stopped or alert.code in _OUTLAST_A_STOP
            )


def last_statuses(connection: Connection, table: str | None = None) -> dict[str, LiveStatus]:
    """A table whose heartbeat cannot be read is left out."""
    found = {}
    for each, family in branches_by_table(connection, table).items():
        text = connection.scalar(
            select(beats.c.status).filter_by(table_id=each, journal=current(family).journal)
        )
        with suppress(ValidationError):
            found[each] = beat_json().validate_json(text or "").status
    return found


def _unreadable(branch: Branch) -> PitAlert:
    text = "The table's status cannot be read: it may run another version of dealer-assist."
    key = f"{branch.table}:status_unreadable:{branch.journal}"
    return PitAlert(key, branch.table, "status_unreadable", text, branch.heard_at)


def _has_aged_off(alert: PitAlert, now: datetime) -> bool:
    """An alert about what is past never clears by itself, so it has to be aged off the list."""
    kept = _KEPT_ONCE_ACKNOWLEDGED.get(alert.code)
    return bool(kept and alert.acknowledged and now - alert.acknowledged.at > kept)
