"""Several tables' days together. A practice table counts in none of it."""

from collections.abc import Iterable
from dataclasses import dataclass

from dealer_assist.game.money import ZERO, Money, total
from dealer_assist.reports.day import Day
from dealer_assist.reports.play import PlayTotals
from dealer_assist.reports.ratings import Rating, ranked
from dealer_assist.reports.shifts import hold
from dealer_assist.table.api.codes import code_in, code_key


@dataclass(frozen=True, slots=True)
class FloorTotals:
    tables: int
    fills: Money
    credits: Money
    drop: Money
    win: Money | None
    """From the trays, so None while any table that is open or has dealt has yet to be counted."""
    card_win: Money
    play: PlayTotals

    @property
    def hold(self) -> float | None:
        return hold(self.win, self.drop)


def totals(days: Iterable[Day]) -> FloorTotals:
    live = [day for day in days if not day.practice]
    wins = [day.tray.win for day in live if day.shifts]
    return FloorTotals(
        tables=len(live),
        fills=total(day.tray.fills for day in live),
        credits=total(day.tray.credits for day in live),
        drop=total(day.tray.drop for day in live),
        win=None if None in wins else total(win or ZERO for win in wins),
        card_win=total(day.tray.card_win for day in live),
        play=sum((day.play for day in live), PlayTotals()),
    )


def ratings_across(days: Iterable[Day]) -> list[Rating]:
    """Each player's play and cash at all these tables. Cash notices hold for one gaming day."""
    players: dict[str, Rating] = {}
    for rating in (rating for day in days if not day.practice for rating in day.ratings):
        key = code_key(rating.player)
        so_far = players.get(key, Rating(code_in(rating.player), (), PlayTotals(), ZERO))
        tables = tuple(sorted({*so_far.tables, *rating.tables}))
        players[key] = Rating(so_far.player, tables, so_far.play + rating.play, so_far.cash + rating.cash)
    return ranked(players.values())
