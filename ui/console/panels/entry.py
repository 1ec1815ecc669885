"""Panels that ask for one thing: a choice, an amount, a seat, a card, a time or a line of text."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import time
from functools import partial
from string import ascii_lowercase, ascii_uppercase
from typing import Literal

from dealer_assist.game.cards import RANKS, Card
from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.notation import Notation
from dealer_assist.mistakes import Mistake
from dealer_assist.table.api.fields import LONGEST_NAME
from ui.console.page import ROW, Key, Page, cap_for, two_rows
from ui.console.panel_stack import Panel, PanelStack
from ui.typed_amounts import comma_of, echoed, point_of, read_amount
from ui.widgets.cards import rank_label
from ui.widgets.keypad import BACK
from ui.wording import SUIT_NAMES

LONGEST_AMOUNT = len("1,00,00,00,00,000.00")
"""The largest, as India groups it."""

DIGITS = "1234567890"

_RANK_CAPS = dict(zip(RANKS, "234567890/.+1", strict=True))
_SUITS: tuple[Literal["C", "D", "H", "S"], ...] = ("C", "D", "H", "S")


def numbered(keys: Sequence[Key]) -> list[Key]:
    return [replace(key, cap=cap_for(number, len(keys))) for number, key in enumerate(keys, 1)]


class Choice(Panel):
    """Numbered keys. They are made afresh for every view, so that each is greyed only while it must be."""

    def __init__(self, stack: PanelStack, prompt: str, keys: Callable[[], Sequence[Key]]) -> None:
        super().__init__(stack)
        self._prompt, self._keys = prompt, keys

    def page(self) -> Page:
        return Page(self._prompt, *two_rows(numbered(self._keys())))


class PagedChoice(Choice):
    """For a list of any length. No row has more than four keys, so each keeps its full width."""

    _ROOM = 8
    _first = 0

    def page(self) -> Page:
        keys = self._keys()
        if len(keys) <= self._ROOM:
            return super().page()
        first = self._first if self._first < len(keys) else 0
        last = min(first + self._ROOM - 1, len(keys))
        more = Key("More", partial(self._turn, last), "+", f"these are {first + 1} to {last} of {len(keys)}")
        return Page(self._prompt, *two_rows([*numbered(keys[first:last]), more]))

    def _turn(self, first: int) -> None:
        self._first = first


class WhichSeat(Panel):
    """By its key or on the felt. `only` narrows the keys, if it names any seats."""

    def __init__(
        self,
        stack: PanelStack,
        prompt: str,
        then: Callable[[int], object],
        only: Callable[[], list[int]] = list,
    ) -> None:
        super().__init__(stack)
        self._prompt, self._then, self._only = prompt, then, only

    def page(self) -> Page:
        seats = self._only() or [each.seat for each in self.stack.view.seats]
        keys = [Key(f"Seat {seat}", partial(self._then, seat), str(seat)) for seat in seats]
        return Page(self._prompt, keys, on_felt=lambda seat, _: seat and self._then(seat))


class EntryPanel(Panel):
    """Something keyed a character at a time. Back erases, and leaves once there is nothing to erase."""

    def __init__(self, stack: PanelStack, prompt: str, longest: int) -> None:
        super().__init__(stack)
        self.prompt, self.text, self._longest = prompt, "", longest

    def type(self, character: str) -> None:
        if len(self.text) < self._longest:
            self.text += character
        else:
            self.stack.refuse(f"That takes {self._longest} characters at most.")

    def _key(self, character: str, cap: str | None) -> Key:
        return Key(character, partial(self.type, character), cap, counts=True)

    def _digit_rows(self, *extra: Key) -> tuple[list[Key], list[Key]]:
        keys = [self._key(digit, digit) for digit in DIGITS]
        return keys[:5], [*keys[5:], *extra]

    def _back_key(self) -> Key:
        return (
            Key("Erase", self._erase, BACK, counts=True) if self.text else Key("Back", self.stack.back, BACK)
        )

    def _erase(self) -> None:
        self.text = self.text[:-1]


class AmountEntry(EntryPanel):
    def __init__(
        self,
        stack: PanelStack,
        prompt: str,
        then: Callable[[Money], object],
        seat: int | None = None,
        notation: Notation | None = None,
    ) -> None:
        super().__init__(stack, prompt, LONGEST_AMOUNT + 1)
        self._then, self._seat, self._notation = then, seat, notation or stack.notation

    def page(self) -> Page:
        (_, refusal), notation = self._read(), self._notation
        return Page(
            self.prompt,
            *self._digit_rows(self._key(point_of(notation), ".")),
            main=Key("OK", self.accept, refusal=refusal),
            corner=[self._back_key()],
            unseen=[self._key(comma_of(notation), ",")],
            entry=echoed(self.text, notation),
            seat=self._seat,
            on_text=self.type,
        )

    def accept(self) -> bool:
        amount, refusal = self._read()
        if refusal:
            self.stack.refuse(refusal)
        else:
            self.stack.close(self)
            self._then(amount)
        return not refusal

    def _read(self) -> tuple[Money, str | None]:
        try:
            return read_amount(self.text, self._notation), None
        except Mistake as mistake:
            return ZERO, str(mistake) if self.text else "Key an amount first."


class TimeEntry(EntryPanel):
    """A time on the 24-hour clock, as four digits."""

    def __init__(self, stack: PanelStack, prompt: str, then: Callable[[time], object]) -> None:
        super().__init__(stack, prompt, longest=4)
        self._then = then

    def type(self, character: str) -> None:
        if character in DIGITS:
            super().type(character)

    def page(self) -> Page:
        hours, minutes = self.text[:2], self.text[2:]
        whole = len(minutes) == 2 and int(hours) < 24 and int(minutes) < 60
        return Page(
            self.prompt,
            *self._digit_rows(),
            main=Key("OK", self._accept, refusal=None if whole else "A time is four digits, 0000 to 2359."),
            corner=[self._back_key()],
            entry=f"{hours}:{minutes}" if len(hours) == 2 else hours,
            on_text=self.type,
        )

    def _accept(self) -> None:
        self.stack.close(self)
        self._then(time(int(self.text[:2]), int(self.text[2:])))


class TextEntry(EntryPanel):
    """By touch or keyboard; or by keypad, where a letter is its two-digit number."""

    _LAYERS = ("123", "abc", "ABC")

    def __init__(
        self, stack: PanelStack, prompt: str, then: Callable[[str], object], longest: int, layer: str = "123"
    ) -> None:
        super().__init__(stack, prompt, longest)
        self._then, self._layer = then, layer
        self.instead: Key | None = None
        """Takes the place of OK until something is keyed."""

    def page(self) -> Page:
        accept = Key("OK", self._accept, refusal=None if self.text.strip() else "Nothing is keyed yet.")
        following = self._LAYERS[(self._LAYERS.index(self._layer) + 1) % len(self._LAYERS)]
        return Page(
            self.prompt,
            *self._rows(),
            main=self.instead if self.instead and not self.text else accept,
            corner=[
                self._back_key(),
                Key("Space", partial(self.type, " "), "/", counts=True),
                Key(following, partial(self._switch, following), "+", counts=True),
            ],
            entry=self.text,
            on_text=self.type,
        )

    def _rows(self) -> tuple[list[Key], list[Key]]:
        if self._layer == "123":
            top, bottom = self._digit_rows(self._key(".", "."))
            return [*top, self._key("-", "*")], bottom
        letters = ascii_lowercase if self._layer == "abc" else ascii_uppercase
        keys = numbered([self._key(letter, None) for letter in letters])
        return keys[:ROW], keys[ROW:]

    def _switch(self, layer: str) -> None:
        self._layer = layer

    def _accept(self) -> None:
        # Emptied, so that the next try is not added to a refused one.
        text, self.text = self.text.strip(), ""
        self._then(text)


class NameEntry(TextEntry):
    """Each word begins with a capital, without a touch for it."""

    def __init__(self, stack: PanelStack, prompt: str, then: Callable[[str], object]) -> None:
        super().__init__(stack, prompt, then, LONGEST_NAME, layer="ABC")

    def type(self, character: str) -> None:
        super().type(character)
        if self._layer != "123":
            self._layer = "ABC" if character == " " else "abc"


class CardPad:
    """Ranks and suits have a row each, so that a double tap on a rank can never land on a suit."""

    def __init__(self, then: Callable[[Card], object]) -> None:
        self._then = then
        self.rank: str | None = None

    def ranks(self, refusal: str | None = None, *, on_keypad: bool = True) -> list[Key]:
        return [
            Key(
                rank_label(rank),
                partial(self.choose, rank),
                _RANK_CAPS[rank] if on_keypad and not self.rank else None,
                tone="chosen" if rank == self.rank else "plain",
                refusal=refusal,
                counts=True,
            )
            for rank in RANKS
        ]

    def suits(self) -> list[Key]:
        return [
            Key(
                SUIT_NAMES[suit].capitalize(),
                partial(self._finish, suit),
                str(number) if self.rank else None,
                refusal=None if self.rank else "Key the rank first.",
                art=suit,
            )
            for number, suit in enumerate(_SUITS, 1)
        ]

    def choose(self, rank: str | None) -> None:
        self.rank = rank

    def type(self, character: str) -> None:
        """From a full keyboard: KS, TD or 10D."""
        letter = character.upper().replace("0", "T")
        if letter in RANKS:
            self.rank = letter
        elif letter in _SUITS and self.rank:
            self._finish(letter)

    def _finish(self, suit: str) -> None:
        card, self.rank = Card(f"{self.rank}{suit}"), None
        self._then(card)


class AskCard(Panel):
    def __init__(
        self, stack: PanelStack, prompt: str, then: Callable[[Card], object], instead: Key | None = None
    ) -> None:
        super().__init__(stack)
        self._prompt, self._pad, self._instead = prompt, CardPad(then), instead

    def page(self) -> Page:
        pad = self._pad
        return Page(
            f"{self._prompt} Rank, then suit.", pad.ranks(), pad.suits(), self._instead, on_text=pad.type
        )
