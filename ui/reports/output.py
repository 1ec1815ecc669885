"""Puts a report where it was asked for. What only people need is slow to load, so it waits until then."""

import sys
from contextlib import ExitStack
from pathlib import Path

from dealer_assist.mistakes import Mistake
from ui.reports.printing import Report
from ui.reports.records import sheets_of
from ui.reports.spreadsheet import csv_of, json_of


def put_out(report: Report, format: str, out: Path | None) -> None:
    if out:
        save(_contents(report, format), out)
    elif format == "table" and sys.stdout.isatty():
        from ui.reports.report_pages import pages_of
        from ui.reports.terminal import show_all

        show_all(pages_of(report))
    elif format == "pdf" and sys.stdout.isatty():
        raise Mistake("A PDF does not go to the terminal: name a file with --out.")
    else:
        sys.stdout.buffer.write(_contents(report, format))


def _contents(report: Report, format: str) -> bytes:
    if format in ("json", "csv"):
        return (json_of if format == "json" else csv_of)(*sheets_of(report)).encode()
    from ui.reports.report_pages import pages_of

    if format == "pdf":
        from ui.reports.pdf import pdf_of

        return pdf_of(*pages_of(report))
    from ui.reports.terminal import text_of

    return text_of(*pages_of(report)).encode()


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
