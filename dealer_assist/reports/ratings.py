"""Rated players: the rounds that they were really dealt, and their cash."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Literal

from dealer_assist.game.money import ZERO, Money
from dealer_assist.reports.play import PlayTotals, tally
from dealer_assist.reports.settlements import Dealt, Hand
from dealer_assist.reports.source import Source, events_of
from dealer_assist.table.handlers.players import CASH_REPORT_LEVEL
from dealer_assist.table.model.players import BuyInTaken, BuyInVoided, PlayerSeated


@dataclass(frozen=True, slots=True)
class Rating:
    """One player's gaming day. As everywhere in the books, the wins in `play` are the house's."""

    player: str
    tables: tuple[str, ...]
    play: PlayTotals
    cash: Money

    @property
    def average_wager(self) -> Money | None:
        return self.play.average_wager

    def cash_notice(self, logging_level: Money) -> Literal["log", "report"] | None:
        if self.cash > CASH_REPORT_LEVEL:
            return "report"
        return "log" if self.cash and self.cash >= logging_level else None


def rate(table: str, rounds: Iterable[Dealt], cash: dict[str, Money]) -> list[Rating]:
    played: dict[str, list[Dealt]] = defaultdict(list)
    for round in rounds:
        seats: dict[str, list[Hand]] = defaultdict(list)
        for hand in round.hands:
            if hand.player:
                seats[hand.player].append(_own(hand))
        for player, hands in seats.items():
            played[player].append(round._replace(hands=tuple(hands)))
    return ranked(
        Rating(player, (table,), tally(played[player]), cash.get(player, ZERO))
        for player in played.keys() | cash.keys()
    )


def ranked(ratings: Iterable[Rating]) -> list[Rating]:
    return sorted(ratings, key=lambda rating: (-rating.play.expected, rating.player))


def cash_by_player(source: Source, day: date) -> dict[str, Money]:
    """With the buy-ins that a player made before giving a number."""
    amounts: dict[int, Money] = {}
    owners: dict[int, str | None] = {}
    for _, event in events_of(source, BuyInTaken, BuyInVoided, PlayerSeated, day=day):
        match event:
            case BuyInTaken(number):
                amounts[number], owners[number] = event.amount, event.player
            case BuyInVoided(number):
                amounts.pop(number, None)
            case PlayerSeated(_, player, buy_ins):
                owners |= dict.fromkeys(buy_ins, player)
    cash: dict[str, Money] = {}
    for number, amount in amounts.items():
        if owner := owners[number]:
            cash[owner] = cash.get(owner, ZERO) + amount
    return cash


def _own(hand: Hand) -> Hand:
    return hand._replace(for_dealer=0, net_for_dealer=0, forfeit_for_dealer=0) if hand.for_dealer else hand
