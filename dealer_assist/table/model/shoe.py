"""The shoe in play."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from dealer_assist.game.cards import Card
from dealer_assist.table.model.event import Event, event
from dealer_assist.table.model.play_events import (
    CardDrawn,
    CardPlaced,
    CardRemoved,
    HeldCardsCorrected,
    RoundCorrected,
    RoundOpened,
)


@event("shoe_loaded")
class ShoeLoaded(Event):
    shoe: int
    batch: str
    cards: int
    first_draw: int
    already_drawn: int
    burns: int
    releases: bool = True
    """True only in old journals, where this entry and not `cards_released` freed earlier hidden cards."""


@event("burns_due")
class BurnsDue(Event):
    burns: int


@event("cover_card_out")
class CoverCardCameOut(Event):
    pass


@event("discards_shuffled")
class DiscardsShuffled(Event):
    cards: int
    last_draw: int
    round: int | None = None
    reason: str | None = None


@event("shoe_ended")
class ShoeEnded(Event):
    shoe: int
    last_draw: int


@event("cards_released")
class CardsReleased(Event):
    """The hidden cards up to that draw are out of play for good, so their values may go to the pit."""

    shoe: int
    last_draw: int


@event("release_deferred")
class ReleaseDeferred(Event):
    """Those cards are released as soon as the step that put them out of play can no longer be taken back."""

    shoe: int
    last_draw: int


@event("shoe_warned")
class ShoeWarned(Event):
    text: str


@event("card_damaged")
class CardDamaged(Event):
    card: Card
    batch: str


@event("card_replaced")
class CardReplaced(Event):
    card: Card
    read_by_shoe: bool
    approver: str | None = None


@event("replacement_awaited")
class ReplacementAwaited(Event):
    """The next card through the shoe is this card's replacement, and is not dealt."""

    card: Card
    approver: str | None = None


@event("replacement_refused")
class ReplacementRefused(Event):
    """What came is not recorded, since it may have been a card of the shoe in play."""


@event("cards_flagged")
class CardsFlagged(Event):
    """The `evidence` cards up to `draw` are not what an honest shuffle deals."""

    code: str
    batch: str
    draw: int
    evidence: int


@event("flag_withdrawn")
class FlagWithdrawn(Event):
    """A correction has shown that the cards were misread, not wrong."""

    code: str


@event("cards_ruled_on")
class CardsRuledOn(Event):
    ruling: Literal["end_shoe", "play_on"]
    last_draw: int
    reason: str
    approver: str | None = None


@dataclass(frozen=True, slots=True)
class Shoe:
    number: int = 0
    batch: str | None = None
    in_play: bool = False
    drawn: int = 0
    left: int = 0
    """How many cards are still in the shoe. No view shows it."""
    burns_due: int = 0
    cover_out: bool = False
    last_draw: int = 0
    """The shoe's last card, once it has ended."""
    warnings: int = 0
    """Since the last round opened."""
    released: int = 0
    """The last draw whose value the pit may have, or will have once nothing can be taken back."""
    deferred: tuple[ReleaseDeferred, ...] = ()

    def apply(self, event: Event, at: datetime) -> "Shoe":
        match event:
            case CardDrawn():
                return replace(self, drawn=self.drawn + 1, left=self.left - 1)
            case CardPlaced(place=place, round=None) if place.kind == "burn":
                return replace(self, burns_due=self.burns_due - 1)
            case CardRemoved():
                return replace(self, drawn=self.drawn - 1, left=self.left + 1)
            case RoundOpened():
                return replace(self, warnings=0)
            case ShoeLoaded(number, batch, size, first, drawn, burns):
                return Shoe(
                    number,
                    batch,
                    True,
                    drawn,
                    size - drawn,
                    burns,
                    released=first - 1,
                    deferred=self.deferred,
                )
            case CardsReleased() | ReleaseDeferred():
                return self._after_release(event)
            case BurnsDue(burns) | HeldCardsCorrected(burns_due=burns) | RoundCorrected(burns_due=int(burns)):
                return replace(self, burns_due=burns)
            case CoverCardCameOut():
                return replace(self, cover_out=True)
            case DiscardsShuffled(left):
                return replace(self, left=left)
            case ShoeEnded(_, last):
                return replace(self, in_play=False, last_draw=last, cover_out=False, burns_due=0)
            case ShoeWarned():
                return replace(self, warnings=self.warnings + 1)
        return self

    def _after_release(self, event: CardsReleased | ReleaseDeferred) -> "Shoe":
        if isinstance(event, ReleaseDeferred):
            return replace(self, released=event.last_draw, deferred=(*self.deferred, event))
        deferred = tuple(each for each in self.deferred if each.last_draw > event.last_draw)
        return replace(self, released=max(event.last_draw, self.released), deferred=deferred)
