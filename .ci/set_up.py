"""Readies a checkout: uv, the locked environment in .venv, and what Qt and the reports need from the system.

With --tests it also provides PostgreSQL, which the tests start for themselves, and pdftotext.
It runs before anything is installed, so it uses the standard library alone.
"""

import os
import platform
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOLS, VENV = ROOT / ".tools", ROOT / ".venv"

OFFSCREEN = ("plugins/platforms/libqoffscreen.so", "lib/libQt6Widgets.so.6")
X11 = ("plugins/platforms/libqxcb.so",)

FONT = "a font"
FONT_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts")

# A font from each of the packages that print names in Chinese, Japanese, Korean, Thai, Arabic and more.
NOTO = {"fonts-noto-cjk": "NotoSans*CJK*", "fonts-noto-core": "NotoSansThai*"}

# Debian names a package after its library (libxcb-cursor.so.0 is in libxcb-cursor0), but for these.
ODD_PACKAGES = {
    FONT: "fonts-dejavu-core",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libxcb.so.1": "libxcb1",
    "libz.so.1": "zlib1g",
}


def main():
    if need := unmet_need():
        sys.exit(f"Dealer Assist's libraries need {need}.")
    if not VENV.exists():
        print("Setting up .venv. The first time takes a minute or two.", file=sys.stderr)
    # Compiled now, the libraries load in half the time, even where Python may not write beside them.
    settings = {**os.environ, "UV_PROJECT_ENVIRONMENT": str(VENV)}
    run(uv(), "sync", "--quiet", "--locked", "--compile-bytecode", env=settings)
    if sys.platform == "linux":
        provide_for_qt()
        provide_fonts()
    if "--tests" in sys.argv[1:]:
        provide_postgresql()
        provide_pdftotext()


def unmet_need():
    """What this system is too old for, if anything."""
    if sys.platform == "darwin":
        name, found, least = "macOS", platform.mac_ver()[0], (15,)
    else:
        name, found = platform.libc_ver()
        on_arm = (2, 31) if sys.version_info < (3, 12) else (2, 39)
        least = on_arm if platform.machine() == "aarch64" else (2, 34)
    if found and name in ("macOS", "glibc") and tuple(map(int, found.split(".")[:2])) < least:
        return f"{name} {'.'.join(map(str, least))} or later, and this system has {found}"
    return None


def uv():
    if found := shutil.which("uv") or shutil.which(str(TOOLS / "bin/uv")):
        return found
    # Debian and Ubuntu ship Python without the part of venv that brings pip.
    package = f"python{sys.version_info.major}.{sys.version_info.minor}-venv"
    if not find_spec("ensurepip") and not apt_install([package]):
        sys.exit(f"Set-up needs uv, or Python's venv with pip ({package} on Debian). Install either one.")
    run(sys.executable, "-m", "venv", TOOLS)
    run(TOOLS / "bin/python", "-m", "pip", "install", "--quiet", "uv")
    return TOOLS / "bin/uv"


def provide_for_qt():
    if not (wanted := lacking(OFFSCREEN + X11)):
        return
    apt_install(sorted({debian_package(name) for name in wanted}))
    if wanted := lacking(OFFSCREEN + X11):
        advice = f"Qt needs {', '.join(wanted)}. Install what provides them on this system."
        if lacking(OFFSCREEN):
            sys.exit(advice)
        print(advice, "Until then the tests run, but no window opens on X11.", file=sys.stderr)


def provide_fonts():
    wanted = [package for package, font in NOTO.items() if not has_font(font)]
    if wanted and not apt_install(wanted):
        advice = f"Install Noto's fonts ({' and '.join(wanted)} on Debian)."
        print(advice, "Until then, names in some scripts print as boxes.", file=sys.stderr)


def provide_pdftotext():
    if not shutil.which("pdftotext") and not apt_install(["poppler-utils"]):
        sys.exit("The tests need Poppler's pdftotext. Install it, on the PATH.")


def provide_postgresql():
    # Debian keeps the server's programs off the PATH.
    there = shutil.which("initdb") or any(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not there and not apt_install(["postgresql"]):
        sys.exit("The tests need PostgreSQL 13 or later. Install its server, with initdb on the PATH.")


def lacking(parts):
    """What those parts of Qt need and this system does not have."""
    qt = next(VENV.glob("lib/python*/site-packages/PySide6/Qt"))
    linked = run("ldd", *(qt / part for part in parts), stdout=subprocess.PIPE, text=True).stdout
    libraries = sorted(set(re.findall(r"(\S+) => not found", linked)))
    return libraries if has_font("*.[ot]t[fc]") else [*libraries, FONT]


def has_font(pattern):
    return any(any(Path(folder).expanduser().rglob(pattern)) for folder in FONT_FOLDERS)


def debian_package(library):
    if library in ODD_PACKAGES:
        return ODD_PACKAGES[library]
    name, _, version = library.lower().partition(".so.")
    return f"{name}-{version}" if name[-1].isdigit() else name + version


def apt_install(packages):
    """Whether they were installed. They are not where there is no apt, or no way to be root."""
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    if not shutil.which("apt-get"):
        return False
    print(f"Set-up needs these packages: {' '.join(packages)}", file=sys.stderr)
    if as_root and not shutil.which("sudo"):
        return False
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    # One dead source fails the update, and the install may well succeed without it.
    subprocess.run([*apt, "update"])
    return subprocess.run([*apt, "install", "--yes", "--no-install-recommends", *packages]).returncode == 0


def run(*command, **options):
    done = subprocess.run(command, cwd=ROOT, **options)
    if done.returncode:
        sys.exit(f"Set-up stopped, because this failed: {' '.join(map(str, command))}")
    return done


if __name__ == "__main__":
    main()
