"""What a seat puts on the felt, and what it says after a tie."""

from dataclasses import dataclass
from typing import Literal

from dealer_assist.game.money import ZERO, Money

Origin = Literal["keyed", "carried", "late", "seen"]
"""How an amount is known: keyed or seen for this round, carried as a guess, or changed after the cards."""

Choice = Literal["war", "surrender"]


@dataclass(frozen=True, slots=True)
class Wager:
    """A seat's wagers on the first deal. With no amount at all, the seat plays and no money is tracked."""

    initial: Money = ZERO
    tie: Money = ZERO
    for_dealer: Money = ZERO
    initial_origin: Origin = "keyed"
    tie_origin: Origin = "keyed"

    @property
    def tie_alone(self) -> bool:
        return bool(self.tie) and not self.initial

    @property
    def is_seen(self) -> bool:
        """Whether a sensor vouches for either amount."""
        return "seen" in (self.initial_origin, self.tie_origin)

    def stake(self, kind: str) -> Money | None:
        """The Tie Wager, or else the Initial Wager, which each War Wager matches. None if there is none."""
        if kind == "tie":
            return self.tie or None
        return None if self.tie_alone else self.initial

    def is_carried(self, kind: str) -> bool:
        """Whether the amount came from the last round. A Tie Wager on the war never does."""
        return kind != "war_tie" and (self.tie_origin if kind == "tie" else self.initial_origin) == "carried"


@dataclass(frozen=True, slots=True)
class Decision:
    """A tied seat's choice, with any Tie Wager on the war deal."""

    choice: Choice
    tie: Money = ZERO
