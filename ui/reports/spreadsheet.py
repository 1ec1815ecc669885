"""A report for programs: JSON, and CSV in which no text can be taken for a formula."""

import csv
import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from io import StringIO
from typing import Any

from dealer_assist.game.money import Money

Record = dict[str, Any]

# Some spreadsheets read the full-width signs as the plain ones.
_FORMULA_SIGNS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


@dataclass(frozen=True, slots=True)
class Spreadsheet:
    """A report's part in one currency."""

    about: Record
    """It begins the JSON object, and is in every row of the CSV."""
    whole: Record
    columns: Sequence[str]
    """Programs may count them, so a new one goes at the end."""
    rows: Sequence[Record]


def json_of(*parts: Spreadsheet) -> str:
    """The last part, which holds any others under `earlier`."""
    *earlier, last = (part.about | part.whole for part in parts)
    return json.dumps(last | {"earlier": earlier} if earlier else last, default=_written) + "\n"


def csv_of(*parts: Spreadsheet) -> str:
    text = StringIO()
    # Quoting everything keeps a name whole in a spreadsheet that splits on semicolons.
    writer = csv.DictWriter(text, parts[-1].columns, quoting=csv.QUOTE_ALL)
    writer.writeheader()
    rows = (part.about | row for part in parts for row in part.rows)
    writer.writerows({name: _cell(value) for name, value in row.items()} for row in rows)
    return text.getvalue()


def _written(value: Money | date) -> str:
    return value.isoformat() if isinstance(value, date) else str(value)


def _cell(value: object) -> object:
    match value:
        case bool():
            return json.dumps(value)
        case Money() | date():
            return _written(value)
        case list():
            return _cell(", ".join(value))
        case str() if value.lstrip().startswith(_FORMULA_SIGNS):
            return f"'{value}"
    return value
