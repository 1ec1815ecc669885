"""The amounts that have a key of their own."""

from functools import lru_cache

from dealer_assist.game.money import Money

QUICK_AMOUNTS = 6
_FAMILIAR = (100, 200, 300, 500), (1_000, 1_500, 2_500, 5_000), (10_000, 15_000, 20_000, 30_000, 50_000)
"""In cents. Above these come the last row's tenfolds."""
_LADDER = sorted(
    {25, 50, *(cents for row in _FAMILIAR for cents in row)}
    | {cents * 10**power for cents in _FAMILIAR[-1] for power in range(1, 5)}
)


@lru_cache(maxsize=8)
def quick_amounts(minimum: Money, maximum: Money) -> tuple[Money, ...]:
    """The minimum and the familiar amounts next above it. Narrow limits are filled in with round steps."""
    least = minimum.cents or min(100, maximum.cents)
    chosen = [least, *(cents for cents in _LADDER if least < cents <= maximum.cents), maximum.cents]
    for step in (10_000, 2_500, 500, 100):
        first = least - least % step + step
        chosen += range(first, maximum.cents, step)[: 2 * QUICK_AMOUNTS]
    return tuple(map(Money, sorted([*filter(None, dict.fromkeys(chosen))][:QUICK_AMOUNTS])))
