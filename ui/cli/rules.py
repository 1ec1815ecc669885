"""`dealer-assist rules`, and how a command that needs no table is told whose rules to use."""

import textwrap
from pathlib import Path
from typing import Annotated

import typer

from dealer_assist.game.presets import PRESETS, house_rules, rules_name
from dealer_assist.game.rules import Rules
from dealer_assist.mistakes import Mistake
from ui.cli.options import DEFAULT_CONFIG

commands = typer.Typer()

PAGE_WIDTH = 78

RulesFileOption = Annotated[
    Path | None,
    typer.Option("--config", "-c", help="A table.toml. With no option, the one in this folder, if any."),
]
PresetOption = Annotated[str | None, typer.Option("--preset", "-p", help=f"One of {', '.join(PRESETS)}.")]


@commands.command()
def rules(config: RulesFileOption = None, preset: PresetOption = None) -> None:
    """Print a house's rules and paytable in plain words."""
    from dealer_assist.game.rack_card import paytable, rules_in_words

    house = chosen_rules(config, preset)
    print("CASINO WAR\n\nPaytable")
    for event, result in paytable(house).items():
        print(f"  {event:<18}{result}")
    number = 0
    for heading, sentences in rules_in_words(house).items():
        print(f"\n{heading}")
        for sentence in sentences:
            number += 1
            print(
                textwrap.fill(
                    sentence, PAGE_WIDTH, initial_indent=f"{number:>4}. ", subsequent_indent=" " * 6
                )
            )
    print("\n" + textwrap.fill(f"Rule set: {rules_name(house)}", PAGE_WIDTH))


def chosen_rules(config: Path | None, preset: str | None) -> Rules:
    from dealer_assist.config import load_rules

    if config and preset is not None:
        raise Mistake("Give --config or --preset, not both.")
    if preset is not None:
        return house_rules(preset.lower())
    if config or DEFAULT_CONFIG.exists():
        return load_rules(config or DEFAULT_CONFIG)
    usual = house_rules()
    typer.echo(f"There is no {DEFAULT_CONFIG} here, so this is the {usual.preset} preset.", err=True)
    return usual
