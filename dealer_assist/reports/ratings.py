"""Rated players: the rounds that they were really dealt, and their cash."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from dealer_assist.game.money import ZERO, Money
from dealer_assist.reports.cash import BuyIn
from dealer_assist.reports.play import PlayTotals, tally
from dealer_assist.reports.settlements import Dealt, Hand
from dealer_assist.settings.house import US_REPORT_LEVEL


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
        if self.cash > US_REPORT_LEVEL:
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


def cash_by_player(buy_ins: Iterable[BuyIn]) -> dict[str, Money]:
    cash: dict[str, Money] = {}
    for each in buy_ins:
        if each.player and not each.voided:
            cash[each.player] = cash.get(each.player, ZERO) + each.amount
    return cash


def _own(hand: Hand) -> Hand:
    return hand._replace(for_dealer=0, net_for_dealer=0, forfeit_for_dealer=0) if hand.for_dealer else hand
