"""A report for programs: JSON, and CSV in which no text can be taken for a formula."""

import csv
import json
from datetime import date
from io import StringIO

from dealer_assist.game.money import Money
from ui.reports.exports import Export

# Some spreadsheets read the full-width signs as the plain ones.
_FORMULA_SIGNS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def json_of(export: Export) -> str:
    return json.dumps(export.whole, default=_written) + "\n"


def csv_of(export: Export) -> str:
    text = StringIO()
    # Quoting everything keeps a name whole in a spreadsheet that splits on semicolons.
    writer = csv.DictWriter(text, export.columns, quoting=csv.QUOTE_ALL)
    writer.writeheader()
    writer.writerows({name: _cell(value) for name, value in row.items()} for row in export.rows)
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
