"""What can happen to the shoe and the batches."""

from typing import Literal

from dealer_assist.game.cards import Card
from dealer_assist.table.events import Event, event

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


@event("batch_cleared")
class BatchCleared(Event):
    batch: str
    reason: str
    approver: str | None = None


@event("shuffler_reset")
class ShufflerReset(Event):
    """The shuffler has been seen out of its fault since a batch was cleared."""


@event("shoe_loaded")
class ShoeLoaded(Event):
    shoe: int
    batch: str
    cards: int
    already_drawn: int
    burns: int


@event("burns_due")
class BurnsDue(Event):
    burns: int


@event("cover_card_out")
class CoverCardCameOut(Event):
    pass


@event("discards_shuffled")
class DiscardsShuffled(Event):
    cards: int
    round: int | None = None
    reason: str | None = None


@event("shoe_ended")
class ShoeEnded(Event):
    shoe: int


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
    approver: str | None = None
