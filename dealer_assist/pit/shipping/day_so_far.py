"""What a heartbeat says of the gaming day: its totals, and its latest mispays and late bets."""

from bisect import bisect_right, insort
from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from dealer_assist.game.money import Money
from dealer_assist.journal.entries import Entry, Row
from dealer_assist.pit.currencies import Currencies
from dealer_assist.pit.index import Facts
from dealer_assist.pit.status import Totals
from dealer_assist.reports.chip_incidents import INCIDENT_KINDS, ChipIncident, chip_incidents
from dealer_assist.reports.settlements import Origins, Settlement

MOST_INCIDENTS = 20
"""In one heartbeat. The books have them all."""
_PACE_OVER = timedelta(minutes=15)


class Tally:
    """One gaming day's totals, with each currency apart."""

    def __init__(self, day: date) -> None:
        self.day = day
        self._sums: defaultdict[str, _Sums] = defaultdict(_Sums)

    def add(self, facts: Facts, currencies: Currencies) -> None:
        for entry, round in facts:
            if isinstance(round, Settlement) and round.day == self.day:
                self._sums[currencies.at(entry.seq)].add(round)

    def totals(self, now: datetime, currency: str) -> tuple[Totals, ...]:
        """In that currency, and then in each other that has a round."""
        others = sorted(other for other, sums in self._sums.items() if other != currency and sums.rounds)
        return tuple(self._sums[each].totals(now, each) for each in (currency, *others))

    def origins(self, currency: str) -> Origins:
        return self._sums[currency].origins


class _Sums:
    """A round that is settled again replaces itself."""

    def __init__(self) -> None:
        self.rounds: dict[tuple[int, datetime], tuple[datetime, int, int, Origins]] = {}
        self._openings: list[datetime] = []
        self._wagered = self._win = 0
        self.origins = Origins()

    def add(self, round: Settlement) -> None:
        # Two of a table's journals may each have a round of that number.
        which = round.number, round.opened_at
        if which in self.rounds:
            self._take_out(*self.rounds.pop(which))
        if not round.void:
            wagered, win = sum(wager.initial for wager in round.wagers.values()), round.win
            origins = round.origins
            self.rounds[which] = round.opened_at, wagered, win, origins
            self.origins += origins
            insort(self._openings, round.opened_at)
            self._wagered, self._win = self._wagered + wagered, self._win + win

    def totals(self, now: datetime, currency: str) -> Totals:
        lately = len(self._openings) - bisect_right(self._openings, now - _PACE_OVER)
        pace = lately * (timedelta(hours=1) // _PACE_OVER)
        return Totals(len(self.rounds), Money(self._wagered), Money(self._win), pace, currency)

    def _take_out(self, opened_at: datetime, wagered: int, win: int, origins: Origins) -> None:
        self.origins -= origins
        self._openings.remove(opened_at)
        self._wagered, self._win = self._wagered - wagered, self._win - win


class RecentIncidents:
    """The latest mispays and late bets. It keeps only their own entries, so those put right cost nothing."""

    def __init__(self) -> None:
        self.latest: tuple[ChipIncident, ...] = ()
        self._entries: list[Entry] = []

    def add(self, rows: Iterable[Row]) -> None:
        if new := [row.entry() for row in rows if row.kind in INCIDENT_KINDS]:
            every = [*self._entries, *new]
            self.latest = tuple(each.incident for each in chip_incidents(every)[-MOST_INCIDENTS:])
            seats = {(each.round, each.seat) for each in self.latest}
            self._entries = [entry for entry in every if (entry.round, entry.data["seat"]) in seats]
