"""Reports from the pit's books. One table's are the same as that table gives."""

from datetime import date

from dealer_assist.pit.compiling import Compiler
from dealer_assist.pit.pit import Pit
from dealer_assist.pit.status import today_at
from dealer_assist.progress import Told
from dealer_assist.settings.house import US_LOGGING_LEVEL
from ui.reports.table_books import Report, TableBooks


def books_in_the_pit(pit: Pit, table: str) -> TableBooks:
    books, status = pit.books(table), pit.statuses(table).get(table)
    letterhead, zone = (status.view.house, status.timezone) if status else (None, None)
    level = status.unstated_logging_level if status else US_LOGGING_LEVEL
    today = today_at([status] if status else [])
    return TableBooks(books, today, letterhead, zone, level, pit.copy(table).head)


def today_in_the_pit(pit: Pit, table: str | None) -> date:
    return today_at(list(pit.statuses(table).values()))


def pit_report(pit: Pit, told: Told, by: str, table: str | None, first: date, last: date) -> Report:
    if table is not None and first == last:
        return books_in_the_pit(pit, table).report(by, first, last, told)
    compiled = Compiler(pit, told).compile(by, table, first, last)
    zones = {status.timezone for status in pit.statuses(table).values() if table or not status.view.practice}
    return Report(by, compiled, zones.pop() if len(zones) == 1 else None)
