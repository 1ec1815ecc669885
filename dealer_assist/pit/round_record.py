"""One settled round, gathered from its own entries, for the replay and the dispute packet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import cast

from dealer_assist.game.notation import Notation
from dealer_assist.game.rules import Rules
from dealer_assist.journal.entries import Entry, Row
from dealer_assist.mistakes import Mistake
from dealer_assist.pit.copies import NO_END, Copy
from dealer_assist.pit.round_calls import OUTSIDE_KINDS, RoundCalls, calls_of
from dealer_assist.pit.round_evidence import evidence_of
from dealer_assist.pit.schema import entries
from dealer_assist.pit.stills import stills_of
from dealer_assist.reports.books import NAMING_KINDS, staff_names
from dealer_assist.table.model.house import HouseSet, RulesAdopted
from dealer_assist.table.model.play_events import CardDrawn, RoundSettled
from dealer_assist.table.model.proofs import RoundProved
from dealer_assist.table.model.round import Round
from dealer_assist.table.storage.round_extract import rows_of_round
from dealer_assist.table.storage.upgrades import read_event

_DRAWS_A_PAGE = 50
_MOST_OUTSIDE = 100
"""After this many entries of `OUTSIDE_KINDS`, play has long since gone on from a round's last calls."""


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
    for last, following in pairwise((*(row.seq for row in own if row.seq >= opened), NO_END)):
        if following - last > 1:
            between = entries.c.seq.between(last + 1, following - 1)
            yield from copy.select(between, entries.c.kind.in_(OUTSIDE_KINDS), limit=_MOST_OUTSIDE)
