"""The cues, and the process that plays them, through miniaudio’s own null device."""

import logging
import threading
from array import array
from contextlib import closing
from itertools import combinations

import miniaudio
import pytest

from dealer_assist.config import SoundConfig
from dealer_assist.processes import Child
from ui.sound.player import Speaker
from ui.sound.sounds import Sounds
from ui.sound.tones import SAMPLE_RATE, TUNES, at_volume, synthesise


def test_the_cues_are_short_and_distinct_and_do_not_click():
    waves = [synthesise(cue) for cue in TUNES]
    for wave in waves:
        assert len(wave) < SAMPLE_RATE * 0.8
        assert max(abs(wave[0]), abs(wave[-1])) < 0.01
    assert all(abs(len(one) - len(other)) > SAMPLE_RATE * 0.04 for one, other in combinations(waves, 2))


def test_the_volume_scales_a_cue_and_never_clips_it():
    wave = synthesise("refusal")
    assert [max(map(abs, array("h", at_volume(wave, volume)))) for volume in (0, 50, 100)] == [
        0,
        7_500,
        30_000,
    ]


def test_the_library_takes_the_whole_cue_once_and_then_silence(monkeypatch):
    samples, taken, silent = at_volume(synthesise("refusal"), 70), bytearray(), threading.Event()
    start = miniaudio.PlaybackDevice.start

    def tapped(stream):
        frames = yield b""
        while True:
            taken.extend(chunk := stream.send(frames))
            if len(taken.lstrip(b"\0")) > 1.5 * len(samples):
                silent.set()
            frames = yield chunk

    def start_tapped(device, stream):
        next(tap := tapped(stream))
        start(device, tap)

    monkeypatch.setattr(miniaudio.PlaybackDevice, "start", start_tapped)
    with closing(Speaker([miniaudio.Backend.NULL], print)) as speaker:
        speaker.play(samples)
        assert silent.wait(30)
    assert taken.strip(b"\0") == samples.strip(b"\0")


@pytest.mark.parametrize(
    ("backend", "said"),
    [("NULL", "Sound plays through Null."), ("ALSA", "There is no sound device, so the console is silent.")],
)
def test_its_process_says_one_line_in_the_log_and_nothing_else(qtbot, caplog, capfd, backend, said):
    caplog.set_level(logging.INFO)
    with closing(Sounds((backend,))) as sounds:
        sounds.configure(SoundConfig())
        sounds.play("tie")
        qtbot.waitUntil(lambda: bool(caplog.messages), timeout=30_000)
    assert (caplog.messages, capfd.readouterr().err) == ([said], "")


def test_sound_is_switched_on_at_a_running_table(table, tmp_path):
    dealer = table(more="[sound]\nenabled = false")
    settings = tmp_path / "table.toml"
    settings.write_text(settings.read_text().replace("enabled = false", "volume = 20"))
    dealer.wait(lambda: "no sound device" in (tmp_path / "data" / "table.log").read_text())


def test_no_cue_is_sent_while_the_sound_is_off(monkeypatch):
    orders = []
    monkeypatch.setattr(Child, "tell", lambda _, order: orders.append(order().split()[:2]))
    with closing(Sounds(("NULL",))) as sounds:
        for settings in ({"enabled": False}, {"volume": 20}, {"enabled": False}, {"volume": 0}, {}):
            sounds.configure(SoundConfig(**settings))
            sounds.play("tie")
    assert orders == [[b"tie", b"20"], [b"tie", b"70"]]
