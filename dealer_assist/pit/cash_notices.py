"""Whose cash each of a table's notices is about, and what it has come to. The console shows neither."""

from dataclasses import dataclass
from datetime import date

from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.rules import Rules
from dealer_assist.table.model.players import NoticedCash, NoticeRaised, Notices, Players


@dataclass(frozen=True, slots=True)
class CashNotice:
    code: str
    text: str
    """As the console has it."""
    day: date
    seat: int
    player: str | None
    amount: Money
    currency: str
    first_buy_in: int | None
    """It tells one unrated player from the next at that seat."""


def cash_notices(notices: Notices, players: Players, rules: Rules) -> tuple[CashNotice, ...]:
    return tuple(_as_it_stands(each, each.cash, players, rules) for each in notices.raised if each.cash)


def _as_it_stands(notice: NoticeRaised, cash: NoticedCash, players: Players, rules: Rules) -> CashNotice:
    seat, player, amount = cash.seat, notice.player, ZERO
    if cash.currency == rules.currency:
        if first := next((each for each in players.buy_ins if each.number == cash.buy_in), None):
            seat, player = first.seat, first.player
        if player or _is_still_seated(players, seat, cash):
            amount = players.cash_of(cash.day, seat, player)
    return CashNotice(
        notice.code, notice.text, cash.day, seat, player, amount or cash.amount, cash.currency, cash.buy_in
    )


def _is_still_seated(players: Players, seat: int, cash: NoticedCash) -> bool:
    return (cash.buy_in or 0) > players.left_after.get(seat, 0)
