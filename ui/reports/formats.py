"""The forms that a report can be written in, and which of them a file's name asks for."""

from enum import StrEnum
from pathlib import Path

from dealer_assist.mistakes import Mistake


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"
    pdf = "pdf"
    xlsx = "xlsx"


FOR_PEOPLE = Format.table, Format.pdf
_ENDINGS = {"": Format.table, ".txt": Format.table} | {f".{each}": each for each in Format}


def format_for(out: Path | None, asked: Format | None = None) -> Format:
    """`asked` outranks the ending, except that nothing else may pass for a PDF or a workbook."""
    ending = out.suffix.lower() if out else ""
    if asked is None and ending not in _ENDINGS:
        raise Mistake(
            f"A report cannot be written as {ending}. End the name in .xlsx, .csv, .pdf, .json or .txt."
        )
    named = _ENDINGS.get(ending)
    if asked and asked != named and named in (Format.pdf, Format.xlsx):
        raise Mistake(f"A file that ends in {ending} cannot hold --format {asked}.")
    return asked or _ENDINGS[ending]
