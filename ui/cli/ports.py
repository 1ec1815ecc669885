"""`dealer-assist ports`."""

import typer

commands = typer.Typer()


@commands.command()
def ports() -> None:
    """List this computer's serial ports, with the paths that survive replugging. Opens none of them."""
    from serial.tools.list_ports import comports

    from drivers.diagnostics.ports import describe

    print("\n".join(describe(comports())) or "There are no serial ports. Plug the adapter in and try again.")
