"""Whether a window can open here. Qt aborts the process when it cannot, so this asks before loading it."""

import os
import subprocess
import sys

_PROBE = "from PySide6.QtGui import QGuiApplication; QGuiApplication([])"
_PATIENCE_SECONDS = 30


def missing_display() -> str | None:
    """Why no window can open, as a clause for a message; None if one can."""
    if not sys.platform.startswith("linux"):
        return None
    if not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        return "there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)"
    try:
        probe = subprocess.run(
            [sys.executable, "-c", _PROBE], capture_output=True, text=True, timeout=_PATIENCE_SECONDS
        )
    except subprocess.TimeoutExpired:
        return "the display does not answer"
    if probe.returncode == 0:
        return None
    # Python names a missing library on its last line; Qt gives its reason on its first.
    said = probe.stderr.strip().splitlines() or ["it gave no reason"]
    return f"Qt cannot open the display ({said[-1 if probe.returncode == 1 else 0].strip()})"
