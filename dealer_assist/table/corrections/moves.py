"""The players whom a correction puts at other seats."""

from dataclasses import replace

from dealer_assist.table.api import commands
from dealer_assist.table.model.play_events import PlayerMoved
from dealer_assist.table.model.round import Round
from dealer_assist.table.model.wagers import seat_after


def moves_in(command: commands.Correction, round: Round, rated: dict[int, str]) -> list[PlayerMoved]:
    """The swaps that bring each of them there. Someone rated at the new seat was sitting there all along."""
    wagers = (fix for fix in command.each_fix if isinstance(fix, commands.CorrectWager))
    wanted = {fix.moved_from: fix.seat for fix in wagers if fix.moved_from}
    moves: list[PlayerMoved] = []
    for seat, to in wanted.items():
        is_taken = to in rated and to not in wanted and rated[to] != rated.get(seat)
        if not is_taken and (now := seat_after(moves, seat)) != to:
            moves.append(PlayerMoved(now, to, round.number - 1, round.booked or {}))
    return moves


def with_ratings_moved(round: Round, command: commands.Correction) -> Round:
    for move in moves_in(command, round, round.players):
        round = replace(round, players=move.reseated(round.players))
    return round
