"""Reports over several tables or days. Each currency has pages of its own, so no sum can take in two."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import tzinfo

from dealer_assist.game.by_currency import by_currency
from dealer_assist.game.notation import DEFAULT_CURRENCY, DEFAULT_LOCALE, Notation
from dealer_assist.reports.compilation import Compilation
from dealer_assist.reports.house import POINTS
from dealer_assist.reports.sheets import Sheet
from ui.reports import floor_lists
from ui.reports.document import Block, Document, Note
from ui.reports.floor_days import currencies_side_by_side, day_blocks
from ui.reports.page import PageWords
from ui.wording import counted

_Blocks = Callable[[Compilation, PageWords], list[Block]]
"""For a compilation in one currency."""

_REPORTS: dict[str, tuple[str, _Blocks]] = {
    "day": ("Daily summary", day_blocks),
    "shift": ("Shifts", floor_lists.shifts),
    "dealer": ("Dealers", floor_lists.dealers),
    "player": ("Players", floor_lists.players),
    "batches": ("Batches", floor_lists.batches),
    "exceptions": ("Exceptions", floor_lists.exceptions),
    "cash": ("Cash log", floor_lists.cash),
}


def floor_pages(whole: Compilation, zone: tzinfo | None) -> list[Document]:
    title, blocks_of = _REPORTS[whole.report]
    title = "Summary" if whole.report == "day" and whole.first != whole.last else title
    front = replace(_headed(title, whole, whole.sheets), blocks=_left_out(whole))
    currencies = sorted({sheet.currency for sheet in (*whole.sheets, *whole.adjusted)})
    if not currencies:
        return [replace(front, blocks=[Note("No table has anything to report."), *front.blocks])]
    pages = []
    for currency in currencies:
        part = whole.in_currency(currency)
        page = _headed(title + f", {currency}" * (len(currencies) > 1), whole, part.sheets or part.adjusted)
        blocks = blocks_of(part, PageWords({}, zone, Notation(currency, page.locale)))
        pages.append(replace(page, blocks=[*blocks, *_left_out(whole)], paper=front.paper))
    if whole.report != "day" or len(pages) == 1:
        return pages
    notations = {currency: usual_notation(alike) for currency, alike in by_currency(whole.sheets).items()}
    blocks = currencies_side_by_side(whole, notations)
    return [replace(front, blocks=blocks, currency=", ".join(currencies)), *pages]


def usual_notation(sheets: Sequence[Sheet]) -> Notation:
    ways = Counter((sheet.currency, sheet.locale) for sheet in sheets)
    return Notation(*max(ways, key=ways.__getitem__, default=(DEFAULT_CURRENCY, DEFAULT_LOCALE)))


def _headed(title: str, whole: Compilation, sheets: Sequence[Sheet]) -> Document:
    """With every name that the tables give the house, and the locale and paper of most."""
    notation, papers = usual_notation(sheets), Counter(sheet.paper for sheet in sheets)
    names = Counter(sheet.about["house"] for sheet in sheets if sheet.about["house"])
    days = (
        f"gaming day {notation.day_with_weekday(whole.first)}"
        if whole.first == whole.last
        else f"gaming days {notation.day(whole.first)} to {notation.day(whole.last)}"
    )
    return Document(
        title,
        f"{f'Table {whole.table}' if whole.table else 'All tables'} · {days}",
        [],
        practice=any(sheet.about["practice"] for sheet in sheets),
        house=" · ".join(name for name, _ in names.most_common()),
        currency=POINTS if any(sheet.about["points"] for sheet in sheets) else notation.currency,
        paper=max(papers, key=papers.__getitem__, default="letter"),
        locale=notation.locale,
    )


def _left_out(whole: Compilation) -> list[Block]:
    text = f"Left out: {counted(len(whole.left_out), 'practice table')} ({', '.join(whole.left_out)})."
    return [Note(text)] if whole.left_out else []
