"""Several tables' days together. No sum takes in a practice table, or two currencies."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from dealer_assist.game.by_currency import by_currency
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
    markers_issued: Money
    markers_repaid: Money
    markers_unpaid: Money
    win: Money | None
    """From the trays, so None while any table that is open or has dealt has yet to be counted."""
    card_win: Money
    play: PlayTotals

    @property
    def hold(self) -> float | None:
        return hold(self.win, self.drop + self.markers_unpaid)


def live_parts(days: Iterable[Day]) -> dict[str, list[Day]]:
    """Every part of these days but a practice table's, by currency."""
    return by_currency(part for day in days if not day.practice for part in day.parts)


def totals(days: Iterable[Day]) -> FloorTotals:
    """Of one currency's parts, as `live_parts` gives them."""
    live, *others = live_parts(days).values() or [[]]
    if others:
        raise ValueError("The floor's totals are of one currency at a time.")
    wins = [day.tray.win for day in live if day.shifts]
    return FloorTotals(
        tables=len(live),
        fills=total(day.tray.fills for day in live),
        credits=total(day.tray.credits for day in live),
        drop=total(day.tray.drop for day in live),
        markers_issued=total(day.tray.markers_issued for day in live),
        markers_repaid=total(day.tray.markers_repaid for day in live),
        markers_unpaid=total(day.tray.markers_unpaid for day in live),
        win=None if None in wins else total(win or ZERO for win in wins),
        card_win=total(day.tray.card_win for day in live),
        play=sum((day.play for day in live), PlayTotals()),
    )


def ratings_across(days: Iterable[Day]) -> list[Rating]:
    """Each player's play and cash at all these tables, in each currency. Cash notices hold for one day."""
    players: dict[tuple[str, str], Rating] = {}
    for rating in (each for parts in live_parts(days).values() for part in parts for each in part.ratings):
        key = code_key(rating.player), rating.currency
        players[key] = (
            players[key] + rating if key in players else replace(rating, player=code_in(rating.player))
        )
    return ranked(players.values())
