"""Cards followed from one frame to the next. A card that moves starts afresh, so only one at rest counts.

In a check against a shoe, the last round's cards say nothing about the next round until they have been seen
to go. No clock is used for that, since a network camera's picture can run late.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import dist

from drivers.camera.calibration import Spot

LOOKS_TO_CONFIRM = 2
LOOKS_TO_DISPUTE, SECONDS_TO_DISPUTE = 3, 0.7
_AT_REST = 0.12
"""How far a card's estimated centre may wander, in card heights."""
_GLIMPSE_SECONDS, _GONE_SECONDS = 1, 3
_LOOKS_KEPT = 32


@dataclass(frozen=True, slots=True)
class SeenCard:
    """A card that the recogniser is sure of."""

    spot: Spot
    code: str
    """With ? for a suit in doubt."""
    centre: tuple[float, float]
    """In card heights."""


def agree(code: str, other: str) -> bool:
    return code[0] == other[0] and (code[1] == other[1] or "?" in (code[1], other[1]))


@dataclass(eq=False, slots=True)
class Track:
    seen: SeenCard
    times: list[float]
    """When each frame that showed it was taken."""

    def confirms(self, after: float) -> bool:
        return sum(time > after for time in self.times) >= LOOKS_TO_CONFIRM

    def is_firm(self, after: float) -> bool:
        """Firm enough to contradict the shoe, on frames taken after that time."""
        times = [time for time in self.times if time > after]
        return len(times) >= LOOKS_TO_DISPUTE and times[-1] - times[0] >= SECONDS_TO_DISPUTE


class Tracks:
    def __init__(self) -> None:
        self._tracks: list[Track] = []

    def __iter__(self) -> Iterator[Track]:
        return iter(self._tracks)

    def at(self, spot: Spot) -> list[Track]:
        """The latest seen first."""
        return sorted((each for each in self if each.seen.spot == spot), key=lambda each: -each.times[-1])

    def is_contradicted(self, track: Track) -> bool:
        """Whether another value has since been read in its place."""
        return any(
            other.times[-1] >= track.times[-1]
            and not agree(other.seen.code, track.seen.code)
            and dist(other.seen.centre, track.seen.centre) < _AT_REST
            for other in self
        )

    def follow(self, look: Sequence[SeenCard], taken: float, *, keep_firm: bool) -> None:
        """A hand hides a card for a moment, so one that is not seen is not at once forgotten."""
        for seen in look:
            there = [track for track in self if dist(track.seen.centre, seen.centre) < _AT_REST]
            for track in there:
                if not agree(track.seen.code, seen.code) and not track.is_firm(0):
                    self._tracks.remove(track)
            if same := next((track for track in there if track.seen.code == seen.code), None):
                same.times = [*same.times[-_LOOKS_KEPT:], taken]
            else:
                self._tracks.append(Track(seen, [taken]))

        def lasts(track: Track) -> bool:
            unseen = taken - track.times[-1]
            return (keep_firm or unseen < _GONE_SECONDS) if track.is_firm(0) else unseen < _GLIMPSE_SECONDS

        self._tracks = list(filter(lasts, self))


_LOOKS_TO_BE_GONE = 2


class Leftovers:
    def __init__(self, cards: Iterable[tuple[Spot, str]] = ()) -> None:
        self._cards = set(cards)
        self._looks_without = 0

    def sift(self, look: Sequence[SeenCard]) -> list[SeenCard]:
        """Those that cannot be left over, wherever the dealer has pushed them."""
        lying = {
            (spot, code)
            for spot, code in self._cards
            if any(seen.spot == spot and agree(seen.code, code) for seen in look)
        }
        new = [seen for seen in look if not any(agree(seen.code, code) for _, code in self._cards)]
        # A card missing from one spot may only be under a hand. It counts as gone once another card lies
        # there, or all the cards have gone.
        dealt_over = {seen.spot for seen in new} - {spot for spot, _ in lying}
        self._looks_without = 0 if lying else self._looks_without + 1
        gone = self._looks_without >= _LOOKS_TO_BE_GONE
        self._cards = {(spot, code) for spot, code in self._cards if not gone and spot not in dealt_over}
        return new
