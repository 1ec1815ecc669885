"""A round as the journal knows it: its inputs, where each card lies, and what the dealer was told."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal

from dealer_assist.game.cards import Card
from dealer_assist.game.layout import Drawn, Layout, Place, Ruling, lay_out
from dealer_assist.game.money import Money
from dealer_assist.game.payouts import Outcome, Payout, net
from dealer_assist.game.rules import Rules
from dealer_assist.game.wagers import Decision, Wager
from dealer_assist.table.api.view import Settled, SettledSeat, Source


@dataclass(frozen=True, slots=True)
class Draw:
    """One card out of the shoe. Its id is never reused."""

    id: int
    at: datetime
    source: Source
    seal: str | None = None
    """Set while its value is known only to the vault."""
    card: Card | None = None
    """Set once it has been face up."""
    read_as: Card | None = None
    ruling: Ruling | None = None
    place: Place | None = None

    @property
    def blank(self) -> bool:
        return self.card is None and self.seal is None

    @property
    def face_up(self) -> bool:
        return self.place is not None and self.place.face_up


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    follows: int
    """The round dealt before it, or 0."""
    day: date
    opened_at: datetime
    opened_by: Literal["dealer", "cards"]
    dealer: str
    shoe: int
    rules_version: int
    seats_only: bool
    wagers: dict[int, Wager]
    players: dict[int, str] = field(default_factory=dict)
    """The player number at each rated seat."""

    agreed: dict[int, Wager] = field(default_factory=dict)
    """For a seat changed late, what the dealer's changes are measured from."""
    skipped: dict[int, Wager] = field(default_factory=dict)
    """Wagers handed back. A seat that kept its cards is in `wagers` too, for no amount."""
    decisions: dict[int, Decision] = field(default_factory=dict)
    draws: tuple[Draw, ...] = ()

    deals: int = 0
    outcomes: dict[int, Outcome] = field(default_factory=dict)
    payouts: tuple[Payout, ...] = ()
    paid: tuple[Payout, ...] = ()
    """What the dealer did at earlier moments of the round. The console calls only what differs from it."""
    shown: bool = False
    """Whether `payouts` has been in front of the dealer."""

    settled_at: datetime | None = None
    void: bool = False
    corrected: bool = False
    booked: dict[int, Money] | None = None
    """Each seat's net when the round was last settled."""

    @property
    def open(self) -> bool:
        return self.settled_at is None

    @property
    def seats(self) -> list[int]:
        return sorted(self.wagers.keys() | self.skipped.keys())

    @property
    def seats_concerned(self) -> list[int]:
        """With any seat that a correction took out after the dealer had paid or taken there."""
        return sorted({*self.seats, *(payout.seat for payout in self.paid)})

    @property
    def war_card_is_up(self) -> bool:
        return any(draw.place and draw.place.face_up and draw.place.deal for draw in self.draws)

    def layout(self, rules: Rules, held: Sequence[Draw] = ()) -> Layout:
        """From values that are already public, so nothing about a layout can give a hidden card away."""
        line = [Drawn(draw.id, draw.card, draw.ruling) for draw in (*self.draws, *held)]
        wagers = (
            {seat: self.skipped.get(seat, wager) for seat, wager in self.wagers.items()}
            if self.skipped
            else self.wagers
        )
        return lay_out(rules, wagers, self.decisions, line)

    def decisions_left_by(self, outcomes: dict[int, Outcome]) -> dict[int, Decision]:
        """A correction can take a tie away, and with it the decision."""
        return {
            seat: said for seat, said in self.decisions.items() if outcomes.get(seat) not in ("win", "lose")
        }

    def cards_of(self, seat: int | None) -> list[Draw]:
        """A seat's face-up cards, or with None the dealer's."""
        return [draw for draw in self.draws if draw.place and draw.place.face_up and draw.place.seat == seat]

    def told(self, seats: Collection[int] | None = None) -> tuple[Payout, ...]:
        """`paid`, once the dealer has done what the console now calls for `seats`, or for every seat."""

        def done(seat: int) -> bool:
            return self.shown and self.has_result(seat) and (seats is None or seat in seats)

        earlier = (payout for payout in self.paid if not done(payout.seat))
        return (*earlier, *(payout for payout in self.payouts if done(payout.seat)))

    def has_result(self, seat: int) -> bool:
        """A seat that a correction took out has its result, and so its difference, along with the rest."""
        taken_out = seat not in self.wagers and self.deals > 0
        return self.void or seat in self.outcomes or seat in self.skipped or taken_out

    def result(self) -> Settled:
        def values(seat: int | None) -> tuple[Card, ...]:
            return tuple(draw.card for draw in self.cards_of(seat) if draw.card)

        seats = tuple(SettledSeat(seat, values(seat), net(self.payouts, seat)) for seat in self.seats)
        return Settled(self.number, self.void, values(None), seats, self.rules_version)
