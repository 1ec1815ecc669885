"""The console's side of the sound. A process of its own plays it.

A sound library can hang on a device, crash, or fill standard error, and the table must feel none of that.
"""

import logging
import time

from dealer_assist.config import SoundConfig
from dealer_assist.processes import Child
from ui.sound.tones import Cue

log = logging.getLogger(__name__)

BACKENDS = ("WASAPI", "COREAUDIO", "PULSEAUDIO", "ALSA")
"""miniaudio's names, in the order tried."""


class Sounds:
    """Silent until it is first configured."""

    def __init__(self, backends: tuple[str, ...] = BACKENDS) -> None:
        self._backends = backends
        self._volume = 0
        self._player: Child | None = None

    def configure(self, settings: SoundConfig) -> None:
        self._volume = settings.volume if settings.enabled else 0
        if self._volume and not self._player:
            self._player = Child("ui.sound.player", " ".join(self._backends).encode(), _log).__enter__()

    def play(self, cue: Cue) -> None:
        """Never waits."""
        if self._volume and self._player:
            order = f"{cue} {self._volume} {time.monotonic()}".encode()
            self._player.tell(lambda: order)

    def close(self) -> None:
        if self._player:
            self._player.stop()


def _log(news: bytes) -> None:
    log.info("%s", news.decode())
