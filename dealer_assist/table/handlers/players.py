"""Players: their numbers, their cash, and the notices that it raises."""

from dealer_assist.game.money import Money
from dealer_assist.table.api import commands
from dealer_assist.table.api.commands import Refusal, refuse_if
from dealer_assist.table.handlers.approval import approval, is_badge_of
from dealer_assist.table.model.change import Change, Handlers
from dealer_assist.table.model.chips import check_in_currency
from dealer_assist.table.model.play_events import SeatNamed
from dealer_assist.table.model.players import (
    BuyInTaken,
    BuyInVoided,
    NoticeAcknowledged,
    NoticeRaised,
    PlayerLeft,
    PlayerSeated,
)
from dealer_assist.table.model.readiness import is_informal, why_closed, why_no_names
from dealer_assist.table.model.wagers import check_seat

MOST_BUY_INS = 5_000


def buy_in(change: Change, command: commands.BuyIn) -> None:
    refuse_if(why_closed(change.state))
    check_seat(change.state.house.limits.seats, command.seat)
    players, day = change.state.players, change.day
    if not command.amount:
        raise Refusal("A buy-in is more than 0.")
    check_in_currency(change.state.rules, command.amount)
    if len(players.on(day)) >= MOST_BUY_INS:
        raise Refusal(f"A gaming day holds at most {MOST_BUY_INS:,} buy-ins.")
    player = players.seated.get(command.seat)
    before = players.cash_of(day, command.seat, player)
    change.emit(BuyInTaken(players.last_buy_in + 1, day, command.seat, command.amount, player))
    give_notice(change, command.seat, before)


def void_buy_in(change: Change, command: commands.VoidBuyIn) -> None:
    made = [
        cash for cash in change.state.players.buy_ins if (cash.day, cash.seat) == (change.day, command.seat)
    ]
    if not made:
        raise Refusal(f"Seat {command.seat} has no buy-in to take back.")
    change.emit(BuyInVoided(made[-1].number, command.reason, approval(change, "This voids a buy-in.")))


def rate_player(change: Change, command: commands.RatePlayer) -> None:
    refuse_if(why_closed(change.state))
    seats, players, day = tuple(sorted(set(command.seats))), change.state.players, change.day
    check_seat(change.state.house.limits.seats, seats[-1])
    if command.player is None:
        change.emit(PlayerLeft(seats))
        return
    theirs = tuple(cash.number for cash in players.unrated(day, seats))
    before = players.cash_of(day, seats[0], command.player)
    change.emit(PlayerSeated(seats, players.as_stored(day, command.player), theirs))
    give_notice(change, seats[0], before)


def name_seat(change: Change, command: commands.NameSeat) -> None:
    refuse_if(why_no_names(change.state))
    check_seat(change.state.house.limits.seats, command.seat)
    if command.name != change.state.players.names.get(command.seat):
        change.emit(SeatNamed(command.seat, command.name))


def acknowledge(change: Change, command: commands.Acknowledge) -> None:
    notices = change.state.notices.matching(command.code, command.text)
    if not (notices or (command.code == "pins_to_set" and change.state.staff.pins_to_set)):
        raise Refusal(f"No {command.code} notice is up.")
    approver = approval(change, "This takes a notice down.")
    if approver and change.status.config.pit and any(n.by and is_badge_of(approver, n.by) for n in notices):
        raise Refusal("That notice is about you: the pit or another supervisor takes it down.")
    change.emit(NoticeAcknowledged(command.code, command.text, approver))


def give_notice(change: Change, seat: int, before: Money) -> None:
    """Players can read the console, so a notice gives neither the sum nor the threshold."""
    if is_informal(change.state):
        return
    players, house = change.state.players, change.state.house.settings
    player = players.seated.get(seat)
    now = players.cash_of(change.day, seat, player)
    if before < house.cash_logging_level <= now:
        change.emit(
            NoticeRaised("cash_logging", f"Tell the floor: seat {seat}'s cash is to be logged.", player)
        )
    if house.cash_report_level and before <= house.cash_report_level < now:
        change.emit(NoticeRaised("cash_report", f"Call the floor about seat {seat}'s cash.", player))


HANDLERS: Handlers = {
    commands.BuyIn: buy_in,
    commands.VoidBuyIn: void_buy_in,
    commands.RatePlayer: rate_player,
    commands.NameSeat: name_seat,
    commands.Acknowledge: acknowledge,
}
