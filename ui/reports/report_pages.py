"""Any report as people read it, with the time of printing at its foot."""

from dataclasses import replace
from datetime import UTC, datetime

from dealer_assist.reports.batches import BatchReport
from dealer_assist.reports.compilation import Compilation
from dealer_assist.reports.day import Day
from dealer_assist.reports.markers import Marker
from dealer_assist.reports.slips import Slip
from ui.reports.batch_page import batch_page
from ui.reports.day_pages import day_pages
from ui.reports.document import Document
from ui.reports.floor_pages import floor_pages, usual_notation
from ui.reports.marker_pages import marker_page
from ui.reports.page import PageWords
from ui.reports.slip_page import slip_page
from ui.reports.table_books import Report


def pages_of(report: Report) -> list[Document]:
    subject = report.subject
    notation = usual_notation(subject.sheets) if isinstance(subject, Compilation) else subject.house.notation
    words = PageWords(report.heading.names, report.zone, notation)
    footer = f"Printed {words.second(datetime.now(UTC))}"
    if head := report.head:
        footer += f" · journal to entry {words.count(head.seq)} · head {head.hash[:32]}"
    return [replace(page, footer=footer) for page in _pages(report, words)]


def _pages(report: Report, words: PageWords) -> list[Document]:
    match report.subject:
        case Compilation() as compilation:
            return floor_pages(compilation, report.zone)
        case Day() as day:
            return day_pages(report.by, day, report.zone, report.logging_level)
        case BatchReport() as batches:
            return [batch_page(batches, report.zone)]
        case Slip() as slip:
            return [slip_page(slip, report.heading, words)]
        case Marker() as marker:
            return [marker_page(marker, report.heading, words)]
