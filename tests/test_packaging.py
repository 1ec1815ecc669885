"""What a release is built from. tests/trials/test_install.py builds one, installs it and runs it."""

from pathlib import Path

import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parent.parent
PACKAGES = ("dealer_assist", "drivers", "hardware_sim", "ui")
DATA = {
    "dealer_assist/game/presets.toml",
    "dealer_assist/settings/usual.toml",
    "drivers/camera/models/detector.onnx",
    "drivers/camera/models/reader.onnx",
    "drivers/camera/models/stack-finder.onnx",
    "drivers/camera/models/stack-reader.onnx",
    "drivers/shoe/maps/suit-digit.csv",
    "drivers/shoe/maps/suit-letter.csv",
    "ui/cli/table.toml.template",
    "ui/reports/paper.typ",
    *(f"{package}/py.typed" for package in PACKAGES),
}


def product_files():
    """Migrations are among the modules, though no package imports them."""
    modules = (path for package in PACKAGES for path in (ROOT / package).rglob("*.py"))
    names = (path.relative_to(ROOT).as_posix() for path in modules)
    return DATA | {name for name in names if not name.startswith("drivers/camera/training/")}


@pytest.mark.parametrize("builder", [WheelBuilder, SdistBuilder])
def test_a_release_holds_every_module_and_data_file_and_nothing_else(builder):
    held = {file.distribution_path for file in builder(str(ROOT)).recurse_included_files()}
    assert held == product_files()
