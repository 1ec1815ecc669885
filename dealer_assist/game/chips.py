"""A house's chips: their values and colours, and which of them make an amount."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import gcd, lcm
from typing import Any

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from dealer_assist.game.making_change import fewest
from dealer_assist.game.money import Money, total
from dealer_assist.game.notation import smallest_unit

COIN = "coin"
"""In place of a colour. A tray may hold several."""


@dataclass(frozen=True)
class ChipSet:
    """In JSON, each value with its colour."""

    pieces: tuple[tuple[Money, str], ...]
    """Largest first."""

    @classmethod
    def of(cls, colours: Mapping[Money, str]) -> "ChipSet":
        return cls(tuple(sorted(colours.items(), reverse=True)))

    @cached_property
    def colours(self) -> dict[Money, str]:
        """By value, largest first: a name, #rrggbb or COIN."""
        return dict(self.pieces)

    @cached_property
    def cents(self) -> tuple[int, ...]:
        return tuple(value.cents for value in self.colours)

    @cached_property
    def by_custom(self) -> bool:
        """Pennsylvania's set is paid and keyed as its dealers are used to, and not in the fewest chips."""
        return self == PENNSYLVANIA

    @property
    def smallest(self) -> Money:
        return self.pieces[-1][0]

    @property
    def unit(self) -> Money:
        """Whatever the chips can make is a multiple of this."""
        return Money(gcd(*self.cents))

    def can_make(self, amount: Money) -> bool:
        return self._counts(amount.cents) is not None

    def cut(self, amount: Money) -> dict[Money, int]:
        """How many of each a dealer cuts out to pay `amount`, largest first. Empty if they cannot make it."""
        counts = self._counts(amount.cents) or ()
        return {value: count for value, count in zip(self.colours, counts, strict=False) if count}

    def rounded_up(self, least: Money, step: Money, most: Money) -> Money:
        """The first multiple of `step` from `least` that the chips can make, or `most` if that is less."""
        stride = lcm(step.cents, self.unit.cents)
        amounts = map(Money, range(-(-least.cents // stride) * stride, most.cents, stride))
        return next(filter(self.can_make, amounts), most)

    def _counts(self, cents: int) -> tuple[int, ...] | None:
        return _by_custom(cents) if self.by_custom else fewest(self.cents, cents)

    @classmethod
    def __get_pydantic_core_schema__(cls, _: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        colours = handler.generate_schema(dict[Money, str])
        return core_schema.no_info_wrap_validator_function(
            lambda given, read: given if isinstance(given, cls) else cls.of(read(given)),
            colours,
            serialization=core_schema.plain_serializer_function_ser_schema(
                lambda chips: {str(value): colour for value, colour in chips.pieces}
            ),
        )


PENNSYLVANIA = ChipSet.of(
    {
        **dict.fromkeys(map(Money, (1, 5, 10, 25, 50)), COIN),
        Money(1_00): "white",
        Money(2_00): "blue",
        Money(2_50): "pink",
        Money(5_00): "red",
        Money(20_00): "yellow",
        Money(25_00): "green",
        Money(100_00): "black",
        Money(500_00): "purple",
        Money(1_000_00): "orange",
        Money(5_000_00): "gray",
    }
)
"""With American coin. A house that lists no chips has these."""


def default_chips(currency: str) -> ChipSet:
    """Pennsylvania's, less any that the currency has no unit for."""
    unit = smallest_unit(currency).cents
    return ChipSet(tuple(piece for piece in PENNSYLVANIA.pieces if not piece[0].cents % unit))


_BLUE, _PINK, _YELLOW = 2_00, 2_50, 20_00


def _by_custom(left: int) -> tuple[int, ...]:
    """Pennsylvania's dealers take blue and yellow chips but do not pay in them, and keep pink for a half.

    So 3 is three whites, not a pink and a coin.
    """
    counts = []
    for chip in PENNSYLVANIA.cents:
        passed_over = chip in (_BLUE, _YELLOW) or (chip == _PINK and left % 100 < 50)
        counts.append(0 if passed_over else left // chip)
        left -= counts[-1] * chip
    return tuple(counts)


def worth(chips: Mapping[Money, int]) -> Money:
    return total(chip * count for chip, count in chips.items())
