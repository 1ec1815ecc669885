"""`dealer-assist report`: the books, of a table or of the pit. Every report works while the tables run."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from dealer_assist.mistakes import Mistake
from ui.cli.options import DEFAULT_CONFIG, ConfigOption, PitInPlaceOfConfig
from ui.cli.progress import days_shown
from ui.reports.formats import Format, format_for

commands = typer.Typer()
report = typer.Typer(
    help="The books: days, shifts, dealers, players, cash, exceptions, batches and slips.",
    no_args_is_help=True,
)
commands.add_typer(report, name="report")


class SlipKind(StrEnum):
    opener = "opener"
    shift_count = "count"
    closer = "closer"
    fill = "fill"
    credit = "credit"
    marker = "marker"


FormatOption = Annotated[
    Format | None, typer.Option(help="By default what --out ends in, or else table.", show_default=False)
]
OutOption = Annotated[Path | None, typer.Option(help="A new file, in place of standard output.")]
TableOption = Annotated[str | None, typer.Option(metavar="ID", help="With --pit: only this table.")]

_DAY = "YYYY-MM-DD"
_REPORTS = {
    "day": "A gaming day's summary: the tray's win beside the cards'.",
    "shift": "Each stretch between two tray counts.",
    "dealer": "Each dealer's rounds, and any difference in the tray that is theirs alone.",
    "player": "Ratings, cash, markers and chips.",
    "cash": "Every buy-in, and each player's cash in a gaming day.",
    "exceptions": "Whatever was changed, voided or out of balance, with who and why.",
    "batches": "Each batch's life, and the rounds that a fault puts in doubt.",
}


@contextmanager
def _uncollected() -> Iterator[None]:
    """Pauses garbage collection, which would take a quarter of a report's time and find no cycles."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_uncollected()
def _of_days(
    context: typer.Context,
    config: ConfigOption = DEFAULT_CONFIG,
    pit: PitInPlaceOfConfig = None,
    table: TableOption = None,
    day: Annotated[
        str | None, typer.Option(metavar=_DAY, help="Or yesterday. By default the current gaming day.")
    ] = None,
    first: Annotated[str | None, typer.Option("--from", metavar=_DAY, help="A range's first day.")] = None,
    last: Annotated[
        str | None, typer.Option("--to", metavar=_DAY, help="Its last. By default today.")
    ] = None,
    format: FormatOption = None,
    out: OutOption = None,
) -> None:
    from dealer_assist.config import load_config
    from ui.reports.output import check_is_new, put_out
    from ui.reports.table_books import books_at_the_table

    check_is_new(out)
    by, format = str(context.info_name), format_for(out, format)
    with days_shown() as told:
        if url := _pit_meant(pit, table, config):
            from dealer_assist.pit.pit import open_pit
            from ui.reports.from_the_pit import pit_report, today_in_the_pit

            with open_pit(url, patience=60) as opened:
                days = _days(day, first, last, today_in_the_pit(opened, table))
                read = pit_report(opened, told, by, table, *days)
        else:
            with books_at_the_table(load_config(config)) as books:
                read = books.report(by, *_days(day, first, last, books.today), told)
    put_out(read, format, out)


for _name, _help in _REPORTS.items():
    report.command(_name, help=_help)(_of_days)


@report.command()
def slip(
    kind: SlipKind,
    number: Annotated[int | None, typer.Argument(help="By default the latest of its kind.")] = None,
    older: Annotated[
        int, typer.Option(min=0, help="If a new computer used a number again: how far back.")
    ] = 0,
    config: ConfigOption = DEFAULT_CONFIG,
    pit: PitInPlaceOfConfig = None,
    table: TableOption = None,
    format: FormatOption = None,
    out: OutOption = None,
) -> None:
    """An opener, count, closer, fill, credit or marker, to be signed."""
    from dealer_assist.config import load_config
    from ui.reports.output import put_out
    from ui.reports.table_books import books_at_the_table

    format = format_for(out, format)
    if url := _pit_meant(pit, table, config):
        from dealer_assist.pit.pit import open_pit
        from ui.reports.from_the_pit import books_in_the_pit

        if table is None:
            raise Mistake("Each table numbers its own slips: give --table ID.")
        with open_pit(url) as opened:
            read = books_in_the_pit(opened, table).slip(kind.value, number, older)
    else:
        with books_at_the_table(load_config(config)) as books:
            read = books.slip(kind.value, number, older)
    put_out(read, format, out)


def _pit_meant(url: str | None, table: str | None, config: Path) -> str | None:
    """PIT_URL is taken only where no table's own books can be meant."""
    if url is None and config == DEFAULT_CONFIG and (table or not config.exists()):
        url = os.environ.get("PIT_URL")
    if url and config != DEFAULT_CONFIG:
        raise Mistake("Give --config or --pit, not both.")
    if table and not url:
        raise Mistake("--table goes with --pit URL.")
    return url


def _days(day: str | None, first: str | None, last: str | None, today: date) -> tuple[date, date]:
    from ui.typed_days import parse_day

    if day is not None and (first, last) != (None, None):
        raise Mistake("Give --day, or --from and --to, but not both.")
    if first is None and last is not None:
        raise Mistake("--to goes with --from.")
    if first is None:
        one = today if day is None else parse_day(day, "--day", today)
        return one, one
    return parse_day(first, "--from", today), today if last is None else parse_day(last, "--to", today)
