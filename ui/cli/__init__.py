"""The `dealer-assist` command. Each subcommand imports what is slow to load only when it runs."""

import pkgutil
import sys
from importlib import import_module

import typer

from dealer_assist.mistakes import Mistake

__all__ = ["main"]


def build() -> typer.Typer:
    app = typer.Typer(
        help="The software at a live Casino War table.",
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
    try:
        build()()
    except Mistake as mistake:
        print(f"dealer-assist: {mistake}", file=sys.stderr)
        sys.exit(1)
