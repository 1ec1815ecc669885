"""The typefaces that training may use: all under the OFL or the Apache licence, and all from Debian.

Source Sans, Lato (with Carlito, which is drawn from it) and Caladea must stay out of `TRAINED`.
They are what the recogniser is tested with.
"""

import subprocess
from pathlib import Path

Packages = dict[str, tuple[str, ...]]

TRAINED: Packages = {
    "fonts-allerta": ("allerta_medium.otf",),
    "fonts-b612": ("B612-Bold.otf",),
    "fonts-bebas-neue": ("BebasNeue-Regular.otf", "BebasNeue-Bold.otf"),
    "fonts-cabin": ("Cabin-Medium.otf", "Cabin-Bold.otf"),
    "fonts-cantarell": ("Cantarell-ExtraBold.otf",),
    "fonts-clear-sans": ("ClearSans-Medium.ttf", "ClearSans-Bold.ttf"),
    "fonts-cmu": ("cmunbx.ttf", "cmunrb.ttf", "cmunobx.ttf", "cmunorm.ttf", "cmuntb.ttf", "cmunssdc.ttf"),
    "fonts-comfortaa": ("Comfortaa-Bold.ttf",),
    "fonts-courier-prime": ("Courier Prime Bold.otf",),
    "fonts-dosis": ("Dosis-Medium.otf", "Dosis-Bold.otf"),
    "fonts-karla": ("Karla-Bold.otf",),
    "fonts-league-mono": ("LeagueMono-CondensedMedium.otf", "LeagueMono-NarrowExtraBold.otf"),
    "fonts-league-spartan": ("LeagueSpartan-Medium.otf", "LeagueSpartan-Bold.otf"),
    "fonts-liberation2": (
        "LiberationSans-Regular.ttf",
        "LiberationSans-Bold.ttf",
        "LiberationSerif-Regular.ttf",
        "LiberationSerif-Bold.ttf",
    ),
    "fonts-linuxlibertine": ("LinLibertine_RB.otf", "LinLibertine_RZ.otf", "LinBiolinum_RB.otf"),
    "fonts-manrope": ("Manrope-ExtraBold.ttf",),
    "fonts-oldstandard": ("OldStandard-Bold.ttf",),
    "fonts-open-sans": ("OpenSans-Semibold.ttf", "OpenSans-CondBold.ttf", "OpenSans-ExtraBold.ttf"),
    "fonts-play": ("Play-Bold.otf",),
    "fonts-quicksand": ("Quicksand-Bold.ttf",),
    "fonts-roboto-slab": ("RobotoSlab-Regular.otf", "RobotoSlab-Bold.otf"),
    "fonts-roboto-unhinted": ("RobotoCondensed-Regular.ttf", "RobotoCondensed-Bold.ttf", "Roboto-Black.ttf"),
    "fonts-sil-andika": ("Andika-Bold.ttf",),
    "fonts-sil-charis": ("CharisSIL-Regular.ttf", "CharisSIL-Bold.ttf"),
    "fonts-sil-gentiumplus": ("GentiumBookPlus-Bold.ttf",),
    "fonts-sora": ("Sora-SemiBold.otf",),
    "fonts-stix": ("STIXGeneral-Regular.otf", "STIXGeneral-Bold.otf"),
    "fonts-yanone-kaffeesatz": ("YanoneKaffeesatz-Regular.otf", "YanoneKaffeesatz-Bold.otf"),
}
HELD_OUT: Packages = {
    "fonts-crosextra-caladea": ("Caladea-Regular.ttf", "Caladea-Bold.ttf"),
    "fonts-lato": ("Lato-Medium.ttf", "Lato-Heavy.ttf"),
}
WITH_SUITS = ("STIXGeneral-Regular.otf", "ClearSans-Bold.ttf", "LiberationSans-Regular.ttf")


def fetch_fonts(packages: Packages, folder: Path) -> dict[str, Path]:
    """Each font by its file name. A package not yet in `folder` is unpacked there, and not installed."""
    folder.mkdir(parents=True, exist_ok=True)
    for package in packages:
        if not (folder / package).exists():
            subprocess.run(["apt-get", "download", "-qq", package], cwd=folder, check=True)
            subprocess.run(
                ["dpkg", "-x", next(folder.glob(f"{package}_*.deb")), folder / package], check=True
            )
    return {name: next((folder / package).rglob(name)) for package in packages for name in packages[package]}
