"""Reads one table's journal as it stands, and makes a report of it for people or for programs."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime
from typing import Literal, NamedTuple

from dealer_assist.config import Config
from dealer_assist.game.money import Money
from dealer_assist.game.notation import DEFAULT_CURRENCY
from dealer_assist.journal.entries import Head
from dealer_assist.mistakes import Mistake
from dealer_assist.reports.batches import read_batches
from dealer_assist.reports.books import Books, read_heading
from dealer_assist.reports.day import read_day
from dealer_assist.reports.house import HouseHistory
from dealer_assist.reports.markers import Markers
from dealer_assist.reports.slips import Kind, find_slip
from dealer_assist.settings.house import US_LOGGING_LEVEL
from dealer_assist.table.model.change import gaming_day
from dealer_assist.table.storage.record import read_record
from ui.reports import records
from ui.reports.batch_page import batch_page
from ui.reports.day_pages import day_pages
from ui.reports.document import Document
from ui.reports.marker_pages import marker_page
from ui.reports.page import PageWords
from ui.reports.slip_page import slip_page
from ui.reports.spreadsheet import Spreadsheet


class Forms(NamedTuple):
    """Each has a part for every currency, and is made only if it is asked for."""

    pages: Callable[[], Sequence[Document]]
    sheets: Callable[[], Sequence[Spreadsheet]]


def report_on(by: str, config: Config, named_day: str | None) -> Forms:
    zone, level = config.table.timezone, _unstated_logging_level(config)
    with read_record(config.data) as record:
        head, books = record.journal.head, Books.of(record.journal)
        wanted = _day(named_day, gaming_day(record.tables_time(datetime.now(UTC)), config.table))
        if by == "batches":
            batches = read_batches(books, wanted, config.house)
            return Forms(
                lambda: _footed([batch_page(batches, zone)], config, head),
                lambda: [records.batch_sheet(batches)],
            )
        day = read_day(books, wanted, config.house)
    return Forms(
        lambda: _footed(day_pages(by, day, zone, level), config, head),
        lambda: records.day_sheets(by, day, level),
    )


def slip_of(kind: Kind | Literal["marker"], number: int | None, older: int, config: Config) -> Forms:
    with read_record(config.data) as record:
        books = Books.of(record.journal)
        heading, history = read_heading(books), HouseHistory(books, config.house)
        if kind == "marker":
            marker = Markers(books, history).find(number, older)
            page = marker_page(
                marker, heading, PageWords.of(marker.house, heading.names, config.table.timezone)
            )
            sheet = records.marker_sheet(marker, heading)
        else:
            slip = find_slip(books, kind, number, older, history)
            page = slip_page(slip, heading, PageWords.of(slip.house, heading.names, config.table.timezone))
            sheet = records.slip_sheet(slip, heading)
    return Forms(lambda: _footed([page], config), lambda: [sheet])


def _unstated_logging_level(config: Config) -> Money:
    """A journal states none only in dollars, and table.toml's may by now be in another currency."""
    return config.table.cash_logging_level if config.house.currency == DEFAULT_CURRENCY else US_LOGGING_LEVEL


def _day(named: str | None, today: date) -> date:
    try:
        return date.fromisoformat(named) if named is not None else today
    except ValueError:
        raise Mistake(f"--day is a date, such as {today}.") from None


def _footed(pages: Sequence[Document], config: Config, head: Head | None = None) -> list[Document]:
    words = PageWords({}, config.table.timezone, config.house.notation)
    footer = f"Printed {words.second(datetime.now(UTC))}"
    if head:
        footer += f" · journal to entry {words.count(head.seq)} · head {head.hash[:32]}"
    return [replace(page, footer=footer) for page in pages]
