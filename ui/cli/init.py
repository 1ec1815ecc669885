"""`dealer-assist init`: a first table.toml."""

import json
import re
import sys
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Annotated

import typer

from dealer_assist.game.presets import PRESETS
from dealer_assist.game.rules import Rules
from dealer_assist.mistakes import Mistake
from dealer_assist.private_files import private
from ui.cli.options import DEFAULT_CONFIG
from ui.cli.rules import PresetOption

commands = typer.Typer()

_PORTS = ("COM3", "COM4") if sys.platform == "win32" else ("/dev/ttyUSB0", "/dev/ttyUSB1")
_COMMENT_COLUMN = 32


@commands.command()
def init(
    path: Annotated[Path, typer.Argument(help="The file to write, or a folder for it.")] = DEFAULT_CONFIG,
    preset: PresetOption = None,
    practice: Annotated[bool, typer.Option("--practice", help="For training: it starts open.")] = False,
    name: Annotated[str | None, typer.Option(help="The house's name.")] = None,
    currency: Annotated[
        str | None, typer.Option(help="Such as EUR or KRW. It brings its usual chips.")
    ] = None,
    locale: Annotated[str | None, typer.Option(help="How amounts and dates are written: de_DE.")] = None,
    paper: Annotated[str | None, typer.Option(help="a4 or letter. By default the locale's.")] = None,
    cash_report_level: Annotated[
        str | None, typer.Option(help="A player's cash in one gaming day that is reported. 0 for none.")
    ] = None,
) -> None:
    """Write a commented table.toml to start from. It never overwrites one."""
    from ui.cli.new_house import NewHouse

    house = NewHouse.of(
        name=name, currency=currency, locale=locale, paper=paper, cash_report_level=cash_report_level
    )
    rules = house.rules(preset)
    practice = practice or rules.points
    text = _filled_in(rules, practice, house.lines(rules))
    try:
        if path.is_dir() or not (path.suffix or path.exists()):
            path /= DEFAULT_CONFIG
        if path.exists():
            raise Mistake(f"{path} is already there, and is left as it is. Edit it, or name another file.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(path, "x", encoding="utf-8", opener=private) as file:
            file.write(text)
    except OSError as error:
        raise Mistake(f"Cannot write {path}: {error.strerror}.") from None

    print(f"Wrote {path}, with the {rules.preset} rules. Next:")
    steps = _next_steps(path, rules, practice)
    if not rules.points:
        steps.insert(1, house.next_step)
    for number, step in enumerate(steps, 1):
        print(f"  {number}. {step}")


def _filled_in(rules: Rules, practice: bool, house: dict[str, str]) -> str:
    from dealer_assist.config import KEYED_WAITS, TableConfig

    has_shoe, has_shuffler = not rules.points, rules.shuffle == "batches"
    waits = {name: TableConfig.model_fields[name].default for name in KEYED_WAITS}
    text = Template(files("ui.cli").joinpath("table.toml.template").read_text(encoding="utf-8")).substitute(
        {name: json.dumps(value) for name, value in rules.model_dump().items()} | house,
        **(waits if has_shoe else KEYED_WAITS),
        id="Home" if rules.points else "CW-01",
        practice=json.dumps(practice),
        preset=rules.preset,
        presets=", ".join(PRESETS),
        shoe_driver="beetek" if has_shoe else "manual",
        shoe_port=f'{"" if has_shoe else "# "}port = "{_PORTS[0]}"',
        shuffler_driver="serial" if has_shuffler else "manual",
        shuffler_port=f'{"" if has_shuffler else "# "}port = "{_PORTS[1]}"',
    )
    # A line's last comment is the template's, since the house's name may hold a # too.
    return re.sub(r"(?m)(^.*\S)  +# ", lambda line: f"{line[1]:<{_COMMENT_COLUMN - 2}}  # ", text)


def _next_steps(path: Path, rules: Rules, practice: bool) -> list[str]:
    config = "" if path == DEFAULT_CONFIG else f' --config "{path}"'
    ports = "both ports" if rules.shuffle == "batches" else "the shoe's port"
    steps = [
        "Take a deck of cards. No hardware is needed: you key each card as it is dealt."
        if rules.points
        else f'Set the id, the limits and {ports} in it (driver = "manual" needs no device).',
        f"Check the rules:  dealer-assist rules{config}",
        f"Start the table:  dealer-assist table{config}",
    ]
    if not practice:
        steps.append("A live table starts closed. Add a manager and staff, open it, and register the cards.")
        steps.insert(
            2, f"If this computer replaces one, restore first:  dealer-assist restore --from-pit{config}"
        )
    elif not rules.points:
        steps.append("Where it asks for approval, use badge floor and PIN 0000.")
    return steps
