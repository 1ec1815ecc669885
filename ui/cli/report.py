"""`dealer-assist report`: the books. Every report works while the table is running."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ui.cli.options import DEFAULT_CONFIG, ConfigOption

commands = typer.Typer()
report = typer.Typer(
    help="The books: days, shifts, dealers, players, batches and slips.", no_args_is_help=True
)
commands.add_typer(report, name="report")


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"
    pdf = "pdf"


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

_REPORTS = {
    "day": "A gaming day's summary: the tray's win beside the cards'.",
    "shift": "Each stretch between two tray counts.",
    "dealer": "Each dealer's rounds, and any difference in the tray that is theirs alone.",
    "player": "Ratings, cash, markers and chips.",
    "batches": "Each batch's life, and the rounds that a fault puts in doubt.",
}


@contextmanager
def _uncollected() -> Iterator[None]:
    """Pauses garbage collection, which would take a quarter of a report's time and find no cycles."""
    gc.disable()
    # Python collects again on its way out, over everything that is not frozen.
    atexit.register(gc.freeze)
    try:
        yield
    finally:
        gc.enable()


@_uncollected()
def _of_a_day(
    context: typer.Context,
    config: ConfigOption = DEFAULT_CONFIG,
    day: Annotated[
        str | None, typer.Option(metavar="YYYY-MM-DD", help="By default the current gaming day.")
    ] = None,
    format: FormatOption = None,
    out: OutOption = None,
) -> None:
    from dealer_assist.config import load_config
    from ui.reports.output import put_out
    from ui.reports.printing import report_on

    put_out(report_on(str(context.info_name), load_config(config), day), _chosen(format, out), out)


for _name, _help in _REPORTS.items():
    report.command(_name, help=_help)(_of_a_day)


@report.command()
def slip(
    kind: SlipKind,
    number: Annotated[int | None, typer.Argument(help="By default the latest of its kind.")] = None,
    older: Annotated[
        int, typer.Option(min=0, help="If a new computer used a number again: how far back.")
    ] = 0,
    config: ConfigOption = DEFAULT_CONFIG,
    format: FormatOption = None,
    out: OutOption = None,
) -> None:
    """An opener, count, closer, fill, credit or marker, to be signed."""
    from dealer_assist.config import load_config
    from ui.reports.output import put_out
    from ui.reports.printing import slip_of

    put_out(slip_of(kind.value, number, older, load_config(config)), _chosen(format, out), out)


def _chosen(format: Format | None, out: Path | None) -> str:
    ending = out.suffix.lower().removeprefix(".") if out else ""
    return format or (ending if ending in list(Format) else Format.table)
