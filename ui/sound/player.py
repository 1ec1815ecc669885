"""The process that plays the cues. An order is a cue, a volume, and when it was given."""

import os
import sys
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import miniaudio

from dealer_assist.processes import Parent
from ui.sound.tones import SAMPLE_RATE, TUNES, at_volume, synthesise

_STALE_SECONDS = 1.5
"""A later cue would seem to be about something else. A restarted process also hears the last order again."""
_BUFFER_MILLISECONDS = 30
_BYTES_A_FRAME = 2


class Speaker:
    """It plays silence between cues, since a screen's speakers doze off and would miss the next one."""

    def __init__(self, backends: list[miniaudio.Backend], tell: Callable[[str], None]) -> None:
        self._backends, self._tell = backends, tell
        self._device: miniaudio.PlaybackDevice | None = None
        self._playing = BytesIO()
        self._news = ""
        self._open()

    def play(self, samples: bytes) -> None:
        """Cuts short whatever is playing. A device that was missing or unplugged is looked for again."""
        if not (self._device and self._device.running):
            self._open()
        self._playing = BytesIO(samples if self._device else b"")

    def close(self) -> None:
        if self._device:
            self._device.close()
        self._device = None

    def _open(self) -> None:
        self.close()
        stream = self._stream()
        next(stream)
        try:
            with _without_standard_error():
                self._device = miniaudio.PlaybackDevice(
                    nchannels=1,
                    sample_rate=SAMPLE_RATE,
                    buffersize_msec=_BUFFER_MILLISECONDS,
                    backends=self._backends,
                    app_name="Dealer Assist",
                )
                self._device.start(stream)
            news = f"Sound plays through {self._device.backend}."
        except miniaudio.MiniaudioError:
            self.close()
            news = "There is no sound device, so the console is silent."
        if news != self._news:
            self._news = news
            self._tell(news)

    def _stream(self) -> Generator[bytes, int, None]:
        frames = yield b""
        while True:
            wanted = frames * _BYTES_A_FRAME
            frames = yield self._playing.read(wanted).ljust(wanted, b"\0")


@contextmanager
def _without_standard_error() -> Iterator[None]:
    """ALSA writes a page of complaints for each device that it does not find."""
    descriptor = sys.stderr.fileno()
    with Path(os.devnull).open("wb") as nowhere, os.fdopen(os.dup(descriptor), "wb") as usual:
        os.dup2(nowhere.fileno(), descriptor)
        try:
            yield
        finally:
            os.dup2(usual.fileno(), descriptor)


def main() -> None:
    parent = Parent()
    waves = {cue.encode(): synthesise(cue) for cue in TUNES}
    backends = [miniaudio.Backend[name] for name in parent.opening.decode().split()]
    speaker = Speaker(backends, lambda news: parent.tell(news.encode()))
    last = None
    while order := parent.latest():
        cue, volume, given = order.split()
        if order != last and time.monotonic() - float(given) < _STALE_SECONDS:
            speaker.play(at_volume(waves[cue], int(volume)))
        last = order


if __name__ == "__main__":
    main()
