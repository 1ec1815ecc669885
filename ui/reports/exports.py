"""What a report is to a program or a spreadsheet."""

from collections.abc import Sequence
from dataclasses import dataclass

from dealer_assist.reports import records
from dealer_assist.reports.batches import BatchReport
from dealer_assist.reports.compilation import LISTS, Compilation
from dealer_assist.reports.day import Day
from dealer_assist.reports.markers import Marker
from dealer_assist.reports.sheets import Record, Sheet
from dealer_assist.reports.slips import Slip
from dealer_assist.reports.totals import totals_of
from ui.reports.table_books import Report

_OF_A_DAY = [
    *("shifts", "slips", "corrections", "drops", "voided_buy_ins", "markers", "marker_payments"),
    *("unpaid_markers", "mispays", "late_bets", "notices"),
]
_OTHER_LISTS = {"day": _OF_A_DAY, "dealer": ["mispays", "late_bets"], "marker": ["payments"]}


@dataclass(frozen=True, slots=True)
class Export:
    whole: Record
    """The JSON object."""
    name: str
    columns: Sequence[str]
    rows: Sequence[Record]
    """The CSV, and the workbook's first sheet."""
    lists: dict[str, list[Record]]
    """The workbook's other sheets."""


def export_of(report: Report) -> Export:
    match report.subject:
        case Compilation() as compilation:
            return _of_a_compilation(compilation)
        case Day() as day:
            sheets = records.day_sheets(report.by, day, report.logging_level)
        case BatchReport() as batches:
            sheets = [records.batch_sheet(batches)]
        case Slip() as slip:
            sheets = [records.slip_sheet(slip, report.heading)]
        case Marker() as marker:
            sheets = [records.marker_sheet(marker, report.heading)]
    *earlier, last = (sheet.about | sheet.whole for sheet in sheets)
    rows = [sheet.about | row for sheet in sheets for row in sheet.rows]
    whole = last | {"earlier": earlier} if earlier else last
    return Export(whole, LISTS.get(report.by, report.by), sheets[-1].columns, rows, _lists(report.by, sheets))


def _lists(by: str, sheets: Sequence[Sheet]) -> dict[str, list[Record]]:
    return {
        name: [each for sheet in sheets for each in sheet.listed(name)] for name in _OTHER_LISTS.get(by, ())
    }


def _of_a_compilation(of: Compilation) -> Export:
    is_one_day = of.first == of.last
    about = of.sheets[-1].about if of.table and is_one_day else {"table": of.table}
    about = about | {"day": of.first if is_one_day else None, "from": of.first, "to": of.last}
    sums = {"totals": of.totals}
    if of.may_be_signed:
        adjusted = totals_of("day", of.adjusted)
        sums |= {"signed": [*of.signatures], "adjustments": [*of.adjustments], "adjusted_totals": adjusted}
    lists = sums | _lists(of.report, of.sheets)
    if of.signatures:
        signed = [{name: value for name, value in each.items() if name != "hashes"} for each in of.signatures]
        hashes = [{"day": day["day"]} | each for day in of.signatures for each in day["hashes"]]
        lists |= {"signed": signed, "signed_hashes": hashes}
    name = LISTS[of.report]
    return Export(about | {name: of.records} | sums, name, of.columns, of.rows, lists)
