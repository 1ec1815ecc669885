"""`dealer-assist demo`: a real table on the simulator, with nothing to set up."""

import secrets
from pathlib import Path
from typing import Annotated

import typer

from dealer_assist.game.presets import house_rules
from dealer_assist.mistakes import Mistake
from ui.cli.rules import PresetOption, chosen_rules

commands = typer.Typer()

USUAL_ROUNDS = 12

SeedOption = Annotated[int | None, typer.Option(min=0, help="The same seed deals the same cards again.")]


@commands.command()
def demo(
    preset: PresetOption = None,
    currency: Annotated[
        str | None, typer.Option(help="Such as EUR or KRW. It brings its usual chips and limits.")
    ] = None,
    config: Annotated[
        Path | None, typer.Option("--config", "-c", help="Play in this table.toml's house, limits and rules.")
    ] = None,
    seed: SeedOption = None,
    headless: Annotated[
        bool, typer.Option("--headless", help="Deal in the terminal, with no window.")
    ] = False,
    rounds: Annotated[
        int, typer.Option(min=1, max=100_000, help="How many rounds to deal in the terminal.")
    ] = USUAL_ROUNDS,
    camera: Annotated[
        bool, typer.Option(help="Film the simulated felt, to verify its cards and read its chips.")
    ] = True,
    camera_shoe: Annotated[
        bool, typer.Option("--camera-shoe", help="Deal with no reading shoe: the camera reads every card.")
    ] = False,
) -> None:
    """Try the dealer's console and the pit screen on simulated tables."""
    from ui.simulator.house import NO_HOUSE, DemoHouse
    from ui.widgets.display import missing_display

    if config and currency is not None:
        raise Mistake("Give --config or --currency, not both.")
    rules = chosen_rules(config, preset) if config or preset is not None else house_rules()
    if config:
        house = DemoHouse.of_table(config)
    else:
        house = NO_HOUSE if currency is None else DemoHouse.usual_in(currency)
    if not headless and (why := missing_display()):
        typer.echo(f"Dealing in the terminal, because {why}.", err=True)
        headless = True
    if camera_shoe and (headless or not camera):
        raise Mistake("--camera-shoe needs the window and its camera.")
    if headless:
        from ui.simulator.terminal import deal_in_terminal

        deal_in_terminal(rules, chosen_seed(seed), house, rounds)
    else:
        from ui.simulator.windows import show_demo

        show_demo(rules, chosen_seed(seed), house, filmed=camera, camera_is_the_shoe=camera_shoe)


def chosen_seed(seed: int | None) -> int:
    return secrets.randbelow(100_000) if seed is None else seed
