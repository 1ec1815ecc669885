"""`dealer-assist table`."""

from typing import Annotated

import typer

from dealer_assist.mistakes import Mistake
from ui.cli.options import DEFAULT_CONFIG, ConfigOption
from ui.cli.progress import shown

commands = typer.Typer()


@commands.command()
def table(
    config: ConfigOption = DEFAULT_CONFIG,
    headless: Annotated[bool, typer.Option("--headless", help="No window: JSON lines in and out.")] = False,
    sign: Annotated[
        bool, typer.Option("--sign", help="Also show the players' sign, on a second screen.")
    ] = False,
    kiosk: Annotated[bool, typer.Option("--kiosk", help="Fill the screen.")] = False,
) -> None:
    """Run the table, with the dealer's console."""
    from dealer_assist.config import load_config
    from dealer_assist.table.storage.record import carry_balance

    if headless and (sign or kiosk):
        raise Mistake("--sign and --kiosk are windows, so they do not go with --headless.")
    settings = load_config(config)
    if headless:
        from ui.headless import run_headless

        carry_balance(settings.data, shown)
        run_headless(settings)
        return

    from ui.widgets.display import missing_display

    if reason := missing_display():
        raise Mistake(f"The console cannot open: {reason}. --headless runs the table without it.")

    from ui.console.console import run_console
    from ui.widgets.progress import in_a_window

    carry_balance(settings.data, in_a_window)
    raise typer.Exit(run_console(settings, sign=sign, kiosk=kiosk))
