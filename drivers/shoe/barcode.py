"""A barcode shoe or scanner: one code a line, looked up in a map.

NOREAD is an unread card, and so is a line shaped like a code that the map lacks. Any other line may have
been a card.
"""

import re
from collections.abc import Mapping

from dealer_assist.game.cards import Card
from dealer_assist.table.api.signals import CardRead, CardUnread, CoverCardOut, MessagesLost
from drivers.shoe.driver import Decoded, Noise

LONGEST_LINE = 128
NO_READ = "NOREAD"
_LINE_END = re.compile(rb"[\r\n]")
_UNPRINTABLE = bytes(byte for byte in range(256) if not 0x20 < byte < 0x7F)


class Barcode:
    def __init__(self, codes: Mapping[str, Card | None]) -> None:
        """`codes` are in upper case. None stands for the cover card."""
        self._codes = {code.encode(): card for code, card in codes.items()}
        self._widths = {len(code) for code in self._codes}
        self._line = b""
        self._overrun = False
        self._broken_off = b""
        """The start of a line that was interrupted, whose end may still come."""

    def feed(self, data: bytes) -> list[Decoded]:
        *ended, rest = _LINE_END.split(data)
        decoded: list[Decoded] = []
        for text in ended:
            decoded += self._extend(text) + self._judge(ended=True)
        return decoded + self._extend(rest)

    def interrupt(self) -> list[Decoded]:
        return self._judge(ended=False)

    def _extend(self, text: bytes) -> list[Decoded]:
        if self._overrun:
            return [Noise(len(text))]
        self._line += text
        if len(self._line) <= LONGEST_LINE:
            return []
        size, self._line, self._overrun = len(self._line), b"", True
        return [MessagesLost(), Noise(size)]

    def _judge(self, ended: bool) -> list[Decoded]:
        line, self._line, self._overrun = self._line.strip().upper(), b"", False
        if not line:
            return []
        code, head, self._broken_off = line.strip(_UNPRINTABLE), self._broken_off, b""
        if head and head + code in self._codes:
            return [MessagesLost()]
        # Where a line is cut or has noise at an end, what is left could be part of a longer code.
        if code in self._codes and ((ended and code == line) or self._is_part_of_no_other(code)):
            card = self._codes[code]
            return [CardRead(card) if card else CoverCardOut()]
        if code == NO_READ.encode():
            return [CardUnread()]
        if ended and line.isalnum() and len(line) in self._widths:
            return [Noise(len(line)), CardUnread()]
        if not ended:
            self._broken_off = code
        # A stray control byte or two is shorter than any code, and so hides none.
        could_hide_a_draw = code or len(line) >= min(self._widths)
        return [Noise(len(line)), MessagesLost()] if could_hide_a_draw else [Noise(len(line))]

    def _is_part_of_no_other(self, code: bytes) -> bool:
        return not any(code in other for other in self._codes if other != code)
