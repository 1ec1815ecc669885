"""The pit database as a person uses it. Any call may wait on the network, and may raise PitError."""

import json
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from unicodedata import category
from uuid import uuid4

from sqlalchemy import Table, select

from dealer_assist.game.cards import Card
from dealer_assist.journal.vault import seal
from dealer_assist.mistakes import Mistake, unknown
from dealer_assist.pit import alerts, requests, schema
from dealer_assist.pit.address import PitAddress
from dealer_assist.pit.copies import Branch, Copy, branches_by_table, current, record_in_pit, without_rewrites
from dealer_assist.pit.currencies import currencies_by_journal
from dealer_assist.pit.database import NotAllowed, PitDatabase
from dealer_assist.pit.drops import drops_of
from dealer_assist.pit.floor import Watcher, last_statuses
from dealer_assist.pit.members import PitMember, signed_in
from dealer_assist.pit.requests import SentRequest
from dealer_assist.pit.round_record import RoundRecord, record_of
from dealer_assist.pit.round_search import FoundRound, Search, search_rounds
from dealer_assist.pit.status import LiveStatus
from dealer_assist.pit.stills import stills_named
from dealer_assist.reports.books import Books
from dealer_assist.table.api.commands import Command
from dealer_assist.table.api.fields import LONGEST_REASON
from dealer_assist.table.model.supervision import PitAsked

PATIENCE_SECONDS = 15
LONGEST_NAME = 63


@dataclass(frozen=True, slots=True)
class Viewing:
    table: str
    shoe: int
    reason: str
    who: str
    at: datetime


class Pit:
    """For any thread."""

    def __init__(self, database: PitDatabase, name: str | None = None) -> None:
        self.database, self._claimed = database, name
        database.check_ready()
        self.me = self.role_now()

    def watch(self) -> Watcher:
        """Close it when done."""
        return Watcher(self.database)

    def role_now(self) -> PitMember:
        """The roster may have changed it since the sign-in. Raises NotAllowed if it has ended."""
        with self.database.transaction() as connection:
            return signed_in(self.database, connection, self._claimed)

    def tables(self, *, practice: bool | None = None) -> list[str]:
        """Every one, or else those that have only ever been practice tables, or the others."""
        with self.database.transaction() as connection:
            families = branches_by_table(connection)
        is_practice = {table: all(each.practice for each in family) for table, family in families.items()}
        return sorted(table for table in families if practice in (None, is_practice[table]))

    def statuses(self, table: str | None = None) -> dict[str, LiveStatus]:
        """What each table, or that one, last said of itself."""
        with self.database.transaction() as connection:
            return last_statuses(connection, table)

    def currencies(self) -> list[str]:
        """Each that any table has ever had."""
        with self.database.transaction() as connection:
            return sorted(set().union(*currencies_by_journal(connection).values()))

    def books(self, table: str, *, checked: bool = True) -> Books:
        """All that any journal of the table's has sent. Once it has been live, its practice is left out.

        Entries were checked on arrival, but the database's owner can edit them.
        """
        family = self._family(table)
        practice = all(branch.practice for branch in family)
        with self.database.transaction() as connection:
            drops = drops_of(connection, table)
        return Books(without_rewrites(record_in_pit(self.database, family, practice)), drops, checked=checked)

    def copy(self, table: str, journal: str | None = None) -> Copy:
        """That journal of the table's, or else its current one."""
        family = self._family(table)
        named = next((branch for branch in family if branch.journal == journal), None)
        if journal and not named:
            raise Mistake(f"The pit has no journal {journal!r:.60} of {table}.")
        return Copy.of(self.database, named or current(family), family)

    def search(self, wanted: Search) -> list[FoundRound]:
        with self.database.transaction() as connection:
            return search_rounds(connection, wanted)

    def round(self, table: str, number: int, journal: str | None = None) -> RoundRecord:
        return record_of(self.copy(table, journal), number)

    def stills(self, names: Collection[tuple[str, str]]) -> dict[tuple[str, str], bytes]:
        """By table and name."""
        return stills_named(self.database, names)

    def send(self, table: str, command: Command, *, round: int | None, seconds: int = 60) -> str:
        """Returns the request's id. It is refused after `seconds`, or if the latest round is not `round`.

        `round` is 0 before a table's first, and None for a request that is about no round.
        """
        if command.holds_a_pin:
            raise Mistake("A PIN is never sent with a request.")
        if not 1 <= seconds <= requests.LONGEST_WAIT_SECONDS:
            raise Mistake(f"A request waits from 1 to {requests.LONGEST_WAIT_SECONDS:,} seconds.")
        self.allow(self.me.supervises, "Only a supervisor can send a request.")
        request, to = uuid4().hex, {"table_id": table, "journal": self.copy(table).journal}
        text = json.dumps(command.described())
        self._sign(schema.requests, id=request, **to, command=text, round=round, seconds=seconds)
        return request

    def requests(self, ids: Collection[str] | None = None, limit: int = 1_000) -> list[SentRequest]:
        """The requests asked for, or else everyone's, with their answers. The latest first."""
        which = [] if ids is None else [schema.requests.c.id.in_(ids)]
        with self.database.transaction() as connection:
            return requests.sent(self.database, connection, limit, *which)

    def question_in(self, request: SentRequest) -> PitAsked | None:
        """What the dealer had asked, if that request answers them."""
        return requests.question_in(request, self.copy(request.table, request.journal))

    def acknowledge(self, key: str, note: str | None = None) -> None:
        """Only the first person to acknowledge is recorded. A key is any text that always names one alert."""
        self.allow(self.me.answers_alerts, "Only a supervisor or surveillance can acknowledge an alert.")
        note = one_line(note, "A note", LONGEST_REASON) if note else None
        self._sign(
            schema.acknowledgements, key=one_line(key, "An alert's key", alerts.LONGEST_KEY), note=note
        )

    def acknowledged(self, keys: Collection[str]) -> dict[str, alerts.Acknowledgement]:
        with self.database.transaction() as connection:
            return alerts.acknowledged(connection, keys)

    def hidden_cards(self, table: str, shoe: int, reason: str) -> dict[str, Card]:
        """A shoe's cards by their seals, as in `Draw.seal`. One that could still be dealt is not here.

        The viewing is on record first, whatever there is to see.
        """
        self.allow(self.me.sees_hidden_cards, "Only surveillance can see hidden cards.")
        self._sign(
            schema.viewings, table_id=table, shoe=shoe, reason=one_line(reason, "A reason", LONGEST_REASON)
        )
        cards = schema.hidden_cards.c
        query = select(cards.card, cards.salt).where(cards.table_id == table, cards.shoe == shoe)
        with self.database.transaction() as connection:
            rows = connection.execute(query.order_by(cards.draw))
            return {seal(salt, card): Card(card) for card, salt in rows}

    def viewings(self, limit: int = 1_000) -> list[Viewing]:
        """The latest first."""
        query = select(schema.viewings).order_by(schema.viewings.c.at.desc()).limit(limit)
        with self.database.transaction() as connection:
            return [Viewing(*row) for row in connection.execute(query)]

    def _family(self, table: str) -> list[Branch]:
        with self.database.transaction() as connection:
            family = branches_by_table(connection, table).get(table)
        if not family:
            known = self.tables()
            raise Mistake(unknown("table", table, known) if known else "No table has reached this pit yet.")
        return family

    def allow(self, allowed: bool, otherwise: str) -> None:
        """The database would refuse it anyway. Checking here gives a plainer message."""
        if not allowed:
            raise NotAllowed(otherwise)

    def _sign(self, table: Table, **values: object) -> None:
        """PostgreSQL puts its own `who` and `at` in place of these."""
        row = self.database.insert(table).values(**values, who=self.me.name, at=datetime.now(UTC))
        with self.database.transaction() as connection:
            connection.execute(row.on_conflict_do_nothing())
            self.database.announce(connection)


@contextmanager
def open_pit(
    url: str,
    name: str | None = None,
    password: str | None = None,
    *,
    patience: float | None = PATIENCE_SECONDS,
) -> Iterator[Pit]:
    """Signs in as `name`, or else as the URL's user. With no password, libpq finds one as it always does."""
    name = one_line(name, "A name", LONGEST_NAME) if name else None
    with closing(PitDatabase(PitAddress.parse(url).signed_in(name, password), patience)) as database:
        yield Pit(database, name)


def one_line(text: str, what: str, longest: int) -> str:
    """As at a table, any space or joiner is allowed: Japanese and Persian names have their own."""
    has_controls = any(category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in text)
    if has_controls or not text.strip() or len(text) > longest:
        raise Mistake(f"{what} is one line of up to {longest} characters.")
    return text
