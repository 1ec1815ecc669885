"""From one look after another to the cards that lie at rest, at a table whose shoe reads nothing.

It has no pictures, I/O or clock of its own.
"""

from collections.abc import Collection, Sequence

from dealer_assist.game.cards import Card
from dealer_assist.table.api.signals import CardsLying, LyingCard
from drivers.camera.calibration import Spot
from drivers.camera.expectation import Expectation
from drivers.camera.tracks import SeenCard, Track, Tracks, agree

UNSURE_SECONDS = 2
_LOOKS_TO_BE_CLEARED = 4
"""Without the last round's cards. A look at a wholly bare felt counts twice."""


class FeltAsShoe:
    """A finished round's cards must be seen to go before any card counts for the next.

    Two arms can hide a small round's cards, so the next must also show a card that the last did not have.
    """

    def __init__(self) -> None:
        self._expected, self._tracks = Expectation(), Tracks()
        self._last_round: set[tuple[Spot, str]] | None = set()
        """The finished round's cards, until the next has begun."""
        self._looks_without = 0
        self._unsure_since: dict[Spot, float] = {}
        self._taken = 0.0

    def expect(self, expected: Expectation) -> None:
        old, self._expected = self._expected, expected
        if not expected.settled and expected.cards:
            self._last_round = None
        elif expected.settled and (not old.settled or expected.round != old.round):
            dealt = {(each.spot, str(each.card)) for each in expected.cards if each.card}
            lying = {(each.seen.spot, each.seen.code) for each in self._at_rest()}
            # A round may be settled only after the next cards are down.
            self._last_round = dealt | (lying if lying & dealt else set())
            self._looks_without = 0

    def lose_sight(self) -> None:
        self._tracks, self._unsure_since = Tracks(), {}

    @property
    def in_question(self) -> set[Spot]:
        """Spots to read afresh even if they look unchanged, so that frames which agree are truly several."""
        return {each.seen.spot for each in self._tracks if not each.confirms(0)} | self._unsure_since.keys()

    def see(self, look: Sequence[SeenCard], occupied: Collection[Spot], taken: float) -> None:
        """`occupied` are the spots where a card lies, whether or not it can be read."""
        if self._last_round is not None and not self._is_cleared:
            # With no cards known, as after a start, any card may be left over.
            new = {each.spot for each in look if self._last_round and not self._is_left_over(each)}
            # A new deal may have one or two of the same cards.
            is_left = occupied and 2 * len(new) <= len(occupied)
            self._looks_without = 0 if is_left else self._looks_without + (1 if look else 2)
            if self._is_cleared:
                self.lose_sight()
        self._tracks.follow(look, taken, keep_firm=False)
        self._taken = taken
        read = {each.seen.spot for each in self._at_rest()}
        self._unsure_since = {
            spot: self._unsure_since.get(spot, taken) for spot in occupied if spot not in read
        }

    @property
    def lying(self) -> CardsLying:
        expected, at_rest = self._expected, self._at_rest()
        cards = [LyingCard(*each.seen.spot, Card(each.seen.code)) for each in at_rest]
        cards += [
            LyingCard(*spot, None)
            for spot, since in self._unsure_since.items()
            if self._taken - since >= UNSURE_SECONDS
        ]
        if self._last_round is None or (expected.settled and not self._is_cleared):
            return CardsLying(expected.round, False, tuple(cards))
        is_dealt_afresh = (
            not expected.settled and self._last_round and all(self._is_new(each.seen) for each in at_rest)
        )
        has_begun = (self._is_cleared or is_dealt_afresh) and any(self._is_new(each.seen) for each in at_rest)
        return CardsLying(expected.round, expected.settled, tuple(cards) if has_begun else ())

    @property
    def _is_cleared(self) -> bool:
        return self._looks_without >= _LOOKS_TO_BE_CLEARED

    def _is_left_over(self, seen: SeenCard) -> bool:
        return any(agree(seen.code, code) for _, code in self._last_round or ())

    def _is_new(self, seen: SeenCard) -> bool:
        """Once the dealer has touched Deal, it is enough that it lies somewhere else."""
        if self._expected.settled:
            return not self._is_left_over(seen)
        return (seen.spot, seen.code) not in (self._last_round or ())

    def _at_rest(self) -> list[Track]:
        """Those in the last look, oldest first. Of two values read in one place, the later stands."""
        sure = [
            each
            for each in self._tracks
            if each.confirms(0) and "?" not in each.seen.code and each.times[-1] == self._taken
        ]
        return [each for each in sure if not self._tracks.is_contradicted(each)]
