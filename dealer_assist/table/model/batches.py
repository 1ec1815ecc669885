"""Where each batch of cards is, and any check of one."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Literal

from dealer_assist.game.cards import Card
from dealer_assist.table.api.view import BatchStatus
from dealer_assist.table.model.event import Event, event
from dealer_assist.table.model.shoe import (
    CardDamaged,
    CardReplaced,
    ReplacementAwaited,
    ReplacementRefused,
    ShoeEnded,
    ShoeLoaded,
)

HoldCode = Literal["shuffler_fault", "batch_count"]


@event("cards_registered")
class CardsRegistered(Event):
    """New cards, one colour a batch, the first to be played first."""

    colours: tuple[str, ...]
    decks: int
    approver: str | None = None


@event("cards_retired")
class CardsRetired(Event):
    """The rules now call for another number of decks or batches."""


@event("shuffle_ordered")
class ShuffleOrdered(Event):
    batch: str
    cycle: int | None = None
    """A serial shuffler's cycle before this shuffle."""


@event("shuffle_cancelled")
class ShuffleCancelled(Event):
    batch: str


@event("shuffle_started")
class ShuffleStarted(Event):
    batch: str


@event("batch_shuffled")
class BatchShuffled(Event):
    batch: str
    by: Literal["shuffler", "dealer", "hand"]
    """Who says so: the machine, the dealer for one we cannot hear, or the floor for a hand shuffle."""
    counted: int | None = None
    reason: str | None = None
    approver: str | None = None


@event("batch_taken_out")
class BatchTakenOut(Event):
    batch: str


@event("batch_held")
class BatchHeld(Event):
    batch: str
    code: HoldCode
    cause: str
    counted: int | None = None
    expected: int | None = None


@event("batch_cleared")
class BatchCleared(Event):
    batch: str
    reason: str
    approver: str | None = None


@event("shuffler_reset")
class ShufflerReset(Event):
    """The shuffler has been seen out of its fault since a batch was cleared."""


@event("check_started")
class CheckStarted(Event):
    batch: str
    approver: str | None = None


@event("check_counted")
class CheckCounted(Event):
    """One card of a batch that will be shuffled before it is dealt. With no value, it waits to be keyed."""

    keyed: bool
    card: Card | None = None


@event("check_abandoned")
class CheckAbandoned(Event):
    batch: str


@event("batch_checked")
class BatchChecked(Event):
    batch: str
    missing: tuple[Card, ...]
    extra: tuple[Card, ...]
    unread: int
    """Draws with no value, which the approver ruled were no cards."""
    approver: str | None = None


@dataclass(frozen=True, slots=True)
class Batch:
    colour: str
    status: BatchStatus = "unshuffled"
    cycle: int | None = None
    """The shuffler's cycle when this batch's shuffle was ordered."""
    started: bool = False
    inside: bool = False
    """Shuffled, and not yet seen to leave the shuffler."""
    hold: BatchHeld | None = None


@dataclass(frozen=True, slots=True)
class Check:
    colour: str
    counted: dict[Card, int] = field(default_factory=dict)
    unread: int = 0

    @property
    def seen(self) -> int:
        return sum(self.counted.values()) + self.unread

    def after(self, event: CheckCounted) -> "Check":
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
    awaited: ReplacementAwaited | None = None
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
            case CardsRegistered(colours, decks):
                return Batches(tuple(map(Batch, colours)), decks, at)
            case CardsRetired():
                return Batches()
            case ShoeLoaded(batch=colour):
                return replace(self, in_turn=(*self.in_turn[1:], Batch(colour, "in_shoe")))
            case ShoeEnded():
                return replace(self, in_turn=tuple(map(_out_of_the_shoe, self.in_turn)))
            case ShufflerReset():
                return replace(self, resetting=False)
        return self._apply_to_batch(event)._apply_to_inspection(event)

    def _apply_to_inspection(self, event: Event) -> "Batches":
        match event:
            case CardDamaged(card):
                return replace(self, damaged=(*self.damaged, card))
            case CardReplaced(card):
                first = self.damaged.index(card)
                damaged = self.damaged[:first] + self.damaged[first + 1 :]
                return replace(self, damaged=damaged, awaited=None, replacement_refused=False)
            case ReplacementAwaited():
                return replace(self, awaited=event, replacement_refused=False)
            case ReplacementRefused():
                return replace(self, awaited=None, replacement_refused=True)
            case CheckStarted(colour):
                return replace(
                    self if self._named(colour).hold else self._put(Batch(colour)), check=Check(colour)
                )
            case CheckCounted() if self.check:
                return replace(self, check=self.check.after(event))
            case CheckAbandoned() | BatchChecked():
                return replace(self, check=None)
        return self

    def _apply_to_batch(self, event: Event) -> "Batches":
        match event:
            case ShuffleOrdered(colour, cycle):
                return self._put(Batch(colour, "shuffling", cycle))
            case ShuffleStarted(colour):
                return self._with(colour, status="shuffling", started=True)
            case ShuffleCancelled(colour):
                return self._put(Batch(colour))
            case BatchShuffled(colour, by, counted):
                own = {colour: self.miscounts[colour]} if colour in self.miscounts else {}
                shuffled = self._with(colour, status="shuffled", inside=by == "shuffler")
                return replace(shuffled, miscounts=own) if counted else shuffled
            case BatchTakenOut(colour):
                return self._with(colour, inside=False)
            case BatchHeld(colour, counted=counted, expected=expected):
                status: BatchStatus = "in_shoe" if self._named(colour).status == "in_shoe" else "held"
                off = {colour: (counted or 0) - expected} if expected else {}
                return replace(self._put(Batch(colour, status, hold=event)), miscounts=self.miscounts | off)
            case BatchCleared(colour):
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
