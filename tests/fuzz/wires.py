"""Targets for what comes down a cable."""

import pickle
import re
import sys
import zlib
from functools import cache, partial, reduce
from importlib import import_module
from operator import xor
from unittest.mock import patch

from dealer_assist.game.cards import DECK
from dealer_assist.table.api.signals import ShoeWarning, ShufflerLamps, ShufflerStatus, StartShuffle
from drivers.devices import shoe_decoder
from drivers.diagnostics.decoding import events
from drivers.shoe.driver import SILENCE_S, ShoeDriver
from drivers.shuffler.lamp import CTS, DSR, GOOD_NEWS_S, LampShuffler
from drivers.shuffler.serial import Reply, ReplyReader, SerialShuffler, Verdict, encode
from tests.drivers.bench import BATCH, SHOE_DRIVERS, announces_a_loss, byte_by_byte, cards_in, spoken
from tests.fuzz import seeds
from tests.fuzz.target import saved, target

SHOE_KEEPS, SHUFFLER_KEEPS = 160, 320
"""Bytes that a decoder may gain, whatever it is sent. Each is less than its target's longest input."""
NEXT_CARDS = list(DECK[1:4])

wire = partial(target, longest=200, has_values=False)


@cache
def _untraced():
    """A second import of the drivers, which atheris does not trace.

    Tracing makes a read about four times as slow, and it is enough to guide the fuzzer by the whole read.
    """
    with patch.dict(sys.modules):
        for name in [name for name in sys.modules if name.partition(".")[0] == "drivers"]:
            del sys.modules[name]
        return import_module("drivers.devices")


@cache
def _next_cards(name):
    return spoken(name, NEXT_CARDS)


@cache
def _size_at_first(name):
    return len(pickle.dumps(shoe_decoder(name)))


def _shoe(name, data):
    """Returns the signals for the data alone."""
    whole = ShoeDriver(decoder := shoe_decoder(name))
    split = _untraced().ShoeDriver(_untraced().shoe_decoder(name))
    signals = whole.receive(data, 0)
    assert signals == [signal for byte in byte_by_byte(data) for signal in split.receive(byte, 0)]
    assert len(data) < SHOE_KEEPS or len(pickle.dumps(decoder)) < _size_at_first(name) + SHOE_KEEPS
    for signal in signals:
        assert not (isinstance(signal, ShoeWarning) and re.search(r"(10|[2-9TJQKA])[CDHS]\b", signal.text))

    # Garbage may cost the message that it runs into, but never silently, and never the ones after.
    run_on = signals + split.receive(_next_cards(name), 0)
    cards = cards_in(run_on)
    assert cards[-2:] == NEXT_CARDS[1:]
    assert NEXT_CARDS[0] in cards or announces_a_loss(run_on)

    # After a silence it costs nothing that goes unannounced, and adds no card.
    whole.idle(SILENCE_S)
    assert cards_in(whole.receive(_next_cards(name), SILENCE_S)) in (NEXT_CARDS, NEXT_CARDS[1:])
    return signals


@wire(lambda: seeds.shoe("beetek"), usual=48)
def beetek(data):
    assert len(cards_in(_shoe("beetek", data))) == len(re.findall(rb"<Card:(?:10|[2-9TJQKA])[CDHS]>", data))


@wire(lambda: seeds.shoe("angel-eye"), usual=32)
def angel_eye(data):
    # Random changes seldom keep a checksum right.
    for stream in {data, re.sub(rb"(?s)\x05([^\x03\x05]*\x03)..", _checksummed, data)}:
        _shoe("angel-eye", stream)


def _checksummed(frame):
    return b"\x05%b%02X" % (frame[1], reduce(xor, frame[1]))


@wire(lambda: seeds.shoe("barcode"), usual=24)
def barcode(data):
    _shoe("barcode", data)


@wire(lambda: [seed for name in SHOE_DRIVERS for seed in seeds.shoe(name)])
def capture(data):
    """`shoe decode` tells of the cards that a table would have been dealt."""
    path = saved("capture", data)
    for name in SHOE_DRIVERS:
        shoe = ShoeDriver(shoe_decoder(name))
        dealt = cards_in(shoe.receive(data, 0) + shoe.idle(SILENCE_S))
        told = events(shoe_decoder(name), path)
        assert [each["card"] for each in told if each["event"] == "card" and each["card"]] == dealt


@wire(lambda: [b"".join(map(_framed, seed.splitlines())) for seed in seeds.shuffler_replies()], longest=400)
def shuffler_frames(data):
    for stream in (data, re.sub(rb"\$([^$*]*)\*\w{8}\r\n", lambda frame: _framed(frame[1]), data)):
        whole, split = ReplyReader(), ReplyReader()
        assert whole.feed(stream) == [reply for byte in byte_by_byte(stream) for reply in split.feed(byte)]
        assert len(pickle.dumps(whole)) < SHUFFLER_KEEPS
        assert whole.feed(encode(7, "OK")) == [Reply(7, Verdict(True))]


@wire(seeds.shuffler_replies, has_values=True)
def shuffler_talk(data):
    """Whatever a shuffler answers, it is started only on the cycle ordered, straight after it says LOADED."""
    shuffler, last = SerialShuffler(BATCH, shoe_decoder("beetek")), None
    shuffler.order = StartShuffle(BATCH, cycle=1)
    for now, body in enumerate(data.splitlines()):
        request = shuffler.outgoing(now)
        assert b"RESET" not in request
        assert b"START" not in request or (last.state, last.cycle) == ("LOADED", 1)
        answer = _framed(re.sub(rb"^\d+", request[1:].partition(b",")[0], body))
        for signal in shuffler.receive(answer, now) if body else shuffler.dropped(None):
            last = signal if isinstance(signal, ShufflerStatus) else last


def _framed(body):
    return b"$%b*%08X\r\n" % (body, zlib.crc32(body))


@wire(seeds.lamps)
def lamp(data):
    """Good news must last. Each byte is a look at the lines, and in its other bits the wait before it."""
    shuffler, now, shown = LampShuffler(), 0, ShufflerLamps(green=True, red=False)
    dark_at = red_at = 0
    for byte in data:
        now += (byte >> 2) / 32
        dark_at, red_at = dark_at if byte & CTS else now, now if byte & DSR else red_at
        # Only the last counts: a second fault comes with the dark between the two.
        for lamps in shuffler.receive(bytes([byte]), now)[-1:]:
            if isinstance(lamps, ShufflerLamps):
                assert shown.green or not lamps.green or now - dark_at >= GOOD_NEWS_S
                assert lamps.red or not shown.red or now - red_at >= GOOD_NEWS_S
                shown = lamps
