"""Targets for what a badge or card reader types."""

import re
from functools import cache

from dealer_assist.table.api.codes import LONGEST_CODE, code_in, code_key
from tests.fuzz.target import application, as_text, target
from tests.ui.console.readers import CODES, LAYOUTS, Reader
from ui.console.bursts import Bursts
from ui.console.strokes import Stroke

_KINDS = [
    Reader("{}", keypad, layout, caps_lock, own_layout)
    for layout in LAYOUTS
    for caps_lock in (False, True)
    for keypad, own_layout in ((False, False), (True, False), (False, True))
]
_READERS_PACE, _PERSONS_PACE = 0.015, 0.1
"""In seconds between keys: at most the first is a reader's, and more than the second is a person's."""
_WAIT, _TOUCH = 0x80, 0xFF
_ON_OTHER_LAYOUTS = "mèàà&é\"'§", "5Bèàà&é\"'6DOE!JQNE6é(&é§", "ůýéé+ěšč_", "ö7001234_", "%B7001234&DOE&25_"


def _stripes():
    return [each.encode() for each in (*CODES, *_ON_OTHER_LAYOUTS, "josé")]


@target(_stripes, longest=100, usual=24, has_values=False)
def stripe(data):
    """A code is the same however often it is read, and nothing after a stripe's number comes with it."""
    typed = as_text(data)
    code = code_in(typed)
    assert code_in(code) == code
    assert not code or code_key(typed) == code_key(code)
    assert code_in(f"%B7001234^{typed}") == code_in(f";7001234=2512?{typed}") == "7001234"


def _swipes():
    swipes = [b"%c%b\r" % (kind, held.encode()) for kind, held in enumerate(CODES) if len(held) < 30]
    return [*swipes, b"\x01" + b"1\xc02\x905\xff\xc01047\x982\r\xc03"]


@target(_swipes, longest=32, usual=9, has_values=False)
def reader_keys(data):
    """A reader's keys never press a key, a person's always do, and neither overtakes a touch.

    The first byte picks the reader. Each other is a key, a touch, or a wait of up to a quarter of a second.
    """
    done, codes, presses, touches, now = [], [], [], [], 1.0
    application()
    bursts = Bursts(None, done.append, codes.append)
    for byte in data[1:]:
        if byte == _TOUCH:
            touches.append(now := now + 0.001)
            bursts.in_turn(lambda at=now: done.append(at))
        elif byte >= _WAIT:
            now += (byte - _WAIT) * 0.002
        else:
            for key, down, *rest in _strokes(data[0] % len(_KINDS), chr(byte)):
                bursts.hear(stroke := Stroke(key, down, now := now + 0.001, *rest))
                if down and any(stroke.readings):
                    presses.append(now)
    bursts.pause()

    in_order = [each if isinstance(each, float) else each.at for each in done]
    assert in_order == sorted(times := set(in_order))
    assert times.issuperset(touches)
    for run in _runs(presses, _READERS_PACE):
        assert len(run) < 4 or not times.intersection(run)
    # A key is down for a few milliseconds, and a pause counts from when it came up.
    for run in _runs(presses, _PERSONS_PACE + 0.005):
        assert len(run) >= 4 or times.issuperset(run)

    for code in filter(None, codes):
        assert len(code) <= LONGEST_CODE
        assert code.isprintable()
        assert "^" not in code
        assert code_in(code) == code
    if number := re.fullmatch(rb"\r?(?:(\d{4,})|;(\d{4,})\?|%B(\d{4,})\^[ A-Z/^\d]*\?)[\r\t]?", data[1:]):
        assert codes == [number[number.lastindex].decode()]


@cache
def _strokes(kind, character):
    """The fields of each stroke for one character, less its time. Qt's events are slow to make."""
    strokes = (Stroke.of(event, 0) for event in _KINDS[kind].events(character, start=1))
    return [(each.key, each.down, each.repeated, each.cap, each.text, each.readings) for each in strokes]


def _runs(presses, longest_gap):
    runs = []
    for press in presses:
        if not runs or press - runs[-1][-1] > longest_gap:
            runs.append([])
        runs[-1].append(press)
    return runs
