"""What the pit keeps beside the entries so that it can be searched. All of it follows from them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Literal

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Table

from dealer_assist.journal.entries import Broken, Row
from dealer_assist.pit.schema import Values, answers, hands, rounds
from dealer_assist.table.events import Event, read_event
from dealer_assist.table.house.events import PitRequestAnswered, StaffAdded
from dealer_assist.table.play.events import RoundSettled

INDEXES = (rounds, hands, answers)
INDEXED = (StaffAdded.kind, RoundSettled.kind, PitRequestAnswered.kind)


@dataclass(frozen=True, slots=True)
class _Wager:
    initial: Decimal
    tie: Decimal


@dataclass(frozen=True, slots=True)
class _Draw:
    id: int


@dataclass(frozen=True, slots=True)
class Settlement:
    """The little of a settled Round that the pit indexes. Reading all of it takes several times as long."""

    number: int
    day: date
    opened_at: datetime
    dealer: str
    shoe: int
    rules_version: int
    wagers: dict[int, _Wager]
    skipped: dict[int, _Wager]
    players: dict[int, str]
    draws: tuple[_Draw, ...]
    void: bool
    corrected: bool
    booked: dict[int, Decimal]


@dataclass(frozen=True, slots=True)
class _Data:
    record: Settlement


@dataclass(frozen=True, slots=True)
class _SettledEntry:
    version: Literal[1]
    data: _Data


_SETTLED_ENTRY = TypeAdapter(_SettledEntry)

Facts = list[tuple[int, Event | Settlement]]
"""Each with its entry's number."""


def facts_in(rows: Iterable[Row], kinds: Iterable[str]) -> Facts:
    wanted = set(kinds)
    return [(row.seq, _fact(row)) for row in rows if row.kind in wanted]


def _fact(row: Row) -> Event | Settlement:
    if row.kind != RoundSettled.kind:
        return read_event(row.entry())
    try:
        return _SETTLED_ENTRY.validate_json(row.body).data.record
    except ValidationError:
        raise Broken(row.seq, f"it does not hold a {row.kind} that this version can read") from None


def index_rows(facts: Facts, names: dict[str, str]) -> dict[Table, list[Values]]:
    """Each from its `seq` column on. `names` has the staff so far, by badge, and gains those added here."""
    found: dict[Table, list[Values]] = {table: [] for table in INDEXES}
    for seq, fact in facts:
        match fact:
            case StaffAdded(badge, name):
                names[badge] = name
            case Settlement(number, opened_at=opened_at, dealer=badge):
                dealer = badge, names.get(badge, badge)
                found[rounds].append((seq, number, opened_at, *dealer, fact.void, fact.corrected))
                for seat, wager in (fact.wagers | fact.skipped).items():
                    amounts = map(cents, (wager.initial, wager.tie, fact.booked[seat]))
                    found[hands].append((seq, seat, fact.players.get(seat), *amounts))
            case PitRequestAnswered(request, refusal=refusal):
                found[answers].append((seq, request, refusal))
    return found


def cents(*amounts: Decimal) -> int:
    """Of their sum."""
    return int(sum(amounts) * 100)
