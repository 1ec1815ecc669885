"""What can happen to wagers, cards and rounds."""

from datetime import date
from typing import Any, Literal

from dealer_assist.game.cards import Card
from dealer_assist.game.layout import Place, Ruling
from dealer_assist.game.money import Money
from dealer_assist.game.payouts import Outcome, Payout
from dealer_assist.game.wagers import Decision, Wager
from dealer_assist.table.api.view import Doubt, Source
from dealer_assist.table.model.event import Event, event
from dealer_assist.table.model.round import Draw, Round


@event("wagers_set")
class WagersSet(Event):
    """Every standing wager, after a change by the dealer, by Undo, or by the table itself."""

    wagers: dict[int, Wager]
    by: Literal["dealer", "undo", "table"]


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
    """The cards since the last round, mended. Any that stood for burns are held, and the burns due, again."""

    held: tuple[Draw, ...]
    burns_due: int
    fix: dict[str, Any]
    approver: str | None = None


@event("felt_doubted")
class FeltDoubted(Event):
    cause: Doubt
    unseen: bool = False
    """The latest round's calls have not been on the screen, and now will not be until the felt is checked."""


@event("felt_checked")
class FeltChecked(Event):
    pass


@event("camera_disagreed")
class CameraDisagreed(Event):
    round: int
    draws: tuple[int, ...]
    text: str
    still: str | None = None


@event("seat_decided")
class SeatDecided(Event):
    round: int
    seat: int
    decision: Decision
    paid: tuple[Payout, ...]


@event("war_called_off")
class WarCalledOff(Event):
    """The last seat at war has changed its mind, so the cards burned for that war are held again."""

    round: int
    draws: tuple[int, ...]


@event("payouts_called")
class PayoutsCalled(Event):
    round: int
    deals: int
    outcomes: dict[int, Outcome]
    payouts: tuple[Payout, ...]
    paid: tuple[Payout, ...]
    shown: bool


class _WholeRound(Event):
    record: Round

    @property
    def of_round(self) -> int:
        return self.record.number

    @property
    def of_day(self) -> date:
        return self.record.day


@event("round_opened")
class RoundOpened(_WholeRound):
    record: Round
    rushed: bool
    """The last round's calls have not yet had their turn on the screen."""


@event("round_settled")
class RoundSettled(_WholeRound):
    """The whole round, so that its latest such entry is all that a report or a recall needs."""

    record: Round
    gains: dict[int, Money]
    """How far each seat's net has moved since the round was last settled."""
    first: bool


@event("round_corrected")
class RoundCorrected(_WholeRound):
    """The round with its inputs mended or voided. If it is to be laid out again, `held` has all its cards."""

    record: Round
    fix: dict[str, Any]
    wagers_before: dict[int, Wager]
    held: tuple[Draw, ...] | None = None
    approver: str | None = None


@event("round_withdrawn")
class RoundWithdrawn(Event):
    """A round that opened by itself gives its cards back, and the one before it is the latest again."""

    round: int
    restored: Round
    keeps_number: bool


@event("session_started")
class SessionStarted(Event):
    pass
