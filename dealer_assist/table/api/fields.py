"""The kinds of value that commands carry, each with its limits."""

import unicodedata
from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, SecretStr, StringConstraints, WrapValidator

from dealer_assist.game.money import ZERO, Amount, Money
from dealer_assist.game.rules import MOST_SEATS

Role = Literal["dealer", "floor", "manager", "surveillance"]

SUPERVISORS: tuple[Role, ...] = ("floor", "manager")


def _printable(text: str) -> str:
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        raise ValueError("must be one line of text, with no control characters")
    return text


def _pin(pin: SecretStr) -> SecretStr:
    digits = pin.get_secret_value()
    if not (digits.isascii() and digits.isdigit() and 4 <= len(digits) <= 12):
        raise ValueError("a PIN is 4 to 12 digits")
    return pin


def _chips(given: Any, read: Callable[[Any], dict[Money, int]]) -> dict[Money, int]:
    chips = read(given)
    if len(chips) < len(given):
        raise ValueError("names one denomination twice")
    if ZERO in chips:
        raise ValueError("no chip is worth 0")
    return {chip: chips[chip] for chip in sorted(chips, reverse=True) if chips[chip]}


_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1), AfterValidator(_printable)]
Badge = Annotated[_Text, Field(max_length=40)]
Name = Annotated[_Text, Field(max_length=80)]
Reason = Annotated[_Text, Field(max_length=500)]
Pin = Annotated[SecretStr, AfterValidator(_pin)]
Seat = Annotated[int, Field(strict=True, ge=1, le=MOST_SEATS)]
Number = Annotated[int, Field(strict=True, ge=1, le=10**12)]
Colour = Annotated[_Text, Field(max_length=20), AfterValidator(str.lower)]
Chips = Annotated[
    dict[Amount, Annotated[int, Field(strict=True, ge=0, le=100_000)]],
    Field(max_length=30),
    WrapValidator(_chips),
]
