"""What the pit keeps beside the entries so that it can be searched. All of it follows from them."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection, Table

from dealer_assist.game.payouts import net
from dealer_assist.journal.entries import Row
from dealer_assist.pit.schema import answers, hands, rounds
from dealer_assist.table.events import Event, read_event
from dealer_assist.table.house.events import PitRequestAnswered, StaffAdded
from dealer_assist.table.play.events import RoundSettled
from dealer_assist.table.play.round import Round

INDEXES = (rounds, hands, answers)
INDEXED = (StaffAdded.kind, RoundSettled.kind, PitRequestAnswered.kind)

Values = tuple[Any, ...]


def events_in(rows: Iterable[Row], kinds: Iterable[str]) -> list[tuple[int, Event]]:
    """Each with its entry's number."""
    wanted = set(kinds)
    return [(row.seq, read_event(row.entry())) for row in rows if row.kind in wanted]


def index_rows(events: Iterable[tuple[int, Event]], names: dict[str, str]) -> dict[Table, list[Values]]:
    """Each from its `seq` column on. `names` has the staff so far, by badge, and gains those added here."""
    found: dict[Table, list[Values]] = {table: [] for table in INDEXES}
    for seq, event in events:
        match event:
            case StaffAdded(badge, name):
                names[badge] = name
            case RoundSettled(round):
                dealer = round.dealer, names.get(round.dealer, round.dealer)
                found[rounds].append(
                    (seq, round.number, round.opened_at, *dealer, round.void, round.corrected)
                )
                found[hands] += ((seq, *_hand(round, seat)) for seat in round.seats)
            case PitRequestAnswered(request, refusal=refusal):
                found[answers].append((seq, request, refusal))
    return found


def _hand(round: Round, seat: int) -> Values:
    wager = (round.wagers | round.skipped)[seat]
    return seat, round.players.get(seat), wager.initial.cents, wager.tie.cents, net(round.payouts, seat).cents


def add(connection: Connection, table: Table, whose: tuple[str, str], rows: Iterable[Values]) -> None:
    """`whose` is the table and the journal that every row begins with."""
    names = table.columns.keys()
    if values := [dict(zip(names, (*whose, *row), strict=True)) for row in rows]:
        connection.execute(table.insert(), values)
