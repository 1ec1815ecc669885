"""Finding rounds by time, table, dealer, seat, player or amount."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, and_, exists, func, or_, select, tuple_

from dealer_assist.game.money import Money
from dealer_assist.game.notation import DEFAULT_CURRENCY
from dealer_assist.pit.currencies import Currencies, currencies_by_journal
from dealer_assist.pit.schema import hands, journals, rounds
from dealer_assist.table.api.codes import code_in, code_key

MOST_FOUND = 1_000
_LARGEST = 2**62


@dataclass(frozen=True, slots=True)
class Search:
    """What is left out matches everything. `seat`, `player` and the amounts must all fit one hand."""

    since: datetime | None = None
    until: datetime | None = None
    table: str | None = None
    round: int | None = None
    dealer: str | None = None
    """A badge, or any part of a name."""
    seat: int | None = None
    player: str | None = None
    at_least: Money | None = None
    """Of the Initial Wager, the Tie Wager, or what the seat won or lost."""
    at_most: Money | None = None
    limit: int = 200
    currency: str = DEFAULT_CURRENCY
    """Of `at_least` and `at_most`. With either, no round in another currency matches."""


@dataclass(frozen=True, slots=True)
class FoundHand:
    seat: int
    player: str | None
    initial: Money
    tie: Money
    net: Money


@dataclass(frozen=True, slots=True)
class FoundRound:
    """As it was last settled."""

    table: str
    journal: str
    round: int
    opened_at: datetime
    dealer: str
    dealer_name: str
    void: bool
    corrected: bool
    win: Money
    """The house's, from wagers for the dealer too."""
    hands: tuple[FoundHand, ...]
    currency: str


def search_rounds(connection: Connection, wanted: Search) -> list[FoundRound]:
    """The latest first."""
    if not all(map(_can_be_stored, (getattr(wanted, name) for name in Search.__match_args__))):
        return []
    later = rounds.alias()
    same_round = (later.c[name] == rounds.c[name] for name in ("table_id", "opened_at", "round"))
    # A journal that was restored from before a settlement knows nothing of it, and so cannot amend it.
    its_branch = and_(journals.c.table_id == later.c.table_id, journals.c.journal == later.c.journal)
    knows_of_it = or_(later.c.journal == rounds.c.journal, journals.c.parent_seq >= rounds.c.seq)
    amended = exists().where(*same_round, later.c.seq > rounds.c.seq, its_branch, knows_of_it)
    query = select(rounds).where(~amended, *_of_the_round(wanted))
    if of_a_hand := _of_a_hand(connection, wanted):
        same_entry = (hands.c[name] == rounds.c[name] for name in ("table_id", "journal", "seq"))
        query = query.where(exists().where(*same_entry, *of_a_hand))
    if wanted.at_least is not None or wanted.at_most is not None:
        query = query.where(_in_currency(wanted.currency, currencies_by_journal(connection)))
    query = query.order_by(rounds.c.opened_at.desc(), rounds.c.round.desc())
    rows = connection.execute(query.limit(max(0, min(wanted.limit, MOST_FOUND)))).all()

    seats: dict[tuple[object, ...], list[FoundHand]] = {tuple(row[:3]): [] for row in rows}
    theirs = select(hands).where(tuple_(hands.c.table_id, hands.c.journal, hands.c.seq).in_(list(seats)))
    for table, journal, seq, seat, player, *cents in connection.execute(theirs.order_by(hands.c.seat)):
        seats[table, journal, seq].append(FoundHand(seat, player, *map(Money, cents)))
    currencies = currencies_by_journal(connection, {row.table_id for row in rows})
    return [
        FoundRound(
            **_named(row._asdict()),
            hands=tuple(seats[tuple(row[:3])]),
            currency=currencies[row.table_id, row.journal].at(row.seq),
        )
        for row in rows
    ]


def _in_currency(currency: str, currencies: Mapping[tuple[str, str], Currencies]) -> ColumnElement[bool]:
    """Few journals ever change currency, so the rest are one list, however large the floor."""
    always = [journal for journal, had in currencies.items() if list(had) == [currency]]
    journal = tuple_(rounds.c.table_id, rounds.c.journal)
    for_a_time = (
        and_(journal.in_([changed]), rounds.c.seq.between(*span))
        for changed, had in currencies.items()
        if len(list(had)) > 1
        for span in had.spans_of(currency)
    )
    return or_(journal.in_(always), *for_a_time)


def _can_be_stored(sought: object) -> bool:
    """Text with a NUL, or a huge number, matches nothing, and PostgreSQL would fail on it."""
    if isinstance(sought, str):
        return "\0" not in sought
    number = sought.cents if isinstance(sought, Money) else sought
    return not isinstance(number, int) or abs(number) <= _LARGEST


def _named(row: dict[str, Any]) -> dict[str, Any]:
    del row["seq"]
    return {"table": row.pop("table_id"), "win": Money(row.pop("win")), **row}


def _of_the_round(wanted: Search) -> list[ColumnElement[bool]]:
    conditions = []
    if wanted.since:
        conditions.append(rounds.c.opened_at >= wanted.since)
    if wanted.until:
        conditions.append(rounds.c.opened_at <= wanted.until)
    if wanted.table:
        conditions.append(rounds.c.table_id == wanted.table)
    if wanted.round:
        conditions.append(rounds.c.round == wanted.round)
    if wanted.dealer:
        by_name = rounds.c.dealer_name.icontains(wanted.dealer, autoescape=True)
        conditions.append(or_(rounds.c.dealer.in_([wanted.dealer, code_in(wanted.dealer)]), by_name))
    return conditions


def _of_a_hand(connection: Connection, wanted: Search) -> list[ColumnElement[bool]]:
    conditions = []
    if wanted.seat:
        conditions.append(hands.c.seat == wanted.seat)
    if wanted.player:
        # Earlier versions stored a number just as the reader typed it.
        stored, sought = connection.scalars(select(hands.c.player).distinct()), code_key(wanted.player)
        conditions.append(hands.c.player.in_([each for each in stored if each and code_key(each) == sought]))
    if wanted.at_least is not None or wanted.at_most is not None:
        # From one cent, or every seat with no Tie Wager would match any `at_most`.
        least = max(1, wanted.at_least.cents if wanted.at_least else 0)
        most = _LARGEST if wanted.at_most is None else wanted.at_most.cents
        amounts = (hands.c.initial, hands.c.tie, func.abs(hands.c.net, type_=hands.c.net.type))
        conditions.append(or_(*(amount.between(least, most) for amount in amounts)))
    return conditions
