"""One entry that vouches for a whole round, so that the round can be checked apart from the journal."""

from dealer_assist.journal.journal import Journal
from dealer_assist.table.model.event import Event


class RoundProofs:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    def due(self) -> list[Event]:
        return []
