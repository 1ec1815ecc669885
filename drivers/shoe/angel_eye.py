"""The Angel Eye shoe: `05 seq code payload 03 BCC`, each frame sent three times.

The first whole copy of a frame counts and the rest are dropped. A damaged frame is never taken for an
unread card, since a whole copy may follow and the card would count twice. If none does, the loss shows
as a gap in `seq`, or when the line falls silent.
"""

import re
from functools import reduce
from operator import xor

from dealer_assist.game.cards import Card
from dealer_assist.table.api.signals import (
    CardRead,
    CardUnread,
    CardValue,
    CardWithheld,
    CoverCardOut,
    MessagesLost,
    ShoeSignal,
    ShoeWarning,
)
from drivers.shoe.driver import Decoded, Decoder, Noise

_START = b"\x05"
_FRAME = re.compile(rb"\x05([0-9](?:[A-Za-z][\x80-\xff]{0,8}|M[ -~]{6})\x03)([0-9A-F]{2})")
_BEGUN = re.compile(rb"\x05([0-9])[A-Za-z]")
_LONGEST_FRAME = 14
_COPIES = 3
_DRAW_BYTES = 8 * _COPIES
_WITHHELD = 0x80
_CARDS = {
    0x80 | suit_number << 4 | rank_number: Card(rank + suit)
    for suit_number, suit in enumerate("DCSH", 1)
    for rank_number, rank in enumerate("A23456789TJQK", 1)
}
_ERRORS = {
    1: "unreadable card",
    2: "overdraw",
    3: "button misuse",
    4: "card pushed back",
    5: "card pushed back",
    6: "bad card code",
    7: "draw timeout",
}
_ERRORS_THAT_MOVE_A_CARD = {1, 4, 5, 6}
_NOTICES = {
    "S": "Shoe started up",
    "P": "Shoe on standby",
    "R": "Shoe reused an overdrawn card",
    "i": "Shoe cancelled an overdrawn card",
    "e": "Shoe error cleared",
    "L": "Shoe key lock turned",
    "M": "Shoe setting changed",
}


class AngelEye(Decoder):
    def __init__(self) -> None:
        self._unfinished = b""
        self._last = b""
        """The last good frame from `seq` to `03`. It outlives a lost link, as its copies may."""
        self._copies_due = 0
        self._damaged: int | None = None
        """The `seq` of a new frame that has so far come only in damaged copies."""
        self._unexplained = 0
        """Bytes of noise since the last good frame."""

    def feed(self, data: bytes) -> list[Decoded]:
        between, *candidates = (self._unfinished + data).split(_START)
        self._unfinished = b""
        decoded = self._discard(between)
        for place, text in enumerate(candidates, 1):
            candidate = _START + text
            frame = _FRAME.match(candidate)
            if frame and int(frame[2], 16) == reduce(xor, frame[1]):
                decoded += self._accept(frame[1]) + self._discard(candidate[frame.end() :])
            elif place == len(candidates) and len(candidate) < _LONGEST_FRAME:
                self._unfinished = candidate
            else:
                decoded += self._discard(candidate)
        return decoded

    def interrupt(self) -> list[Decoded]:
        decoded = self._discard(self._unfinished)
        if self._damaged is not None or self._unexplained >= _DRAW_BYTES:
            decoded.append(MessagesLost())
        self._unfinished, self._damaged, self._copies_due, self._unexplained = b"", None, 0, 0
        return decoded

    def _discard(self, junk: bytes) -> list[Decoded]:
        if (begun := _BEGUN.match(junk)) and begun[1] != self._last[:1]:
            self._damaged = int(begun[1])
        self._unexplained += len(junk)
        return [Noise(len(junk))] if junk else []

    def _accept(self, frame: bytes) -> list[Decoded]:
        self._unexplained = 0
        if frame == self._last:
            self._copies_due -= 1
            return []
        seq = int(frame[:1])
        if seq and self._copies_due > 0 and frame[:1] == self._last[:1]:
            # Two flipped bits can cancel in an XOR. Copies that disagree are one draw, of doubtful value.
            return [MessagesLost()]
        lost: list[Decoded] = [] if self._follows_on(seq) else [MessagesLost()]
        self._last, self._copies_due, self._damaged = frame, _COPIES - 1, None
        return [*lost, *_meaning(chr(frame[1]), frame[2:-1])]

    def _follows_on(self, seq: int) -> bool:
        """Whether `seq` is the next number. A restart is not: cards may be drawn while the shoe is off."""
        if not self._last:
            return self._damaged in (None, seq)
        last = int(self._last[:1])
        return seq == last % 9 + 1 or seq == last == 0


def _meaning(code: str, payload: bytes) -> list[ShoeSignal]:
    value = payload[1] if len(payload) == 2 else 0
    match code:
        case "D" | "d" if value in _CARDS:
            return [CardRead(_CARDS[value])]
        case "D" | "d":
            return [CardWithheld() if value == _WITHHELD else CardUnread()]
        case "I" if value in _CARDS:
            return [CardValue(_CARDS[value])]
        case "C":
            return [CoverCardOut()]
        case "E" if len(payload) == 1:
            error = payload[0] & 0x3F
            warning = ShoeWarning(f"Shoe error: {_ERRORS.get(error, 'of an unknown kind')}")
            # Whether a draw frame comes with these is not known, so they are never counted as cards.
            return [warning, MessagesLost()] if error in _ERRORS_THAT_MOVE_A_CARD else [warning]
        case "G":
            # A baccarat result is worked out from cards that may be burns here.
            return []
    return [ShoeWarning(_NOTICES.get(code, "Shoe message of an unknown kind"))]
