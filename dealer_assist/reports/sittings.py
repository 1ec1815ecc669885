"""Which rated players came and went within one gaming day, and said each time what they left with.

Only their chips imply a win. One who sat across the roll left with chips from another day's play.
"""

from datetime import date, datetime

from dealer_assist.reports.books import Books
from dealer_assist.table.api.codes import code_key
from dealer_assist.table.model.play_events import PlayerMoved
from dealer_assist.table.model.players import ChipsNoted, PlayerLeft, Players, PlayerSeated
from dealer_assist.table.model.tray import TableClosed


def whole_sittings(books: Books, day: date) -> dict[str, datetime]:
    """When each such player first sat down, by `code_key`."""
    players, first_sat = Players(), dict[str, datetime]()
    chips_unnoted, broken = set[str](), set[str]()
    for entry, event in books.events(PlayerSeated, PlayerLeft, PlayerMoved, TableClosed, ChipsNoted, day=day):
        match event:
            case PlayerSeated(player=player) if not players.seats_of(player):
                first_sat.setdefault(number := code_key(player), entry.at)
                broken |= chips_unnoted & {number}
                chips_unnoted.add(number)
            case ChipsNoted(player=player, chips_out=left_with) if left_with is not None:
                broken |= {code_key(player)} - first_sat.keys()
                chips_unnoted.discard(code_key(player))
        players = players.apply(event, entry.at)
    return {number: at for number, at in first_sat.items() if number not in broken | chips_unnoted}
