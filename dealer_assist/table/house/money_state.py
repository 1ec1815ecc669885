"""The tray and its slips, and the players' cash."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import date, datetime

from dealer_assist.game.chips import worth
from dealer_assist.game.money import Money, total
from dealer_assist.table.events import Event
from dealer_assist.table.house import events as house

SLIPS_KEPT = 50


@dataclass(frozen=True, slots=True)
class Slip:
    slip: house.SlipKind
    number: int
    day: date
    amount: Money
    void: bool = False


@dataclass(frozen=True, slots=True)
class Tray:
    open: bool = False
    counted_at: datetime | None = None
    closer: dict[Money, int] | None = None
    last_numbers: dict[house.SlipKind, int] = field(default_factory=dict)
    slips: tuple[Slip, ...] = ()
    """The latest since the opener, which can still be voided."""

    def apply(self, event: Event, at: datetime) -> "Tray":
        match event:
            case house.TableOpened():
                return replace(self, open=True, counted_at=at, slips=())
            case house.TrayCounted():
                return replace(self, counted_at=at)
            case house.TableClosed(chips):
                return replace(self, open=False, counted_at=at, closer=chips)
            case house.SlipSigned(kind, number, chips, day):
                slips = (*self.slips, Slip(kind, number, day, worth(chips)))[-SLIPS_KEPT:]
                return replace(self, last_numbers=self.last_numbers | {kind: number}, slips=slips)
            case house.SlipVoided(kind, number):
                named = self.find(kind, number)
                return replace(
                    self, slips=tuple(replace(s, void=True) if s is named else s for s in self.slips)
                )
        return self

    def find(self, kind: house.SlipKind, number: int) -> Slip | None:
        return next((slip for slip in self.slips if (slip.slip, slip.number) == (kind, number)), None)


@dataclass(frozen=True, slots=True)
class Patrons:
    seated: dict[int, str] = field(default_factory=dict)
    last_buy_in: int = 0
    buy_ins: tuple[house.BuyInTaken, ...] = ()
    """Of one gaming day."""
    left_after: dict[int, int] = field(default_factory=dict)
    """For each seat, the table's last buy-in when a player last left it."""

    def apply(self, event: Event, at: datetime) -> "Patrons":
        match event:
            case house.BuyInTaken(number, day):
                return replace(self, last_buy_in=number, buy_ins=(*self.on(day), event))
            case house.BuyInVoided(number):
                return replace(self, buy_ins=tuple(cash for cash in self.buy_ins if cash.number != number))
            case house.PlayerSeated(seats, player, theirs):
                named = (
                    replace(cash, player=player) if cash.number in theirs else cash for cash in self.buy_ins
                )
                return replace(self, seated=self.seated | dict.fromkeys(seats, player), buy_ins=tuple(named))
            case house.PlayerLeft(seats):
                seated = {seat: player for seat, player in self.seated.items() if seat not in seats}
                left_after = self.left_after | dict.fromkeys(seats, self.last_buy_in)
                return replace(self, seated=seated, left_after=left_after)
            case house.TableClosed():
                return replace(
                    self, seated={}, left_after={cash.seat: self.last_buy_in for cash in self.buy_ins}
                )
        return self

    def on(self, day: date) -> list[house.BuyInTaken]:
        return [cash for cash in self.buy_ins if cash.day == day]

    def unrated(self, day: date, seats: Collection[int]) -> list[house.BuyInTaken]:
        """The buy-ins of whoever is now at those seats and has given no number."""
        nameless = (cash for cash in self.on(day) if not cash.player and cash.seat in seats)
        return [cash for cash in nameless if cash.number > self.left_after.get(cash.seat, 0)]

    def cash_of(self, day: date, seat: int, player: str | None) -> Money:
        """A rated player's at any seat, or else whoever's is at this one."""
        theirs = (
            [cash for cash in self.on(day) if cash.player == player] if player else self.unrated(day, [seat])
        )
        return total(cash.amount for cash in theirs)
