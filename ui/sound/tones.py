"""What each cue sounds like. They differ in rhythm, direction and pitch, to be told apart in a noisy room."""

from array import array
from dataclasses import dataclass
from math import exp, sin, tau
from typing import Literal

Cue = Literal["tie", "unread", "check_seats", "chips", "refusal", "alarm"]

SAMPLE_RATE = 44_100
_LOUDEST = 30_000
"""Of the 32,767 that a sample can hold."""
_FADE_SECONDS = 0.006
"""A note that starts or stops at once is heard as a click."""


@dataclass(frozen=True, slots=True)
class _Tune:
    hertz: tuple[float, ...]
    seconds_apart: float
    seconds_ringing: float
    harmonics: tuple[float, ...]
    """The strength of each, from the note itself upwards."""
    peak: float = 1


TUNES: dict[Cue, _Tune] = {
    # A rising chime: C, E, G, C.
    "tie": _Tune((523.3, 659.3, 784.0, 1046.5), 0.075, 0.42, (1, 0.25, 0.08)),
    # Two high pips on one note.
    "unread": _Tune((1318.5, 1318.5), 0.14, 0.11, (1, 0.1)),
    # High, low, high, low, like a doorbell rung twice.
    "check_seats": _Tune((880.0, 698.5, 880.0, 698.5), 0.18, 0.24, (1, 0.4, 0.25, 0.1)),
    # Two soft notes, A down to E: for the dealer, and not for the players to turn round at.
    "chips": _Tune((440.0, 329.6), 0.13, 0.3, (1, 0.3, 0.1), peak=0.45),
    # Three falling notes, twice: for the pit, where nobody may be looking at the screen.
    "alarm": _Tune((1174.7, 987.8, 784.0) * 2, 0.09, 0.26, (1, 0.5, 0.3, 0.15)),
    # One low knock. Its harmonics carry it on a small speaker.
    "refusal": _Tune((220.0,), 0, 0.2, (1, 0.8, 0.5, 0.25)),
}


def synthesise(cue: Cue) -> list[float]:
    """One channel, with its loudest sample at the tune's peak."""
    tune = TUNES[cue]
    apart, ringing = (round(seconds * SAMPLE_RATE) for seconds in (tune.seconds_apart, tune.seconds_ringing))
    wave = [0.0] * (apart * (len(tune.hertz) - 1) + ringing)
    for index, hertz in enumerate(tune.hertz):
        for frame in range(ringing):
            wave[index * apart + frame] += _struck(tune, hertz, frame / SAMPLE_RATE)
    peak = max(map(abs, wave))
    return [sample / peak * tune.peak for sample in wave]


def at_volume(wave: list[float], volume: int) -> bytes:
    """16-bit samples. The volume, 0 to 100, is squared so that its steps sound about even."""
    gain = _LOUDEST * (volume / 100) ** 2
    return array("h", (round(sample * gain) for sample in wave)).tobytes()


def _struck(tune: _Tune, hertz: float, seconds: float) -> float:
    fade = min(1, seconds / _FADE_SECONDS, (tune.seconds_ringing - seconds) / _FADE_SECONDS)
    tone = sum(strength * sin(tau * hertz * n * seconds) for n, strength in enumerate(tune.harmonics, 1))
    return fade * exp(-3.5 * seconds / tune.seconds_ringing) * tone
