"""Money as whole cents, so that nothing is ever rounded by accident."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator
from pydantic_core import CoreSchema, core_schema

_WRITTEN = re.compile(r"-?[0-9]{1,20}(\.[0-9]{1,2})?")


@dataclass(frozen=True, slots=True, order=True)
class Money:
    """In JSON, a string with two decimals. A number is accepted on the way in."""

    cents: int

    @classmethod
    def parse(cls, given: object) -> "Money":
        """Reads whole units, so that 25, 25.0 and "25.00" are all 2,500 cents."""
        return given if isinstance(given, Money) else _parse(str(given))

    def __str__(self) -> str:
        return _write(self.cents)

    def __bool__(self) -> bool:
        return self.cents != 0

    def __add__(self, other: "Money") -> "Money":
        return Money(self.cents + other.cents)

    def __sub__(self, other: "Money") -> "Money":
        return Money(self.cents - other.cents)

    def __mul__(self, times: int) -> "Money":
        return Money(self.cents * times)

    def __neg__(self) -> "Money":
        return Money(-self.cents)

    def __abs__(self) -> "Money":
        return Money(abs(self.cents))

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> CoreSchema:
        as_text = core_schema.to_string_ser_schema(when_used="always")
        return core_schema.no_info_plain_validator_function(cls.parse, serialization=as_text)


# A record repeats the same few amounts many thousands of times.
@lru_cache(maxsize=1024)
def _parse(text: str) -> Money:
    if not _WRITTEN.fullmatch(text.strip()):
        raise ValueError(
            'an amount is a number with no commas and at most two decimals, such as 25 or "12.50"'
        )
    return Money(int(Decimal(text) * 100))


@lru_cache(maxsize=1024)
def _write(cents: int) -> str:
    return f"{'-' if cents < 0 else ''}{abs(cents) // 100}.{abs(cents) % 100:02}"


ZERO = Money(0)
LARGEST_AMOUNT = Money(100_000_000_000_00)


def total(amounts: Iterable[Money]) -> Money:
    return Money(sum(amount.cents for amount in amounts))


def _within_bounds(amount: Money) -> Money:
    if not ZERO <= amount <= LARGEST_AMOUNT:
        raise ValueError(f"an amount runs from 0 to {LARGEST_AMOUNT.cents // 100:,}")
    return amount


Amount = Annotated[Money, AfterValidator(_within_bounds)]
"""Money as someone keys it: never negative, never absurd."""
