"""A table's gaming day as the lines of its two charts."""

from bisect import bisect_right
from datetime import date
from itertools import accumulate
from typing import NamedTuple

from dealer_assist.game.by_currency import by_currency
from dealer_assist.pit.pit import Pit
from dealer_assist.reports.play import tally
from dealer_assist.reports.settlements import Rounds

_PACE_SECONDS = 15 * 60


class Point(NamedTuple):
    """The day up to one round. Money is in whole units, for an axis."""

    at: float
    win: float
    theoretical: float
    low: float
    high: float
    pace: float
    """Rounds an hour, over the quarter of an hour before it."""


def trend(pit: Pit, table: str, day: date, currency: str) -> list[Point]:
    """Rounds that the table dealt that day in another currency are left out."""
    dealt = by_currency(Rounds(pit.books(table, checked=False)).of_day(day))
    rounds = [round for round in dealt.get(currency, ()) if not round.void]
    times, points = [round.opened_at.timestamp() for round in rounds], []
    for index, play in enumerate(accumulate(tally([round]) for round in rounds)):
        at = times[index]
        since = bisect_right(times, at - _PACE_SECONDS, hi=index)
        pace = (index - since) * 3600 / (at - times[since]) if at > times[since] else 0
        win, theoretical, low, high = (each.cents / 100 for each in (play.win, play.theoretical, *play.band))
        points.append(Point(at, win, theoretical, low, high, pace))
    return points
