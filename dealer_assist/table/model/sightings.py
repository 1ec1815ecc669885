"""What the chip sensors have said lately. It is kept in memory, and only what follows from it is journaled.

A reading is about one round. Until a seat has its result, its spots hold that round's wagers. From then on
they hold the next round's, even while other seats are still at war.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import reduce
from typing import Literal, NamedTuple

from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.payouts import Payout
from dealer_assist.game.wagers import Decision
from dealer_assist.table.api.signals import SpotKind, SpotReading
from dealer_assist.table.model.event import Event
from dealer_assist.table.model.state import State

READING_LIFE = timedelta(minutes=1)
"""A sensor that has not repeated an amount for this long may have stopped, so the amount is only a guess."""

Subject = tuple[int, str]
"""A seat, and which of the things that are journaled about it."""


class Moment(NamedTuple):
    """How far the dealing had got."""

    at: datetime
    last_round: int
    last_draw: int
    deals_begun: int
    deals_out: int
    """This and `deals_begun` count the open round's deals, and are 0 between rounds."""

    @classmethod
    def of(cls, state: State, now: datetime) -> "Moment":
        play, round = state.play, state.play.open_round
        deals = (state.deals_begun, round.deals) if round else (0, 0)
        return cls(now, play.last_round, play.last_draw, *deals)


class Reading(NamedTuple):
    """One spot, as one message has it."""

    lies: SpotReading
    trusted: bool = True
    ours: bool = False
    """From our own cameras, which see every movement of the chips and so must be slower to alert."""
    unsettled: bool = False


@dataclass(frozen=True, slots=True)
class Spot:
    """An `initial`, `tie` or `war` spot, in one round."""

    round: int
    reading: Reading
    heard: Moment
    known: Money | Literal["some"] | None
    """The last count, or `some` if there has been none. A hand over a stack does not undo its count."""
    changed: Moment
    """When `known` last changed."""
    before: Money | Literal["some"] | None = None
    """What it changed from."""

    @property
    def sure(self) -> Money | None:
        lies = self.reading.lies
        return lies if isinstance(lies, Money) and self.reading.trusted else None

    @property
    def is_seen(self) -> bool:
        """It takes no trust to see that a spot is empty."""
        return self.sure is not None or self.reading.lies == ZERO

    def unsure(self) -> "Spot":
        return replace(self, reading=self.reading._replace(lies=None))


@dataclass(frozen=True, slots=True)
class Payment:
    """What lies beside a seat's wagers, since its calls last changed."""

    round: int
    payouts: tuple[Payout, ...]
    amount: Money
    ours: bool
    at_rest_since: datetime | None
    """None while it is hidden."""
    earlier: Money | None = ZERO
    """What still lies there from before these calls, such as a Tie Wager's winnings. None if uncounted."""
    largest: Money = ZERO
    """Of the amounts before this one."""
    tie_was_paid: bool = False
    """The right winnings for this round's Tie Wager have lain there."""
    compared: bool = False


class Unwritten(NamedTuple):
    event: Event
    since: datetime


@dataclass(frozen=True, slots=True)
class Sightings:
    spots: dict[tuple[int, SpotKind], Spot] = field(default_factory=dict)
    payments: dict[int, Payment] = field(default_factory=dict)
    at_war: dict[int, Decision] = field(default_factory=dict)
    """The choices of this round that came from a sensor, and that the dealer has left alone."""
    written: dict[Subject, int] = field(default_factory=dict)
    """How many entries there have been since the latest round opened."""
    unwritten: dict[Subject, Unwritten] = field(default_factory=dict)
    """What follows from a flickering sensor's latest reading. It is shown before it is journaled."""

    @property
    def seats(self) -> list[int]:
        return sorted({seat for seat, _ in self.spots} | self.payments.keys())

    def shown(self, state: State, now: datetime) -> State:
        return reduce(lambda state, each: state.apply(each.event, now), self.unwritten.values(), state)

    def spot(self, seat: int, kind: SpotKind, round: int) -> Spot | None:
        spot = self.spots.get((seat, kind))
        return spot if spot and spot.round == round else None

    def with_reading(
        self, state: State, seat: int, kind: SpotKind, reading: Reading, now: Moment
    ) -> "Sightings":
        if kind == "paid":
            return self._with_payment(state, seat, reading, now.at)
        round = round_on_the_spots(state, seat)
        old = self.spot(seat, kind, round)
        was, lies = old.known if old else None, reading.lies
        known = was if lies is None or (lies == "some" and was) else lies
        if old and known == was:
            spot = Spot(round, reading, now, known, old.changed, old.before)
        else:
            spot = Spot(round, reading, now, known, now, was)
        return replace(self, spots=self.spots | {(seat, kind): spot})

    def _with_payment(self, state: State, seat: int, reading: Reading, now: datetime) -> "Sightings":
        round, old = state.play.round, self.payments.get(seat)
        if round is None:
            return self
        payment = old or Payment(0, (), ZERO, reading.ours, now)
        if (payment.round, payment.payouts) != (round.number, payouts := round.payouts_of(seat)):
            # Another sensor may speak only of payments, but ours also see what players leave lying there.
            is_same_round = payment.round == round.number
            stays = reading.ours or (is_same_round and payment.payouts)
            amount = payment.amount if stays else ZERO
            earlier = None if stays and payment.earlier is None else amount
            tie_was_paid = is_same_round and payment.tie_was_paid
            payment = Payment(round.number, payouts, amount, reading.ours, now, earlier, ZERO, tie_was_paid)
        payment = _after(payment, reading, now)
        return self if payment is old else replace(self, payments=self.payments | {seat: payment})

    def stale(self, now: datetime) -> Iterator[tuple[int, SpotKind]]:
        for key, spot in self.spots.items():
            if spot.reading.lies is not None and abs(now - spot.heard.at) > READING_LIFE:
                yield key

    def unsure_of(self, keys: Collection[tuple[int, SpotKind]]) -> "Sightings":
        return (
            replace(self, spots=self.spots | {key: self.spots[key].unsure() for key in keys})
            if keys
            else self
        )


def _after(payment: Payment, reading: Reading, now: datetime) -> Payment:
    amount, earlier = reading.lies, payment.earlier
    if not (isinstance(amount, Money) and reading.trusted):
        is_left_over = amount and reading.ours and not payment.payouts
        return replace(payment, at_rest_since=None, earlier=None if is_left_over else earlier)
    if amount == payment.amount and earlier is not None:
        return payment if payment.at_rest_since else replace(payment, at_rest_since=now)
    largest = payment.largest if payment.amount == earlier else max(payment.largest, payment.amount)
    if not amount or (reading.ours and (not payment.payouts or amount < (earlier or ZERO))):
        earlier = amount
    return Payment(
        payment.round, payment.payouts, amount, reading.ours, now, earlier, largest, payment.tie_was_paid
    )


def round_on_the_spots(state: State, seat: int) -> int:
    """A seat that is not in the round may bet on the next once the first deal is out."""
    round = state.play.open_round
    in_play = round and (round.is_in_play(seat) or not round.deals)
    return round.number if round and in_play else state.play.last_round + 1
