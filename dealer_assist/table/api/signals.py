"""What devices tell the table, and what the table asks of the shuffler. Drivers speak only these."""

from dataclasses import dataclass, field
from typing import Any, Literal

from dealer_assist.game.cards import Card
from dealer_assist.game.layout import Place
from dealer_assist.game.money import Money

Device = Literal["shoe", "shuffler", "camera", "chip_cameras"]
Mark = Literal["confirmed", "mismatch", "unsure"]
SpotKind = Literal["initial", "tie", "war", "paid"]
"""A seat's spots. `paid` is all that the dealer has put beside the other three."""
SpotReading = Money | Literal["some"] | None
"""What lies at rest on a spot: 0 if it is empty, `some` if its value is unknown, None if it is hidden."""


@dataclass(frozen=True, slots=True)
class CardRead:
    # It may be a burn, so it stays out of every repr, and with that out of every log.
    card: Card = field(repr=False)


@dataclass(frozen=True, slots=True)
class CardUnread:
    """A card left the shoe and its value did not reach us."""


@dataclass(frozen=True, slots=True)
class CardWithheld:
    """A card left the shoe, which is keeping its value back. The table takes it as unread."""


@dataclass(frozen=True, slots=True)
class CardValue:
    """The value of a withheld card. It comes too late to deal by, so the table drops it."""

    card: Card = field(repr=False)


@dataclass(frozen=True, slots=True)
class CoverCardOut:
    pass


@dataclass(frozen=True, slots=True)
class MessagesLost:
    """The shoe said something that never arrived. It may have been a card."""


@dataclass(frozen=True, slots=True)
class ShoeWarning:
    """Anything else the shoe says. It is journaled, so `text` must never hold a card's value."""

    text: str


@dataclass(frozen=True, slots=True)
class LinkStatus:
    """Sent on every change. `trouble` is one sentence for staff, and may come with a link that is up."""

    device: Device
    online: bool
    trouble: str | None = None


@dataclass(frozen=True, slots=True)
class ShufflerStatus:
    """A serial shuffler's state, sent on connecting and on every change of state, cycle or fault."""

    state: Literal["EMPTY", "LOADED", "SHUFFLING", "READY", "FAULT"]
    cycle: int
    counted: int
    fault: str | None = None


@dataclass(frozen=True, slots=True)
class ShufflerLamps:
    """A shuffler's two lamps, sent on connecting and on every steady change."""

    green: bool
    red: bool


@dataclass(frozen=True, slots=True)
class CardVerdict:
    """The camera's word on one face-up card. It holds only while the card keeps that place and value."""

    draw: int
    place: Place
    card: Card | None
    mark: Mark


@dataclass(frozen=True, slots=True)
class FeltVerdict:
    """The camera's word on a round, sent whenever it changes."""

    round: int
    cards: tuple[CardVerdict, ...]
    mismatch: str | None = None
    """One sentence for the dealer, once several frames agree that the felt differs."""
    proposal: dict[str, Any] | None = None
    """The command that would put it right: a correction, or `card` for the oldest unread card."""
    still: str | None = None
    """The name of the picture kept of a mismatch."""


@dataclass(frozen=True, slots=True)
class LyingCard:
    seat: int | None
    war: bool
    card: Card | None
    """None if it has lain for a while and cannot be read."""


@dataclass(frozen=True, slots=True)
class CardsLying:
    """From a camera that stands in for the shoe: every card at rest, oldest first. Sent on each change."""

    round: int
    """The latest that the camera has heard of."""
    are_next: bool
    """They were dealt after that round's cards had been cleared."""
    cards: tuple[LyingCard, ...]
    unexplained: tuple[Card, ...] = ()
    """Cards that the screen lacks, and that have lain there for some seconds. `cards` may leave them out."""

    def at(self, place: Place) -> list[Card | None]:
        return [each.card for each in self.cards if (each.seat, each.war) == (place.seat, place.deal > 0)]


@dataclass(frozen=True, slots=True)
class DeckScore:
    """What the overhead camera made of the last cards dealt at this table."""

    right: int
    unsure: int
    wrong: int

    @property
    def cards(self) -> int:
        return self.right + self.unsure + self.wrong

    @property
    def is_poor(self) -> bool:
        return self.cards >= 100 and (self.right < 0.9 * self.cards or self.wrong > max(2, 0.01 * self.cards))

    def __str__(self) -> str:
        share = self.right * 100 // max(self.cards, 1)
        return f"The camera read {share}% of the last {self.cards} cards, and {self.wrong or 'none'} wrongly."


@dataclass(frozen=True, slots=True)
class ChipsRead:
    """Our own cameras' `chips_seen`. A spot that is left out is not watched."""

    seat: int
    spots: dict[SpotKind, SpotReading]
    trusted: bool
    """Otherwise an amount is only a guess, and raises no alert. An empty spot and `some` need no trust."""
    unsettled: frozenset[SpotKind] = frozenset()
    """Spots that a hand is at. If the first card comes now, their amounts go in as carried."""
    paid_in_sight: Money | None = None
    """Of a payout that is `some` only because another chip could lie behind it, what the rest is worth."""


@dataclass(frozen=True, slots=True)
class ChipTrust:
    """Whether the low cameras have earned trust at this table, sent on starting and on every change."""

    trusted: bool
    why: str | None = None
    """One sentence for staff."""


@dataclass(frozen=True, slots=True)
class ChipStill:
    """The name of the picture kept of a `mispay` or `late_bet` that has stood for a few seconds."""

    round: int
    seat: int
    still: str


ChipSignal = ChipsRead | ChipTrust | ChipStill
ShoeSignal = CardRead | CardUnread | CardWithheld | CardValue | CoverCardOut | MessagesLost | ShoeWarning
FeltSignal = FeltVerdict | CardsLying | DeckScore
Signal = ShoeSignal | LinkStatus | ShufflerStatus | ShufflerLamps | FeltSignal | ChipSignal


@dataclass(frozen=True, slots=True)
class StartShuffle:
    """Start, if the shuffler is still LOADED and still on `cycle`. That makes it safe to give twice."""

    cards: int
    cycle: int


@dataclass(frozen=True, slots=True)
class ResetShuffler:
    """Clear the fault, if there is one."""


Order = StartShuffle | ResetShuffler
"""An order stands until the table gives another, or None."""
