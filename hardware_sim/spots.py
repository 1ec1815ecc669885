"""The chips that really lie on each seat's spots, and every mispay or late bet made with them. In cents."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from hardware_sim.chips import HouseChips
from hardware_sim.faults import Fault
from hardware_sim.stacks import TALLEST_STACK, ChipStack, SpotName, count_out, set_down, stack_up

_MISHAPS_KEPT = 100

SeatSpot = tuple[int, SpotName]
Layout = Mapping[SeatSpot, Sequence[Sequence[int]]]
"""The stacks on some spots, each bottom first."""


@dataclass(frozen=True, slots=True)
class Mishap:
    fault: Fault
    round: int
    seat: int
    due: int
    lay: int
    """What was left on the spot."""
    at: float
    """By the rig's clock, when the hand set out with it."""


class RealSpots:
    def __init__(self, house: HouseChips, seed: int) -> None:
        self.house, self._chance = house, Random(f"spots {seed}")
        self._stacks: dict[SeatSpot, list[ChipStack]] = {}
        self.by_dealer: set[SeatSpot] = set()
        """The spots that the dealer touched last."""
        self.covered: set[SeatSpot] = set()
        """A player's hand rests in front of these."""
        self.mishaps: deque[Mishap] = deque(maxlen=_MISHAPS_KEPT)

    @property
    def stacks(self) -> tuple[ChipStack, ...]:
        return tuple(stack for spot in sorted(self._stacks) for stack in self._stacks[spot])

    def chips(self, seat: int, spot: SpotName) -> list[int]:
        """Stack by stack, bottom first."""
        return [chip for stack in self._stacks.get((seat, spot), ()) for chip in stack.chips]

    def worth(self, seat: int, spot: SpotName) -> int:
        return sum(self.chips(seat, spot))

    def count_out(self, amount: int) -> list[int]:
        """A person may key more than a spot has room for, or what no chips make. That comes out short."""
        most = 2 * TALLEST_STACK * self.house.values[0]
        return count_out(self.house, self.house.at_most(min(amount, most)), self._chance) if amount else []

    def put(self, seat: int, spot: SpotName, amount: int, *, by_dealer: bool = False) -> bool:
        """In place of what is there. False if that was the amount already, and nobody touched it."""
        if changes := amount != self.worth(seat, spot):
            self._set(seat, spot, stack_up(seat, spot, self.count_out(amount), self._chance), by_dealer)
        return changes

    def lay(self, seat: int, spot: SpotName, stacks: Sequence[Sequence[int]]) -> None:
        """Just those stacks, each bottom first."""
        self._set(seat, spot, set_down(seat, spot, stacks, self._chance), by_dealer=False)

    def add(self, seat: int, spot: SpotName, chips: Iterable[int], *, by_dealer: bool = False) -> None:
        """On top of the last stack there."""
        if stacks := self._stacks.get((seat, spot)):
            stacks = [*stacks[:-1], replace(stacks[-1], chips=(*stacks[-1].chips, *chips))]
        self._set(seat, spot, stacks or stack_up(seat, spot, chips, self._chance), by_dealer)

    def take_one(self, seat: int, spot: SpotName) -> None:
        """Off the top of the last stack."""
        *stacks, last = self._stacks[seat, spot]
        stacks.append(replace(last, chips=last.chips[:-1]))
        self._set(seat, spot, [stack for stack in stacks if stack.chips], by_dealer=False)

    def clear(self) -> None:
        self._stacks, self.by_dealer, self.covered = {}, set(), set()

    def _set(self, seat: int, spot: SpotName, stacks: list[ChipStack], by_dealer: bool) -> None:
        self._stacks[seat, spot] = stacks
        (self.by_dealer.add if by_dealer else self.by_dealer.discard)((seat, spot))
