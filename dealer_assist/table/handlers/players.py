"""Players: their numbers, their cash and their chips."""

from dataclasses import replace

from dealer_assist.game.money import ZERO
from dealer_assist.table.api import commands
from dealer_assist.table.api.codes import code_key
from dealer_assist.table.api.commands import Refusal, refuse_if
from dealer_assist.table.handlers.approval import approval
from dealer_assist.table.handlers.notices import raise_cash_notices
from dealer_assist.table.model.change import Change, Handlers
from dealer_assist.table.model.chips import check_in_currency
from dealer_assist.table.model.play_events import SeatNamed
from dealer_assist.table.model.players import (
    BuyInTaken,
    BuyInVoided,
    ChipsNoted,
    PlayerLeft,
    Players,
    PlayerSeated,
)
from dealer_assist.table.model.readiness import why_closed, why_no_names
from dealer_assist.table.model.wagers import check_seat

MOST_BUY_INS = 5_000


def buy_in(change: Change, command: commands.BuyIn) -> None:
    refuse_if(why_closed(change.state))
    check_seat(change.state.house.limits.seats, command.seat)
    players, day = change.state.players, change.day
    if not command.amount:
        raise Refusal("A buy-in is more than 0.")
    check_in_currency(change.state.rules.currency, command.amount)
    if len(players.on(day)) >= MOST_BUY_INS:
        raise Refusal(f"A gaming day holds at most {MOST_BUY_INS:,} buy-ins.")
    player = players.seated.get(command.seat)
    before = players.cash_of(day, command.seat, player)
    change.emit(BuyInTaken(players.last_buy_in + 1, day, command.seat, command.amount, player))
    raise_cash_notices(change, command.seat, before)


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
        if command.chips_in is not None and command.chips_out is None:
            raise Refusal("Give the player's number with the chips that they brought.")
        if command.chips_out is not None:
            _note_chips(change, _rated_at(players, seats), seats, command)
        change.emit(PlayerLeft(seats))
        return
    theirs = tuple(cash.number for cash in players.unrated(day, seats))
    before, player = players.cash_of(day, seats[0], command.player), players.as_stored(day, command.player)
    change.emit(PlayerSeated(seats, player, theirs))
    if (command.chips_in, command.chips_out) != (None, None):
        _note_chips(change, player, seats, command)
    raise_cash_notices(change, seats[0], before)


def _rated_at(players: Players, seats: tuple[int, ...]) -> str:
    rated = {code_key(player): player for seat, player in players.seated.items() if seat in seats}
    if not rated:
        raise Refusal("Nobody is rated there, so there is no one to note the chips for.")
    if len(rated) > 1:
        raise Refusal("More than one player is rated at those seats: note each one's chips apart.")
    return rated.popitem()[1]


def _note_chips(change: Change, player: str, seats: tuple[int, ...], command: commands.RatePlayer) -> None:
    _check_chips(change, command)
    change.emit(ChipsNoted(player, change.day, seats, command.chips_in or ZERO, command.chips_out))


def correct_chips(change: Change, command: commands.CorrectChips) -> None:
    """No chips move for a rating, so a typing mistake needs no supervisor. Both entries stay on record."""
    note = next((note for note in change.state.players.noted if command.seat in note.seats), None)
    if note is None:
        raise Refusal(f"No chips have been noted at seat {command.seat} since the opener.")
    if (command.chips_in, command.chips_out) == (None, None):
        raise Refusal("Give the right chips_in or chips_out.")
    _check_chips(change, command)
    more_in = ZERO if command.chips_in is None else command.chips_in - note.chips_in
    more_out = None if command.chips_out is None else command.chips_out - (note.chips_out or ZERO)
    change.emit(replace(note, chips_in=more_in, chips_out=more_out, corrects=True))


def _check_chips(change: Change, command: commands.RatePlayer | commands.CorrectChips) -> None:
    """A player may carry chips from another table, so these need not be ones that this table has."""
    for amount in filter(None, (command.chips_in, command.chips_out)):
        check_in_currency(change.state.rules.currency, amount)


def name_seat(change: Change, command: commands.NameSeat) -> None:
    refuse_if(why_no_names(change.state))
    check_seat(change.state.house.limits.seats, command.seat)
    if command.name != change.state.players.names.get(command.seat):
        change.emit(SeatNamed(command.seat, command.name))


HANDLERS: Handlers = {
    commands.BuyIn: buy_in,
    commands.VoidBuyIn: void_buy_in,
    commands.RatePlayer: rate_player,
    commands.CorrectChips: correct_chips,
    commands.NameSeat: name_seat,
}
