"""The kinds of value that commands carry, each with its limits."""

import unicodedata
from collections.abc import Callable
from typing import Annotated, Any, Literal, get_args

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    SecretStr,
    StringConstraints,
    ValidationError,
    WrapValidator,
)

from dealer_assist.game.money import ZERO, Amount, Money
from dealer_assist.game.rules import MOST_SEATS
from dealer_assist.table.api.codes import LONGEST_CODE, code_in

Role = Literal["dealer", "floor", "manager", "surveillance"]

SUPERVISORS: tuple[Role, ...] = ("floor", "manager")
SHORTEST_PIN, LONGEST_PIN = 4, 12
PIN_LENGTH = f"{SHORTEST_PIN} to {LONGEST_PIN} digits"
LONGEST_NAME, LONGEST_REASON, LONGEST_COLOUR = 80, 500, 20


def _printable(text: str) -> str:
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        raise ValueError("must be one line of text, with no control characters")
    return text


def _code(given: Any) -> Any:
    """Comes before the other checks, since a whole stripe is longer than its number and may be two lines."""
    if not isinstance(given, str) or not given.strip():
        return given
    if not (code := code_in(given)):
        raise ValueError("the reader found no number on the stripe")
    return code


def _pin(pin: SecretStr) -> SecretStr:
    digits = pin.get_secret_value()
    if not (digits.isascii() and digits.isdigit() and SHORTEST_PIN <= len(digits) <= LONGEST_PIN):
        raise ValueError(f"a PIN is {PIN_LENGTH}")
    return pin


def _chips(given: Any, read: Callable[[Any], dict[Money, int]]) -> dict[Money, int]:
    chips = read(given)
    if len(chips) < len(given):
        raise ValueError("names one denomination twice")
    if ZERO in chips:
        raise ValueError("no chip is worth 0")
    return {chip: chips[chip] for chip in sorted(chips, reverse=True) if chips[chip]}


Moved = Literal["nothing", "not_yet", "screen", "felt"]
"""What the dealer has done about a seat's calls. With `not_yet`, what was done before them stays done."""


def _paid(given: Any, read: Callable[[Any], Any]) -> Any:
    try:
        return read(given)
    except ValidationError:
        answers = ", ".join(get_args(Moved))
        raise ValueError(f'must be one of {answers}, or one for each seat, as in {{"2": "felt"}}') from None


def _reading(given: Any, read: Callable[[Any], Any]) -> Any:
    try:
        return read(given)
    except ValidationError as error:
        cause = error.errors()[0]["msg"].removeprefix("Value error, ")
        raise ValueError(f'must be an amount, "some" or null, and {cause}') from None


Reading = Annotated[Amount | Literal["some"] | None, WrapValidator(_reading)]
Paid = Annotated[Moved | dict[Annotated[int, Field(ge=1, le=MOST_SEATS)], Moved], WrapValidator(_paid)]
_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1), AfterValidator(_printable)]
Badge = Annotated[_Text, Field(max_length=LONGEST_CODE), BeforeValidator(_code)]
Name = Annotated[_Text, Field(max_length=LONGEST_NAME)]
Reason = Annotated[_Text, Field(max_length=LONGEST_REASON)]
Pin = Annotated[SecretStr, AfterValidator(_pin)]
Seat = Annotated[int, Field(strict=True, ge=1, le=MOST_SEATS)]
Number = Annotated[int, Field(strict=True, ge=1, le=10**12)]
Colour = Annotated[_Text, Field(max_length=LONGEST_COLOUR), AfterValidator(str.lower)]
Chips = Annotated[
    dict[Amount, Annotated[int, Field(strict=True, ge=0, le=100_000)]],
    Field(max_length=30),
    WrapValidator(_chips),
]
