"""`dealer-assist chips calibrate` and `chips test`, which a technician runs at the table."""

from pathlib import Path
from typing import Annotated

import typer

from dealer_assist.config import load_config
from dealer_assist.mistakes import Mistake
from ui.cli.chips import chips
from ui.cli.options import DEFAULT_CONFIG, ConfigOption


def calibrate_cameras(config: Path, *, for_chips: bool) -> None:
    """`camera calibrate` opens the same window, at the cards."""
    table = load_config(config)
    if not table.cameras:
        raise Mistake(
            f"{config} has no [camera] section and no [[chip_cameras]]. "
            "Add one, with a source such as 0 for a USB camera."
        )
    _need_a_window("Calibration")

    from ui.calibration.window import open_calibration
    from ui.widgets.application import make_application, run_windows

    make_application()
    with open_calibration(table, for_chips=for_chips):
        run_windows()


@chips.command()
def calibrate(config: ConfigOption = DEFAULT_CONFIG) -> None:
    """Mark the spots, show each denomination and see live readings. The table may be running."""
    calibrate_cameras(config, for_chips=True)


@chips.command("test")
def earn_trust(
    config: ConfigOption = DEFAULT_CONFIG,
    status: Annotated[bool, typer.Option("--status", help="Only say where the test stands.")] = False,
) -> None:
    """Build 300 known stacks, so that the chip cameras' amounts are trusted. Run it again to resume."""
    from ui.calibration.chip_test import ChipTest

    table = load_config(config)
    if not table.chip_cameras:
        raise Mistake(f"{config} has no [[chip_cameras]], and only those read amounts or need a test.")
    test = ChipTest(table)
    if not status:
        test.check_ready()
        _need_a_window("The test")

        from ui.calibration.trial_window import open_trial
        from ui.widgets.application import make_application, run_windows

        make_application()
        with open_trial(table) as window:
            run_windows()
        test = window.test
    print(*test.standing(), sep="\n")
    if not status and test.trial.verdict not in (None, "passed"):
        raise typer.Exit(1)


def _need_a_window(work: str) -> None:
    from ui.widgets.display import missing_display

    if why := missing_display():
        raise Mistake(f"{work} needs a window, and {why}.")
