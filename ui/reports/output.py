"""Puts a report where it was asked for. ReportLab and rich are slow to load, so each waits until needed."""

import sys
from contextlib import ExitStack
from pathlib import Path

from dealer_assist.mistakes import Mistake
from ui.reports.document import Document
from ui.reports.records import Spreadsheet, csv_of, json_of


def put_out(document: Document, sheet: Spreadsheet, format: str, out: Path | None) -> None:
    if out:
        save(_contents(document, sheet, format), out)
    elif format == "table" and sys.stdout.isatty():
        from ui.reports.terminal import show

        show(document)
    elif format == "pdf" and sys.stdout.isatty():
        raise Mistake("A PDF does not go to the terminal: name a file with --out.")
    else:
        sys.stdout.buffer.write(_contents(document, sheet, format))


def _contents(document: Document, sheet: Spreadsheet, format: str) -> bytes:
    if format == "pdf":
        from ui.reports.pdf import pdf_of

        return pdf_of(document)
    if format == "table":
        from ui.reports.terminal import text_of

        return text_of(document).encode()
    return (json_of if format == "json" else csv_of)(sheet).encode()


def save(contents: bytes, out: Path) -> Path:
    try:
        with ExitStack() as on_failure:
            with out.open("xb") as file:
                # Half a report could be taken for the whole.
                on_failure.callback(out.unlink)
                file.write(contents)
            on_failure.pop_all()
    except FileExistsError:
        raise Mistake(f"{out} already exists, and is never overwritten.") from None
    except OSError as error:
        raise Mistake(f"Cannot write {out}: {error.strerror}.") from None
    return out
