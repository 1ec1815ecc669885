"""The shoe in play, and where each batch is."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from dealer_assist.game.cards import Card
from dealer_assist.table.cards import events as cards
from dealer_assist.table.events import Event
from dealer_assist.table.play.events import CardDrawn, CardPlaced, CardRemoved, RoundOpened
from dealer_assist.table.view import BatchStatus


@dataclass(frozen=True, slots=True)
class Shoe:
    number: int = 0
    batch: str | None = None
    in_play: bool = False
    drawn: int = 0
    left: int = 0
    """Never shown."""
    burns_due: int = 0
    cover_out: bool = False
    warnings: int = 0
    """Since the last round opened."""

    def apply(self, event: Event, at: datetime) -> "Shoe":
        match event:
            case CardDrawn():
                return replace(self, drawn=self.drawn + 1, left=self.left - 1)
            case CardPlaced(place=place, round=None) if place.kind == "burn":
                return replace(self, burns_due=self.burns_due - 1)
            case CardRemoved(burn_due=again):
                return replace(
                    self, drawn=self.drawn - 1, left=self.left + 1, burns_due=self.burns_due + again
                )
            case RoundOpened():
                return replace(self, warnings=0)
            case cards.ShoeLoaded(number, batch, size, drawn, burns):
                return Shoe(number, batch, in_play=True, drawn=drawn, left=size - drawn, burns_due=burns)
            case cards.BurnsDue(burns):
                return replace(self, burns_due=burns)
            case cards.CoverCardCameOut():
                return replace(self, cover_out=True)
            case cards.DiscardsShuffled(left):
                return replace(self, left=left)
            case cards.ShoeEnded():
                return replace(self, in_play=False, cover_out=False, burns_due=0)
            case cards.ShoeWarned():
                return replace(self, warnings=self.warnings + 1)
        return self


@dataclass(frozen=True, slots=True)
class Batch:
    colour: str
    status: BatchStatus = "unshuffled"
    cycle: int | None = None
    """While shuffling, the shuffler's cycle when the shuffle was ordered."""
    started: bool = False
    inside: bool = False
    """Shuffled, and not yet seen to leave the shuffler."""
    hold: cards.BatchHeld | None = None


@dataclass(frozen=True, slots=True)
class Batches:
    in_turn: tuple[Batch, ...] = ()
    """The next to be played comes first."""
    decks: int = 0
    registered_at: datetime | None = None
    damaged: tuple[Card, ...] = ()
    resetting: bool = False

    @property
    def next(self) -> Batch | None:
        return self.in_turn[0] if self.in_turn else None

    def apply(self, event: Event, at: datetime) -> "Batches":
        match event:
            case cards.CardsRegistered(colours, decks):
                return Batches(tuple(map(Batch, colours)), decks, at, resetting=True)
            case cards.CardsRetired():
                return Batches()
            case cards.ShoeLoaded(batch=colour):
                return replace(self, in_turn=(*self.in_turn[1:], Batch(colour, "in_shoe")))
            case cards.ShoeEnded():
                played = (
                    Batch(batch.colour) if batch.status == "in_shoe" else batch for batch in self.in_turn
                )
                return replace(self, in_turn=tuple(played))
            case cards.ShufflerReset():
                return replace(self, resetting=False)
            case cards.CardDamaged(card):
                return replace(self, damaged=(*self.damaged, card))
            case cards.CardReplaced(card):
                first = self.damaged.index(card)
                return replace(self, damaged=self.damaged[:first] + self.damaged[first + 1 :])
        return self._apply_to_batch(event)

    def _apply_to_batch(self, event: Event) -> "Batches":
        match event:
            case cards.ShuffleOrdered(colour, cycle):
                return self._put(Batch(colour, "shuffling", cycle))
            case cards.ShuffleStarted(colour):
                return self._with(colour, status="shuffling", started=True)
            case cards.ShuffleCancelled(colour):
                return self._put(Batch(colour))
            case cards.BatchShuffled(colour, by):
                return self._put(Batch(colour, "shuffled", inside=by == "shuffler"))
            case cards.BatchTakenOut(colour):
                return self._with(colour, inside=False)
            case cards.BatchHeld(colour):
                return self._put(Batch(colour, "held", hold=event))
            case cards.BatchCleared(colour):
                return replace(self._put(Batch(colour)), resetting=True)
        return self

    def _put(self, new: Batch) -> "Batches":
        return replace(self, in_turn=tuple(new if old.colour == new.colour else old for old in self.in_turn))

    def _with(self, colour: str, **changes: Any) -> "Batches":
        return self._put(replace(next(batch for batch in self.in_turn if batch.colour == colour), **changes))
