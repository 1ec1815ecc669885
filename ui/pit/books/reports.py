"""The books of one table, from the pit's copy, and of the whole floor."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, datetime
from pathlib import Path

from dealer_assist.game.money import Money
from dealer_assist.game.notation import Notation
from dealer_assist.mistakes import Mistake
from dealer_assist.pit.pit import Pit
from dealer_assist.reports.batches import read_batches
from dealer_assist.reports.day import Day, read_day
from ui.pit.books.floor_pages import floor_day, floor_players
from ui.pit.houses import usual_house
from ui.reports.batch_page import batch_page
from ui.reports.day_pages import day_pages
from ui.reports.document import Document
from ui.reports.output import save
from ui.reports.pdf import pdf_of
from ui.wording import Words

BATCHES = "Batches"
_OF_A_DAY = {"Day": "day", "Shifts": "shift", "Dealers": "dealer", "Players": "player"}
OF_THE_FLOOR, OF_A_TABLE = ("Day", "Players"), (*_OF_A_DAY, BATCHES)


def report(pit: Pit, name: str, table: str | None, day: date, logging_level: Money) -> list[Document]:
    """`name` is one of `OF_A_TABLE`, or with no table one of `OF_THE_FLOOR`. Each currency has its own pages.

    `logging_level` is for journals that state none.
    """
    if table is None:
        days = [_day_of(pit, each, day) for each in pit.tables()]
        pages = floor_players(days, day, logging_level) if name == "Players" else floor_day(days, day)
        return _as_read_now(pages, usual_house(days).notation)
    if name == BATCHES:
        batches = read_batches(pit.books(table), day)
        return _as_read_now([batch_page(batches, None)], batches.house.notation)
    read = _day_of(pit, table, day)
    return _as_read_now(day_pages(_OF_A_DAY[name], read, None, logging_level), read.house.notation)


def save_report(documents: Sequence[Document], path: Path, _: Pit) -> Path:
    return save(pdf_of(*documents), path)


def _as_read_now(pages: Sequence[Document], notation: Notation) -> list[Document]:
    footer = f"Read from the pit at {Words({}, None, notation).second(datetime.now(UTC))}"
    return [replace(page, footer=footer) for page in pages]


def _day_of(pit: Pit, table: str, day: date) -> Day:
    try:
        return read_day(pit.books(table), day)
    except Mistake as mistake:
        raise Mistake(f"{table}: {mistake}") from None
