"""The journal, in the table's own terms: events in, state and rounds out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from functools import cache
from hashlib import sha256
from pathlib import Path

from pydantic import TypeAdapter

from dealer_assist.journal.database import reading
from dealer_assist.journal.entries import BEFORE_THE_FIRST, Broken, Entry, Head, Row
from dealer_assist.journal.journal import Journal
from dealer_assist.journal.vault import Secret
from dealer_assist.table.model.change import Change
from dealer_assist.table.model.event import Event
from dealer_assist.table.model.play_events import RoundSettled
from dealer_assist.table.model.round import Round
from dealer_assist.table.model.state import State
from dealer_assist.table.storage.round_proofs import RoundProofs
from dealer_assist.table.storage.upgrades import read_event, replayed

SNAPSHOT_EVERY = 200
"""Entries. A restart replays at most about this many."""
_ROUNDS_A_PAGE = 500


class Record:
    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self._snapshot_at = 0
        self._proofs = RoundProofs(journal)

    def restore(self) -> State:
        """The snapshot, if there is a good one, and then the entries after it."""
        head, state = BEFORE_THE_FIRST, State()
        if snapshot := self.journal.snapshot(_code()):
            head, state = snapshot[0], _state_json().validate_json(snapshot[1])
        self._snapshot_at = head.seq
        return self.replay(state, head)

    def replay(self, state: State | None = None, head: Head = BEFORE_THE_FIRST) -> State:
        """Folds every entry after `head` into `state`, checking the chain on the way."""
        state = state or State()
        for entry in self.entries(head):
            state = replayed(state, entry)
        self.check_tail(state.play.last_draw)
        return state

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
        """Writes what follows from the entries so far and changes no state. No card waits for it."""
        if proofs := self._proofs.due():
            self.journal.append(self._entries_for(proofs, state, now, today, "(table)"))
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
        return next(as_last_settled(self.journal.of_rounds, number, number), None)

    def rounds(self) -> Iterator[Round]:
        yield from as_last_settled(self.journal.of_rounds, 1, self.journal.last_round())


def as_last_settled(
    of_rounds: Callable[[str, range], Iterable[Row]], first: int, last: int
) -> Iterator[Round]:
    """Those rounds, in order. `of_rounds` gives the entries of one kind in some rounds, oldest first."""
    for start in range(first, last + 1, _ROUNDS_A_PAGE):
        numbers = range(start, min(start + _ROUNDS_A_PAGE, last + 1))
        latest = {row.round: row for row in of_rounds(RoundSettled.kind, numbers)}
        events = (read_event(latest[number].entry()) for number in numbers if number in latest)
        yield from (event.record for event in events if isinstance(event, RoundSettled))


@contextmanager
def read_record(folder: Path) -> Iterator[Record]:
    """A table's record as it stands at this moment, whether or not the table is running."""
    with reading(folder) as database:
        yield Record(Journal(database))


@cache
def _state_json() -> TypeAdapter[State]:
    return TypeAdapter(State)


@cache
def _code() -> str:
    """A snapshot is only as good as the code that folded it."""
    sources = sorted(Path(__file__).parents[2].rglob("*.py"))
    return sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
