"""The gravest alert that nobody has answered: a red bar under every page, and a sound until someone does."""

import time

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QFrame, QSizePolicy

from dealer_assist.config import SoundConfig
from dealer_assist.pit.alerts import PitAlert
from ui.pit.parts.widgets import Text, button, row, shared
from ui.pit.session import PitSession
from ui.sound.sounds import Sounds
from ui.widgets import theme

_SOUNDS_AGAIN_SECONDS = 20
_TO_READ_SECONDS = 0.7
"""A click this soon after the bar has changed was meant for the alert before."""


class Alarm(QFrame):
    opened = Signal(object)

    def __init__(self, session: PitSession) -> None:
        super().__init__()
        self._session, self.sounds = session, Sounds()
        self._shown: PitAlert | None = None
        self._sounded: set[str] = set()
        self._shown_at = self._sounded_at = 0.0
        self._text, self._more = Text("", 17, theme.INK, bold=True, wrap=True), Text("", 15, theme.INK)
        self._text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._answer = button("Acknowledge this", self._acknowledge)
        layout = row(
            self._text, self._more, button("Open", lambda: self.opened.emit(self._shown)), self._answer
        )
        layout.setContentsMargins(18, 10, 18, 10)
        self.setLayout(shared(layout, 1))
        self.setObjectName("grave")
        self.hide()
        if session.me.answers_alerts:
            self.sounds.configure(SoundConfig(volume=100))
            session.changed.connect(self._follow)

    def close_sound(self) -> None:
        self.sounds.close()

    def _follow(self) -> None:
        grave, now = [each.alert for each in self._session.alerts if each.is_grave], time.monotonic()
        keys = {alert.key for alert in grave}
        is_due = now - self._sounded_at >= _SOUNDS_AGAIN_SECONDS and not self._session.cut_off
        if keys - self._sounded or (keys and is_due):
            self.sounds.play("alarm")
            QApplication.alert(self.window())
            self._sounded_at = now
        self._sounded = keys
        if grave:
            if self._shown is None or self._shown.key != grave[0].key:
                self._shown_at = now
            self._text.say(f"{grave[0].table}: {grave[0].text}")
            self._more.say(f"and {len(grave) - 1:,} more" if grave[1:] else "")
        self._shown = next(iter(grave), None)
        self.setVisible(bool(grave))

    def _acknowledge(self) -> None:
        if self._shown and time.monotonic() - self._shown_at >= _TO_READ_SECONDS:
            self._session.acknowledge(self._shown.key)
