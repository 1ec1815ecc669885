"""Records as a grid that people read."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta

from dealer_assist.game.money import Money
from dealer_assist.reports.sheets import Record
from ui.reports.document import Block, Grid, Note
from ui.reports.page import PageWords
from ui.wording import UNKNOWN, hours

MOST_ROWS = 5_000


def listing(
    title: str,
    columns: Mapping[str, str],
    rows: Sequence[Record],
    words: PageWords,
    total: Record | None = None,
) -> list[Block]:
    """`columns` gives each heading's field. With no rows there is no grid."""
    if not rows:
        return []
    fields = list(columns.values())
    cells = [[cell(name, row, words) for name in fields] for row in rows[:MOST_ROWS]]
    foot = (
        ["All", *(cell(name, total, words) if name in total else "" for name in fields[1:])]
        if total
        else None
    )
    more = f"{words.count(len(rows) - MOST_ROWS)} more are in the workbook and the CSV."
    return [Grid(title, list(columns), cells, foot), *[Note(more, warning=True)] * (len(rows) > MOST_ROWS)]


def cell(name: str, row: Record, words: PageWords) -> str:
    value = row[name]
    match name:
        case "difference":
            return words.over_or_short(value)
        case "hold" | "seen" | "keyed" | "carried":
            return words.percent(value)
        case "minutes":
            return hours(timedelta(minutes=value))
        case "kind" | "cash_notice" | "what":
            return str(value or "").replace("_", " ").capitalize()
        case "by" | "badge" if row.get("name"):
            return f"{row['name']} ({value})"
        case "text" if row.get("reason"):
            return f"{value} “{row['reason']}”"
    return _plain(value, words)


def _plain(value: object, words: PageWords) -> str:
    match value:
        case Money():
            return words.money(value)
        case datetime():
            local = value.astimezone(words.zone)
            return f"{words.notation.day(local.date())} {local:%H:%M}"
        case date():
            return words.notation.day(value)
        case int() | float():
            return words.count(round(value))
        case list():
            return ", ".join(value)
    return UNKNOWN if value is None else str(value)
