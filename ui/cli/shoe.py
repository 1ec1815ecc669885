"""`dealer-assist shoe`: test, capture and decode."""

import json
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer

from dealer_assist.mistakes import Mistake
from ui.cli.options import DEFAULT_CONFIG, ConfigOption

commands = typer.Typer()
shoe = typer.Typer(help="Test a reading shoe, or look at what it sends.", no_args_is_help=True)
commands.add_typer(shoe, name="shoe")

WaitOption = Annotated[
    float,
    typer.Option(min=0, max=3600, help="Stop once the shoe has spoken and then paused this many seconds."),
]


@shoe.command("test")
def run_a_deck(
    config: ConfigOption = DEFAULT_CONFIG,
    decks: Annotated[int, typer.Option(min=1, max=16, help="How many whole decks you will draw.")] = 1,
    wait: WaitOption = 15,
) -> None:
    """Run a deck through the shoe and see what was read, missed or doubled. Never with a shoe in play."""
    from dealer_assist.config import load_config
    from drivers.diagnostics.shoe import DeckTest, borrowed_shoe, listen

    table, deck = load_config(config), DeckTest(decks)
    with (
        borrowed_shoe(table) as address,
        suppress(KeyboardInterrupt),
        closing(listen(table, address, wait)) as signals,
    ):
        for signal in signals:
            print(deck.hear(signal), flush=True)
    print("", *deck.summary(), sep="\n")
    if not deck.passed:
        raise Mistake("The shoe did not read every card once and cleanly.")
    print("The shoe passed.")


@shoe.command()
def capture(
    file: Annotated[Path, typer.Argument(help="A new file for the bytes.")],
    config: ConfigOption = DEFAULT_CONFIG,
    wait: WaitOption = 15,
) -> None:
    """Save the shoe's raw bytes, up to 10 MB. Never with a shoe in play."""
    from dealer_assist.config import load_config
    from drivers.diagnostics.shoe import borrowed_shoe, copy, recording

    with (
        borrowed_shoe(load_config(config)) as address,
        recording(address, file) as (port, output),
        suppress(KeyboardInterrupt),
    ):
        print("Listening. Draw some cards; Ctrl-C ends the capture.", flush=True)
        copy(port, output, wait)
    print(f"{file} holds {file.stat().st_size:,} bytes.")


@shoe.command()
def decode(
    file: Annotated[Path, typer.Argument(help="Raw bytes, as `shoe capture` saves them.")],
    driver: Annotated[str, typer.Option(help="beetek, angel-eye or barcode.")] = "beetek",
    map: Annotated[
        str | None, typer.Option(help="For barcode: suit-letter, suit-digit or a CSV file.")
    ] = None,
) -> None:
    """Write what a driver finds in a capture, one JSON object a line."""
    from drivers.devices import shoe_decoder
    from drivers.diagnostics.decoding import events

    for event in events(shoe_decoder(driver.lower(), map), file):
        print(json.dumps(event))
