"""Finding a round, and gathering its own entries."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from itertools import pairwise
from typing import Any, cast

from sqlalchemy import ColumnElement, Connection, and_, exists, func, or_, select, tuple_

from dealer_assist.game.money import Money
from dealer_assist.game.notation import DEFAULT_CURRENCY, Notation
from dealer_assist.game.rules import Rules
from dealer_assist.journal.entries import Entry, Row
from dealer_assist.mistakes import Mistake
from dealer_assist.pit.copies import Copy
from dealer_assist.pit.currencies import Currencies, currencies_by_journal
from dealer_assist.pit.round_calls import OUTSIDE_KINDS, RoundCalls, calls_of
from dealer_assist.pit.round_evidence import evidence_of
from dealer_assist.pit.schema import entries, hands, journals, rounds
from dealer_assist.pit.stills import stills_of
from dealer_assist.reports.books import NAMING_KINDS, staff_names
from dealer_assist.table.api.codes import code_in, code_key
from dealer_assist.table.model.house import HouseSet, RulesAdopted
from dealer_assist.table.model.play_events import CardDrawn, RoundSettled
from dealer_assist.table.model.proofs import RoundProved
from dealer_assist.table.model.round import Round
from dealer_assist.table.storage.round_extract import rows_of_round
from dealer_assist.table.storage.upgrades import read_event

MOST_FOUND = 1_000
_LARGEST = 2**62
_DRAWS_A_PAGE = 50
_MOST_OUTSIDE = 100
"""After this many entries of `OUTSIDE_KINDS`, play has long since gone on from a round's last calls."""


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


@dataclass(frozen=True, slots=True)
class RoundRecord:
    table: str
    journal: str
    practice: bool
    round: Round
    """As it was last settled."""
    rules: Rules
    names: dict[str, str]
    """The staff's, by badge."""
    entries: tuple[Entry, ...]
    """Its own: its opening, cards, calls, corrections and every settlement."""
    calls: RoundCalls
    evidence: bytes
    """The JSON lines that let it be checked elsewhere."""
    stills_by_name: dict[str, bytes] = field(default_factory=dict)
    """The cameras' JPEG pictures of any mismatch, mispay or late bet, until they expire."""
    house: HouseSet = field(default_factory=HouseSet)
    """As it was when the round opened."""

    @property
    def stills(self) -> tuple[bytes, ...]:
        return tuple(self.stills_by_name.values())

    @property
    def notation(self) -> Notation:
        return Notation(self.rules.currency, self.house.locale)


def search(connection: Connection, wanted: Search) -> list[FoundRound]:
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
        query = query.where(_in(wanted.currency, currencies_by_journal(connection)))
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


def _in(currency: str, currencies: Mapping[tuple[str, str], Currencies]) -> ColumnElement[bool]:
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


def record_of(copy: Copy, number: int) -> RoundRecord:
    """Raises Broken if one of its entries is not as the table wrote it."""
    filed = _readable(copy.select(entries.c.round == number))
    own = rows_of_round(filed, partial(_drawn_before, copy))
    settlements = [read_event(row.entry()) for row in own if row.kind == RoundSettled.kind]
    if not settlements or not isinstance(settled := settlements[-1], RoundSettled):
        raise Mistake(f"The pit has no settled round {number} of {copy.table}.")
    proof = max((row for row in filed if row.kind == RoundProved.kind), default=None)
    evidence = evidence_of(copy, own, proof)
    of_round = [row for row in own if row.round]

    house = [read_event(entry) for entry in copy.pick([RulesAdopted.kind])]
    described = (entry for entry in copy.pick([HouseSet.kind]) if entry.seq < of_round[0].seq)
    rule_sets = {event.rules_version: event.rules for event in house if isinstance(event, RulesAdopted)}
    return RoundRecord(
        table=copy.table,
        journal=copy.journal,
        practice=copy.practice,
        round=settled.record,
        rules=rule_sets[settled.record.rules_version],
        names=staff_names(copy.pick(NAMING_KINDS)),
        entries=tuple(row.entry() for row in of_round),
        calls=calls_of(number, (row.entry() for row in sorted((*of_round, *_outside(copy, own))))),
        evidence=evidence,
        stills_by_name=stills_of(copy.database, copy.table, (row.entry() for row in of_round)),
        house=cast(HouseSet, [HouseSet(), *map(read_event, described)][-1]),
    )


def _drawn_before(copy: Copy, seq: int) -> list[Row]:
    drawn = entries.c.kind == CardDrawn.kind
    return _readable(copy.select(entries.c.seq < seq, drawn, limit=_DRAWS_A_PAGE, backwards=True))


def _readable(rows: list[Row]) -> list[Row]:
    """Names a damaged entry, before code that reads its bare JSON can fail on it."""
    for row in rows:
        read_event(row.entry())
    return rows


def _outside(copy: Copy, own: Sequence[Row]) -> Iterator[Row]:
    """The entries that bear on the round's calls, from each gap since it opened and from after its last."""
    opened = next(row.seq for row in own if row.round)
    for last, following in pairwise((*(row.seq for row in own if row.seq >= opened), _LARGEST)):
        if following - last > 1:
            between = entries.c.seq.between(last + 1, following - 1)
            yield from copy.select(between, entries.c.kind.in_(OUTSIDE_KINDS), limit=_MOST_OUTSIDE)
