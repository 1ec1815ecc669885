"""The stacks that `chips test` asks for, a few spots at a time. Whatever was asked for least comes next."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import Annotated, Literal

from pydantic import Field

from dealer_assist.game.money import Amount, Money, total
from dealer_assist.game.rules import MOST_SEATS
from dealer_assist.mistakes import Form
from dealer_assist.table.api.signals import SpotKind
from drivers.camera.chips.setup import SPOT_KINDS, ChipSpot

SEATS_AT_ONCE, SPOTS_A_SEAT = 4, 2
"""Two at a seat, since a neighbour is what most often hides a stack or is taken for part of it."""
TALL = 10, 20

_Shape = Literal["short", "mixed", "tall", "pair"]
_SHAPES: tuple[_Shape, ...] = ("short", "short", "short", "mixed", "mixed", "mixed", "mixed", "tall")
_WIDE_SPOTS, _PAIRS = ("initial", "paid"), 0.5

Chips = tuple[Money, ...]
"""One stack, bottom first."""


class Asked(Form):
    seat: Annotated[int, Field(ge=1, le=MOST_SEATS)]
    spot: SpotKind
    stacks: tuple[tuple[Amount, ...], ...]

    @property
    def place(self) -> ChipSpot:
        return ChipSpot(self.seat, self.spot)

    @property
    def worth(self) -> Money:
        return total(chip for stack in self.stacks for chip in stack)


def next_layout(
    spots: Sequence[ChipSpot], values: Sequence[Money], earlier: Sequence[Asked], most: int, chance: Random
) -> tuple[Asked, ...]:
    """No more than `most` stacks, in the order of the seats."""
    builder, layout = _Builder(values, earlier, chance), []
    for spot, shape in _least_asked(spots, earlier, chance):
        if stacks := builder.stacks(shape)[:most]:
            layout.append(Asked(seat=spot.seat, spot=spot.kind, stacks=stacks))
            most -= len(stacks)
    return tuple(sorted(layout, key=lambda asked: (asked.seat, SPOT_KINDS.index(asked.spot))))


def _least_asked(
    spots: Sequence[ChipSpot], earlier: Sequence[Asked], chance: Random
) -> Iterator[tuple[ChipSpot, _Shape]]:
    times = Counter(asked.place for asked in earlier)
    ranked = sorted(chance.sample(spots, len(spots)), key=times.__getitem__)
    shapes = iter(chance.sample(_SHAPES, len(_SHAPES)))
    for seat in list(dict.fromkeys(spot.seat for spot in ranked))[:SEATS_AT_ONCE]:
        own = [spot for spot in ranked if spot.seat == seat][:SPOTS_A_SEAT]
        # A pair has its seat to itself, since on a crowded felt it would touch the next spot's stack.
        if own[0].kind in _WIDE_SPOTS and chance.random() < _PAIRS:
            yield own[0], "pair"
        else:
            yield from zip(own, shapes, strict=False)


class _Builder:
    def __init__(self, values: Sequence[Money], earlier: Sequence[Asked], chance: Random) -> None:
        self._values, self._chance = sorted(values), chance
        self._times = Counter(chip for asked in earlier for stack in asked.stacks for chip in set(stack))

    def stacks(self, shape: _Shape) -> tuple[Chips, ...]:
        between = self._chance.randint
        match shape:
            case "short":
                return (self._stack(between(1, 4)),)
            case "pair":
                return self._stack(between(1, 5)), self._stack(between(1, 3), between(0, 3))
            case "tall":
                # A tray may hold only a few of its largest chips.
                plentiful = self._values[: (len(self._values) + 1) // 2]
                foot = self._stack(between(0, 2))
                return (foot + self._stack(between(*TALL) - len(foot), among=plentiful),)
            case "mixed":
                return (self._stack(between(1, 4), between(1, 3), between(0, 2)),)

    def _stack(self, *runs: int, among: Sequence[Money] = ()) -> Chips:
        """Each run is of another denomination. They come in any order, as a player's may."""
        values = among or self._values
        ranked = sorted(self._chance.sample(values, len(values)), key=self._times.__getitem__)
        stack = tuple(value for value, run in zip(ranked, runs, strict=False) for _ in range(run))
        self._times.update(set(stack))
        return stack
