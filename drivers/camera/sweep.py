"""Tells the next deal's cards from those that the last round left, when no shoe reports them.

A shoe of several decks deals the same card again, and an arm can hide a card as well as take it away. So
neither a card's value nor its absence settles the matter, and these rules err towards leaving a card out:

- A value has gone once no area has shown it for a second.
- The felt is swept once at most one of the round's cards is still there. A card that shows before then is
  one more of that round's.
- The next deal begins with a value that the last round did not have, on a swept felt.
- A value that has not gone by then is left over, and is not dealt in that round. So is one that came back
  to the dealer's or a war's area before the deal began, since nobody deals there first.

A card that is left at a seat can still pass for a new one. The real one then joins it, and the table objects.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from drivers.camera.calibration import Spot
from drivers.camera.tracks import SeenCard, agree

_LOOKS_TO_BE_GONE = 4


@dataclass(slots=True)
class _Value:
    dealt_to: set[Spot] = field(default_factory=set)
    seen_at: set[Spot] = field(default_factory=set)
    """In the last look that showed it."""
    looks_away: int = 0
    came_back: float | None = None
    """When it last showed again after it had gone."""

    @property
    def has_gone(self) -> bool:
        return self.looks_away >= _LOOKS_TO_BE_GONE

    def is_left_over(self, deal_began: float) -> bool:
        if self.has_gone or self.came_back is None:
            return not self.has_gone
        return self.came_back <= deal_began and any(spot.war or not spot.seat for spot in self.seen_at)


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

    def had(self, code: str) -> bool:
        return code in self._values

    @property
    def cards_still_there(self) -> int:
        """One that came back to another place is more likely the next round's."""
        in_sight = (value for value in self._values.values() if not value.looks_away)
        return sum(value.came_back is None or bool(value.seen_at & value.dealt_to) for value in in_sight)

    @property
    def is_done(self) -> bool:
        undecided = (value.looks_away and not value.has_gone for value in self._values.values())
        return self.cards_still_there <= 1 and not any(undecided)

    def left_over(self, deal_began: float) -> set[tuple[Spot, str]]:
        return {
            (spot, code)
            for code, value in self._values.items()
            if value.is_left_over(deal_began)
            for spot in value.seen_at
        }
