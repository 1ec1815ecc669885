"""Whose cash each of a table's notices is about, and what it has come to. The console shows neither."""

from dataclasses import dataclass
from datetime import date

from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.rules import Rules
from dealer_assist.table.api.codes import code_key
from dealer_assist.table.model.notices import NoticedCash, NoticeRaised, Notices
from dealer_assist.table.model.players import BuyInTaken, Players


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
    voids: int = 0
    """How many of their buy-ins were voided that day. A level that is then reached again is a new alert."""


def cash_notices(notices: Notices, players: Players, rules: Rules) -> tuple[CashNotice, ...]:
    return tuple(_as_it_stands(each, each.cash, players, rules) for each in notices.raised if each.cash)


def _as_it_stands(notice: NoticeRaised, cash: NoticedCash, players: Players, rules: Rules) -> CashNotice:
    seat, player, amount = cash.seat, notice.player, ZERO
    if cash.currency == rules.currency:
        if first := next((each for each in players.buy_ins if each.number == cash.buy_in), None):
            seat, player = first.seat, first.player
        if player or _is_still_seated(players, seat, cash):
            amount = players.cash_of(cash.day, seat, player)
    voids = sum(each.day == cash.day and _is_theirs(each, player, cash) for each in players.voided)
    # A total of 0 with no void means that the table has let go of that day's buy-ins.
    amount = amount if amount or voids else cash.amount
    return CashNotice(
        notice.code, notice.text, cash.day, seat, player, amount, cash.currency, cash.buy_in, voids
    )


def _is_theirs(buy_in: BuyInTaken, player: str | None, cash: NoticedCash) -> bool:
    if player:
        return code_key(buy_in.player or "") == code_key(player)
    return not buy_in.player and buy_in.seat == cash.seat and buy_in.number >= (cash.buy_in or 0)


def _is_still_seated(players: Players, seat: int, cash: NoticedCash) -> bool:
    return (cash.buy_in or 0) > players.left_after.get(seat, 0)
