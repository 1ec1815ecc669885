"""What the checks on a shoe's cards have looked at and found."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from dealer_assist.game.cards import Card
from dealer_assist.protection.repeated import RECENT_SHOES
from dealer_assist.table.model.batches import CardsRegistered
from dealer_assist.table.model.event import Event
from dealer_assist.table.model.play_events import CardChanged, CardKeyed, CardRemoved
from dealer_assist.table.model.round import Draw, Round
from dealer_assist.table.model.shoe import (
    CardsFlagged,
    CardsRuledOn,
    DiscardsShuffled,
    FlagWithdrawn,
    ShoeEnded,
    ShoeLoaded,
)

MOST_AMENDED = 200


@dataclass(frozen=True, slots=True)
class CardChecks:
    """Which draws the card checks look at, and what they have found. The values stay in the vault."""

    first_draw: int = 1
    out_since: int = 1
    """Draws before this one have been shuffled back into the shoe."""
    recent: tuple[tuple[int, int], ...] = ()
    """The first and last draw of each recent shoe."""
    amended: dict[int, Card | None] = field(default_factory=dict)
    """This shoe's draws that were keyed or changed since, and as None those that were no card."""
    amendments: int = 0
    flags: tuple[CardsFlagged, ...] = ()
    ruled_through: int = 0

    def apply(self, event: Event, at: datetime) -> "CardChecks":
        match event:
            case ShoeLoaded(first_draw=first):
                return replace(self, first_draw=first, out_since=first, amended={})
            case ShoeEnded(_, last):
                return replace(self, recent=(*self.recent, (self.first_draw, last))[-RECENT_SHOES:])
            case DiscardsShuffled(_, last):
                return replace(self, out_since=last + 1)
            case CardKeyed(draw=draw) | CardChanged(draw=draw) | CardRemoved(draw=draw):
                amended = [*self.amended.items(), (draw, getattr(event, "card", None))][-MOST_AMENDED:]
                return replace(self, amended=dict(amended), amendments=self.amendments + 1)
            case CardsFlagged():
                return replace(self, flags=(*self.flags, event))
            case FlagWithdrawn(code):
                return replace(self, flags=tuple(flag for flag in self.flags if flag.code != code))
            case CardsRuledOn(_, last):
                return replace(self, flags=(), ruled_through=last)
            case CardsRegistered():
                return replace(self, flags=())
        return self

    def may_retype(self, round: Round, draw: Draw) -> bool:
        """Whether the dealer keyed this card of the round, in a deal that has had no result."""
        # A read card that has been amended keeps what it was read as, so one without that was unread.
        was_unread = draw.id in self.amended and draw.source in ("shoe", "camera") and draw.read_as is None
        if not ((was_unread or draw.source == "keyed") and draw.card and draw.place):
            return False
        return round.open and draw.face_up and draw.place.deal >= max(round.seen.deals_out, round.deals)
