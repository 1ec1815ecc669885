"""Turns touches and keystrokes into presses: no repeats from a held key, no second act from a double tap."""

from functools import partial
from time import monotonic

from PySide6.QtCore import QObject, QRect, QTimer
from PySide6.QtGui import QKeyEvent

from ui.console.page import Action, Key, Page
from ui.console.panel_stack import PanelStack
from ui.widgets.keypad import ENTER, keypad_cap

DOUBLE_TAP_SECONDS = 0.35
HOLD_MILLISECONDS = 600

Spot = str | QRect
"""Where a press landed: a keypad cap, or a part of the screen."""


class Input(QObject):
    def __init__(self, stack: PanelStack) -> None:
        super().__init__(stack)
        self._stack, self._page = stack, Page("")
        self._by_cap: dict[str, Key] = {}
        self._guarded: tuple[Spot, float] | None = None
        self._first_digit = ""
        self._down: Key | None = None
        self._lifted = (0, 0)
        self._hold_timer = QTimer(self, singleShot=True, interval=HOLD_MILLISECONDS)
        self._hold_timer.timeout.connect(lambda: self._lift(held=True))

    def offer(self, page: Page, keys: list[Key]) -> None:
        self._page, self._by_cap = page, {key.cap: key for key in keys if key.cap}

    def press(self, key: Key, spot: Spot) -> None:
        always = key.counts and isinstance(spot, str) and spot.isdigit()
        if always or not self._is_double_tap(spot):
            action = partial(self._stack.say, key.refusal) if key.refusal else key.press
            self._act(action, guard=None if key.counts else spot)

    def touch_felt(self, seat: int | None, draw: int | None, spot: QRect) -> None:
        if self._page.on_felt and not self._is_double_tap(spot):
            self._act(partial(self._page.on_felt, seat, draw), spot)

    def touch_tie_spot(self, seat: int, spot: QRect) -> None:
        if not self._page.on_tie_spot:
            self.touch_felt(seat, None, spot)
        elif not self._is_double_tap(spot):
            self._act(partial(self._page.on_tie_spot, seat), spot)

    def touch_sheet(self, across: float) -> None:
        if self._page.on_sheet:
            self._act(partial(self._page.on_sheet, across), guard=None)

    def key_down(self, event: QKeyEvent) -> None:
        # X11 repeats a key as a release and a press at one instant, and Qt does not always notice.
        if event.isAutoRepeat() or (event.timestamp() and self._lifted == (event.key(), event.timestamp())):
            return
        self._lift()
        if cap := keypad_cap(event):
            self._keypad(cap)
        elif (text := event.text()) and text.isprintable():
            self._type(text)

    def key_up(self, event: QKeyEvent) -> None:
        self._lifted = (event.key(), event.timestamp())
        if not event.isAutoRepeat() and self._down and self._down.cap == keypad_cap(event):
            self._lift()

    def pause(self) -> None:
        """The keys have fallen quiet."""

    def _type(self, text: str) -> None:
        if self._page.on_text:
            self._act(partial(self._page.on_text, text), guard=None)
        if self._page.entry is None or self._page.on_text is None:
            # A badge reader ends with Return, which must not press the main key of a page that took no badge.
            self._guarded = (ENTER, monotonic())

    def _keypad(self, cap: str) -> None:
        first, self._first_digit = self._first_digit, ""
        key = self._by_cap.get(first + cap) or self._by_cap.get(cap)
        if key and key.hold:
            self._down = key
            self._hold_timer.start()
        elif key:
            self.press(key, cap)
        elif cap.isdigit() and not first and any(longer.startswith(cap) for longer in self._by_cap):
            self._first_digit = cap

    def _lift(self, *, held: bool = False) -> None:
        """Only now is it known whether a key that can be held was tapped or held."""
        key, self._down = self._down, None
        self._hold_timer.stop()
        if key and key.hold and key.cap:
            self.press(Key(key.label, key.hold) if held else key, key.cap)

    def _act(self, action: Action, guard: Spot | None) -> None:
        # A double tap is known by its place, since the first tap often puts another key there.
        self._guarded = None if guard is None else (guard, monotonic())
        self._first_digit, self._stack.notice = "", None
        action()
        self._stack.changed.emit()

    def _is_double_tap(self, spot: Spot) -> bool:
        if not self._guarded or monotonic() - self._guarded[1] >= DOUBLE_TAP_SECONDS:
            return False
        last = self._guarded[0]
        return last.intersects(spot) if isinstance(last, QRect) and isinstance(spot, QRect) else last == spot
