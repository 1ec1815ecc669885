"""What the recogniser says of one card."""

from dataclasses import dataclass, replace
from typing import Self

SURE_OF_RANK = 0.95
SURE_OF_SUIT = 0.95

Point = tuple[float, float]


@dataclass(frozen=True)
class Reading:
    """Unless it is `sure`, its rank is only the best guess and must not be acted on."""

    rank: str
    suit: str | None
    """None where the suit is in doubt."""
    confidence: float
    """From 0 to 1, that this is a card and of this rank."""
    centre: Point
    """Of the whole card. It is an estimate where only one index shows."""
    indices: tuple[tuple[Point, ...], ...]
    """The four corners of each index that was read."""

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE_OF_RANK

    @property
    def code(self) -> str:
        return self.rank + (self.suit or "?")

    def mirrored(self, width: int) -> Self:
        """As it lies in the mirror image of a picture that wide."""

        def turn(point: Point) -> Point:
            return width - 1 - point[0], point[1]

        return replace(
            self, centre=turn(self.centre), indices=tuple(tuple(map(turn, each)) for each in self.indices)
        )
