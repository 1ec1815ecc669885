"""What each kind of reading shoe puts on its cable."""

from collections.abc import Callable
from functools import partial, reduce
from operator import xor
from typing import Protocol

from dealer_assist.game.cards import Card

_ACE_LOW = "A23456789TJQK"


class ShoeEncoder(Protocol):
    """Each method gives the bytes for one happening: none, if this shoe has no word for it."""

    def start_up(self) -> bytes: ...
    def card(self, card: Card) -> bytes: ...
    def unread(self) -> bytes: ...
    def cover_card(self) -> bytes: ...
    def warning(self) -> bytes: ...


class BeeTekEncoder:
    def __init__(self, mode: str = "Manual Burn Cards", ten: str = "T", separator: str = "\r\n") -> None:
        self._mode, self._ten, self._separator = mode, ten, separator

    def start_up(self) -> bytes:
        return b""

    def card(self, card: Card) -> bytes:
        return self._message(f"[{self._mode}]<Card:{card.replace('T', self._ten)}>")

    def unread(self) -> bytes:
        return self._message(f"[{self._mode}]<Alarm:E3 Card Not Read>")

    def cover_card(self) -> bytes:
        return b""

    def warning(self) -> bytes:
        return self._message("<W0x01>")

    def _message(self, text: str) -> bytes:
        return (text + self._separator).encode("ascii")


class AngelEyeEncoder:
    """Numbers its frames, and sends each one `copies` times."""

    _POSITION, _WITHHELD_POSITION = 0x81, 0x91
    _NO_VALUE = 0x80

    def __init__(self, copies: int = 3) -> None:
        self._copies, self._sequence = copies, 0

    def start_up(self) -> bytes:
        self._sequence = 0
        return self._frame("S")

    def card(self, card: Card) -> bytes:
        return self._next("D", self._POSITION, self._card_byte(card))

    def withheld(self) -> bytes:
        return self._next("D", self._WITHHELD_POSITION, self._NO_VALUE)

    def value(self, card: Card) -> bytes:
        """The value of the card that was withheld."""
        return self._next("I", self._WITHHELD_POSITION, self._card_byte(card))

    def unread(self) -> bytes:
        return self._error(1)

    def cover_card(self) -> bytes:
        return self._next("C")

    def warning(self) -> bytes:
        return self._error(3)

    def _error(self, number: int) -> bytes:
        return self._next("E", 0x80 | number) + self._next("e", 0x80 | number)

    @staticmethod
    def _card_byte(card: Card) -> int:
        return 0x80 | ("DCSH".index(card.suit) + 1) << 4 | _ACE_LOW.index(card.rank) + 1

    def _next(self, code: str, *payload: int) -> bytes:
        self._sequence = self._sequence % 9 + 1
        return self._frame(code, *payload)

    def _frame(self, code: str, *payload: int) -> bytes:
        checked = b"%d%b%b\x03" % (self._sequence, code.encode("ascii"), bytes(payload))
        return b"\x05%b%02X" % (checked, reduce(xor, checked)) * self._copies


def suit_letter(card: Card) -> str:
    """A01 is the ace of spades, and H13 the king of hearts."""
    return f"{card.suit.replace('S', 'A')}{_ACE_LOW.index(card.rank) + 1:02}"


def suit_digit(card: Card) -> str:
    """1010 is the ace of spades, and 2130 the king of hearts."""
    return f"{'SHCD'.index(card.suit) + 1}{_ACE_LOW.index(card.rank) + 1:02}0"


class BarcodeEncoder:
    def __init__(self, numbering: Callable[[Card], str] = suit_letter, line_end: str = "\r\n") -> None:
        self._numbering, self._line_end = numbering, line_end

    def start_up(self) -> bytes:
        return b""

    def card(self, card: Card) -> bytes:
        return (self._numbering(card) + self._line_end).encode("ascii")

    def unread(self) -> bytes:
        return f"NOREAD{self._line_end}".encode("ascii")

    def cover_card(self) -> bytes:
        return b""

    def warning(self) -> bytes:
        return b""


SHOES: dict[str, Callable[[], ShoeEncoder]] = {
    "beetek": BeeTekEncoder,
    "angel-eye": AngelEyeEncoder,
    "barcode": BarcodeEncoder,
    "barcode-digits": partial(BarcodeEncoder, suit_digit),
}
