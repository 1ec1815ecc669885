"""Turns touches and keystrokes into presses: no repeats from a held key, no second act from a double tap."""

from collections.abc import Callable
from functools import partial
from time import monotonic

from PySide6.QtCore import QObject, QRect, QTimer
from PySide6.QtGui import QKeyEvent

from ui.console.desk import Desk
from ui.console.page import Action, Key
from ui.widgets.keypad import keypad_cap

DOUBLE_TAP_SECONDS = 0.35
HOLD_MILLISECONDS = 600

Spot = str | QRect
"""Where a finger came down: a keypad cap, or a part of the screen."""


class Fingers(QObject):
    def __init__(self, desk: Desk, keys: Callable[[], list[Key]], typed: Callable[[str], object]) -> None:
        super().__init__()
        self._desk, self._keys, self._typed = desk, keys, typed
        self._last_act: tuple[Spot, float] | None = None
        self._first_digit = ""
        self._down: Key | None = None
        self._hold_timer = QTimer(self, singleShot=True, interval=HOLD_MILLISECONDS)
        self._hold_timer.timeout.connect(lambda: self._lift(held=True))

    def press(self, key: Key, spot: Spot) -> None:
        self.act(partial(self._desk.say, key.refusal) if key.refusal else key.press, spot, counts=key.counts)

    def act(self, action: Action, spot: Spot, *, counts: bool = False) -> None:
        # The guard is on the spot, not the key: the first tap often puts another key under the finger.
        if self._is_double_tap(spot):
            return
        self._last_act = None if counts else (spot, monotonic())
        self._first_digit, self._desk.notice = "", None
        action()
        self._desk.changed.emit()

    def key_down(self, event: QKeyEvent) -> None:
        if event.isAutoRepeat():
            return
        self._lift()
        if cap := keypad_cap(event):
            self._keypad(cap)
        elif (text := event.text()) and text.isprintable():
            self.act(lambda: self._typed(text), "keyboard", counts=True)

    def key_up(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat() and self._down and self._down.cap == keypad_cap(event):
            self._lift()

    def _keypad(self, cap: str) -> None:
        keys = {key.cap: key for key in self._keys() if key.cap}
        first, self._first_digit = self._first_digit, ""
        if key := keys.get(first + cap) or keys.get(cap):
            if key.hold:
                self._down = key
                self._hold_timer.start()
            else:
                self.press(key, cap)
        elif cap.isdigit() and not first and not self._is_double_tap(cap):
            self._first_digit = cap if any(longer.startswith(cap) for longer in keys) else ""

    def _lift(self, *, held: bool = False) -> None:
        """Only now is it known whether a key that can be held was tapped or held."""
        key, self._down = self._down, None
        self._hold_timer.stop()
        if key and key.hold and key.cap:
            if held:
                self.act(key.hold, key.cap)
            else:
                self.press(key, key.cap)

    def _is_double_tap(self, spot: Spot) -> bool:
        if not self._last_act or monotonic() - self._last_act[1] >= DOUBLE_TAP_SECONDS:
            return False
        last = self._last_act[0]
        return last.intersects(spot) if isinstance(last, QRect) and isinstance(spot, QRect) else last == spot
