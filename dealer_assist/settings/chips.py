"""[house.chips]: each value with its colour, and whether they can pay the table's minimum."""

import re
from collections.abc import Iterator
from typing import Any

from dealer_assist.game.chips import COIN, ChipSet
from dealer_assist.game.making_change import most_tries
from dealer_assist.game.money import LARGEST_AMOUNT, ZERO, Money
from dealer_assist.game.notation import PLAIN, smallest_unit
from dealer_assist.game.rules import Rules
from dealer_assist.mistakes import Mistake, nearest

MOST_CHIPS = 16
_MOST_TRIES = 50_000
"""Bounds the search for the fewest chips, so that it never delays a call."""


def read_chips(listed: dict[str, Any], currency: str) -> ChipSet:
    colours: dict[Money, str] = {}
    for written, colour in _lines(listed):
        if (value := _value(written, currency)) in colours:
            raise ValueError(f"lists {PLAIN.spoken(value)} twice")
        colours[value] = _colour(written, colour)
    if len(colours) > MOST_CHIPS:
        raise ValueError(f"lists {len(colours)} chips and coins, and {MOST_CHIPS} is the most")
    chips = ChipSet.of(colours)
    _check_colours_differ(chips)
    if most_tries(chips.cents) > _MOST_TRIES:
        raise ValueError(
            "has too many values that are no round multiple of another to work out a call in time"
        )
    return chips


def check_minimum(rules: Rules, minimum: Money, *, rounding_is_set: bool) -> None:
    """Most wagers are the minimum, so its surrender is exact unless [rules] says how to round it."""
    least = f"the minimum of {PLAIN.spoken(minimum)}"
    if not rules.chips.can_make(minimum):
        raise Mistake(f"cannot pay {least}. Add a chip, or change minimum under [table].")
    step = rules.smallest_chip.cents if rounding_is_set else 1
    half = min(minimum, Money(-(-minimum.cents // (2 * step)) * step))
    if rules.surrender and not rules.chips.can_make(half):
        raise Mistake(
            f"cannot pay the {PLAIN.spoken(half)} that a surrender returns on {least}. Add a chip, change "
            f"minimum under [table], or set smallest_chip = {rules.chips.smallest} under [rules]."
        )


def _lines(listed: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in listed.items():
        # TOML reads 2.50 = "pink" as a table named 2 with a key named 50.
        if isinstance(value, dict) and value:
            yield from ((f"{key}.{decimals}", colour) for decimals, colour in value.items())
        else:
            yield key, value


def _value(written: str, currency: str) -> Money:
    try:
        value = Money.parse(written.replace("_", ""))
    except ValueError:
        raise ValueError(
            f'{written!r:.40} is no value. Write the value first, with no separator: 1000 = "orange", '
            'or "2.50" = "pink"'
        ) from None
    if not ZERO < value <= LARGEST_AMOUNT:
        raise ValueError(f"a chip is worth more than 0, and {PLAIN.spoken(LARGEST_AMOUNT)} at most")
    if value.cents % smallest_unit(currency).cents:
        raise ValueError(f"no chip can be worth {written}, since {currency} has no minor unit")
    return value


def _colour(written: str, given: Any) -> str:
    from PIL.ImageColor import colormap

    colour = str(given).replace(" ", "").lower()
    if isinstance(given, str) and (colour in (COIN, *colormap) or re.fullmatch("#[0-9a-f]{6}", colour)):
        return colour
    meant = isinstance(given, str) and nearest(colour, colormap)
    advice = f"did you mean {meant}?" if meant else f'give a name such as "red", or "#7a1fa2", or "{COIN}"'
    raise ValueError(f"unknown colour {given!r:.40} for {written}: {advice}")


def _check_colours_differ(chips: ChipSet) -> None:
    from PIL.ImageColor import getrgb

    taken: dict[object, Money] = {}
    for value, colour in reversed(chips.pieces):
        if colour != COIN and (other := taken.setdefault(getrgb(colour), value)) != value:
            raise ValueError(
                f"{PLAIN.spoken(other)} and {PLAIN.spoken(value)} are both {colour}, and must differ"
            )
