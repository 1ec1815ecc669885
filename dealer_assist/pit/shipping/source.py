"""What the shipper reads from the table's own file: entries, and the day's totals for the heartbeat.

It never writes to the file, and never reads a hidden card that the table has not released.
"""

from collections.abc import Iterator
from datetime import date, timedelta

from sqlalchemy import ColumnElement, select

from dealer_assist.journal.database import Database
from dealer_assist.journal.entries import Broken, Head, Row, check_link
from dealer_assist.journal.journal import picking
from dealer_assist.journal.schema import entries, vault
from dealer_assist.pit.currencies import Currencies
from dealer_assist.pit.index import Facts, facts_in
from dealer_assist.pit.schema import Values
from dealer_assist.pit.shipping.day_so_far import RecentIncidents, Tally
from dealer_assist.reports.books import NAMING_KINDS, staff_names
from dealer_assist.reports.chip_incidents import INCIDENT_KINDS
from dealer_assist.table.model.house import RulesAdopted
from dealer_assist.table.model.play_events import RoundSettled
from dealer_assist.table.model.shoe import CardsReleased, ShoeLoaded
from dealer_assist.table.storage.upgrades import read_event

FREEING = (CardsReleased.kind, ShoeLoaded.kind)
"""The kinds of entry that hidden cards go to the pit with."""
_PAGE = f"SELECT {', '.join(Row._fields)} FROM entries WHERE seq > ? ORDER BY seq LIMIT ?"


class JournalSource:
    def __init__(self, database: Database) -> None:
        self._database = database

    def page(self, after: int, size: int) -> list[Row]:
        with self._database.direct() as connection:
            return list(map(Row._make, connection.execute(_PAGE, (after, size))))

    def names(self) -> dict[str, str]:
        return staff_names(row.entry() for row in self._select(*picking(entries, NAMING_KINDS, None, None)))

    def currencies(self) -> Currencies:
        return Currencies(row.entry() for row in self._between_rounds(RulesAdopted.kind))

    def tally(self, day: date, through: int) -> Tally:
        of_the_day = entries.c.day == day.isoformat(), entries.c.kind == RoundSettled.kind
        tally = Tally(day)
        settled = facts_in(self._select(*of_the_day, entries.c.seq <= through), [RoundSettled.kind])
        tally.add(settled, self.currencies())
        return tally

    def incidents(self, day: date, through: int) -> RecentIncidents:
        """The day before is read too, or the roll would take an alert off the pit's list unseen."""
        days = entries.c.day.in_([each.isoformat() for each in (day - timedelta(days=1), day)])
        recent = RecentIncidents()
        recent.add(self._select(days, entries.c.kind.in_(INCIDENT_KINDS), entries.c.seq <= through))
        return recent

    def freed(self, facts: Facts) -> Iterator[Values]:
        """The vault's rows that these facts release, each led by its shoe's number.

        A restored table's vault may lack some of them.
        """
        released = None
        for entry, event in facts:
            if release := _release_by(event):
                after = self._released_before(entry.seq) if released is None else released
                shoe, released = release
                query = select(vault).where(vault.c.draw > after, vault.c.draw <= released)
                with self._database.transaction() as connection:
                    rows = connection.execute(query).all()
                yield from ((shoe, *row) for row in rows)

    def _released_before(self, seq: int) -> int:
        latest = self._between_rounds(CardsReleased.kind, entries.c.seq < seq, limit=1)
        since = latest[0].seq if latest else 0
        loads = self._between_rounds(ShoeLoaded.kind, entries.c.seq > since, entries.c.seq < seq)
        releases = (_release_by(read_event(row.entry())) for row in (*latest, *loads))
        return max((last_draw for _, last_draw in filter(None, releases)), default=0)

    def _between_rounds(self, kind: str, *which: ColumnElement[bool], limit: int | None = None) -> list[Row]:
        """The latest first."""
        return self._select(
            entries.c.round.is_(None), entries.c.kind == kind, *which, limit=limit, backwards=True
        )

    def _select(
        self, *which: ColumnElement[bool], limit: int | None = None, backwards: bool = False
    ) -> list[Row]:
        query = select(entries).where(*which).order_by(entries.c.seq.desc() if backwards else entries.c.seq)
        with self._database.transaction() as connection:
            return [Row(*row) for row in connection.execute(query.limit(limit)).all()]


def _release_by(event: object) -> tuple[int, int] | None:
    """The shoe whose cards it releases, and the last of their draws."""
    if isinstance(event, ShoeLoaded) and event.releases:
        return event.shoe - 1, event.first_draw - 1
    return (event.shoe, event.last_draw) if isinstance(event, CardsReleased) else None


def sound_rows(page: list[Row], head: Head) -> tuple[list[Row], Broken | None]:
    """The rows that chain on from `head`, up to a change of journal id or the first that is broken."""
    journal = None
    before: Head | Row = head
    for place, row in enumerate(page):
        try:
            its_journal = check_link(row, before)
        except Broken as fault:
            return page[:place], fault
        if journal not in (None, its_journal):
            return page[:place], None
        journal, before = its_journal, row
    return page, None
