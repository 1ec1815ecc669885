"""`dealer-assist simulate`: a shoe, a shuffler and cameras that any table.toml can point at."""

import signal
import sys
import textwrap
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from dealer_assist.game.rules import Rules
from dealer_assist.mistakes import Mistake, unknown
from ui.cli.demo import SeedOption, chosen_seed
from ui.cli.options import DEFAULT_CONFIG
from ui.cli.rules import PresetOption, RulesFileOption, chosen_rules

if TYPE_CHECKING:
    from hardware_sim.simulator import Simulator
    from ui.simulator.camera import SimulatedCamera
    from ui.simulator.laying_out import ChipLayer

commands = typer.Typer()

_SHUFFLERS = ("serial", "lamp", "manual")
_SHUFFLE_SECONDS = 5


@commands.command()
def simulate(
    config: RulesFileOption = None,
    preset: PresetOption = None,
    shoe: Annotated[str, typer.Option(help="beetek, angel-eye, barcode or barcode-digits.")] = "beetek",
    shuffler: Annotated[str, typer.Option(help="serial, lamp or manual.")] = "serial",
    socket: Annotated[bool, typer.Option("--socket", help="Use loopback sockets in place of ptys.")] = False,
    folder: Annotated[
        Path | None, typer.Option(help="Put the ptys here, under the same paths each run.")
    ] = None,
    seed: SeedOption = None,
    headless: Annotated[bool, typer.Option("--headless", help="Take typed commands, with no panel.")] = False,
    cameras: Annotated[
        bool, typer.Option("--cameras", help="Also film the felt from above and from two chip cameras.")
    ] = False,
    camera_port: Annotated[
        int | None,
        typer.Option(min=1024, max=65_533, help="Put the cameras on this port and the next two, each run."),
    ] = None,
) -> None:
    """Run a simulated shoe, shuffler and cameras, and print their settings."""
    from hardware_sim.equipment.live import LiveRig
    from hardware_sim.equipment.rig import Rig
    from hardware_sim.house import HouseRules
    from hardware_sim.protocols.shoes import SHOES
    from hardware_sim.simulator import Simulator
    from ui.widgets.display import missing_display

    for what, word, known in (("shoe", shoe, tuple(SHOES)), ("shuffler", shuffler, _SHUFFLERS)):
        if word not in known:
            raise Mistake(unknown(what, word, known))
    if socket and folder:
        raise Mistake("--folder is where the ptys go, and with --socket there are none.")
    rules, seed = chosen_rules(config, preset), chosen_seed(seed)
    table = config or (DEFAULT_CONFIG if preset is None and DEFAULT_CONFIG.exists() else None)
    rig = Rig(HouseRules.from_json(rules.model_dump(mode="json")), seed, shoe, shuffler)
    rig.shuffler.seconds = _SHUFFLE_SECONDS
    if not rig.shuffler_driver:
        rig.change_shoe()
    if not headless and (why := missing_display()):
        typer.echo(f"No panel, because {why}.", err=True)
        headless = True

    with ExitStack() as stack:
        folder = folder or Path(stack.enter_context(TemporaryDirectory(prefix="dealer-assist-")))
        try:
            folder.mkdir(parents=True, exist_ok=True)
            live = stack.enter_context(closing(LiveRig(rig, None if socket else folder.absolute())))
        except OSError as error:
            raise Mistake(f"Cannot make the simulator's ports in {folder}: {error.strerror}.") from None
        simulator = Simulator(live)
        camera, layer = (
            stack.enter_context(_filmed(simulator, table, rules, seed, camera_port))
            if cameras or camera_port
            else (None, None)
        )
        simulator.start()
        stack.callback(simulator.close)
        print(
            f"# {rules.decks_per_shoe} decks a shoe, seed {seed}. For table.toml:\n\n{live.settings()}",
            end="",
        )
        print(camera.settings() if camera else "", flush=True)
        _prompt(simulator, layer) if headless else _panel(simulator, camera, layer)


@contextmanager
def _filmed(
    simulator: "Simulator", table: Path | None, rules: Rules, seed: int, port: int | None
) -> Iterator[tuple["SimulatedCamera", "ChipLayer"]]:
    """The seats and the chips are that table's. Its cameras are left for a person to set up."""
    from dealer_assist.config import TableConfig, load_config
    from hardware_sim.spots import RealSpots
    from ui.simulator.camera import SimulatedCamera
    from ui.simulator.laying_out import ChipLayer

    config = load_config(table) if table else None
    seats = config.table.seats if config else TableConfig.model_fields["seats"].default
    simulator.rig.spots = RealSpots(simulator.rig.house.chips, seed)
    with SimulatedCamera(seats, seed, rules.chips, set_up=False, port=port) as camera:
        simulator.on_scene = camera.show
        yield camera, ChipLayer(simulator, seats, rules.chips, config.data if config else None)


def _prompt(simulator: "Simulator", layer: "ChipLayer | None") -> None:
    from ui.simulator.prompt import chip_words, fault_words, obey

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        faults = ", ".join(fault_words(simulator))
        words = f"Type draw, draw N, next_shoe, reload_shuffler or quit; or a fault: {faults}."
        words += f" For the felt: {chip_words(layer)}." if layer else ""
        print(textwrap.fill(words, 78, initial_indent="# ", subsequent_indent="# "), flush=True)
        if not obey(simulator, sys.stdin, layer):
            # With no more input, the shuffler still has a table to answer.
            while True:
                time.sleep(1)


def _panel(simulator: "Simulator", camera: "SimulatedCamera | None", layer: "ChipLayer | None") -> None:
    from ui.simulator.panel import FRAME, SimulatorPanel
    from ui.widgets.application import make_application, run_windows

    make_application()
    panel = SimulatorPanel(simulator, camera, layer)
    panel.resize(panel.sizeHint().boundedTo(panel.screen().availableSize() - FRAME))
    panel.show()
    run_windows()
