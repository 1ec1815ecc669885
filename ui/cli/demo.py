"""`dealer-assist demo`: a real table on the simulator, with nothing to set up."""

import secrets
import sys
from io import TextIOWrapper
from typing import Annotated, cast

import typer

from dealer_assist.game.presets import house_rules
from ui.cli.rules import PresetOption

commands = typer.Typer()

USUAL_ROUNDS = 12

SeedOption = Annotated[int | None, typer.Option(min=0, help="The same seed deals the same cards again.")]


@commands.command()
def demo(
    preset: PresetOption = None,
    seed: SeedOption = None,
    headless: Annotated[
        bool, typer.Option("--headless", help="Deal in the terminal, with no window.")
    ] = False,
    rounds: Annotated[
        int, typer.Option(min=1, max=100_000, help="How many rounds to deal in the terminal.")
    ] = USUAL_ROUNDS,
    camera: Annotated[bool, typer.Option(help="Film the simulated felt, and verify it.")] = True,
) -> None:
    """Try the dealer's console and the pit screen on simulated tables."""
    from ui.widgets.display import missing_display

    rules = house_rules() if preset is None else house_rules(preset.lower())
    if not headless and (why := missing_display()):
        typer.echo(f"Dealing in the terminal, because {why}.", err=True)
        headless = True
    if headless:
        from ui.simulator.terminal import deal_in_terminal

        # The suits are not in every system's usual encoding.
        cast(TextIOWrapper, sys.stdout).reconfigure(errors="replace")
        deal_in_terminal(rules, chosen_seed(seed), rounds)
    else:
        from ui.simulator.windows import show_demo

        show_demo(rules, chosen_seed(seed), filmed=camera)


def chosen_seed(seed: int | None) -> int:
    return secrets.randbelow(100_000) if seed is None else seed
