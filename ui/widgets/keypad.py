"""The sixteen keys of a numeric keypad, named by their caps whether NumLock is on or off."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

ENTER, BACK = "Enter", "-"

_KEY = Qt.Key
_WITHOUT_NUMLOCK: dict[int, str] = {
    _KEY.Key_Insert: "0", _KEY.Key_End: "1", _KEY.Key_Down: "2", _KEY.Key_PageDown: "3", _KEY.Key_Left: "4",
    _KEY.Key_Clear: "5", _KEY.Key_Right: "6", _KEY.Key_Home: "7", _KEY.Key_Up: "8", _KEY.Key_PageUp: "9",
    _KEY.Key_Delete: ".",
}  # fmt: skip
_ON_THE_KEYPAD = {ord(cap): cap for cap in "0123456789./*-+"} | {ord(","): "."}
_ANYWHERE: dict[int, str] = {
    _KEY.Key_Enter: ENTER,
    _KEY.Key_Return: ENTER,
    _KEY.Key_Escape: BACK,
    _KEY.Key_Backspace: BACK,
}


def keypad_cap(event: QKeyEvent) -> str | None:
    """None for the letters and figures of a full keyboard, which is also how a badge reader types."""
    on_keypad = event.modifiers() & Qt.KeyboardModifier.KeypadModifier
    # A Mac has no NumLock, and reports its arrow keys as part of the keypad.
    caps = _ON_THE_KEYPAD if sys.platform == "darwin" else _ON_THE_KEYPAD | _WITHOUT_NUMLOCK
    return _ANYWHERE.get(event.key()) or (caps.get(event.key()) if on_keypad else None)
