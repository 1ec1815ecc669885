"""One key going down or up, and the code that a reader's keys spell."""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent

from dealer_assist.table.api.codes import LONGEST_CODE, code_in
from ui.widgets.keypad import BACK, ENTER, keypad_cap

_US_ROWS = {
    2: ("1234567890-=", "!@#$%^&*()_+"),
    16: ("qwertyuiop[]", "QWERTYUIOP{}"),
    30: ("asdfghjkl;'`", 'ASDFGHJKL:"~'),
    43: ("\\zxcvbnm,./", "|ZXCVBNM<>?"),
}
# X11 and Wayland number the keys from 8 higher than the keyboard does.
_FIRST_SCAN_CODE = 0 if sys.platform == "win32" else 8
US_KEYS = {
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
    """What it types in the computer's layout. A key that ends a line types a line feed."""
    us_text: str
    """What it would type in the US layout, with Caps Lock off."""

    @classmethod
    def of(cls, event: QKeyEvent, now: float) -> "Stroke":
        """`now` stands in for the time of an event that has none."""
        cap, modifiers = keypad_cap(event), event.modifiers()
        text = us_text = event.text() if event.text().isprintable() else ""
        if event.key() in _ENDS_A_LINE or (event.text() and modifiers & Qt.KeyboardModifier.ControlModifier):
            text = us_text = "\n"
        elif cap and modifiers & Qt.KeyboardModifier.KeypadModifier:
            text = us_text = cap
        elif cap not in (ENTER, BACK) and (pair := US_KEYS.get(event.nativeScanCode())):
            us_text = pair[bool(modifiers & Qt.KeyboardModifier.ShiftModifier)]
            if text.lower() == us_text.lower():
                text = us_text
        down, at = event.type() == QEvent.Type.KeyPress, event.timestamp() / 1000 or now
        return cls(event.key(), down, at, event.isAutoRepeat(), cap, text, us_text)

    @property
    def is_a_press(self) -> bool:
        """Shift and its like are no presses of their own."""
        return self.down and bool(self.cap or self.us_text)


def code_of(presses: Sequence[Stroke]) -> str | None:
    """None if they spell no badge or player number.

    Most readers press the keys of a US keyboard, but one can be set up for the computer's own layout.
    So both are read, and the one that looks more like a code is taken.
    """
    readings = ("".join(each.text for each in presses), "".join(each.us_text for each in presses))
    code = max(map(_first_code, readings), key=_likeness)
    # What follows a caret on a stripe is a name.
    return code if 0 < len(code) <= LONGEST_CODE and "^" not in code else None


def _first_code(typed: str) -> str:
    return next(filter(None, map(code_in, typed.splitlines())), "")


def _likeness(code: str) -> tuple[bool, bool]:
    return bool(re.fullmatch(r"[0-9A-Fa-f]+", code)), bool(re.fullmatch(r"[0-9A-Za-z.-]+", code))
