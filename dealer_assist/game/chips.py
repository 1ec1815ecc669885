"""Chips: their colours, and which of them make an amount."""

from collections.abc import Mapping

from dealer_assist.game.money import Money, total

CHIP_COLOURS = {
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
"""Pennsylvania's chips. Anything smaller is coin."""

_PINK = 2_50
# Dealers pay in these. Blue and yellow chips are taken, but seldom handed out.
_PAYING = (5_000_00, 1_000_00, 500_00, 100_00, 25_00, 5_00, _PINK, 1_00, 50, 25, 10, 5, 1)


def cut_chips(amount: Money) -> dict[Money, int]:
    """How many of each chip and coin a dealer cuts out to pay `amount`, largest first."""
    left, chips = amount.cents, {}
    for chip in _PAYING:
        # A pink chip is for paying a half; 3 is three whites, not a pink and a coin.
        if left >= chip and (chip != _PINK or left % 100 >= 50):
            chips[Money(chip)], left = divmod(left, chip)
    return chips


def worth(chips: Mapping[Money, int]) -> Money:
    return total(chip * count for chip, count in chips.items())
