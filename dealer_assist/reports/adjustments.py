"""What has changed in a table's day since it was signed."""

from collections.abc import Iterator, Sequence

from dealer_assist.game.money import ZERO
from dealer_assist.reports.exceptions import WORKED_OUT
from dealer_assist.reports.sheets import Record, Sheet
from dealer_assist.reports.summaries import Summary

SIGNED_REPORTS = ("day", "exceptions")
_FIGURES = [
    *("opener", "closer", "fills", "credits", "markers_issued", "markers_repaid", "buy_ins", "drop"),
    *("win", "card_win", "difference", "wagered", "actual_win"),
]


def figures_of(sheets: Sequence[Sheet]) -> dict[tuple[str, str], list[object]]:
    """Of day sheets, by table and currency. A table with no business has none."""
    figures = {
        (each.table, each.currency): [each.whole[name] or ZERO for name in _FIGURES] for each in sheets
    }
    return {whose: amounts for whose, amounts in figures.items() if any(amounts)}


def adjustments(signed: Summary | None, now: Summary, *, is_altered: bool) -> Iterator[Record]:
    """`signed` is None for a table that the pit had not heard of. Each record is an exception's."""
    then = signed.sheets if signed else {report: [] for report in SIGNED_REPORTS}
    known = {(each["at"], each["kind"]) for sheet in then["exceptions"] for each in sheet.rows}
    acts = [
        each
        for sheet in now.sheets["exceptions"]
        for each in sheet.listed("exceptions")
        if (each["at"], each["kind"]) not in known
        and each["kind"] not in WORKED_OUT
        and each["amount"] is not None
    ]
    yield from acts
    nobody = now.sheets["day"][-1].about | dict.fromkeys(("at", "amount", "by", "name", "reason"))
    if is_altered:
        yield nobody | {
            "kind": "record_altered",
            "text": "The pit's copy no longer has the hash that was signed.",
        }
    elif not acts and figures_of(then["day"]) != figures_of(now.sheets["day"]):
        yield nobody | {
            "kind": "late_entries",
            "text": "More of this day reached the pit after it was signed.",
        }
