"""One entry that vouches for a whole round, so that the round can be checked apart from the journal."""

import logging
from secrets import token_hex
from typing import Any

from dealer_assist.journal.entries import Row
from dealer_assist.journal.journal import Journal
from dealer_assist.table.model.event import Event
from dealer_assist.table.model.play_events import CardDrawn, RoundSettled
from dealer_assist.table.model.proofs import ChainSalted, RoundProved
from dealer_assist.table.storage.round_extract import digest_of, has_private_part, rows_of_round

log = logging.getLogger(__name__)

LOOK_BACK = 2_000
"""Entries. A settlement further back than this is left without a proof."""
MOST_AT_ONCE = 8
"""Rounds, so that a card never waits long behind a backlog."""

_ROWS = f"SELECT {', '.join(Row._fields)} FROM entries"
_SETTLED_OR_PROVED = "SELECT seq, round, kind FROM entries WHERE seq > ? AND kind IN (?, ?) ORDER BY seq"
_FILED = f"{_ROWS} WHERE round = ?"
_DRAWN_BEFORE = f"{_ROWS} WHERE round IS NULL AND kind = ? AND seq < ? ORDER BY seq DESC LIMIT 16"


class RoundProofs:
    """What is due is read from the journal, so a kill or a failed write only puts a proof off."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._proved_to = 0

    def due(self) -> list[Event]:
        events: list[Event] = []
        for round, settled in self._unproved()[:MOST_AT_ONCE]:
            try:
                events += self._proof(round)
            except (ValueError, LookupError, TypeError, AttributeError):
                # A damaged entry is for `verify` to name. It must not stop the table from here.
                log.warning("Round %d has an entry that cannot be read, so it gets no proof.", round)
                self._proved_to = settled
        return events

    def _unproved(self) -> list[tuple[int, int]]:
        """Each round, with the entry that last settled it. The oldest comes first."""
        head = self._journal.head.seq
        if self._proved_to == head:
            return []
        since = max(self._proved_to, head - LOOK_BACK)
        unproved: dict[int, int] = {}
        for seq, round, kind in self._read(_SETTLED_OR_PROVED, since, RoundSettled.kind, RoundProved.kind):
            unproved.pop(round, None)
            if kind == RoundSettled.kind:
                unproved[round] = seq
        self._proved_to = min(unproved.values(), default=head + 1) - 1
        return list(unproved.items())

    def _proof(self, round: int) -> list[Event]:
        rows = rows_of_round([Row(*row) for row in self._read(_FILED, round)], self._drawn_before)
        proof = RoundProved(round, tuple(row.seq for row in rows), digest_of(rows))
        return [ChainSalted(token_hex(16)), proof] if has_private_part(rows) else [proof]

    def _drawn_before(self, seq: int) -> list[Row]:
        return [Row(*row) for row in self._read(_DRAWN_BEFORE, CardDrawn.kind, seq)]

    def _read(self, query: str, *values: object) -> list[Any]:
        with self._journal.database.direct() as connection:
            return connection.execute(query, values).fetchall()
