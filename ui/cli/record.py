"""Commands that read a table's record. All of them work while the table is running."""

import json
import os
import re
from contextlib import ExitStack
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from dealer_assist.mistakes import Mistake
from ui.cli.options import DEFAULT_CONFIG, ConfigOption, PitInPlaceOfConfig
from ui.cli.progress import shown

commands = typer.Typer()
export = typer.Typer(help="Write part of the record to standard output.", no_args_is_help=True)
commands.add_typer(export, name="export")


class LineFormat(StrEnum):
    jsonl = "jsonl"


@export.command()
def rounds(
    config: ConfigOption = DEFAULT_CONFIG,
    format: Annotated[LineFormat, typer.Option(help="One JSON object a line.")] = LineFormat.jsonl,
    pit: PitInPlaceOfConfig = None,
    table: Annotated[str | None, typer.Option(metavar="ID", help="With --pit: the table.")] = None,
) -> None:
    """Each round's latest result, in order."""
    from dealer_assist.config import load_config
    from dealer_assist.journal.stretches import check_chains
    from dealer_assist.reports.books import Books
    from dealer_assist.reports.results import results
    from dealer_assist.table.api.lines import line
    from dealer_assist.table.storage.record import read_record

    pit = pit or (os.environ.get("PIT_URL") if table else None)
    if (pit is None) != (table is None):
        raise Mistake("--pit and --table go together.")
    if pit is not None and config != DEFAULT_CONFIG:
        raise Mistake("Give --config or --pit, not both.")
    with ExitStack() as opened:
        if pit is not None and table is not None:
            from dealer_assist.pit.pit import open_pit

            books = opened.enter_context(open_pit(pit)).books(table, checked=False)
        else:
            books = Books.of(
                opened.enter_context(read_record(load_config(config).data)).journal, checked=False
            )
        check_chains(books.stretches)
        for result in results(books):
            print(json.dumps(line("settled", result)))


@export.command()
def journal(
    config: ConfigOption = DEFAULT_CONFIG,
    format: Annotated[LineFormat, typer.Option(help="One JSON object a line.")] = LineFormat.jsonl,
) -> None:
    """Every entry with its hash, so that the chain can be checked without this program."""
    from dealer_assist.config import load_config
    from dealer_assist.journal.entries import BEFORE_THE_FIRST
    from dealer_assist.journal.stretches import check_chains
    from dealer_assist.table.storage.record import read_record
    from dealer_assist.table.storage.timeline import timeline_of

    with read_record(load_config(config).data) as record:
        stretches, head = timeline_of(record.journal), BEFORE_THE_FIRST
        for stretch in stretches:
            if stretch.before != head:
                print(json.dumps(stretch.before._asdict()))
            for row in stretch.rows():
                print(row.exported())
                head = row.head
        # Checked after printing, since a broken journal is evidence and must still be exported whole.
        check_chains(stretches)


@commands.command()
def backup(
    to: Annotated[Path, typer.Argument(help="A new file.")], config: ConfigOption = DEFAULT_CONFIG
) -> None:
    """Copy the table's record and settings to one file, and verify the copy."""
    from dealer_assist.config import load_config
    from dealer_assist.table.storage.backup import back_up

    head = back_up(load_config(config), to, shown)
    print(f"{to} holds {head.seq:,} entries, head {head.hash}")


@commands.command()
def verify(
    config: ConfigOption = DEFAULT_CONFIG,
    known: Annotated[
        str | None, typer.Option("--head", help="A hash from a closer, which must be in the journal.")
    ] = None,
) -> None:
    """Check that the journal's file is sound, and that no entry was changed, moved or removed."""
    from dealer_assist.config import load_config
    from dealer_assist.table.storage.record import read_record
    from dealer_assist.table.storage.verify import verify as verify_record

    digits = None if known is None else "".join(known.lower().split())
    if digits is not None and not re.fullmatch("[0-9a-f]{16,64}", digits):
        raise Mistake("--head is a hash, or at least its first 16 digits.")
    with read_record(load_config(config).data) as record:
        head = verify_record(record, digits, shown)
    if digits:
        print(f"The journal has an entry with the hash {digits}")
    print(f"The journal is whole: {head.seq:,} entries, head {head.hash}")
