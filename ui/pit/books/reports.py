"""What the report worker does for the Reports page and for closing a day."""

import pickle
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

from dealer_assist.pit.compiling import Compiler
from dealer_assist.pit.pit import Pit
from dealer_assist.pit.signing import sign_day
from dealer_assist.progress import Told
from dealer_assist.reports.compilation import Compilation
from dealer_assist.reports.summaries import ONE_DAY
from ui.reports.document import Block, Document, Grid, Note
from ui.reports.exports import export_of
from ui.reports.formats import FOR_PEOPLE, format_for
from ui.reports.from_the_pit import pit_report
from ui.reports.output import for_people, for_programs, save
from ui.reports.report_pages import pages_of

BATCHES = "Batches"
REPORTS = {
    "Day": "day",
    "Shifts": "shift",
    "Dealers": "dealer",
    "Players": "player",
    "Cash": "cash",
    "Exceptions": "exceptions",
    BATCHES: "batches",
}
MOST_ROWS = 200
"""Of one grid on the screen. Laying out many more would freeze the window."""


class ReadReport(NamedTuple):
    pages: list[Document]
    whole: bytes
    """For `save_report`. It stays pickled, since the window would stall while a month of it was unpickled."""


def read_report(pit: Pit, told: Told, name: str, table: str | None, first: date, last: date) -> ReadReport:
    # Every time on the pit screen is by this computer's clock.
    report = pit_report(pit, told, REPORTS[name], table, first, last)._replace(zone=None)
    pages = pages_of(report)
    shown = [
        replace(page, blocks=[part for each in page.blocks for part in _cut_short(each)]) for page in pages
    ]
    return ReadReport(shown, pickle.dumps((pages, export_of(report))))


def _cut_short(block: Block) -> list[Block]:
    if not isinstance(block, Grid) or len(block.rows) <= MOST_ROWS:
        return [block]
    return [
        replace(block, rows=block.rows[:MOST_ROWS]),
        Note("The rest are in the saved report.", warning=True),
    ]


def save_report(whole: bytes, path: Path, _: Pit) -> Path:
    format, (pages, export) = format_for(path), pickle.loads(whole)
    return save(
        for_people(pages, format) if format in FOR_PEOPLE else for_programs(export, None, format), path
    )


def day_to_close(pit: Pit, told: Told, day: date | None, today: date) -> Compilation:
    """With no day, yesterday, unless no table was open in it."""
    books = Compiler(pit, told).to_close(day or today - ONE_DAY)
    if day is None and not any(sheet.has_business for sheet in books.sheets):
        return Compiler(pit, told).to_close(today)
    return books


def sign(pit: Pit, told: Told, seen: Compilation) -> Compilation:
    compiler = Compiler(pit, told)
    sign_day(pit, seen.first, compiler.read("day", None, [seen.first], afresh=True), seen.sheets)
    return compiler.to_close(seen.first)
