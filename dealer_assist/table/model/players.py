"""The players' numbers, cash and chips."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from math import inf

from dealer_assist.game.money import ZERO, Money, total
from dealer_assist.table.api.codes import code_key
from dealer_assist.table.model.chips import ChipsChanged
from dealer_assist.table.model.clock import ClockSet
from dealer_assist.table.model.event import Event, event
from dealer_assist.table.model.play_events import PlayerMoved, SeatNamed
from dealer_assist.table.model.restores import CashBroughtIn
from dealer_assist.table.model.tray import TableClosed, TableOpened


@event("buy_in_taken")
class BuyInTaken(Event):
    number: int
    day: date
    seat: int
    amount: Money
    player: str | None = None


@event("buy_in_voided")
class BuyInVoided(Event):
    number: int
    reason: str
    approver: str | None = None


@event("player_seated")
class PlayerSeated(Event):
    """`buy_ins` were made at these seats before the player gave a number, and now count as theirs."""

    seats: tuple[int, ...]
    player: str
    buy_ins: tuple[int, ...]


@event("player_left")
class PlayerLeft(Event):
    seats: tuple[int, ...]


@event("chips_noted")
class ChipsNoted(Event):
    """Chips that a rated player brought, or walked away with. A player's add up."""

    player: str
    day: date
    seats: tuple[int, ...]
    chips_in: Money = ZERO
    chips_out: Money | None = None
    """0 is a player who left with nothing."""
    corrects: bool = False
    """Then each amount is the right figure less the mistyped one, and may be below 0."""

    @property
    def of_day(self) -> date:
        return self.day


@dataclass(frozen=True, slots=True)
class Cash:
    buy_ins: tuple[BuyInTaken, ...] = ()
    brought_in: CashBroughtIn | None = None


@dataclass(frozen=True, slots=True)
class Players:
    seated: dict[int, str] = field(default_factory=dict)
    last_buy_in: int = 0
    buy_ins: tuple[BuyInTaken, ...] = ()
    """Of the last two gaming days, in case a fast clock began the later one."""
    left_after: dict[int, int] = field(default_factory=dict)
    """For each seat, the table's last buy-in when a player last left it."""
    clock_set: ClockSet | None = None
    """The latest, which says what cash it carried to another day."""
    brought_in: CashBroughtIn | None = None
    names: dict[int, str] = field(default_factory=dict)
    """In a game for points."""
    noted: tuple[ChipsNoted, ...] = ()
    """The last figures at each seat since the opener, which can still be put right."""
    set_aside: dict[str, Cash] = field(default_factory=dict)
    """By earlier currency, so that changing it and changing back starts no player's total again."""
    sittings: dict[str, int] = field(default_factory=dict)
    """A number for each seated player, by which a screen can tell them apart without naming them."""
    voided: tuple[BuyInTaken, ...] = ()
    """Of the latest gaming day that had any."""

    def apply(self, event: Event, at: datetime) -> "Players":
        match event:
            case CashBroughtIn():
                return replace(self, brought_in=event)
            case BuyInTaken(number, day):
                return replace(self, last_buy_in=number, buy_ins=(*self._kept_on(day), event))
            case ChipsChanged(changes_currency=True):
                return self._in_new_currency(event)
            case ChipsNoted():
                return replace(self, noted=self._noting(event))
            case TableOpened() if self.noted:
                return replace(self, noted=())
            case ClockSet():
                return replace(self, clock_set=event)
            case BuyInVoided(number):
                return self._voiding(number)
        return self._apply_to_seats(event)

    def _voiding(self, number: int) -> "Players":
        void = [cash for cash in self.buy_ins if cash.number == number]
        same_day = (cash for cash in self.voided if any(cash.day == each.day for each in void))
        buy_ins = tuple(cash for cash in self.buy_ins if cash.number != number)
        return replace(self, buy_ins=buy_ins, voided=(*same_day, *void))

    def _apply_to_seats(self, event: Event) -> "Players":
        match event:
            case PlayerSeated(seats, player, theirs):
                named = (
                    replace(cash, player=player) if cash.number in theirs else cash for cash in self.buy_ins
                )
                seated = self.seated | dict.fromkeys(seats, player)
                known = {player: max(self.sittings.values(), default=0) + 1} | self.sittings
                sittings = {each: number for each, number in known.items() if each in seated.values()}
                return replace(self, seated=seated, sittings=sittings, buy_ins=tuple(named))
            case PlayerLeft(seats):
                seated = {seat: player for seat, player in self.seated.items() if seat not in seats}
                left_after = self.left_after | dict.fromkeys(seats, self.last_buy_in)
                return replace(self, seated=seated, left_after=left_after)
            case PlayerMoved():
                return replace(
                    self,
                    seated=event.reseated(self.seated),
                    names=event.reseated(self.names),
                    left_after=event.reseated(self.left_after),
                    buy_ins=tuple(replace(cash, seat=event.seat_now(cash.seat)) for cash in self.buy_ins),
                    noted=tuple(
                        replace(note, seats=tuple(sorted(map(event.seat_now, note.seats))))
                        for note in self.noted
                    ),
                )
            case SeatNamed(seat, name):
                others = {other: known for other, known in self.names.items() if other != seat}
                return replace(self, names=others | {seat: name} if name else others)
            case TableClosed():
                return replace(
                    self, seated={}, left_after={cash.seat: self.last_buy_in for cash in self.buy_ins}
                )
        return self

    def _in_new_currency(self, change: ChipsChanged) -> "Players":
        every = self.set_aside | {change.previous_currency: Cash(self.buy_ins, self.brought_in)}
        cash = every.pop(change.currency, Cash())
        kept = {currency: each for currency, each in every.items() if each != Cash()}
        return replace(self, buy_ins=cash.buy_ins, brought_in=cash.brought_in, noted=(), set_aside=kept)

    def _noting(self, new: ChipsNoted) -> tuple[ChipsNoted, ...]:
        others = tuple(note for note in self.noted if set(note.seats).isdisjoint(new.seats))
        there = (note for note in self.noted if note not in others)
        old = next((note for note in there if (note.player, note.day) == (new.player, new.day)), None)
        if old and new.corrects:
            out = old.chips_out if new.chips_out is None else (old.chips_out or ZERO) + new.chips_out
            new = replace(old, chips_in=old.chips_in + new.chips_in, chips_out=out)
        elif old and not new.chips_in:
            new = replace(new, chips_in=old.chips_in)
        return (*others, new)

    def seats_of(self, player: str) -> tuple[int, ...]:
        number = code_key(player)
        return tuple(sorted(seat for seat, seated in self.seated.items() if code_key(seated) == number))

    def on(self, day: date) -> list[BuyInTaken]:
        """The buy-ins that count towards that day's totals."""
        carried_from = self.clock_set.cash_from if self.clock_set and self.clock_set.day == day else inf
        return [cash for cash in self.buy_ins if cash.day == day or cash.number >= carried_from]

    def _kept_on(self, day: date) -> list[BuyInTaken]:
        today = {cash.number for cash in self.on(day)}
        other = next((cash.day for cash in reversed(self.buy_ins) if cash.number not in today), day)
        return [cash for cash in self.buy_ins if cash.number in today or cash.day == other]

    def as_stored(self, day: date, player: str) -> str:
        """One number has several forms, and a player's day must stay under the first."""
        known = (*self.seated.values(), *(cash.player for cash in self.on(day)))
        return next((stored for stored in known if stored and code_key(stored) == code_key(player)), player)

    def unrated(self, day: date, seats: Collection[int]) -> list[BuyInTaken]:
        """The buy-ins of whoever is now at those seats and has given no number."""
        nameless = (cash for cash in self.on(day) if not cash.player and cash.seat in seats)
        return [cash for cash in nameless if cash.number > self.left_after.get(cash.seat, 0)]

    def cash_of(self, day: date, seat: int, player: str | None) -> Money:
        """A rated player's at any seat, or else whoever's is at this one."""
        if not player:
            return total(cash.amount for cash in self.unrated(day, [seat]))
        number = code_key(player)
        earlier = self.brought_in.cash if self.brought_in and self.brought_in.day == day else {}
        here = total(cash.amount for cash in self.on(day) if code_key(cash.player or "") == number)
        return here + total(cash for who, cash in earlier.items() if code_key(who) == number)
