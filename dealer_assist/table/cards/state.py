"""The shoe in play, and where each batch is."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from dealer_assist.game.cards import Card
from dealer_assist.protection.repeated import RECENT_SHOES
from dealer_assist.table.cards import events as cards
from dealer_assist.table.events import Event
from dealer_assist.table.play.events import (
    CardChanged,
    CardDrawn,
    CardKeyed,
    CardPlaced,
    CardRemoved,
    HeldCardsCorrected,
    RoundOpened,
)
from dealer_assist.table.view import BatchStatus

MOST_AMENDED = 200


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
    last_draw: int = 0
    """Once it has ended."""
    warnings: int = 0
    """Since the last round opened."""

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
            case cards.ShoeLoaded(number, batch, size, _, drawn, burns):
                return Shoe(number, batch, in_play=True, drawn=drawn, left=size - drawn, burns_due=burns)
            case cards.BurnsDue(burns) | HeldCardsCorrected(burns_due=burns):
                return replace(self, burns_due=burns)
            case cards.CoverCardCameOut():
                return replace(self, cover_out=True)
            case cards.DiscardsShuffled(left):
                return replace(self, left=left)
            case cards.ShoeEnded(_, last):
                return replace(self, in_play=False, last_draw=last, cover_out=False, burns_due=0)
            case cards.ShoeWarned():
                return replace(self, warnings=self.warnings + 1)
        return self


@dataclass(frozen=True, slots=True)
class Batch:
    colour: str
    status: BatchStatus = "unshuffled"
    cycle: int | None = None
    """The shuffler's cycle when this batch's shuffle was ordered."""
    started: bool = False
    inside: bool = False
    """Shuffled, and not yet seen to leave the shuffler."""
    hold: cards.BatchHeld | None = None


@dataclass(frozen=True, slots=True)
class Check:
    colour: str
    counted: dict[Card, int] = field(default_factory=dict)
    unread: int = 0

    @property
    def seen(self) -> int:
        return sum(self.counted.values()) + self.unread

    def after(self, event: cards.CheckCounted) -> "Check":
        if event.card is None:
            return replace(self, unread=self.unread + 1)
        counted = self.counted | {event.card: self.counted.get(event.card, 0) + 1}
        return Check(self.colour, counted, max(0, self.unread - event.keyed))


@dataclass(frozen=True, slots=True)
class Batches:
    in_turn: tuple[Batch, ...] = ()
    """The next to be played comes first."""
    decks: int = 0
    registered_at: datetime | None = None
    damaged: tuple[Card, ...] = ()
    awaited: cards.ReplacementAwaited | None = None
    replacement_refused: bool = False
    check: Check | None = None
    miscounts: dict[str, int] = field(default_factory=dict)
    """Cards over or under, until the other batch has counted right since."""
    resetting: bool = False

    @property
    def next(self) -> Batch | None:
        return self.in_turn[0] if self.in_turn else None

    def apply(self, event: Event, at: datetime) -> "Batches":
        match event:
            case cards.CardsRegistered(colours, decks):
                return Batches(tuple(map(Batch, colours)), decks, at)
            case cards.CardsRetired():
                return Batches()
            case cards.ShoeLoaded(batch=colour):
                return replace(self, in_turn=(*self.in_turn[1:], Batch(colour, "in_shoe")))
            case cards.ShoeEnded():
                return replace(self, in_turn=tuple(map(_out_of_the_shoe, self.in_turn)))
            case cards.ShufflerReset():
                return replace(self, resetting=False)
        return self._apply_to_batch(event)._apply_to_inspection(event)

    def _apply_to_inspection(self, event: Event) -> "Batches":
        match event:
            case cards.CardDamaged(card):
                return replace(self, damaged=(*self.damaged, card))
            case cards.CardReplaced(card):
                first = self.damaged.index(card)
                damaged = self.damaged[:first] + self.damaged[first + 1 :]
                return replace(self, damaged=damaged, awaited=None, replacement_refused=False)
            case cards.ReplacementAwaited():
                return replace(self, awaited=event, replacement_refused=False)
            case cards.ReplacementRefused():
                return replace(self, awaited=None, replacement_refused=True)
            case cards.CheckStarted(colour):
                return replace(
                    self if self._named(colour).hold else self._put(Batch(colour)), check=Check(colour)
                )
            case cards.CheckCounted() if self.check:
                return replace(self, check=self.check.after(event))
            case cards.CheckAbandoned() | cards.BatchChecked():
                return replace(self, check=None)
        return self

    def _apply_to_batch(self, event: Event) -> "Batches":
        match event:
            case cards.ShuffleOrdered(colour, cycle):
                return self._put(Batch(colour, "shuffling", cycle))
            case cards.ShuffleStarted(colour):
                return self._with(colour, status="shuffling", started=True)
            case cards.ShuffleCancelled(colour):
                return self._put(Batch(colour))
            case cards.BatchShuffled(colour, by, counted):
                own = {colour: self.miscounts[colour]} if colour in self.miscounts else {}
                shuffled = self._with(colour, status="shuffled", inside=by == "shuffler")
                return replace(shuffled, miscounts=own) if counted else shuffled
            case cards.BatchTakenOut(colour):
                return self._with(colour, inside=False)
            case cards.BatchHeld(colour, counted=counted, expected=expected):
                status: BatchStatus = "in_shoe" if self._named(colour).status == "in_shoe" else "held"
                off = {colour: (counted or 0) - expected} if expected else {}
                return replace(self._put(Batch(colour, status, hold=event)), miscounts=self.miscounts | off)
            case cards.BatchCleared(colour):
                return replace(self._put(Batch(colour)), resetting=True)
        return self

    def _put(self, new: Batch) -> "Batches":
        return replace(self, in_turn=tuple(new if old.colour == new.colour else old for old in self.in_turn))

    def _with(self, colour: str, **changes: Any) -> "Batches":
        return self._put(replace(self._named(colour), **changes))

    def _named(self, colour: str) -> Batch:
        return next(batch for batch in self.in_turn if batch.colour == colour)


def _out_of_the_shoe(batch: Batch) -> Batch:
    if batch.status != "in_shoe":
        return batch
    return Batch(batch.colour, "held" if batch.hold else "unshuffled", hold=batch.hold)


@dataclass(frozen=True, slots=True)
class Watched:
    """Which draws the card checks look at, and what they have found. The values stay in the vault."""

    first_draw: int = 1
    out_since: int = 1
    """Draws before this one have been shuffled back into the shoe."""
    recent: tuple[tuple[int, int], ...] = ()
    """The first and last draw of each recent shoe."""
    amended: dict[int, Card | None] = field(default_factory=dict)
    """This shoe's draws that were keyed or changed since, and as None those that were no card."""
    amendments: int = 0
    flags: tuple[cards.CardsFlagged, ...] = ()
    ruled_through: int = 0

    def apply(self, event: Event, at: datetime) -> "Watched":
        match event:
            case cards.ShoeLoaded(first_draw=first):
                return replace(self, first_draw=first, out_since=first, amended={})
            case cards.ShoeEnded(_, last):
                return replace(self, recent=(*self.recent, (self.first_draw, last))[-RECENT_SHOES:])
            case cards.DiscardsShuffled(_, last):
                return replace(self, out_since=last + 1)
            case CardKeyed(draw=draw) | CardChanged(draw=draw) | CardRemoved(draw=draw):
                amended = [*self.amended.items(), (draw, getattr(event, "card", None))][-MOST_AMENDED:]
                return replace(self, amended=dict(amended), amendments=self.amendments + 1)
            case cards.CardsFlagged():
                return replace(self, flags=(*self.flags, event))
            case cards.FlagWithdrawn(code):
                return replace(self, flags=tuple(flag for flag in self.flags if flag.code != code))
            case cards.CardsRuledOn(_, last):
                return replace(self, flags=(), ruled_through=last)
            case cards.CardsRegistered():
                return replace(self, flags=())
        return self
