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
    expected: int | None = None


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
    first_draw: int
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
    last_draw: int
    round: int | None = None
    reason: str | None = None


@event("shoe_ended")
class ShoeEnded(Event):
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
