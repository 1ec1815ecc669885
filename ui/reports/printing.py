"""Reads one table's journal as it stands, and makes a report of it in every form."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, date, datetime

from dealer_assist.config import Config
from dealer_assist.journal.entries import Head
from dealer_assist.mistakes import Mistake
from dealer_assist.reports.batches import read_batches
from dealer_assist.reports.books import Books, read_heading
from dealer_assist.reports.day import read_day
from dealer_assist.reports.slips import Kind, find_slip
from dealer_assist.table.model.change import gaming_day
from dealer_assist.table.storage.record import read_record
from ui.reports import day_pages, records
from ui.reports.batch_page import batch_page
from ui.reports.document import Document
from ui.reports.records import Spreadsheet
from ui.reports.slip_page import slip_page
from ui.wording import Words


@contextmanager
def _uncollected() -> Iterator[None]:
    """Pauses garbage collection, which would take a quarter of a report's time and find no cycles."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_uncollected()
def report_on(by: str, config: Config, named_day: str | None) -> tuple[Document, Spreadsheet]:
    zone, level = config.table.timezone, config.table.cash_logging_level
    with read_record(config.data) as record:
        head, books = record.journal.head, Books.of(record.journal)
        wanted = _day(named_day, gaming_day(record.tables_time(datetime.now(UTC)), config.table))
        if by == "batches":
            batches = read_batches(books, wanted)
            words = Words(batches.heading.names, zone)
            return _footed(batch_page(batches, words), words, head), records.batch_sheet(batches)
        day = read_day(books, wanted)
    words = Words(day.names, zone)
    match by:
        case "day":
            page, sheet = day_pages.day_page(day, words), records.day_sheet(day)
        case "shift":
            page, sheet = day_pages.shift_page(day, words), records.shift_sheet(day)
        case "dealer":
            page, sheet = day_pages.dealer_page(day, words), records.dealer_sheet(day)
        case _:
            page, sheet = day_pages.player_page(day, words, level), records.player_sheet(day, level)
    return _footed(page, words, head), sheet


def slip_of(kind: Kind, number: int | None, older: int, config: Config) -> tuple[Document, Spreadsheet]:
    with read_record(config.data) as record:
        books = Books.of(record.journal)
        heading, slip = read_heading(books), find_slip(books, kind, number, older)
    words = Words(heading.names, config.table.timezone)
    page = replace(slip_page(slip, heading, words), footer=_printed(words))
    return page, records.slip_sheet(slip, heading.table, heading.practice)


def _day(named: str | None, today: date) -> date:
    try:
        return date.fromisoformat(named) if named is not None else today
    except ValueError:
        raise Mistake(f"--day is a date, such as {today}.") from None


def _footed(page: Document, words: Words, head: Head) -> Document:
    return replace(page, footer=f"{_printed(words)} · journal to entry {head.seq:,} · head {head.hash[:32]}")


def _printed(words: Words) -> str:
    return f"Printed {words.second(datetime.now(UTC))}"
