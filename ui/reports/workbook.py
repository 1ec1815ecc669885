"""A report as a workbook. Amounts and times are numbers, and text is always text, never a formula."""

from collections.abc import Sequence
from datetime import date, datetime, tzinfo
from io import BytesIO
from typing import Any

from xlsxwriter import Workbook

from dealer_assist.game.money import Money
from dealer_assist.game.notation import DEFAULT_CURRENCY, smallest_unit
from dealer_assist.mistakes import Mistake
from dealer_assist.reports.records import IN_WORDS
from dealer_assist.reports.sheets import Record
from ui.reports.exports import Export

MOST_ROWS = 1_048_575
"""What a sheet holds under its headings."""
_NUMBERS = {
    "cents": "#,##0.00",
    "units": "#,##0",
    "share": "0.0%",
    "day": "yyyy-mm-dd",
    "time": "yyyy-mm-dd hh:mm:ss",
    "text": "@",
}
_WIDEST = 60


def workbook_of(export: Export, zone: tzinfo | None) -> bytes:
    """A cell has no time zone, so its times are by that clock."""
    with Workbook(contents := BytesIO(), {"in_memory": True}) as book:
        writer = _Writer(book, zone)
        writer.sheet(export.name, [name for name in export.columns if name not in IN_WORDS], export.rows)
        for name, rows in export.lists.items():
            if rows:
                writer.sheet(name, list(rows[0]), rows)
    return contents.getvalue()


class _Writer:
    def __init__(self, book: Any, zone: tzinfo | None) -> None:
        self._book, self._zone = book, zone
        self._heading = book.add_format({"bold": True, "bottom": 1})
        self._as = {name: book.add_format({"num_format": pattern}) for name, pattern in _NUMBERS.items()}

    def sheet(self, name: str, columns: Sequence[str], rows: Sequence[Record]) -> None:
        if len(rows) > MOST_ROWS:
            raise Mistake(f"A workbook holds at most {MOST_ROWS:,} rows. Choose fewer days, or CSV.")
        sheet = self._book.add_worksheet(name.replace("_", " ").capitalize())
        for across, column in enumerate(columns):
            sheet.write_string(0, across, column, self._heading)
            widths = (self._write(sheet, down, across, row, column) for down, row in enumerate(rows, 1))
            # The heading shares its cell with the filter's arrow.
            sheet.set_column(across, across, min(_WIDEST, max(len(column) + 2, 0, *widths) + 2))
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(rows), len(columns) - 1)

    def _write(self, sheet: Any, down: int, across: int, row: Record, column: str) -> int:
        """Returns about how many characters wide it is."""
        match value := row.get(column):
            case None:
                return 0
            case bool():
                sheet.write_boolean(down, across, value)
            case Money(cents):
                is_whole = smallest_unit(row.get("currency", DEFAULT_CURRENCY)).cents > 1
                sheet.write_number(down, across, cents / 100, self._as["units" if is_whole else "cents"])
                return len(f"{cents / 100:,.2f}")
            case int() | float():
                sheet.write_number(down, across, value, self._as["share"] if column == "hold" else None)
            case datetime():
                sheet.write_datetime(
                    down, across, value.astimezone(self._zone).replace(tzinfo=None), self._as["time"]
                )
                return len(_NUMBERS["time"])
            case date():
                sheet.write_datetime(down, across, value, self._as["day"])
            case _:
                if value := _text(value):
                    sheet.write_string(down, across, value, self._as["text"])
        return len(str(value))


def _text(value: str | list[str] | dict[str, int]) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{count} of {chip}" for chip, count in value.items())
    return value if isinstance(value, str) else ", ".join(value)
