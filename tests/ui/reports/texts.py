"""Names that must stay text, and the ways to read a report."""

import csv
import json
from io import BytesIO, StringIO

from pypdf import PdfReader

from tests.ui.cli.in_process import dealer_assist, squeezed

MARKUP = "[/red]<b>A&B:smile:"
FORMULA = "=1+2;=A1"
NOT_LATIN = "王 Ёлкин"


def report(table, by, format, *more):
    day = [] if by == "slip" else ["--day", "2030-03-01"]
    return dealer_assist("report", by, *more, *day, "-c", table.folder / "table.toml", "--format", format)


def as_json(table, by, *more):
    return json.loads(report(table, by, "json", *more).stdout)


def as_rows(table, by, *more):
    return list(csv.DictReader(StringIO(report(table, by, "csv", *more).stdout)))


def on_terminal(table, by, *more):
    return squeezed(report(table, by, "table", *more).stdout)


def on_paper(table, by, *more):
    return " ".join(pages_of(report(table, by, "pdf", *more).stdout_bytes))


def pages_of(pdf):
    return [squeezed(page.extract_text()) for page in PdfReader(BytesIO(pdf)).pages]
