"""One key going down or up, and the code that a reader's keys spell."""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent

from dealer_assist.table.api.codes import LONGEST_CODE, code_in
from ui.widgets.keypad import keypad_cap

_US_ROWS = {
    2: ("1234567890-=", "!@#$%^&*()_+"),
    16: ("qwertyuiop[]", "QWERTYUIOP{}"),
    30: ("asdfghjkl;'`", 'ASDFGHJKL:"~'),
    43: ("\\zxcvbnm,./", "|ZXCVBNM<>?"),
}
# X11 and Wayland number the keys from 8 higher than the keyboard does.
_FIRST_SCAN_CODE = 0 if sys.platform == "win32" else 8
_US_KEYS = {
    _FIRST_SCAN_CODE + first + along: pair
    for first, row in _US_ROWS.items()
    for along, pair in enumerate(zip(*row, strict=True))
}
"""What each scan code types on a US keyboard, without Shift and with it."""

_ENDS_A_LINE = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab, Qt.Key.Key_Backtab)


@dataclass(frozen=True, slots=True)
class Stroke:
    key: int
    down: bool
    at: float
    """In seconds, by the keyboard's clock, which goes on while the window is busy."""
    repeated: bool
    cap: str | None
    text: str
    """What it types in the computer's layout."""
    readings: tuple[str, str]
    """What a reader would mean by it, if set up for the computer's layout and if for the US one."""

    @classmethod
    def of(cls, event: QKeyEvent, now: float) -> "Stroke":
        """`now` stands in for the time of an event that has none."""
        down, at = event.type() == QEvent.Type.KeyPress, event.timestamp() / 1000 or now
        text = event.text() if event.text().isprintable() else ""
        return cls(event.key(), down, at, event.isAutoRepeat(), keypad_cap(event), text, _readings(event))

    @property
    def is_a_press(self) -> bool:
        """Shift and its like are no presses of their own."""
        return self.down and bool(self.cap or any(self.readings))


def code_of(presses: Sequence[Stroke]) -> str | None:
    """None if they spell no badge or player number.

    Most readers press the keys of a US keyboard, but one can be set up for the computer's own layout.
    So both are read, and the one that looks more like a code is taken.
    """
    readings = map("".join, zip(*(each.readings for each in presses), strict=True))
    code = max(map(_first_code, readings), key=_likeness)
    # What follows a caret on a stripe is a name.
    return code if 0 < len(code) <= LONGEST_CODE and "^" not in code else None


def _readings(event: QKeyEvent) -> tuple[str, str]:
    text = event.text()
    if event.key() in _ENDS_A_LINE or (text and not text.isprintable()):
        return "\n", "\n"
    if cap := keypad_cap(event):
        return cap, cap
    if not (on_a_us_keyboard := _US_KEYS.get(event.nativeScanCode())):
        return text, text
    # A reader knows nothing of Caps Lock, so only Shift makes a capital.
    shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
    return text.upper() if shift else text.lower(), on_a_us_keyboard[shift]


def _first_code(typed: str) -> str:
    return next(filter(None, map(code_in, typed.splitlines())), "")


def _likeness(code: str) -> tuple[bool, bool]:
    return bool(re.fullmatch(r"[0-9A-Fa-f]+", code)), bool(re.fullmatch(r"[0-9A-Za-z.-]+", code))
