"""A gaming day's cash: every buy-in and every figure from the count room, those taken back included."""

from dataclasses import dataclass
from datetime import date, datetime

from dealer_assist.game.money import Money
from dealer_assist.reports.books import Books
from dealer_assist.reports.house import HouseHistory
from dealer_assist.reports.slips import Voiding, Voidings
from dealer_assist.table.model.players import BuyInTaken, PlayerSeated
from dealer_assist.table.model.tray import DropEntered


@dataclass(frozen=True, slots=True)
class BuyIn:
    at: datetime
    seat: int
    amount: Money
    currency: str
    player: str | None
    """Also if they gave their number only afterwards."""
    dealer: str
    voided: Voiding | None


@dataclass(frozen=True, slots=True)
class CountedDrop:
    at: datetime
    amount: Money
    replaces: Money | None
    approver: str | None


def read_buy_ins(books: Books, day: date, history: HouseHistory | None = None) -> list[BuyIn]:
    history = history or HouseHistory(books)
    voidings, seatings, found = Voidings(books), list(books.events(PlayerSeated, day=day)), []
    for entry, cash in books.events(BuyInTaken, day=day):
        named = (
            seated.player
            for later, seated in seatings
            if cash.number in seated.buy_ins and later.follows(entry)
        )
        player, currency = cash.player or next(named, None), history.currency_of(entry)
        found.append(
            BuyIn(entry.at, cash.seat, cash.amount, currency, player, entry.actor, voidings.of(entry))
        )
    return found


def read_drops(books: Books, day: date) -> list[CountedDrop]:
    """The last one stands."""
    drops: list[CountedDrop] = []
    for entry, drop in books.events(DropEntered, day=day):
        drops.append(CountedDrop(entry.at, drop.amount, drops[-1].amount if drops else None, drop.approver))
    return drops
