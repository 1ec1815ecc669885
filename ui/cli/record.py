"""Commands that read a table's record. All of them work while the table is running."""

import json
from enum import StrEnum
from typing import Annotated

import typer

from ui.cli.options import DEFAULT_CONFIG, ConfigOption

commands = typer.Typer()
export = typer.Typer(help="Write part of the record to standard output.", no_args_is_help=True)
commands.add_typer(export, name="export")


class LineFormat(StrEnum):
    jsonl = "jsonl"


@export.command()
def rounds(
    config: ConfigOption = DEFAULT_CONFIG,
    format: Annotated[LineFormat, typer.Option(help="One JSON object a line.")] = LineFormat.jsonl,
) -> None:
    """Each round's latest result, in order."""
    from dealer_assist.config import load_config
    from dealer_assist.table.lines import line
    from dealer_assist.table.record import read_record

    with read_record(load_config(config).data) as record:
        for round in record.rounds():
            print(json.dumps(line("settled", round.result())))


@commands.command()
def verify(config: ConfigOption = DEFAULT_CONFIG) -> None:
    """Check that no entry in the journal was changed, moved or removed."""
    from dealer_assist.config import load_config
    from dealer_assist.table import audit
    from dealer_assist.table.record import read_record

    with read_record(load_config(config).data) as record:
        head = audit.verify(record)
    print(f"The journal is whole: {head.seq:,} entries, head {head.hash}")
