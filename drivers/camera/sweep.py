"""Tells the next deal's cards from those that the last round left, when no shoe reports them.

A shoe of several decks deals the same card again, and an arm can hide a card as well as take it away. So
neither a card's value nor its absence settles the matter, and these rules err towards leaving a card out:

- A value has gone once no area has shown it for a second.
- The felt is swept once at most one of the round's cards is still there, or none of a round of two. A card
  that shows before then is one more of that round's.
- The next deal begins with a value that the last round did not have, on a swept felt.
- A value that has not gone by then is left over, and is not dealt in that round. So is one that came back
  to the dealer's or a war's area before the deal began, since nobody deals there first, or that came back
  anywhere well before.

Whatever they leave out stays on the felt and off the screen, so the dealer is then told to check the felt.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from drivers.camera.calibration import Spot
from drivers.camera.tracks import SeenCard, agree

_LOOKS_TO_BE_GONE, _LOOKS_TO_BE_RACKED = 4, 12
"""At four looks a second."""
_SLOWEST_DEAL_SECONDS = 2.5
"""From one card to the next."""


@dataclass(slots=True)
class _Value:
    dealt_to: set[Spot] = field(default_factory=set)
    seen_at: set[Spot] = field(default_factory=set)
    """In the last look that showed it."""
    looks_away: int = 0
    came_back: float | None = None
    """When it last showed again after it had gone."""
    was_racked: bool = False
    """It has been away for longer than a hand would hide it, so it went to the discard rack."""

    @property
    def has_gone(self) -> bool:
        return self.looks_away >= _LOOKS_TO_BE_GONE

    def is_left_over(self, deal_began: float) -> bool:
        if self.has_gone or self.came_back is None:
            return not self.has_gone
        is_at_a_seat = all(spot.seat and not spot.war for spot in self.seen_at)
        return self.came_back <= deal_began - (_SLOWEST_DEAL_SECONDS if is_at_a_seat else 0)


class Sweep:
    """What has become of one round's cards."""

    def __init__(self, round: int) -> None:
        self.round = round
        self._values: dict[str, _Value] = {}

    def add(self, cards: Iterable[tuple[Spot, str]]) -> None:
        for spot, code in cards:
            self._values.setdefault(code, _Value()).dealt_to.add(spot)

    def see(self, look: Sequence[SeenCard], taken: float) -> None:
        for code, value in self._values.items():
            if spots := {seen.spot for seen in look if agree(seen.code, code)}:
                value.came_back = taken if value.has_gone else value.came_back
                value.seen_at, value.looks_away = spots, 0
            else:
                value.looks_away += 1
                value.was_racked |= value.looks_away >= _LOOKS_TO_BE_RACKED

    def had(self, code: str) -> bool:
        return code in self._values

    @property
    def has_begun(self) -> bool:
        """Whether enough of the cards have gone. One that came back to another place may be a new one."""
        in_sight = [value for value in self._values.values() if not value.looks_away]
        never_left = sum(value.came_back is None for value in in_sight)
        back_home = sum(
            value.came_back is not None and bool(value.seen_at & value.dealt_to) for value in in_sight
        )
        return never_left + back_home <= 1 and not (never_left and len(self._values) <= 2)

    @property
    def is_done(self) -> bool:
        undecided = (value.looks_away and not value.has_gone for value in self._values.values())
        return self.has_begun and not any(undecided)

    @property
    def is_dealt_again(self) -> bool:
        """Whether the round's values lie there like a new deal, after every one of them had been racked."""
        values = self._values.values()
        spots = {spot for value in values if not value.looks_away for spot in value.seen_at}
        return len(spots) > 1 and all(value.was_racked for value in values)

    def left_over(self, deal_began: float) -> set[tuple[Spot, str]]:
        return {
            (spot, code)
            for code, value in self._values.items()
            if value.is_left_over(deal_began)
            for spot in value.seen_at
        }
