"""Turns touches and keystrokes into presses: no repeats from a held key, no second act from a double tap."""

from functools import partial
from math import inf

from PySide6.QtCore import QObject, QRect, QTimer
from PySide6.QtGui import QKeyEvent

from dealer_assist.table.api.inputs import Keying
from ui.console.bursts import Bursts
from ui.console.changed_keys import ChangedKeys
from ui.console.keypad_map import COVER_CARD, MENU
from ui.console.page import Action, Key, Page
from ui.console.panel_stack import PanelStack
from ui.console.strokes import Stroke
from ui.widgets.keypad import ENTER

DOUBLE_TAP_SECONDS = 0.35
HOLD_MILLISECONDS = 600
KEYING_SECONDS = 0.5
"""The table is told at most this often that the dealer is at the keys."""

TAKES_NO_CODE = "No badge or player’s card is needed here. Nothing was changed."
MISREAD = "The reader could not read that. Try it again."

Target = str | QRect
"""Where a press landed: a keypad cap, or a part of the screen."""


class Input(QObject):
    def __init__(self, stack: PanelStack) -> None:
        super().__init__(stack)
        self._stack, self._page = stack, Page("")
        self._keys: list[Key] = []
        self._by_cap: dict[str, Key] = {}
        self.bursts = Bursts(self, self._stroke, self._code)
        self._pressed_at = 0.0
        """When the touch or key in hand was made. Touches and keys each have their own clock."""
        self._guarded: tuple[Target, float] | None = None
        self._first_digit = ""
        self._down: Key | None = None
        self._hold_timer = QTimer(self, singleShot=True, interval=HOLD_MILLISECONDS)
        self._hold_timer.timeout.connect(lambda: self._lift(held=True))
        self._changed_keys = ChangedKeys(stack)
        self._said_keying = -inf

    def offer(self, page: Page, keys: list[Key]) -> None:
        """`keys` has the keypad's, and any on the screen that are not the page's own."""
        self._page, self._by_cap = page, {key.cap: key for key in keys if key.cap}
        self._keys = [*page.top, *page.bottom, *(page.corner or ()), *keys]
        self._changed_keys.offer(self._keys, self._stack.now())

    def press(self, key: Key, target: Target) -> None:
        self._touch(partial(self._on_key, key, target))

    def touch_felt(self, seat: int | None, draw: int | None, target: QRect) -> None:
        self._touch(partial(self._on_felt, seat, draw, target))

    def touch_tie_spot(self, seat: int, target: QRect) -> None:
        self._touch(partial(self._on_tie_spot, seat, target))

    def touch_sheet(self, across: float) -> None:
        self._touch(partial(self._on_sheet, across))

    def hear_key(self, event: QKeyEvent) -> None:
        """Going down or up."""
        self.bursts.hear(Stroke.of(event, self._stack.now()))

    def _touch(self, action: Action) -> None:
        def touch(at: float) -> None:
            self._begin(at)
            action()

        self.bursts.in_turn(partial(touch, self._stack.now()))

    def _stroke(self, stroke: Stroke) -> None:
        if not stroke.down:
            if self._down and self._down.cap in (stroke.cap, stroke.text):
                self._lift()
            return
        self._begin(stroke.at)
        if stroke.cap in (MENU, COVER_CARD):
            # These mean the same with the wager pad as without it.
            self._keypad(stroke.cap)
        elif (stroke.cap or stroke.text) and self._came_late(stroke.cap):
            return
        elif stroke.cap:
            # The keypad's separator is the point key, unless the page tells a comma from a point.
            self._keypad("," if stroke.text == "," and "," in self._by_cap else stroke.cap)
        elif self._page.on_text and stroke.text:
            self._act(partial(self._page.on_text, stroke.text), guard=None)
        elif stroke.text:
            # A badge too short to be a burst still ends with Return, which must not press the gold key.
            self._guarded = (ENTER, stroke.at)

    def _code(self, code: str | None) -> None:
        if not self._page.on_code:
            self._stack.refuse(TAKES_NO_CODE)
        elif not code:
            self._stack.refuse(MISREAD)
        else:
            self._act(partial(self._page.on_code, code), guard=None)

    def _begin(self, at: float) -> None:
        """Comes before every touch or key of a person's."""
        self._lift()
        self._pressed_at = at
        if self._stack.now() - self._said_keying >= KEYING_SECONDS:
            self._said_keying = self._stack.now()
            self._stack.report(Keying())

    def _came_late(self, cap: str | None) -> bool:
        late = self._stack.late_keys
        if not (late and late.takes(self._stack.now())):
            return False
        if cap == ENTER:
            # It was the end of the amount. A double tap of it must not reach the gold key either.
            self._stack.late_keys, self._guarded = None, (ENTER, self._pressed_at)
        self._stack.refuse(f"{late.words} That key did nothing.")
        return True

    def _on_key(self, key: Key, target: Target) -> None:
        if self._came_late(key.cap):
            self._guarded = (target, self._pressed_at)
        else:
            self._press(self._as_offered_now(key), target)

    def _as_offered_now(self, key: Key) -> Key:
        """A touch may have waited for a keystroke, which the touched key must take into account."""
        if key in self._keys:
            return key
        return next((each for each in self._keys if each.label == key.label), key)

    def _press(self, key: Key, target: Target) -> None:
        if self._changed_keys.ignores(key, self._stack.now(), by_keypad=isinstance(target, str)):
            return
        always = key.counts and isinstance(target, str) and target.isdigit()
        if always or not self._is_double_tap(target):
            action = partial(self._stack.refuse, key.refusal) if key.refusal else key.press
            self._act(action, guard=None if key.counts else target)

    def _on_felt(self, seat: int | None, draw: int | None, target: QRect) -> None:
        if self._page.on_felt and not self._is_double_tap(target):
            self._act(partial(self._page.on_felt, seat, draw), target)

    def _on_tie_spot(self, seat: int, target: QRect) -> None:
        if not self._page.on_tie_spot:
            self._on_felt(seat, None, target)
        elif not self._is_double_tap(target):
            self._act(partial(self._page.on_tie_spot, seat), target)

    def _on_sheet(self, across: float) -> None:
        if self._page.on_sheet:
            self._act(partial(self._page.on_sheet, across), guard=None)

    def _keypad(self, cap: str) -> None:
        first, self._first_digit = self._first_digit, ""
        key = self._by_cap.get(first + cap) or self._by_cap.get(cap)
        if key and key.hold:
            self._down = key
            self._hold_timer.start()
        elif key:
            self._press(key, cap)
        elif cap.isdigit() and not first and any(longer.startswith(cap) for longer in self._by_cap):
            self._first_digit = cap

    def _lift(self, *, held: bool = False) -> None:
        """Only now is it known whether a key that can be held was tapped or held."""
        key, self._down = self._down, None
        self._hold_timer.stop()
        if key and key.hold and key.cap:
            self._press(Key(key.label, key.hold, key.cap) if held else key, key.cap)

    def _act(self, action: Action, guard: Target | None) -> None:
        # A double tap is known by its place, since the first tap often puts another key there.
        self._guarded = None if guard is None else (guard, self._pressed_at)
        self._first_digit, self._stack.notice, self._stack.late_keys = "", None, None
        self._changed_keys.catch_up()
        action()
        self._stack.changed.emit()

    def _is_double_tap(self, target: Target) -> bool:
        if not self._guarded or abs(self._pressed_at - self._guarded[1]) >= DOUBLE_TAP_SECONDS:
            return False
        last = self._guarded[0]
        if isinstance(last, QRect) and isinstance(target, QRect):
            return last.intersects(target)
        return last == target
