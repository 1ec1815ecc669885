"""The `dealer-assist` command. Each subcommand imports what is slow to load only when it runs."""

import atexit
import gc
import pkgutil
import sys
from contextlib import suppress
from importlib import import_module
from io import TextIOWrapper
from typing import Annotated, cast

import typer

import dealer_assist
from dealer_assist.mistakes import Mistake
from ui.cli.options import hide_passwords

__all__: list[str] = []


def _print_version(asked: bool) -> None:
    if asked:
        print(f"dealer-assist {dealer_assist.__version__}")
        raise typer.Exit


def _own_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


def build() -> typer.Typer:
    app = typer.Typer(
        help="The software at a live Casino War table.",
        callback=_own_options,
        no_args_is_help=True,
        add_completion=False,
        # A traceback with local variables in it could show a hidden card or a PIN.
        pretty_exceptions_enable=False,
    )
    for module in pkgutil.iter_modules(__path__):
        if commands := getattr(import_module(f"ui.cli.{module.name}"), "commands", None):
            app.add_typer(commands)
    return app


def main() -> None:
    # Little of our garbage is in cycles, and Python's usual search for it takes a third of a short run.
    gc.set_threshold(20_000)
    # Python also searches on its way out, through everything that is not frozen.
    atexit.register(gc.freeze)
    hide_passwords()
    # Not every system's usual encoding has the suits, or everyone's name.
    cast(TextIOWrapper, sys.stdout).reconfigure(errors="replace")
    try:
        build()()
    except Mistake as mistake:
        # Piped output is buffered, and would otherwise come after the error that sums it up.
        with suppress(BrokenPipeError):
            sys.stdout.flush()
        print(f"dealer-assist: {mistake}", file=sys.stderr)
        sys.exit(1)
