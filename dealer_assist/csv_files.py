"""Reads a CSV file as a person or a spreadsheet saved it.

The separator is whichever of comma, semicolon, Tab and bar gives the required headings. `csv.Sniffer` will
not do, because a title above the headings misleads it.
"""

import csv
import io
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

SEPARATORS = ",;\t|"

Positions = dict[str, int]
"""Each column's place in a row, from 0."""


class CsvRow(NamedTuple):
    line: int
    cells: dict[str, str]
    """By column, with no spaces around them. A cell that the row or the file lacks is empty."""
    overflows: bool
    """Something is written to the right of the last heading."""


@dataclass(frozen=True, slots=True)
class CsvFormat:
    required: tuple[str, ...]
    """Headings, in lower case. A file may have them in any case and order, among columns of its own."""
    most_characters: int
    optional: tuple[str, ...] = ()
    synonyms: Mapping[str, str] = field(default_factory=dict)
    """Other headings that people use, and the column that each means."""
    unheaded: Callable[[list[str]], Positions | None] = lambda _: None
    """For a file that may lack headings: the columns, if this row's cells show which is which."""

    def read(self, path: Path) -> list[CsvRow]:
        """Leaves out titles, headings and empty rows. Raises OSError, or ValueError with the cause."""
        try:
            with path.open(encoding="utf-8-sig", newline="") as file:
                text = file.read(self.most_characters + 1)
        except UnicodeDecodeError:
            raise ValueError("it is not UTF-8 text, so save it as CSV UTF-8") from None
        if len(text) > self.most_characters:
            raise ValueError(f"it is over {self.most_characters:,} characters long")
        readings, faults = [], []
        for separator in SEPARATORS:
            try:
                if (rows := self._rows(text, separator)) is not None:
                    readings.append(rows)
            except (ValueError, csv.Error) as fault:
                faults.append(str(fault))
        if not readings:
            raise ValueError(
                faults[0] if faults else f"no row has the headings {' and '.join(self.required)}"
            )
        return max(readings, key=lambda rows: sum(all(map(row.cells.get, self.required)) for row in rows))

    def _rows(self, text: str, separator: str) -> list[CsvRow] | None:
        """None if this separator gives no columns."""
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        rows, positions, width = [], None, 0
        for row in reader:
            cells = [cell.strip() for cell in row]
            if headed := self._headed(cells):
                positions, width = headed, len(cells)
            elif any(cells) and (positions := positions or self.unheaded(cells)):
                named = dict.fromkeys(self.required + self.optional, "")
                named |= {name: cells[at] for name, at in positions.items() if at < len(cells)}
                width = width or len(cells)
                rows.append(CsvRow(reader.line_num, named, any(cells[width:])))
        return rows if positions else None

    def _headed(self, cells: list[str]) -> Positions | None:
        written = (as_typed(cell).lower() for cell in cells)
        headings = [self.synonyms.get(heading, heading) for heading in written]
        if not all(name in headings for name in self.required):
            return None
        known = [name for name in self.required + self.optional if name in headings]
        if twice := [name for name in known if headings.count(name) > 1]:
            raise ValueError(f"two columns are headed {twice[0]}: rename or remove one")
        return {name: headings.index(name) for name in known}


def as_typed(cell: str) -> str:
    """0101 for ="0101" or '0101, which are how people make a spreadsheet keep a leading zero."""
    return re.sub(r'^="(.*)"$|^\'', r"\1", cell)
