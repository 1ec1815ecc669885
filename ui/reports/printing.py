"""Reads one table's journal as it stands, for a report in any form."""

from datetime import UTC, date, datetime, tzinfo
from typing import Literal, NamedTuple

from dealer_assist.config import Config
from dealer_assist.game.money import Money
from dealer_assist.game.notation import DEFAULT_CURRENCY
from dealer_assist.journal.entries import Head
from dealer_assist.mistakes import Mistake
from dealer_assist.reports.batches import BatchReport, read_batches
from dealer_assist.reports.books import Books, Heading, read_heading
from dealer_assist.reports.day import Day, read_day
from dealer_assist.reports.house import HouseHistory
from dealer_assist.reports.markers import Marker, Markers
from dealer_assist.reports.slips import Kind, Slip, find_slip
from dealer_assist.settings.house import US_LOGGING_LEVEL
from dealer_assist.table.model.change import gaming_day
from dealer_assist.table.storage.record import read_record


class Report(NamedTuple):
    by: str
    subject: Day | BatchReport | Slip | Marker
    heading: Heading
    zone: tzinfo | None
    logging_level: Money = US_LOGGING_LEVEL
    """For a journal that states none."""
    head: Head | None = None
    """A slip bears its own entry's hash instead."""


def report_on(by: str, config: Config, named_day: str | None) -> Report:
    with read_record(config.data) as record:
        head, books = record.journal.head, Books.of(record.journal)
        wanted = _day(named_day, gaming_day(record.tables_time(datetime.now(UTC)), config.table))
        subject = (read_batches if by == "batches" else read_day)(books, wanted, config.house)
        heading = read_heading(books)
    return Report(by, subject, heading, config.table.timezone, _unstated_logging_level(config), head)


def slip_of(kind: Kind | Literal["marker"], number: int | None, older: int, config: Config) -> Report:
    with read_record(config.data) as record:
        books = Books.of(record.journal)
        heading, history = read_heading(books), HouseHistory(books, config.house)
        slip = (
            Markers(books, history).find(number, older)
            if kind == "marker"
            else find_slip(books, kind, number, older, history)
        )
    return Report(kind, slip, heading, config.table.timezone)


def _unstated_logging_level(config: Config) -> Money:
    """A journal states none only in dollars, and table.toml's may by now be in another currency."""
    return config.table.cash_logging_level if config.house.currency == DEFAULT_CURRENCY else US_LOGGING_LEVEL


def _day(named: str | None, today: date) -> date:
    try:
        return date.fromisoformat(named) if named is not None else today
    except ValueError:
        raise Mistake(f"--day is a date, such as {today}.") from None
