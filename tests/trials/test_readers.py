"""Real X key events, from xdotool to the real window under Xvfb, in several layouts and with Caps Lock."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.ui.console.dealer import FLOOR, at_the_table
from tests.ui.console.readers import LAYOUTS, NAME, SCAN_CODES
from ui.console.input import TAKES_NO_CODE

KEYPAD_CODES = dict(zip("0123456789\r", (90, 87, 88, 89, 83, 84, 85, 79, 80, 81, 104), strict=True))
SHIFT, CAPS_LOCK, NUM_LOCK = 50, 66, 77
SWIPES = [
    ("104729\r", False, "104729"),
    ("\r104729\r", True, "104729"),
    ("1111", True, "1111"),
    ("110022\t", False, "110022"),
    ("\r042C7D1A\r", False, "042C7D1A"),
    ("2D3C4DAC\r", True, "2D3C4DAC"),
    (";7001234?\r", False, "7001234"),
    (f"%B7001234^{NAME}^2512?\r;7001234=2512?\r", False, "7001234"),
]


@pytest.mark.timeout(600)
@pytest.mark.parametrize("layout", ["us", "fr", "de", "cz", "ru"])
def test_real_key_events(layout):
    for program in ("Xvfb", "xdotool", "setxkbmap"):
        assert shutil.which(program), f"this trial needs {program}"
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1280x800x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            display = {"DISPLAY": f":{server.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
            subprocess.run(["setxkbmap", layout], env=os.environ | display, check=True)
            subprocess.run([sys.executable, "-m", __spec__.name], env=os.environ | display, check=True)
        finally:
            server.terminate()


def steps(text, keypad):
    """By position, as a reader presses them."""
    plain, shifted = LAYOUTS["us"]
    for character in text:
        if keypad and character in KEYPAD_CODES:
            codes = [KEYPAD_CODES[character]]
        elif character in "\r\t":
            codes = [36 if character == "\r" else 23]
        elif character in plain:
            codes = [SCAN_CODES[plain.index(character)]]
        else:
            codes = [SHIFT, SCAN_CODES[shifted.index(character)]]
        yield from (("keydown", code) for code in codes)
        yield from (("keyup", code) for code in reversed(codes))


def send(dealer, events, gap, *, busy=False):
    """With `busy`, the window's thread stops for 80 ms at a time while the keys come."""
    words = [str(word) for verb, code in events for word in (verb, "--delay", 0, code, "sleep", gap)]
    with subprocess.Popen(["xdotool", *words]) as xdotool:
        dealer.wait(lambda: time.sleep(0.08 * busy) or xdotool.poll() is not None)
    quiet = time.monotonic() + 0.25
    dealer.wait(lambda: time.monotonic() > quiet and not dealer.window.stack.unanswered)
    dealer.clock += 1


def tap(code):
    return [("keydown", code), ("keyup", code)]


def at_the_window(dealer):
    subprocess.run(["xdotool", "windowfocus", "--sync", str(dealer.window.winId())], check=True)
    dealer.wagers(25, 10)
    stack, swipes = dealer.window.stack, 0
    for lock, gap, busy in ((NUM_LOCK, 0, False), (CAPS_LOCK, 0.008, False), (NUM_LOCK, 0.004, True)):
        send(dealer, tap(lock), 0)
        for text, keypad, number in SWIPES:
            before, rated = dealer.view, len(dealer.recorded("player_seated"))
            send(dealer, steps(text, keypad), gap, busy=busy)
            assert (dealer.view.seats, dealer.view.round) == (before.seats, before.round), text
            dealer.touch("Menu")
            send(dealer, steps(text, keypad), gap, busy=busy)
            assert (stack.notice, len(stack.panels)) == (TAKES_NO_CODE, 2), text
            dealer.touch("Shift", "Players", "Rate a player", "Seat 1", "Player’s card")
            send(dealer, steps(text, keypad), gap, busy=busy)
            assert [each["player"] for each in dealer.recorded("player_seated")[rated:]] == [number], text
            swipes += 3
    dealer.do("add_staff", badge="104729", name="Al", role="dealer", approver=FLOOR)
    send(dealer, steps("\r104729\r", keypad=True), 0.002)
    assert dealer.view.dealer == "Al"

    # A person: three keys rolled over, one held until X repeats it, and four at a quick hand's pace.
    dealer.touch("Relief")
    one, two, three = (KEYPAD_CODES[figure] for figure in "123")
    send(dealer, [(verb, code) for verb in ("keydown", "keyup") for code in (one, two, three)], 0.01)
    send(dealer, tap(KEYPAD_CODES["7"]), 1.2)
    send(dealer, steps("5500", keypad=True), 0.04, busy=True)
    assert stack.panels[-1].page().entry == "12375500"
    print(f"{swipes} swipes pressed nothing, and a person's keys all counted")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, at_the_table(Path(folder), shoe='driver = "manual"') as dealer:
        at_the_window(dealer)
