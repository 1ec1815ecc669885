"""Panels that ask for one thing: a choice, an amount, a line of text, a PIN, or the floor's approval."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from string import ascii_lowercase, ascii_uppercase

from pydantic import SecretStr

from dealer_assist.game.money import LARGEST_AMOUNT, Money
from dealer_assist.table.commands import Approver, Command
from dealer_assist.table.view import Report
from ui.console.desk import Desk, Panel
from ui.console.page import ROW, Key, Page, cap_for, two_rows
from ui.widgets.keypad import BACK

LONGEST_BADGE, LONGEST_REASON, LONGEST_PIN = 40, 500, 12

_DIGITS = "1234567890"


def numbered(keys: Sequence[Key]) -> list[Key]:
    return [replace(key, cap=cap_for(number, len(keys))) for number, key in enumerate(keys, 1)]


class Choice(Panel):
    """Numbered keys. They are made afresh for every view, so that they grey and wake with it."""

    def __init__(self, desk: Desk, prompt: str, keys: Callable[[], Sequence[Key]]) -> None:
        super().__init__(desk)
        self._prompt, self._keys = prompt, keys

    def page(self) -> Page:
        return Page(self._prompt, *two_rows(numbered(self._keys())))


class _Entry(Panel):
    """Something keyed a character at a time. Back erases, and leaves once there is nothing to erase."""

    def __init__(self, desk: Desk, prompt: str, longest: int) -> None:
        super().__init__(desk)
        self.prompt, self.text, self._longest = prompt, "", longest

    def type(self, character: str) -> None:
        if len(self.text) < self._longest:
            self.text += character
        else:
            self.desk.say(f"That takes {self._longest} characters at most.")

    def _key(self, character: str, cap: str | None) -> Key:
        return Key(character, partial(self.type, character), cap, counts=True)

    def _digit_rows(self, *extra: Key) -> tuple[list[Key], list[Key]]:
        keys = [self._key(digit, digit) for digit in _DIGITS]
        return keys[:5], [*keys[5:], *extra]

    def _back_key(self) -> Key:
        return (
            Key("Erase", self._erase, BACK, counts=True) if self.text else Key("Back", self.desk.back, BACK)
        )

    def _erase(self) -> None:
        self.text = self.text[:-1]


class AmountEntry(_Entry):
    def __init__(
        self, desk: Desk, prompt: str, then: Callable[[Money], object], seat: int | None = None
    ) -> None:
        super().__init__(desk, prompt, longest=len(str(LARGEST_AMOUNT)))
        self._then, self._seat = then, seat

    def type(self, character: str) -> None:
        _, point, cents = self.text.partition(".")
        if (character in _DIGITS and len(cents) < 2) or (character == "." and not point):
            super().type(character)

    def page(self) -> Page:
        amount = Money.parse(f"0{self.text}".removesuffix("."))
        refusal = None if self.text else "Key an amount first."
        if amount > LARGEST_AMOUNT:
            refusal = f"An amount is {LARGEST_AMOUNT.spoken} at most."
        return Page(
            self.prompt,
            *self._digit_rows(self._key(".", ".")),
            main=Key("OK", partial(self._accept, amount), refusal=refusal),
            corner=[self._back_key()],
            entry=self.text,
            seat=self._seat,
            on_text=self.type,
        )

    def _accept(self, amount: Money) -> None:
        self.desk.close(self)
        self._then(amount)


class TextEntry(_Entry):
    """By touch, keyboard or badge reader; or by keypad, where a letter is its two-digit number."""

    _LAYERS = ("123", "abc", "ABC")

    def __init__(
        self, desk: Desk, prompt: str, then: Callable[[str], object], longest: int, layer: str = "123"
    ) -> None:
        super().__init__(desk, prompt, longest)
        self._then, self._layer = then, layer

    def page(self) -> Page:
        following = self._LAYERS[(self._LAYERS.index(self._layer) + 1) % len(self._LAYERS)]
        return Page(
            self.prompt,
            *self._rows(),
            main=Key("OK", self._accept, refusal=None if self.text.strip() else "Key something first."),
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
        # Emptied, so that a reader's next badge is not added to a refused one.
        text, self.text = self.text.strip(), ""
        self._then(text)


class PinEntry(_Entry):
    """Sends the command once the PIN is in. A wrong PIN leaves the floor here, to try again."""

    def __init__(
        self,
        desk: Desk,
        badge: str,
        command: Callable[[Approver], Command | None],
        done: Callable[[], object],
    ) -> None:
        super().__init__(desk, "Floor: key your PIN.", LONGEST_PIN)
        self._badge, self._command, self._done = badge, command, done
        self._checking = False

    def type(self, character: str) -> None:
        if character in _DIGITS:
            super().type(character)

    def page(self) -> Page:
        refusal = (
            "The PIN is being checked." if self._checking else None if self.text else "Key the PIN first."
        )
        return Page(
            self.prompt,
            *self._digit_rows(),
            main=Key("Approve", self._send, refusal=refusal),
            corner=[self._back_key()],
            entry="•" * len(self.text),
            on_text=self.type,
        )

    def _send(self) -> None:
        pin, self.text = SecretStr(self.text), ""
        if command := self._command(Approver(badge=self._badge, pin=pin)):
            self._checking = True
            self.desk.send(command, lambda _: self._done(), self._refused)

    def _refused(self, report: Report) -> None:
        self._checking = False
        self.desk.say(report.refusal)


def ask_floor(
    desk: Desk, command: Callable[[Approver | None], Command | None], done: Callable[[], object] | None = None
) -> None:
    """Takes the floor's badge and PIN, and sends what `command` makes of them, if anything."""

    def ask_pin(badge: str) -> None:
        desk.open(PinEntry(desk, badge, command, done or desk.home))

    if not (desk.view.practice and desk.view.rules.points):
        desk.open(TextEntry(desk, "Floor: show or key your badge.", ask_pin, LONGEST_BADGE))
    elif unsigned := command(None):
        # A kitchen table has no floor to ask.
        desk.send(unsigned, lambda _: (done or desk.home)())


def ask_reason(desk: Desk, ready_made: Sequence[str], then: Callable[[str], object]) -> None:
    def write_one() -> None:
        desk.open(TextEntry(desk, "Floor: key the reason.", then, LONGEST_REASON, layer="abc"))

    keys = [*(Key(reason, partial(then, reason)) for reason in ready_made), Key("Another reason", write_one)]
    desk.open(Choice(desk, "Floor: choose the reason for the record.", lambda: keys))
