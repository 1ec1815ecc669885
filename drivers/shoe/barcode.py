"""A barcode shoe or scanner: one code at a time, looked up in a map.

A scanner ends a code in whatever way it was last set up to: a line end, another control byte, or silence.
Noise and a stalled network can imitate the last two, and make 1 out of 12. So those count only on a clean
line, or once this scanner has been seen to end its codes that way.

NOREAD is an unread card, and so is a text shaped like a code that the map lacks. Any other text may have
been a card.
"""

import re
from collections.abc import Mapping

from dealer_assist.game.cards import Card
from dealer_assist.table.api.signals import CardRead, CardUnread, CoverCardOut, MessagesLost
from drivers.shoe.driver import Decoded, Decoder, Noise

LONGEST_LINE = 128
NO_READ = "NOREAD"
_NO_READ, _STX, _LINE_ENDS, _SILENCE = NO_READ.encode(), b"\x02", (b"\r", b"\n"), b""
_CONTROL = re.compile(rb"([\x00-\x1f\x7f])")
_AIM_IDENTIFIER = re.compile(rb"\A\][A-Z][0-9A-Z]")
_AIM_BEGUN = re.compile(rb"\][A-Z]?")
_COMMON_SUFFIXES = (b"\t", b"\x03", b"\x13")
_UNPRINTABLE = bytes(byte for byte in range(256) if not 0x20 < byte < 0x7F)
_LONGEST_SUFFIX = 4


class Barcode(Decoder):
    def __init__(self, codes: Mapping[str, Card | None]) -> None:
        """`codes` are in upper case. None stands for the cover card."""
        self._codes = {code.encode(): card for code, card in codes.items()}
        self._widths = {len(code) for code in self._codes}
        self._line = b""
        self._overrun = False
        self._broken_off = b""
        """The start of a line that was interrupted, whose end may still come."""
        self._usual_end: bytes | None = None
        """What ended the last good code."""
        self._suffix_left = 0
        """How many more control bytes may belong to that end."""
        self._paused, self._prefixed = True, False
        """Whether nothing has come since a pause, and whether a line end was the first thing that did."""
        self._noisy = False
        """Something has made no sense since the last good code or pause."""

    def feed(self, data: bytes) -> list[Decoded]:
        decoded: list[Decoded] = []
        for piece in filter(None, _CONTROL.split(data)):
            self._prefixed |= self._paused and piece in _LINE_ENDS and not self._line
            self._paused = False
            is_control = bool(_CONTROL.match(piece))
            framing = is_control and not self._line and (self._suffix_left > 0 or piece == _STX)
            self._suffix_left = self._suffix_left - 1 if framing else 0
            if piece in _LINE_ENDS or (is_control and self._is_ended_by(piece)):
                decoded += self._judge(piece)
                self._suffix_left = 0 if piece in _LINE_ENDS else _LONGEST_SUFFIX - 1
            elif not framing:
                decoded += self._extend(piece)
        return decoded

    def pause(self) -> list[Decoded]:
        """A code that has only begun may still go on, so it waits for the rest."""
        self._suffix_left, code = 0, self._code(self._line.strip(_UNPRINTABLE))
        begun = _AIM_BEGUN.fullmatch(code) or any(
            known.startswith(code) for known in (*self._codes, _NO_READ)
        )
        if self._is_ended_by(_SILENCE) and (code in self._codes or code == _NO_READ or not begun):
            decoded = self._judge(_SILENCE)
        else:
            decoded = [] if begun and not self._is_unmistakable(code) else self._judge(None)
        self._noisy, self._paused, self._prefixed = False, True, False
        return decoded

    def interrupt(self) -> list[Decoded]:
        return self._judge(None)

    def _is_ended_by(self, end: bytes) -> bool:
        code = self._code(self._line)
        if not code or end == self._usual_end or (end == _SILENCE and self._prefixed and not self._noisy):
            return bool(code)
        likely = code.isalnum() if end in _COMMON_SUFFIXES else end == _SILENCE and code in self._codes
        return not self._noisy and ((likely and self._usual_end is None) or self._is_unmistakable(code))

    def _is_unmistakable(self, code: bytes) -> bool:
        """Whether it is whole, and could not be part of a longer one."""
        whole = code in self._codes and not any(code in other for other in self._codes if other != code)
        return whole or code == _NO_READ

    def _code(self, text: bytes) -> bytes:
        code = text.strip(b" ").upper()
        return code if code in self._codes else _AIM_IDENTIFIER.sub(b"", code)

    def _extend(self, text: bytes) -> list[Decoded]:
        if self._overrun:
            return [Noise(len(text))]
        self._line += text
        if len(self._line) <= LONGEST_LINE:
            return []
        size, self._line, self._overrun, self._noisy = len(self._line), b"", True, True
        return [MessagesLost(), Noise(size)]

    def _judge(self, end: bytes | None) -> list[Decoded]:
        """`end` is None for a line that was cut off."""
        line, self._line, self._overrun = self._line.strip(), b"", False
        if not line:
            return []
        code, head, self._broken_off = self._code(line.strip(_UNPRINTABLE)), self._broken_off, b""
        if head and head + code in self._codes:
            return [MessagesLost()]
        # Where a line is cut or has noise at an end, what is left could be part of a longer code.
        clean = end is not None and code == self._code(line)
        if (clean and code in self._codes) or self._is_unmistakable(code):
            self._noisy = False
            # Silence may be only a suffix that is late, so it does not replace an ending that is known.
            if clean and (end or self._usual_end is None):
                self._usual_end = end
            return [self._meaning(code)]
        self._noisy = True
        if clean and code.isalnum() and len(code) in self._widths:
            return [Noise(len(line)), CardUnread()]
        if end is None:
            self._broken_off = code
        # A stray control byte or two is shorter than any code, so it cannot have been a card.
        could_hide_a_draw = line.strip(_UNPRINTABLE) or len(line) >= min(self._widths)
        return [Noise(len(line)), MessagesLost()] if could_hide_a_draw else [Noise(len(line))]

    def _meaning(self, code: bytes) -> Decoded:
        if code == _NO_READ:
            return CardUnread()
        return CardRead(card) if (card := self._codes[code]) else CoverCardOut()
