"""What the pit keeps beside the entries so that it can be searched. All of it follows from them."""

from collections.abc import Collection, Iterable

from sqlalchemy import Table

from dealer_assist.journal.entries import Entry, Row
from dealer_assist.pit.schema import Values, answers, hands, rounds
from dealer_assist.reports.books import NAMING_KINDS
from dealer_assist.reports.settlements import Settlement, read_settlement
from dealer_assist.table.model.event import Event
from dealer_assist.table.model.play_events import RoundSettled
from dealer_assist.table.model.staff import StaffAdded, StaffListed
from dealer_assist.table.model.supervision import PitRequestAnswered
from dealer_assist.table.storage.upgrades import read_event

INDEXES = (rounds, hands, answers)
INDEXED = (*NAMING_KINDS, RoundSettled.kind, PitRequestAnswered.kind)

Facts = list[tuple[Entry, Event | Settlement]]


def facts_in(rows: Iterable[Row], kinds: Collection[str]) -> Facts:
    wanted = (row.entry() for row in rows if row.kind in kinds)
    return [
        (entry, read_settlement(entry) if entry.kind == RoundSettled.kind else read_event(entry))
        for entry in wanted
    ]


def index_rows(facts: Facts, names: dict[str, str]) -> dict[Table, list[Values]]:
    """Each from its `seq` column on. `names` has the staff so far, by badge, and gains those added here."""
    found: dict[Table, list[Values]] = {table: [] for table in INDEXES}
    for entry, fact in facts:
        seq = entry.seq
        match fact:
            case StaffAdded(badge, name) | StaffListed(badge, name):
                names[badge] = name
            case Settlement(number, opened_at=opened_at, dealer=badge):
                dealer = badge, names.get(badge, badge)
                found[rounds].append((seq, number, opened_at, *dealer, fact.void, fact.corrected, fact.win))
                for seat, wager in (fact.wagers | fact.skipped).items():
                    amounts = wager.initial, wager.tie, fact.booked[seat]
                    found[hands].append((seq, seat, fact.players.get(seat), *amounts))
            case PitRequestAnswered(request, refusal=refusal):
                found[answers].append((seq, request, refusal))
    return found
