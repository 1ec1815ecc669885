"""Puts a report where it was asked for."""

import sys
from io import StringIO
from pathlib import Path

from rich.console import Console

from dealer_assist.mistakes import Mistake
from ui.reports.document import Document
from ui.reports.sheets import Sheet, csv_of, json_of
from ui.reports.terminal import show


def put_out(document: Document, sheet: Sheet, format: str, out: Path | None) -> None:
    if out:
        _save(_contents(document, sheet, format), out)
    elif format == "table" and sys.stdout.isatty():
        show(document)
    elif format == "pdf" and sys.stdout.isatty():
        raise Mistake("A PDF does not go to the terminal: name a file with --out.")
    else:
        sys.stdout.buffer.write(_contents(document, sheet, format))


def _contents(document: Document, sheet: Sheet, format: str) -> bytes:
    if format == "pdf":
        # ReportLab is slow to load, and only a PDF needs it.
        from ui.reports.pdf import pdf_of

        return pdf_of(document)
    if format == "table":
        show(document, Console(file=(text := StringIO()), force_terminal=False))
        return text.getvalue().encode()
    return (json_of if format == "json" else csv_of)(sheet).encode()


def _save(contents: bytes, out: Path) -> None:
    try:
        with out.open("xb") as file:
            file.write(contents)
    except FileExistsError:
        raise Mistake(f"{out} already exists, and is never overwritten.") from None
    except OSError as error:
        raise Mistake(f"Cannot write {out}: {error.strerror}.") from None
