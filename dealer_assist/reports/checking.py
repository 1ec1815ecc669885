"""The check that no entry in a report was changed.

It covers what is read, all the rest of any day or run of entries that is read from, and the entries on either
side. The work so follows the report's size and not the journal's; `verify` checks the whole chain.
"""

from collections.abc import Iterable
from datetime import date

from sqlalchemy import select

from dealer_assist.journal.entries import Broken, Head, Row, check_link
from dealer_assist.journal.stretches import Stretch

_PAGE = 2_000


class LinkCheck:
    """Each method raises Broken. No entry is checked twice."""

    def __init__(self, stretch: Stretch) -> None:
        self._stretch = stretch
        self._sound: set[int] = set()
        self._asked: set[int] = set()
        """Their neighbours are sound too."""
        self._sound_days: set[date] = set()
        # Checked apart, since a journal that had lost its first entry would look empty.
        self.entries(stretch.seqs[:1])

    def day(self, day: date) -> None:
        if day not in self._sound_days:
            columns = self._stretch.table.c
            self.entries(
                seq for (seq,) in self._stretch.read(select(columns.seq).where(columns.day == f"{day}"))
            )
            self._sound_days.add(day)

    def entries(self, seqs: Iterable[int]) -> None:
        # Check the neighbours too: the next entry exposes one that was edited and hashed again, and the
        # entries on either side expose one that was removed.
        asked, within = set(seqs) - self._asked, self._stretch.seqs
        wanted = asked | {seq - 1 for seq in asked} | {seq + 1 for seq in asked}
        due = sorted(filter(within.__contains__, wanted - self._sound))
        for first in range(0, len(due), _PAGE):
            self._check_page(due[first : first + _PAGE])
        self._sound |= wanted
        self._asked |= asked

    def _check_page(self, due: list[int]) -> None:
        column, before = self._stretch.table.c.seq, self._stretch.before
        if due[-1] - due[0] < 2 * len(due):
            among = column.between(due[0] - 1, due[-1])
        else:
            among = column.in_({*due, *(seq - 1 for seq in due)})
        rows = {row.seq: row for row in self._stretch.select(among)}
        try:
            for seq in due:
                previous: Head | Row = before if seq - 1 == before.seq else rows[seq - 1]
                check_link(rows[seq], previous)
        except KeyError as gone:
            raise Broken(gone.args[0], "it is missing") from None
