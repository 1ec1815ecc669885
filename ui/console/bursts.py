"""Tells a badge or card reader from a person by the time between keys. Both type on the one keyboard."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QCoreApplication, QObject, Qt, QTimer

from ui.console.page import Action
from ui.console.strokes import Stroke, code_of

SHORTEST_BURST = 4
"""A quick hand rolls over two or three keys, but nobody keeps a reader's pace for four."""
GAP_SECONDS = 0.025
"""A reader's keys are at most 15 ms apart. A person's key is held back for this long."""
STALL_SECONDS = 0.1
"""A burst may stall for this long, so that its last keys are not taken for a person's."""


class Bursts(QObject):
    """Holds keys back until it is known whose they are. A reader's come out as one code."""

    def __init__(
        self, parent: QObject, on_stroke: Callable[[Stroke], object], on_code: Callable[[str | None], object]
    ) -> None:
        super().__init__(parent)
        self._on_stroke, self._on_code = on_stroke, on_code
        self._presses: list[Stroke] = []
        self._waiting: list[tuple[Action, bool]] = []
        """What is held back, each with whether it is one of the presses."""
        self._last_heard = 0.0
        self._last_press: Stroke | None = None
        self._last_lift: Stroke | None = None
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._pause_if_quiet)

    def hear(self, stroke: Stroke) -> None:
        if self._is_auto_repeat(stroke):
            return
        if abs(stroke.at - self._last_heard) > self._longest_gap:
            self.pause()
        self._last_heard = stroke.at
        if stroke.is_a_press:
            self._presses.append(stroke)
            self._waiting.append((partial(self._on_stroke, stroke), True))
            self._last_press = stroke
        elif not stroke.down:
            self._last_lift = stroke
            self.in_turn(partial(self._on_stroke, stroke))
        if self._is_burst:
            self._let_go(presses=False)
        if self._presses:
            self._timer.start(round(self._longest_gap * 1000))

    def in_turn(self, action: Action) -> None:
        """Does it now, or after the keys that came before it and may yet be a person's."""
        if self._presses and not self._is_burst:
            self._waiting.append((action, False))
        else:
            action()

    def pause(self) -> None:
        """The keys have fallen quiet, so it is known whose they were."""
        self._timer.stop()
        burst, presses, self._presses = self._is_burst, self._presses, []
        if burst:
            self._on_code(code_of(presses))
        else:
            self._let_go(presses=True)

    @property
    def _is_burst(self) -> bool:
        return len(self._presses) >= SHORTEST_BURST

    @property
    def _longest_gap(self) -> float:
        return STALL_SECONDS if self._is_burst else GAP_SECONDS

    def _let_go(self, *, presses: bool) -> None:
        waiting, self._waiting = self._waiting, []
        for action, is_a_press in waiting:
            if presses or not is_a_press:
                action()

    def _pause_if_quiet(self) -> None:
        # After a busy spell the timer can come before keys that were in time, and are still in the queue.
        QCoreApplication.processEvents()
        if not self._timer.isActive():
            self.pause()

    def _is_auto_repeat(self, stroke: Stroke) -> bool:
        """A reader's equal keys look the same, but a held key waits far longer before it first repeats."""
        press, lift = self._last_press, self._last_lift
        if press and press.key == stroke.key and abs(stroke.at - press.at) <= self._longest_gap:
            return False
        # X11 repeats a key as a release and a press at one instant, and Qt does not always notice.
        return stroke.repeated or bool(
            stroke.down and lift and (lift.key, lift.at) == (stroke.key, stroke.at)
        )
