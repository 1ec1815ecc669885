"""The journal, in the table's own terms: events in, state and rounds out."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import cast

from pydantic import TypeAdapter

from dealer_assist.journal.database import FILE_NAME, reading, writing
from dealer_assist.journal.entries import BEFORE_THE_FIRST, Broken, Entry, Head
from dealer_assist.journal.journal import Journal
from dealer_assist.journal.vault import Secret
from dealer_assist.progress import Progress, unwatched
from dealer_assist.table.model.balance import BalanceCarried
from dealer_assist.table.model.change import Change
from dealer_assist.table.model.clock import ClockJumped, ClockSet
from dealer_assist.table.model.event import Event
from dealer_assist.table.model.play_events import RoundSettled
from dealer_assist.table.model.round import Round
from dealer_assist.table.model.state import State
from dealer_assist.table.storage.round_proofs import RoundProofs
from dealer_assist.table.storage.upgrades import read_event, replayed

SNAPSHOT_EVERY = 200
"""Entries. A restart replays at most about this many."""
BALANCE_EVERY = 3_000
"""The same for a start with no usable snapshot, as after an upgrade or a restore."""


class Record:
    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self._snapshot_at = self._balance_at = 0
        self._proofs = RoundProofs(journal)

    def state(self, progress: Progress = unwatched) -> State:
        """From the snapshot or the last balance, and then the entries after it, checking their chain."""
        head, state = self._starting_point()
        for entry in progress("Reading the journal", self.entries(head), self.journal.head.seq - head.seq):
            state = replayed(state, entry)
        self.check_tail(state.play.last_draw)
        return state

    def tables_time(self, computer: datetime) -> datetime:
        """For a reader, who has no state. It differs from the computer's only while that clock has jumped."""
        jump, taken = self.journal.latest(ClockJumped.kind), self.journal.latest(ClockSet.kind)
        if jump is None or (taken and taken.seq > jump.seq):
            return computer
        entry = jump.entry()
        return computer - (cast(ClockJumped, read_event(entry)).computer - entry.at)

    def since_balance(self) -> int:
        """How many entries a start would replay with no snapshot."""
        balance = self.journal.latest(BalanceCarried.kind)
        return self.journal.head.seq - (balance.seq if balance else 0)

    def _starting_point(self) -> tuple[Head, State]:
        balance, snapshot = self.journal.latest(BalanceCarried.kind), self.journal.snapshot(_code())
        self._balance_at, self._snapshot_at = (
            (balance.seq if balance else 0),
            (snapshot[0].seq if snapshot else 0),
        )
        if snapshot and self._snapshot_at >= self._balance_at:
            return snapshot[0], _state_json().validate_json(snapshot[1])
        if balance:
            before = Head(balance.seq - 1, self.journal.hash_at(balance.seq - 1) or "")
            return balance.head, cast(BalanceCarried, read_event(balance.entry_after(before))).state
        return BEFORE_THE_FIRST, State()

    def entries(self, head: Head = BEFORE_THE_FIRST) -> Iterator[Entry]:
        for row in self.journal.rows(after=head.seq):
            yield row.entry_after(head)
            head = row.head

    def check_tail(self, last_draw: int) -> None:
        if self.journal.last_secret > last_draw:
            raise Broken(self.journal.head.seq + 1, "it is missing, and the vault holds cards drawn after it")

    def commit(self, change: Change, actor: str) -> None:
        entries = self._entries_for(change.events, change.state, change.now, change.day, actor)
        self.journal.append(entries, change.secrets, change.credentials)

    def summarise(self, state: State, now: datetime, today: date) -> None:
        """Writes what follows from the entries so far and changes no state. It is for a tick, not a card."""
        events, seq = self._proofs.due(), self.journal.head.seq
        if balance_due := seq - self._balance_at >= BALANCE_EVERY:
            events = [*events, BalanceCarried(state)]
        if events:
            self.journal.append(self._entries_for(events, state, now, today, "(table)"))
        if balance_due:
            self._balance_at = self.journal.head.seq
        self.snapshot_if_due(state)

    def _entries_for(
        self, events: Sequence[Event], state: State, now: datetime, today: date, actor: str
    ) -> list[Entry]:
        return [
            Entry(
                state.house.journal,
                seq,
                now,
                e.of_day or today,
                e.of_round,
                actor,
                e.kind,
                e.version,
                e.data(),
            )
            for seq, e in enumerate(events, self.journal.head.seq + 1)
        ]

    def snapshot_if_due(self, state: State) -> None:
        if self.journal.head.seq - self._snapshot_at >= SNAPSHOT_EVERY:
            self._snapshot_at = self.journal.head.seq
            self.journal.keep_snapshot(_state_json().dump_json(state).decode(), _code())

    def secret(self, draw: int) -> Secret | None:
        return self.journal.secret(draw)

    def secrets(self, first: int, last: int) -> list[Secret]:
        return self.journal.secrets(first, last)

    def round(self, number: int) -> Round | None:
        """As it was last settled."""
        row = self.journal.latest(RoundSettled.kind, number)
        return cast(RoundSettled, read_event(row.entry())).record if row else None


@contextmanager
def read_record(folder: Path) -> Iterator[Record]:
    """A table's record as it stands at this moment, whether or not the table is running."""
    with reading(folder) as database:
        yield Record(Journal(database))


def carry_balance(folder: Path, progress: Progress) -> None:
    """Before a start. A journal from before balances were kept is read through once, and given one."""
    if (folder / FILE_NAME).is_file():
        with writing(folder) as database:
            record = Record(Journal(database))
            if record.since_balance() >= BALANCE_EVERY and (last := record.journal.last_entry()):
                # At the last entry's time, from which the start works out how long the table was stopped.
                record.summarise(record.state(progress), last.at, last.day)


@cache
def _state_json() -> TypeAdapter[State]:
    return TypeAdapter(State)


@cache
def _code() -> str:
    """A snapshot is only as good as the code that folded it."""
    sources = sorted(Path(__file__).parents[2].rglob("*.py"))
    return sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
