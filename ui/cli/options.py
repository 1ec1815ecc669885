"""Options that several subcommands share."""

import os
import re
import sys
from pathlib import Path
from typing import Annotated

import typer

ConfigOption = Annotated[Path, typer.Option("--config", "-c", help="The table's table.toml.")]
DEFAULT_CONFIG = Path("table.toml")

_PIT_URL = re.compile(r"(-[\w-]+=?)?(postgres(?:[\w+]*://)?)(.*)", re.IGNORECASE | re.DOTALL)
_PASSWORD = re.compile(r"(?<=password=).*|(?<=:).*password=.*@.*|(?<=:).*(?=@)", re.DOTALL)
_as_typed: dict[str, str] = {}


def hide_passwords() -> None:
    """Masks them in the command line before it is parsed, so that no usage error can quote one."""
    for place, argument in enumerate(sys.argv):
        if found := _PIT_URL.fullmatch(argument):
            option, scheme, rest = found.groups("")
            hidden = scheme + _PASSWORD.sub("***", rest)
            sys.argv[place], _as_typed[hidden] = option + hidden, scheme + rest


def url_as_typed(url: str | None) -> str | None:
    """Puts back the password that `hide_passwords` masked."""
    return url and _as_typed.get(url, url)


_URL = typer.Option(
    "--pit",
    envvar="PIT_URL",
    metavar="URL",
    callback=url_as_typed,
    help="postgresql://user@host/database, or sqlite:///file.",
)
PitOption = Annotated[str, _URL]
OptionalPit = Annotated[str | None, _URL]
PitInPlaceOfConfig = Annotated[
    str | None,
    typer.Option(metavar="URL", callback=url_as_typed, help="Read this pit database, in place of --config."),
]


def take_pit_url(url: OptionalPit = None) -> None:
    """For a --pit that comes before the subcommand."""
    # Not as a default, which --help would print and PIT_URL would outrank.
    if url:
        os.environ["PIT_URL"] = url
