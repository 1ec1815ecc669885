"""Puts a report where it was asked for. Typst and rich are slow to load, so each waits until needed."""

import sys
from contextlib import ExitStack
from pathlib import Path

from dealer_assist.mistakes import Mistake
from ui.reports.printing import Forms
from ui.reports.spreadsheet import csv_of, json_of


def put_out(forms: Forms, format: str, out: Path | None) -> None:
    if out:
        save(_contents(forms, format), out)
    elif format == "table" and sys.stdout.isatty():
        from ui.reports.terminal import show_all

        show_all(forms.pages())
    elif format == "pdf" and sys.stdout.isatty():
        raise Mistake("A PDF does not go to the terminal: name a file with --out.")
    else:
        sys.stdout.buffer.write(_contents(forms, format))


def _contents(forms: Forms, format: str) -> bytes:
    if format == "pdf":
        from ui.reports.pdf import pdf_of

        return pdf_of(*forms.pages())
    if format == "table":
        from ui.reports.terminal import text_of

        return text_of(*forms.pages()).encode()
    return (json_of if format == "json" else csv_of)(*forms.sheets()).encode()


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
