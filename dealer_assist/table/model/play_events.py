"""What can happen to wagers, cards and rounds."""

from datetime import date
from typing import Any, Literal, TypeVar

from dealer_assist.game.cards import Card
from dealer_assist.game.layout import Place, Ruling
from dealer_assist.game.money import Money
from dealer_assist.game.payouts import Outcome, Payout
from dealer_assist.game.wagers import Decision, Wager
from dealer_assist.table.api.view import Doubt, Source
from dealer_assist.table.model.event import Event, event
from dealer_assist.table.model.stored import StoredDraw, StoredRound

_Kept = TypeVar("_Kept")


@event("wagers_set")
class WagersSet(Event):
    """Every standing wager, after a change by the dealer, by Undo, or by the table itself."""

    wagers: dict[int, Wager]
    by: Literal["dealer", "undo", "table"]
    agreed: dict[int, Wager] | None = None
    """Once the next round's cards have begun, what stood then at each seat changed since."""
    approver: str | None = None
    amends: bool | None = None
    """It is one with the change before it, as when an amount is keyed digit by digit."""
    move: tuple[int, int] | None = None
    """The seat that a player left, and the one that they took."""
    keyed: int | None = None
    """The one seat that the dealer keyed."""


@event("wager_seen")
class WagerSeen(Event):
    """One seat's standing wager, as a sensor has it. Undo takes back only the dealer's own changes."""

    seat: int
    wager: Wager | None = None


@event("player_moved")
class PlayerMoved(Event):
    """Whatever is known of the people at two seats changes places, so the same move takes it back."""

    seat: int
    to: int
    after_round: int
    booked: dict[int, Money] | None = None
    """In a correction of the following round, its nets so far. Settling it again is what moves those."""

    def seat_now(self, seat: int) -> int:
        return {self.seat: self.to, self.to: self.seat}.get(seat, seat)

    def reseated(self, by_seat: dict[int, _Kept]) -> dict[int, _Kept]:
        return {self.seat_now(seat): kept for seat, kept in by_seat.items()}


@event("seat_named")
class SeatNamed(Event):
    seat: int
    name: str | None = None


@event("seats_only_set")
class SeatsOnlySet(Event):
    on: bool


@event("card_drawn")
class CardDrawn(Event):
    """Every card starts out held and sealed. With no seal, no value came with it."""

    draw: int
    source: Source
    seal: str | None = None


@event("card_placed")
class CardPlaced(Event):
    """A held card takes its place. Turning it face up publishes its value, and the salt that proves it."""

    draw: int
    place: Place
    round: int | None = None
    card: Card | None = None
    salt: str | None = None
    unreadable: bool = False
    """The vault had no value to match the seal, so the card is keyed like any unread one."""


@event("card_keyed")
class CardKeyed(Event):
    round: int
    draw: int
    card: Card


@event("card_changed")
class CardChanged(Event):
    """The felt shows another value than the shoe gave."""

    draw: int
    card: Card


@event("card_removed")
class CardRemoved(Event):
    """That draw was no card."""

    draw: int


@event("held_cards_ruled")
class HeldCardsRuled(Event):
    ruling: Ruling
    draws: tuple[int, ...]


@event("held_cards_corrected")
class HeldCardsCorrected(Event):
    """The cards since the last round, as corrected."""

    held: tuple[StoredDraw, ...]
    burns_due: int
    fix: dict[str, Any]
    approver: str | None = None
    burned: tuple[StoredDraw, ...] | None = None


@event("felt_doubted", version=2)
class FeltDoubted(Event):
    cause: Doubt


@event("felt_checked", version=2)
class FeltChecked(Event):
    pass


@event("camera_disagreed")
class CameraDisagreed(Event):
    round: int
    draws: tuple[int, ...]
    text: str
    still: str | None = None


@event("seat_decided", version=2)
class SeatDecided(Event):
    round: int
    seat: int
    decision: Decision
    agreed_war_tie: Money | None = None
    """For a late change that the floor did not sign, the seat's Tie Wager on the war when its cards began."""
    approver: str | None = None
    sensed: bool = False
    """A sensor saw the chips put down."""


@event("war_called_off")
class WarCalledOff(Event):
    """The last seat at war has changed its mind, so the cards burned for that war are held again."""

    round: int
    draws: tuple[int, ...]


@event("payouts_called", version=2)
class PayoutsCalled(Event):
    """Results so far in a round that goes on. Its last results come with `RoundSettled`."""

    round: int
    deals: int
    outcomes: dict[int, Outcome]
    payouts: tuple[Payout, ...]


class _WholeRound(Event):
    record: StoredRound

    @property
    def of_round(self) -> int:
        return self.record.number

    @property
    def of_day(self) -> date:
        return self.record.day


@event("round_opened", version=2)
class RoundOpened(_WholeRound):
    record: StoredRound


@event("round_settled", version=2)
class RoundSettled(_WholeRound):
    """The whole round, so that its latest such entry is all that a report or a recall needs."""

    record: StoredRound
    gains: dict[int, Money]
    """How far each seat's net has moved since the round was last settled."""
    first: bool


@event("round_corrected", version=2)
class RoundCorrected(_WholeRound):
    """The round as corrected. If cards after it change too, the last three fields say how."""

    record: StoredRound
    fix: dict[str, Any]
    wagers_before: dict[int, Wager]
    approver: str | None = None
    held: tuple[StoredDraw, ...] | None = None
    burned: tuple[StoredDraw, ...] | None = None
    burns_due: int | None = None

    @property
    def fixes(self) -> list[dict[str, Any]]:
        fixes: list[dict[str, Any]] = self.fix.get("fixes", [self.fix])
        return fixes


@event("round_withdrawn", version=2)
class RoundWithdrawn(Event):
    """A round that opened by itself gives its cards back, and the one before it is the latest again."""

    round: int
    restored: StoredRound
    keeps_number: bool


@event("session_started")
class SessionStarted(Event):
    pass
