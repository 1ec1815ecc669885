"""A day's reports as people read them: one document for each currency that the table played in."""

from dataclasses import replace
from datetime import tzinfo
from functools import partial

from dealer_assist.game.money import Money
from dealer_assist.reports.day import Day
from ui.reports.dealer_page import dealer_page
from ui.reports.document import Document, Note
from ui.reports.page import PageWords
from ui.reports.player_page import player_page
from ui.reports.shift_page import shift_page
from ui.reports.summary_page import summary_page


def day_pages(by: str, day: Day, zone: tzinfo | None, logging_level: Money) -> list[Document]:
    """`by` is day, shift, dealer or player. `logging_level` is for a journal that states none."""
    of_players = partial(player_page, logging_level=logging_level)
    page_of = {"day": summary_page, "shift": shift_page, "dealer": dealer_page}.get(by, of_players)
    pages = [page_of(part, PageWords.of(part.house, part.names, zone)) for part in day.parts]
    if not day.earlier:
        return pages
    changed = "The table changed its currency in this gaming day. The parts are never added together."
    return [
        replace(
            page,
            title=f"{page.title}, part {number} of {len(pages)}",
            blocks=[Note(changed, warning=True), *page.blocks],
        )
        for number, page in enumerate(pages, 1)
    ]
