"""`dealer-assist camera calibrate`: mark on the camera's picture where the cards lie."""

from dealer_assist.config import load_config
from dealer_assist.mistakes import Mistake
from ui.cli.camera import camera
from ui.cli.options import DEFAULT_CONFIG, ConfigOption


@camera.command()
def calibrate(config: ConfigOption = DEFAULT_CONFIG) -> None:
    """Mark each seat's and the dealer's areas on the live picture. The table may be running."""
    from ui.widgets.display import missing_display

    table = load_config(config)
    if table.camera is None:
        raise Mistake(f"{config} has no [camera] section. Add one, with a source such as 0 for a USB camera.")
    if why := missing_display():
        raise Mistake(f"Calibration needs a window, and {why}.")

    from ui.calibration.window import open_calibration
    from ui.widgets.application import make_application, run_windows

    make_application()
    with open_calibration(table):
        run_windows()
