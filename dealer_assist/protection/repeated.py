"""A run of cards that has been dealt before, as a false shuffle leaves it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from operator import lshift, rshift
from typing import Self

from dealer_assist.game.cards import DECK, Card
from dealer_assist.protection.chance import LONGEST_STRETCH, REPEAT_SHARE, SHORTEST_STRETCH, FairShoe

RECENT_SHOES = 6
"""Three passes of each batch. More would cost 16 decks the right to an unknown card among the eight."""


@dataclass(frozen=True, slots=True)
class Memory:
    """The cards dealt so far, as one bit for each place where a card came. A gap parts shoe from shoe."""

    shoe_size: int
    length: int
    places: Mapping[Card | None, int] = field(repr=False)

    @classmethod
    def of(cls, decks: int, recent: Sequence[Sequence[Card | None]]) -> Self:
        shoe_size, length = len(DECK) * decks + 1, 0
        places: dict[Card | None, int] = dict.fromkeys((*DECK, None), 0)
        for shoe in recent[-RECENT_SHOES:]:
            for card in shoe[-RECENT_SHOES * shoe_size :]:
                places[card] |= 1 << length
                length += 1
            length += 1
        return cls(shoe_size, length, places)._forgetting()

    @property
    def capacity(self) -> int:
        return (RECENT_SHOES + 1) * self.shoe_size

    def after(self, card: Card | None) -> Self:
        memory = self._forgetting() if self.length == self.capacity else self
        places = {**memory.places, card: memory.places[card] | 1 << memory.length}
        return type(self)(self.shoe_size, memory.length + 1, places)

    def _forgetting(self) -> Self:
        """With room for one more shoe."""
        lost = max(self.length - RECENT_SHOES * self.shoe_size, 0)
        places = {card: places >> lost for card, places in self.places.items()}
        return type(self)(self.shoe_size, self.length - lost, places)


def repeated_stretch(latest: Sequence[Card | None], memory: Memory, shoe: FairShoe) -> int | None:
    """How many of the latest cards, given latest first, repeat a run. `memory` has all but the latest."""
    if len(latest) < SHORTEST_STRETCH:
        return None
    lengths = (_repeat(latest, memory, shoe, backwards=backwards) for backwards in (False, True))
    return min(filter(None, lengths), default=None)


def _repeat(latest: Sequence[Card | None], memory: Memory, shoe: FairShoe, *, backwards: bool) -> int | None:
    """Tries every earlier place at once as the twin of the latest card."""
    line_up = rshift if backwards else lshift
    blanks, twins = memory.places[None], (1 << memory.length) - 1
    matches: list[int] = []
    needed = None
    for back, card in enumerate(latest):
        if card:
            matches.append(line_up(memory.places[card], back))
            twins &= matches[-1] | line_up(blanks, back)
        if not twins:
            break
        length = back + 1
        if length == SHORTEST_STRETCH or (length > SHORTEST_STRETCH and card):
            needed = needed or _pairs_needed(memory, shoe)
            # The earlier run must end before this one begins, or a run could match itself.
            room = memory.length - back - (back if backwards else 0)
            twins &= (1 << max(room, 0)) - 1
            if _in_enough(twins, matches, needed):
                return length
    return None


def _pairs_needed(memory: Memory, shoe: FairShoe) -> int:
    """How many cards must be known in both runs. Any place in memory could be the twin, either way."""
    for pairs in range(LONGEST_STRETCH + 1):
        if shoe.rules_out(2 * memory.capacity * shoe.chance_of_one_sequence(pairs), REPEAT_SHARE):
            return pairs
    return LONGEST_STRETCH + 1


def _in_enough(twins: int, matches: Sequence[int], needed: int) -> bool:
    """Whether any of `twins` is in at least `needed` of `matches`."""
    if len(matches) < needed:
        return False
    in_at_least = [twins] + [0] * needed
    for match in matches:
        for count in range(needed, 0, -1):
            in_at_least[count] |= in_at_least[count - 1] & match
    return bool(in_at_least[needed])
