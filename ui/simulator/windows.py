"""The demo on screen: the real console, the simulator's panel beside it, and the pit screen behind."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext
from pathlib import Path

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QWidget

from dealer_assist.config import TableConfig
from dealer_assist.game.rules import Rules
from dealer_assist.table.api.view import Report
from hardware_sim.people.dealing import Tempo
from hardware_sim.simulator import DealtSimulator
from ui.console.console import Console
from ui.pit.window import PitWindow
from ui.simulator.camera import SimulatedCamera
from ui.simulator.house import NO_HOUSE, DemoHouse
from ui.simulator.neighbours import scratch_floor
from ui.simulator.panel import FRAME, SimulatorPanel
from ui.simulator.scratch import JsonLink, scratch_table
from ui.widgets.application import make_application, run_windows

_QUIET_SECONDS = 1
_LARGEST_CONSOLE = QSize(1440, 900)
_NARROWEST_PANEL = 364
_SEATS = TableConfig.model_fields["seats"].default


@contextmanager
def open_demo(
    rules: Rules,
    seed: int,
    pit: Path | None = None,
    camera: SimulatedCamera | None = None,
    house: DemoHouse = NO_HOUSE,
    *,
    camera_is_the_shoe: bool = False,
) -> Iterator[tuple[Console, SimulatorPanel]]:
    """Shows both windows. With chip cameras, play begins by itself. The caller runs Qt's event loop."""
    link = JsonLink()
    with (
        scratch_table(
            rules,
            seed,
            _QUIET_SECONDS,
            pit,
            camera=camera,
            house=house,
            camera_is_the_shoe=camera_is_the_shoe,
        ) as (config, live),
        ExitStack() as cleanup,
    ):
        console = Console(config, cleanup, sign=False)
        link.submit = console.submit
        link.hear(Report(view=console.view))
        console.reported.connect(link.hear)
        tempo = Tempo(quiet_seconds=config.table.quiet_seconds)
        reads_chips = bool(config.chip_cameras)
        with closing(DealtSimulator(live, link, seed, tempo, has_chip_cameras=reads_chips)) as simulator:
            simulator.on_scene = camera.show if camera else None
            simulator.start()
            with closing(SimulatorPanel(simulator, camera)) as panel:
                panel.setWindowTitle(f"Simulator: {rules.preset}, seed {seed}")
                panel.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
                # A window that is moved once it shows can end up with its title bar off the screen.
                side_by_side(console.window, panel, panel.screen().availableGeometry())
                panel.show()
                console.show(kiosk=False)
                yield console, panel


@contextmanager
def open_pit_screen(pit: Path) -> Iterator[PitWindow]:
    with closing(PitWindow(f"sqlite:///{pit}")) as window:
        window.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        window.sign_in_screen.enter("Pit boss")
        window.resize(window.size().boundedTo(window.screen().availableSize() - FRAME))
        window.show()
        yield window


def show_demo(
    rules: Rules, seed: int, house: DemoHouse, *, filmed: bool, camera_is_the_shoe: bool = False
) -> None:
    """Runs until the console or the panel is closed."""
    application = make_application()
    with (
        SimulatedCamera(_SEATS, seed, None if rules.points else house.chips)
        if filmed
        else nullcontext() as camera,
        scratch_floor(seed, house=house, after=camera.is_filming if camera else None) as pit,
        open_pit_screen(pit),
        open_demo(rules, seed, pit, camera, house, camera_is_the_shoe=camera_is_the_shoe) as (_, panel),
    ):
        panel.closed.connect(application.exit)
        run_windows()


def side_by_side(console: QWidget, panel: QWidget, screen: QRect) -> None:
    tallest = screen.height() - FRAME.height()
    beside = screen.width() - _LARGEST_CONSOLE.width() - 2 * FRAME.width()
    panel.resize(panel.sizeHint().boundedTo(QSize(max(beside, _NARROWEST_PANEL), tallest)))
    room = QSize(screen.width() - panel.width() - 2 * FRAME.width(), tallest)
    console.resize(
        _LARGEST_CONSOLE.scaled(room.boundedTo(_LARGEST_CONSOLE), Qt.AspectRatioMode.KeepAspectRatio)
    )
    first, second = console.size() + FRAME, panel.size() + FRAME
    left = screen.left() + max((screen.width() - first.width() - second.width()) // 2, 0)
    top = screen.top() + max((screen.height() - max(first.height(), second.height())) // 2, 0)
    console.move(left, top)
    panel.move(min(left + first.width(), screen.right() + 1 - second.width()), top)
