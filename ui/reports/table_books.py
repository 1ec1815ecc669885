"""Reads any report on one table, from its own journal or from the pit's copy."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, date, datetime, tzinfo
from typing import Literal, NamedTuple

from dealer_assist.config import Config
from dealer_assist.game.money import Money
from dealer_assist.journal.entries import Head
from dealer_assist.progress import Told
from dealer_assist.reports.batches import BatchReport, read_batches, read_batches_on
from dealer_assist.reports.books import Books, Heading, read_heading
from dealer_assist.reports.compilation import Compilation, range_of, sheets_in
from dealer_assist.reports.day import Day, read_day
from dealer_assist.reports.house import HouseHistory, Letterhead, unstated_logging_level
from dealer_assist.reports.markers import Marker, Markers
from dealer_assist.reports.records import batch_sheet
from dealer_assist.reports.slips import Kind, Slip, find_slip
from dealer_assist.reports.summaries import has_entries_near, summarise
from dealer_assist.settings.house import US_LOGGING_LEVEL
from dealer_assist.table.model.change import gaming_day
from dealer_assist.table.storage.record import read_record

ALWAYS_LISTS = ("exceptions", "cash")
"""Even for one table's day, these are set out as they are for many tables or days."""
_OF_NO_TABLE = Heading("", practice=False, names={})


class Report(NamedTuple):
    by: str
    subject: Day | BatchReport | Slip | Marker | Compilation
    zone: tzinfo | None
    heading: Heading = _OF_NO_TABLE
    logging_level: Money = US_LOGGING_LEVEL
    """For a journal that states none."""
    head: Head | None = None
    """A slip bears its own entry's hash instead."""


@dataclass(frozen=True, slots=True)
class TableBooks:
    """One table's books, with what its reports need that is not in its journal."""

    books: Books
    today: date
    letterhead: Letterhead | None
    zone: tzinfo | None
    logging_level: Money
    head: Head

    def report(self, by: str, first: date, last: date, told: Told) -> Report:
        heading = read_heading(self.books)
        subject = (
            self._compiled(by, heading.table, first, last, told)
            if first != last or by in ALWAYS_LISTS
            else (read_batches if by == "batches" else read_day)(self.books, first, self.letterhead)
        )
        return Report(by, subject, self.zone, heading, self.logging_level, self.head)

    def slip(self, kind: Kind | Literal["marker"], number: int | None, older: int) -> Report:
        heading, history = read_heading(self.books), HouseHistory(self.books, self.letterhead)
        slip = (
            Markers(self.books, history).find(number, older)
            if kind == "marker"
            else find_slip(self.books, kind, number, older, history)
        )
        return Report(kind, slip, self.zone, heading)

    def _compiled(self, by: str, table: str, first: date, last: date, told: Told) -> Compilation:
        days, sheets = range_of(first, last), []
        batches = read_batches_on(self.books, days)
        for done, day in enumerate(days, 1):
            if by == "batches":
                sheets.append(batch_sheet(next(batches)))
            elif first == last or has_entries_near(self.books, day):
                sheets += sheets_in([summarise(self.books.afresh(), day, self.logging_level)], by, days)
            told(done, len(days))
        return Compilation(by, first, last, table, sheets)


@contextmanager
def books_at_the_table(config: Config) -> Iterator[TableBooks]:
    level = unstated_logging_level(config.table.cash_logging_level, config.house.currency)
    with read_record(config.data) as record:
        today, journal = gaming_day(record.tables_time(datetime.now(UTC)), config.table), record.journal
        yield TableBooks(Books.of(journal), today, config.house, config.table.timezone, level, journal.head)
