"""The running totals that a heartbeat carries."""

from bisect import bisect_right, insort
from datetime import date, datetime, timedelta

from dealer_assist.game.money import Money
from dealer_assist.pit.index import Facts
from dealer_assist.pit.status import Totals
from dealer_assist.reports.settlements import Settlement

_PACE_OVER = timedelta(minutes=15)


class Tally:
    """One gaming day's totals. A round that is settled again replaces itself."""

    def __init__(self, day: date) -> None:
        self.day = day
        self._rounds: dict[int, tuple[datetime, int, int]] = {}
        self._openings: list[datetime] = []
        self._wagered = self._win = 0

    def add(self, facts: Facts) -> None:
        for _, round in facts:
            if isinstance(round, Settlement) and round.day == self.day:
                if round.number in self._rounds:
                    self._take_out(*self._rounds.pop(round.number))
                if not round.void:
                    wagered, win = sum(wager.initial for wager in round.wagers.values()), round.win
                    self._rounds[round.number] = round.opened_at, wagered, win
                    insort(self._openings, round.opened_at)
                    self._wagered, self._win = self._wagered + wagered, self._win + win

    def totals(self, now: datetime) -> Totals:
        lately = len(self._openings) - bisect_right(self._openings, now - _PACE_OVER)
        pace = lately * (timedelta(hours=1) // _PACE_OVER)
        return Totals(len(self._rounds), Money(self._wagered), Money(self._win), pace)

    def _take_out(self, opened_at: datetime, wagered: int, win: int) -> None:
        self._openings.remove(opened_at)
        self._wagered, self._win = self._wagered - wagered, self._win - win
