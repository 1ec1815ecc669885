"""Puts a report where it was asked for. The libraries for each format are imported only when used."""

import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from datetime import tzinfo
from pathlib import Path

from dealer_assist.mistakes import Mistake
from dealer_assist.private_files import private
from ui.reports.document import Document
from ui.reports.exports import Export, export_of
from ui.reports.formats import FOR_PEOPLE, Format
from ui.reports.json_and_csv import csv_of, json_of
from ui.reports.table_books import Report

_NOT_FOR_A_TERMINAL = {Format.pdf: "A PDF", Format.xlsx: "A workbook"}


def put_out(report: Report, format: Format, out: Path | None) -> None:
    if out:
        save(_contents(report, format), out)
    elif format == Format.table and sys.stdout.isatty():
        from ui.reports.report_pages import pages_of
        from ui.reports.terminal import show_all

        show_all(pages_of(report))
    elif format in _NOT_FOR_A_TERMINAL and sys.stdout.isatty():
        raise Mistake(f"{_NOT_FOR_A_TERMINAL[format]} does not go to the terminal: name a file with --out.")
    else:
        sys.stdout.buffer.write(_contents(report, format))


def _contents(report: Report, format: Format) -> bytes:
    if format not in FOR_PEOPLE:
        return for_programs(export_of(report), report.zone, format)
    from ui.reports.report_pages import pages_of

    return for_people(pages_of(report), format)


def for_programs(export: Export, zone: tzinfo | None, format: Format) -> bytes:
    if format == Format.xlsx:
        from ui.reports.workbook import workbook_of

        return workbook_of(export, zone)
    return (json_of if format == Format.json else csv_of)(export).encode()


def for_people(pages: Sequence[Document], format: Format) -> bytes:
    if format == Format.pdf:
        from ui.reports.pdf import pdf_of

        return pdf_of(*pages)
    from ui.reports.terminal import text_of

    return text_of(*pages).encode()


def check_is_new(out: Path | None) -> None:
    """Before a long report is read in vain."""
    if out and os.path.lexists(out):
        raise Mistake(f"{out} already exists, and is never overwritten.")


def save(contents: bytes, out: Path) -> Path:
    try:
        with ExitStack() as on_failure:
            with open(out, "xb", opener=private) as file:
                # Half a report could be taken for the whole.
                on_failure.callback(out.unlink)
                file.write(contents)
            on_failure.pop_all()
    except FileExistsError:
        raise Mistake(f"{out} already exists, and is never overwritten.") from None
    except OSError as error:
        raise Mistake(f"Cannot write {out}: {error.strerror}.") from None
    return out
