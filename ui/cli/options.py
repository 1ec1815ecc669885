"""Options that several subcommands share."""

from pathlib import Path
from typing import Annotated

import typer

ConfigOption = Annotated[Path, typer.Option("--config", "-c", help="The table's table.toml.")]
DEFAULT_CONFIG = Path("table.toml")
