"""How cameras, spots and chips are named to the technician who sets them up."""

from collections.abc import Iterable, Sequence

from babel.lists import format_list

from dealer_assist.config import OVERHEAD, Config, camera_name
from dealer_assist.game.money import Money
from dealer_assist.table.api.signals import SpotKind

KINDS: dict[SpotKind, str] = {"initial": "Initial", "tie": "Tie", "war": "War", "paid": "Payout"}
"""Short enough to head a column."""
_MOST_LISTED = 10


def listed(things: Iterable[object], most: int = _MOST_LISTED) -> str:
    names = list(map(str, things))
    if len(names) > most + 1:
        names[most:] = [f"{len(names) - most} more"]
    return format_list(names, locale="en_GB")


def seats(numbers: Sequence[int]) -> str:
    if len(numbers) > 2 and list(numbers) == list(range(numbers[0], numbers[-1] + 1)):
        return f"seats {numbers[0]} to {numbers[-1]}"
    return f"seat{'s' * (len(numbers) > 1)} {listed(numbers)}"


def camera(number: int) -> str:
    return "the overhead camera" if number == OVERHEAD else camera_name(number).lower()


def chip(value: Money, config: Config) -> str:
    """Such as "green 25". A colour that the house gave as a number has no name."""
    colour, spoken = config.rules.chips.colours.get(value, "#"), config.house.notation.spoken(value)
    return spoken if colour.startswith("#") else f"{colour} {spoken}"
